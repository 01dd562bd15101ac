/// Making and freeing a hull shape.
#include "shapes/hull.h"

#include "base/context.h"
#include "base/error.h"
#include "base/numbers.h"
#include "mesh/draft.h"
#include "shapes/mass.h"

#include <string.h>

/// How far a convex mesh's triangles may lie inside its hull, relative to the diagonal of its bounds. Text formats
/// often keep only five or six digits.
static const double CONVEX_DEPTH_TOLERANCE = 1e-4;
/// The share of its hull's area that a convex mesh may lack.
static const double CONVEX_AREA_TOLERANCE = 1e-3;

/// One block. The arrays that hold doubles come first, so that every array is aligned.
static LobHull *allocate_hull(const LobContext *context, const Polyhedron *from) {
    size_t link_count = from->corner_count + 2 * from->diagonal_count;
    size_t bytes = sizeof(LobHull) + from->vertex_count * sizeof(LobVec3) + from->face_count * sizeof(HullFace) +
                   link_count * sizeof(HullLink) + (from->corner_count + from->vertex_count + 1) * sizeof(uint32_t);
    LobHull *hull = memory_allocate(context, bytes, 1);
    if (!hull) return NULL;
    *hull = (LobHull){context,
                      1,
                      .vertex_count = from->vertex_count,
                      .face_count = from->face_count,
                      .corner_count = from->corner_count,
                      .bytes = bytes};
    hull->vertices = (LobVec3 *)(hull + 1);
    hull->faces = (HullFace *)(hull->vertices + hull->vertex_count);
    hull->links = (HullLink *)(hull->faces + hull->face_count);
    hull->corners = (uint32_t *)(hull->links + link_count);
    hull->link_starts = hull->corners + hull->corner_count;
    memcpy(hull->vertices, from->vertices, hull->vertex_count * sizeof(LobVec3));
    memcpy(hull->corners, from->corners, hull->corner_count * sizeof(uint32_t));
    return hull;
}

void hull_release(LobHull *hull) {
    if (--hull->references > 0) return;
    lob_shape_release(hull->surface);
    memory_free(hull->context, hull, hull->bytes, 1);
}

/// Newell's normal, on a plane midway between the highest corner and the lowest.
static LobPlane fit_plane(const LobHull *hull, const HullFace *face) {
    LobVec3 origin = hull_corner(hull, face, 0), sum = {0};
    for (uint32_t i = 2; i < face->count; i++) {
        Triangle triangle = {origin, hull_corner(hull, face, i - 1), hull_corner(hull, face, i)};
        sum = lob_vec3_add(sum, triangle_cross(&triangle));
    }
    LobPlane plane = {origin, lob_vec3_normalized(sum)};
    double low = 0, high = 0;
    for (uint32_t i = 1; i < face->count; i++) {
        double height = plane_distance(&plane, hull_corner(hull, face, i));
        low = lesser(low, height);
        high = greater(high, height);
    }
    plane.point = lob_vec3_add_scaled(origin, plane.normal, (low + high) / 2);
    return plane;
}

static void fill_faces(LobHull *hull, const uint32_t *starts) {
    for (size_t i = 0; i < hull->face_count; i++) {
        hull->faces[i] = (HullFace){.first = starts[i], .count = starts[i + 1] - starts[i]};
        hull->faces[i].plane = fit_plane(hull, &hull->faces[i]);
    }
    if (hull_is_polygon(hull))
        hull->faces[1].plane = (LobPlane){hull->faces[0].plane.point, lob_vec3_negate(hull->faces[0].plane.normal)};
}

/// A counting sort by vertex, which fills each range from its end. So a vertex's diagonals come after its edges.
static void fill_links(LobHull *hull, const Polyhedron *from) {
    uint32_t *starts = hull->link_starts;
    const LobEdge *end = from->diagonals + from->diagonal_count;
    for (size_t i = 0; i < hull->corner_count; i++) starts[hull->corners[i]]++;
    for (const LobEdge *edge = from->diagonals; edge < end; edge++) starts[edge->a]++, starts[edge->b]++;
    for (size_t i = 0; i < hull->vertex_count; i++) starts[i + 1] += starts[i];
    for (const LobEdge *edge = from->diagonals; edge < end; edge++) {
        hull->links[--starts[edge->a]] = (HullLink){edge->b, HULL_NO_FACE};
        hull->links[--starts[edge->b]] = (HullLink){edge->a, HULL_NO_FACE};
    }
    for (uint32_t face = 0; face < hull->face_count; face++) {
        const uint32_t *corners = hull->corners + hull->faces[face].first, count = hull->faces[face].count;
        for (uint32_t i = 0; i < count; i++)
            hull->links[--starts[corners[i]]] = (HullLink){corners[(i + 1) % count], face};
    }
}

