/// Overlap tests for every pair of shape kinds.
#include "base/elementary/real.h"
#include "shapes/hull.h"
#include "shapes/polytope.h"

/// Two unit normals are opposite if their sum is no longer than this.
static const double OPPOSITE_NORMALS_TOLERANCE = 8 * DBL_EPSILON;

/// Whether any of the mesh's triangles overlaps a plane or another mesh.
static bool surface_overlaps(const LobMeshShape *mesh, const LobShape *shape) {
    BvhBoxQuery query;
    bvh_query_box(&query, &mesh->bvh, lob_shape_bounds(shape));
    for (uint32_t item; bvh_next_in_box(&query, &item);) {
        Polytope triangle = polytope_of_triangle(&mesh->triangles[item]);
        if (polytope_overlaps(&triangle, shape)) return true;
    }
    return false;
}

static bool capsule_overlaps_mesh(const LobShape *capsule, const LobMeshShape *mesh) {
    Segment core = {capsule->capsule.a, capsule->capsule.b};
    double radius = capsule->capsule.radius;
    BvhRayQuery query;
    bvh_query_ray(&query, &mesh->bvh, core.a, lob_vec3_sub(core.b, core.a), lob_vec3(radius, radius, radius));
    for (uint32_t item; bvh_next_on_ray(&query, 1, &item);)
        if (pair_distance(closest_segment_triangle(core, &mesh->triangles[item])) <= radius) return true;
    return mesh_shape_encloses(mesh, core.a);
}

/// `other` is not a sphere or a hull.
static bool capsule_overlaps(const LobShape *capsule, const LobShape *other) {
    Segment core = {capsule->capsule.a, capsule->capsule.b};
    double radius = capsule->capsule.radius;
    switch (other->kind) {
    case LOB_SHAPE_PLANE:
        return real_min(plane_distance(&other->plane, core.a), plane_distance(&other->plane, core.b)) <= radius;
    case LOB_SHAPE_BOX:
        core = (Segment){box_to_local(&other->box, core.a), box_to_local(&other->box, core.b)};
        return pair_distance(closest_segment_bounds(core, box_local_bounds(&other->box))) <= radius;
    case LOB_SHAPE_CAPSULE:
        return pair_distance(closest_between_segments(core, (Segment){other->capsule.a, other->capsule.b})) <=
               radius + other->capsule.radius;
    case LOB_SHAPE_SPHERE:
    case LOB_SHAPE_HULL:
    case LOB_SHAPE_MESH: break;
    }
    return capsule_overlaps_mesh(capsule, other->mesh);
}

static bool sphere_overlaps(LobSphere sphere, const LobShape *other) {
    if (other->kind != LOB_SHAPE_MESH) return lob_shape_distance(other, sphere.center) <= sphere.radius;
    return mesh_shape_is_within(other->mesh, sphere.center, sphere.radius) ||
           mesh_shape_encloses(other->mesh, sphere.center);
}

/// Two half-spaces are apart only when they face each other across a gap.
static bool planes_overlap(const LobPlane *a, const LobPlane *b) {
    return lob_vec3_length(lob_vec3_add(a->normal, b->normal)) > OPPOSITE_NORMALS_TOLERANCE ||
           plane_distance(a, b->point) <= 0;
}

bool lob_shape_overlaps(const LobShape *a, const LobShape *b) {
    a = hull_as_mesh(a);
    b = hull_as_mesh(b);
    // Order the pair by rank, so that each kind handles only itself and the kinds of higher rank.
    static const int rank[] = {[LOB_SHAPE_SPHERE] = 0,
                               [LOB_SHAPE_CAPSULE] = 1,
                               [LOB_SHAPE_BOX] = 2,
                               [LOB_SHAPE_MESH] = 3,
                               [LOB_SHAPE_PLANE] = 4};
    if (rank[a->kind] > rank[b->kind]) return lob_shape_overlaps(b, a);
    switch (a->kind) {
    case LOB_SHAPE_SPHERE: return sphere_overlaps(a->sphere, b);
    case LOB_SHAPE_CAPSULE: return capsule_overlaps(a, b);
    case LOB_SHAPE_BOX: {
        Polytope box = polytope_of_box(&a->box);
        return polytope_overlaps(&box, b);
    }
    case LOB_SHAPE_MESH:
        return surface_overlaps(a->mesh, b) ||
               (b->kind == LOB_SHAPE_MESH && a->mesh->closed && surface_overlaps(b->mesh, a));
    case LOB_SHAPE_HULL:
    case LOB_SHAPE_PLANE: break;
    }
    return planes_overlap(&a->plane, &b->plane);
}
