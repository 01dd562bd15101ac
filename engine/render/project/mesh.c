#include "render/project/projector.h"

#include <string.h>

enum { FEW_VERTICES = 2048 };
/// A shaded fill's share of its own colour, in 256ths: edge on, and more when it faces the light.
enum { SHADE_LEAST = 36, SHADE_RANGE = 116 };
/// In eye space: over the viewer's left shoulder.
static const LobVec3 LIGHT = {-0.36, 0.8, 0.48};

/// One copy of a mesh.
typedef struct Instance {
    const LobMeshData *mesh;
    const Style *style;
    LobMatrix to_eye;
    bool is_affine;
    Paint background;
} Instance;

static inline LobVec3 vertex_of(const Instance *instance, uint32_t index) {
    LobVec3 vertex = instance->mesh->vertices[index];
    return instance->is_affine ? moved_point(&instance->to_eye, vertex) : lob_mat4_point(&instance->to_eye, vertex);
}

static bool is_in_view(const Projector *projector, const Instance *instance) {
    if (!instance->is_affine) return true;
    // No direction is stretched by more than the root of the sum of the squares.
    double squares = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            squares += instance->to_eye.m[row][column] * instance->to_eye.m[row][column];
    LobSphere sphere = instance->mesh->bounding_sphere;
    sphere = (LobSphere){moved_point(&instance->to_eye, sphere.center), sphere.radius * sqrt(squares)};
    return lens_sees(&projector->lens, sphere, projector->pen.width / 2 + 1);
}

/// Projects each vertex once. False if the mesh has too many, or if any edge might need clipping.
static bool project_vertices(const Projector *projector, const Instance *instance, StrokeEnd ends[FEW_VERTICES]) {
    const Lens *lens = &projector->lens;
    if (instance->mesh->vertex_count > FEW_VERTICES) return false;
    for (uint32_t i = 0; i < instance->mesh->vertex_count; i++) {
        LobVec3 vertex = vertex_of(instance, i);
        Spot spot = lens_project(lens, vertex);
        bool is_on_picture = spot.x >= 0 && spot.x <= 2 * lens->center.x && spot.y >= 0 && spot.y <= 2 * lens->center.y;
        if (!lens_spans(lens, vertex) || !is_on_picture) return false;
        ends[i] = (StrokeEnd){(float)spot.x, (float)spot.y, (float)spot.nearness, 1};
    }
    return true;
}

static void project_edges(Projector *projector, const Instance *instance) {
    StrokeEnd ends[FEW_VERTICES];
    bool is_projected = project_vertices(projector, instance, ends);
    for (size_t i = 0; i < instance->mesh->edge_count && !projector->failed; i++) {
        LobEdge edge = instance->mesh->edges[i];
        if (is_projected) projector->take_stroke(projector, &(Stroke){ends[edge.a], ends[edge.b], projector->pen});
        else project_segment(projector, vertex_of(instance, edge.a), vertex_of(instance, edge.b));
    }
}

static Paint face_paint(const Lens *lens, const Instance *instance, const EyeCorner corners[3]) {
    Paint fill = instance->style->fill;
    if (paint_alpha(fill) == 0) return instance->background;
    if (!instance->style->is_shaded) return fill;
    LobVec3 origin = corners[0].point, to_eye = lens->is_ortho ? lob_vec3(0, 0, 1) : lob_vec3_negate(origin);
    LobVec3 normal = lob_vec3_cross(lob_vec3_sub(corners[1].point, origin), lob_vec3_sub(corners[2].point, origin));
    double lit = lob_vec3_dot(normal, LIGHT) / copysign(lob_vec3_length(normal), lob_vec3_dot(normal, to_eye));
    unsigned share = SHADE_LEAST + (unsigned)(SHADE_RANGE * clamped((lit + 0.5) / 1.5, 0, 1));
    return paint_with_alpha(paint_mix(instance->background, fill, share), paint_alpha(fill));
}

static void project_triangle(Projector *projector, const Instance *instance, LobTriangle triangle, Pass pass) {
    EyeCorner corners[3];
    for (int i = 0; i < 3; i++) {
        const LobCorner *corner = &instance->mesh->corners[triangle.corners[i]];
        corners[i] = (EyeCorner){vertex_of(instance, corner->vertex), corner->uv};
    }
    FacetCorner fan[MAX_CLIPPED_CORNERS];
    int count = lens_polygon(&projector->lens, corners, fan);
    // Other things' lines, one unit wide by default, may lie on a face that has thinner ones or none.
    float reach = (float)greater(projector->pen.width, projector->lens.scale) / 2 + 0.5f;
    for (int i = 2; i < count; i++) {
        Facet facet = {{fan[0], fan[i - 1], fan[i]},
                       pass,
                       face_paint(&projector->lens, instance, corners),
                       instance->style->texture,
                       reach};
        projector->take_facet(projector, &facet);
    }
}

static void project_instance(Projector *projector, const Instance *instance, Pass pass) {
    if (!is_in_view(projector, instance)) return;
    if (pass == PASS_LINES) project_edges(projector, instance);
    else
        for (size_t i = 0; i < instance->mesh->triangle_count && !projector->failed; i++)
            project_triangle(projector, instance, instance->mesh->triangles[i], pass);
}

void project_mesh(Projector *projector, const MeshCommand *command, Pass pass, Paint background) {
    const double *last_row = command->at.m[3];
    bool is_affine = last_row[0] == 0 && last_row[1] == 0 && last_row[2] == 0 && last_row[3] == 1;
    LobMatrix to_eye = lob_matrix_mul(&projector->lens.view, &command->at);
    Instance instance = {command->mesh, &command->command.style, to_eye, is_affine, background};
    project_instance(projector, &instance, pass);
}

void project_swarm(Projector *projector, const SwarmCommand *swarm, Pass pass, Paint background) {
    Places places = swarm->places_of(swarm->source);
    bool is_taken = pass == PASS_LINES && projector->take_swarm && places.count > 0;
    const uint8_t *wanted = is_taken ? projector->take_swarm(projector, swarm->mesh, places) : NULL;
    Instance instance = {swarm->mesh, &swarm->command.style, projector->lens.view, true, background};
    for (size_t i = 0; i < places.count && !projector->failed; i++) {
        if (wanted) {
            const uint8_t *next = memchr(wanted + i, true, places.count - i);
            if (!next) return;
            i = next - wanted;
        }
        LobVec3 place = moved_point(&projector->lens.view, lob_vec3(places.x[i], places.y[i], places.z[i]));
        for (int axis = 0; axis < 3; axis++) instance.to_eye.m[axis][3] = lob_vec3_component(place, axis);
        if (swarm->mesh) project_instance(projector, &instance, pass);
        else if (pass == PASS_LINES) project_segment(projector, place, place);
    }
}
