/// Projects meshes and instances: edges in the line pass, and triangles in the others.
#include "base/error.h"
#include "render/project/instance.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CACHED_VERTICES = 2048 };
/// The weight of a shaded fill against the background, in 256ths: MIN_SHADE for a face turned from the light, and up to
/// SHADE_RANGE more for one that faces it.
enum { MIN_SHADE = 36, SHADE_RANGE = 116 };
/// The direction to the light, in eye space: over the viewer's left shoulder.
static const LobVec3 LIGHT = {-0.36, 0.8, 0.48};

static bool is_in_view(const Projector *projector, const Instance *instance) {
    if (!instance->is_affine) return true;
    LobSphere sphere = transform_sphere(&instance->to_eye, instance->mesh->bounding_sphere);
    return sphere_may_be_visible(&projector->projection, sphere, projector->line_style.width / 2 + 1);
}

/// Projects each vertex once. False if the mesh has too many, or if any edge might need clipping.
static bool project_vertices(const Projector *projector, const Instance *instance, LineEnd ends[MAX_CACHED_VERTICES]) {
    const Projection *projection = &projector->projection;
    if (instance->mesh->vertex_count > MAX_CACHED_VERTICES) return false;
    for (uint32_t i = 0; i < instance->mesh->vertex_count; i++) {
        LobVec3 vertex = eye_vertex(instance, i);
        ScreenPoint point = project_point(projection, vertex);
        bool is_on_screen =
            point.x >= 0 && point.x <= 2 * projection->center.x && point.y >= 0 && point.y <= 2 * projection->center.y;
        if (!is_in_depth_range(projection, vertex) || !is_on_screen) return false;
        ends[i] = (LineEnd){(float)point.x, (float)point.y, (float)point.reversed_z, 1};
    }
    return true;
}

static void emit_projected_edges(Projector *projector, const Instance *instance, const LineEnd *ends) {
    bool culls = can_skip_back_faces(projector, instance, PASS_LINES), is_in_front[MAX_CACHED_VERTICES];
    if (culls) find_front_vertices(instance->mesh, ends, is_in_front);
    for (size_t i = 0; i < instance->mesh->edge_count - instance->mesh->seam_count && !projector->failed; i++) {
        LobEdge edge = instance->mesh->edges[i];
        if (!culls || (is_in_front[edge.a] && is_in_front[edge.b]))
            projector->draw_line(projector, &(ScreenLine){ends[edge.a], ends[edge.b], projector->line_style});
    }
}

static void emit_edges(Projector *projector, const Instance *instance) {
    LineEnd ends[MAX_CACHED_VERTICES];
    if (project_vertices(projector, instance, ends)) {
        emit_projected_edges(projector, instance, ends);
        return;
    }
    const Instance copy = *instance; // Calls cannot change it, so it need not be read again.
    const LobEdge *edge = copy.mesh->edges, *end = edge + copy.mesh->edge_count - copy.mesh->seam_count;
    for (; edge < end && !projector->failed; edge++)
        emit_line(projector, eye_vertex(&copy, edge->a), eye_vertex(&copy, edge->b));
}

static bool has_plain_edges(const Style *style) {
    return !style->has_crease && !is_dashed(style->dash);
}

static size_t list_edges(const LobMeshData *mesh, DrawnEdge *edges) {
    size_t count = mesh->edge_count - mesh->seam_count;
    for (size_t i = 0; i < count; i++) edges[i] = (DrawnEdge){mesh->edges[i]};
    return count;
}

static void emit_solid_edges(Projector *projector, const Instance *instance, const DrawnEdge *edges, size_t count) {
    for (size_t i = 0; i < count && !projector->failed; i++) {
        projector->line_style.open_side = edges[i].open_side;
        emit_line(projector, eye_vertex(instance, edges[i].ends.a), eye_vertex(instance, edges[i].ends.b));
    }
    projector->line_style.open_side = 0;
}

/// For a style with a crease or a dash. False if memory is short.
static bool emit_styled_edges(Projector *projector, const Instance *instance) {
    if (instance->mesh->edge_count == 0) return true;
    DrawnEdge *edges = malloc(instance->mesh->edge_count * sizeof *edges);
    if (!edges) return false;
    size_t count = instance->style->has_crease ? find_creases(&projector->projection, instance, edges)
                                               : list_edges(instance->mesh, edges);
    bool has_memory = true;
    if (is_dashed(projector->dash)) has_memory = emit_dashed_edges(projector, instance, edges, count);
    else emit_solid_edges(projector, instance, edges, count);
    free(edges);
    return has_memory;
}

static Argb face_color(const Projection *projection, const EyeVertex corners[3], const Style *style, Argb background) {
    Argb fill = style->fill;
    if (argb_alpha(fill) == 0) return background;
    if (!style->is_shaded) return fill;
    LobVec3 origin = corners[0].point, to_eye = projection->is_ortho ? lob_vec3(0, 0, 1) : lob_vec3_negate(origin);
    LobVec3 normal = lob_vec3_cross(lob_vec3_sub(corners[1].point, origin), lob_vec3_sub(corners[2].point, origin));
    double lit = lob_vec3_dot(normal, LIGHT) / copysign(lob_vec3_length(normal), lob_vec3_dot(normal, to_eye));
    unsigned weight = MIN_SHADE + (unsigned)(SHADE_RANGE * clamped((lit + 0.5) / 1.5, 0, 1));
    return argb_with_alpha(argb_mix(background, fill, weight), argb_alpha(fill));
}