static bool make_surface(LobHull *hull, LobError *error) {
    MeshDraft draft = draft_start(hull->context, error);
    draft.keep_vertices = true;
    for (size_t i = 0; i < hull->vertex_count; i++) draft_add_vertex(&draft, hull->vertices[i]);
    for (const HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        for (uint32_t i = 0; i < face->count; i++)
            draft_add_corner(&draft, (LobCorner){hull->corners[face->first + i], face->plane.normal});
        draft_close_face(&draft);
    }
    LobMesh *mesh = draft_finish(&draft);
    bool made = mesh && lob_shape_from_mesh(hull->context, mesh, NULL, &hull->surface, error);
    lob_mesh_release(mesh);
    // A polygon has no inside, and a ray meets the side that faces it.
    if (made && hull_is_polygon(hull)) hull->surface.mesh->closed = hull->surface.mesh->oriented = false;
    return made;
}

bool hull_of_polyhedron(const LobContext *context, const Polyhedron *polyhedron, LobShape *shape, LobError *error) {
    LobHull *hull = allocate_hull(context, polyhedron);
    if (!hull) return error_no_memory(error);
    fill_faces(hull, polyhedron->face_starts);
    fill_links(hull, polyhedron);
    hull_find_climb_starts(hull);
    if (!make_surface(hull, error)) {
        hull_release(hull);
        return false;
    }
    *shape = (LobShape){LOB_SHAPE_HULL, .hull = hull};
    hull->center = mass_properties(shape, 1, false).center;
    double depth = -plane_distance(&hull_nearest_face(hull, hull->center)->plane, hull->center);
    hull->inner_radius = greater(depth, 0);
    return true;
}

bool lob_shape_from_points(const LobContext *context, const LobVec3 *points, size_t count, LobShape *shape,
                           LobError *error) {
    LobContext scratch = scratch_of(context);
    Polyhedron polyhedron;
    bool made = polyhedron_of_points(&scratch, points, count, LOB_MAX_HULL_VERTICES, &polyhedron, error) &&
                hull_of_polyhedron(context, &polyhedron, shape, error);
    polyhedron_free(&scratch, &polyhedron);
    return made;
}

LobMesh *lob_hull_mesh(const LobHull *hull) {
    return hull->surface.mesh->mesh;
}

/// Whether the mesh's triangles lie on the hull's surface and cover it. An open mesh need cover only one side of a
/// polygon.
static bool covers_hull(const LobMeshShape *mesh, const LobHull *hull) {
    double area = lob_mesh_area(lob_hull_mesh(hull)) / (hull_is_polygon(hull) && !mesh->closed ? 2 : 1);
    if (lob_mesh_area(mesh->mesh) < area * (1 - CONVEX_AREA_TOLERANCE)) return false;
    LobBounds bounds = mesh->mesh->data.bounds;
    double tolerance = CONVEX_DEPTH_TOLERANCE * lob_vec3_distance(bounds.min, bounds.max);
    for (const Triangle *triangle = mesh->triangles; triangle < mesh->triangles + mesh->triangle_count; triangle++) {
        LobVec3 centroid = lob_vec3_lerp(lob_vec3_lerp(triangle->a, triangle->b, 0.5), triangle->c, 1.0 / 3);
        if (!mesh_shape_is_within(hull->surface.mesh, centroid, tolerance)) return false;
    }
    return true;
}

bool hull_of_convex_mesh(const LobContext *context, const LobMeshShape *mesh, LobShape *hull, LobError *error) {
    const LobMeshData *data = &mesh->mesh->data;
    LobShape made = {0};
    if (!lob_shape_from_points(context, data->vertices, data->vertex_count, &made, error)) return false;
    if (covers_hull(mesh, made.hull)) {
        *hull = made;
        return true;
    }
    lob_shape_release(made);
    return error_set(error, "the mesh is not convex; use lob.shape.hull(mesh), or several hulls for its parts");
}