void emit_face(Projector *projector, const EyeVertex corners[3], const Style *style, Pass pass, Argb background) {
    ScreenVertex fan[MAX_CLIPPED_VERTICES];
    int count = project_triangle(&projector->projection, corners, fan);
    // Allow for lines at least one unit wide, the default: another command's lines may lie on this face.
    float line_radius = (float)greater(projector->line_style.width, projector->projection.scale) / 2 + 0.5f;
    for (int i = 2; i < count; i++) {
        ScreenTriangle projected = {{fan[0], fan[i - 1], fan[i]},
                                    pass,
                                    face_color(&projector->projection, corners, style, background),
                                    style->texture,
                                    line_radius};
        projector->draw_triangle(projector, &projected);
    }
}

static bool is_back_face(const Projection *projection, const EyeVertex corners[3]) {
    LobVec3 origin = corners[0].point;
    LobVec3 normal = lob_vec3_cross(lob_vec3_sub(corners[1].point, origin), lob_vec3_sub(corners[2].point, origin));
    return projection->is_ortho ? normal.z < 0 : lob_vec3_dot(normal, origin) > 0;
}

static void emit_triangles(Projector *projector, const Instance *instance, Pass pass) {
    const LobMeshData *mesh = instance->mesh;
    bool culls = instance->skips_back_faces || can_skip_back_faces(projector, instance, pass);
    LobVec3 vertices[MAX_CACHED_VERTICES];
    bool is_cached = mesh->vertex_count <= MAX_CACHED_VERTICES;
    for (uint32_t i = 0; is_cached && i < mesh->vertex_count; i++) vertices[i] = eye_vertex(instance, i);
    for (size_t i = 0; i < instance->triangle_count && !projector->failed; i++) {
        EyeVertex corners[3];
        for (int k = 0; k < 3; k++) {
            const LobCorner *corner = &mesh->corners[mesh->triangles[i].corners[k]];
            corners[k] =
                (EyeVertex){is_cached ? vertices[corner->vertex] : eye_vertex(instance, corner->vertex), corner->uv};
        }
        if (!culls || !is_back_face(&projector->projection, corners))
            emit_face(projector, corners, instance->style, pass, instance->background);
    }
}

void project_instance(Projector *projector, const Instance *instance, Pass pass) {
    bool has_fast_path =
        pass == PASS_LINES && projector->draw_edges && instance->is_affine && has_plain_edges(instance->style);
    if (has_fast_path && projector->draw_edges(projector, instance->mesh, &instance->to_eye)) return;
    if (!is_in_view(projector, instance)) return;
    if (pass != PASS_LINES) emit_triangles(projector, instance, pass);
    else if (has_plain_edges(instance->style)) emit_edges(projector, instance);
    else if (!emit_styled_edges(projector, instance)) projector->failed = !error_no_memory(projector->error);
}

void project_mesh(Projector *projector, const PlacedMesh *placed, const Style *style, Pass pass, Argb background) {
    const double *last_row = placed->at.m[3];
    bool is_affine = last_row[0] == 0 && last_row[1] == 0 && last_row[2] == 0 && last_row[3] == 1;
    Instance instance = {placed->mesh,       style, .is_affine = is_affine, background, placed->triangle_count,
                         .is_lob_mesh = true};
    multiply_affine(&projector->projection.view, &placed->at, &instance.to_eye);
    project_instance(projector, &instance, pass);
}

void project_instances(Projector *projector, const InstancesCommand *command, Pass pass, Argb background) {
    Positions positions = command->get_positions(command->source);
    if (positions.count == 0 || (!command->mesh && pass != PASS_LINES)) return;
    if (!command->mesh && projector->draw_dots && projector->draw_dots(projector, positions)) return;
    bool has_fast_path =
        command->mesh && pass == PASS_LINES && projector->draw_instances && has_plain_edges(&command->command.style);
    const uint8_t *needs_lines = has_fast_path ? projector->draw_instances(projector, command->mesh, positions) : NULL;
    Instance instance = {command->mesh, &command->command.style, projector->projection.view, true,
                         background,    .is_lob_mesh = true};
    if (command->mesh) instance.triangle_count = command->mesh->triangle_count;
    for (size_t i = 0; i < positions.count && !projector->failed; i++) {
        if (needs_lines) {
            const uint8_t *next = memchr(needs_lines + i, true, positions.count - i);
            if (!next) return;
            i = next - needs_lines;
        }
        if (has_ended(&positions, i)) continue;
        LobVec3 position = transform_point(&projector->projection.view, current_position(&positions, i));
        for (int axis = 0; axis < 3; axis++) instance.to_eye.m[axis][3] = lob_vec3_component(position, axis);
        if (command->mesh) project_instance(projector, &instance, pass);
        else emit_line(projector, position, position);
    }
}
