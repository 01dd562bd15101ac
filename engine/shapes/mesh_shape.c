#include "shapes/mesh_shape.h"

#include "base/context.h"
#include "base/error.h"
#include "mesh/draft.h"

static bool gather_triangles(LobMeshShape *shape, const LobMeshData *data) {
    shape->triangles = memory_take(shape->context, data->triangle_count, sizeof(Triangle));
    if (!shape->triangles) return false;
    for (size_t i = 0; i < data->triangle_count; i++) {
        Triangle triangle = mesh_triangle(data, i);
        if (!lob_vec3_is_zero(triangle_cross(&triangle))) shape->triangles[shape->triangle_count++] = triangle;
    }
    return true;
}

static bool build_tree(LobMeshShape *shape) {
    LobContext scratch = scratch_of(shape->context);
    LobBounds *boxes = memory_take(&scratch, shape->triangle_count, sizeof *boxes);
    if (!boxes) return false;
    for (size_t i = 0; i < shape->triangle_count; i++) boxes[i] = triangle_bounds(&shape->triangles[i]);
    bool built = bvh_build(shape->context, &shape->bvh, boxes, shape->triangle_count);
    memory_give(&scratch, boxes, shape->triangle_count, sizeof *boxes);
    return built;
}

static bool fill(LobMeshShape *shape, LobMesh *mesh, const LobMatrix *matrix, LobError *error) {
    shape->mesh = matrix ? lob_mesh_transform(shape->context, mesh, matrix, error) : lob_mesh_retain(mesh);
    if (!shape->mesh) return false;
    shape->closed = shape->mesh->closed;
    shape->oriented = shape->mesh->oriented;
    if (!gather_triangles(shape, &shape->mesh->data) || !build_tree(shape)) return error_no_memory(error);
    return shape->triangle_count > 0 || error_set(error, "the mesh has no area");
}

bool lob_shape_from_mesh(const LobContext *context, LobMesh *mesh, const LobMatrix *matrix, LobShape *shape,
                         LobError *error) {
    LobMeshShape *made = memory_take(context, 1, sizeof *made);
    if (!made) return error_no_memory(error);
    *made = (LobMeshShape){.context = context, .references = 1};
    if (!fill(made, mesh, matrix, error)) {
        mesh_shape_release(made);
        return false;
    }
    *shape = (LobShape){LOB_SHAPE_MESH, .mesh = made};
    return true;
}

void mesh_shape_release(LobMeshShape *shape) {
    if (--shape->references > 0) return;
    bvh_free(shape->context, &shape->bvh);
    if (shape->mesh) memory_give(shape->context, shape->triangles, shape->mesh->data.triangle_count, sizeof(Triangle));
    lob_mesh_release(shape->mesh);
    memory_give(shape->context, shape, 1, sizeof *shape);
}

LobMesh *lob_mesh_shape_mesh(const LobMeshShape *shape) {
    return shape->mesh;
}

LobVec3 mesh_shape_closest(const LobMeshShape *shape, LobVec3 point) {
    LobVec3 best = shape->triangles->a;
    double least = INFINITY;
    BvhNearQuery query;
    bvh_near(&query, &shape->bvh, point);
    for (uint32_t item; bvh_next_near(&query, least, &item);) {
        LobBounds bounds = triangle_bounds(&shape->triangles[item]);
        if (bvh_near_measure(&query, &bounds) > least * least) continue;
        LobVec3 closest = closest_on_triangle(&shape->triangles[item], point);
        double distance = lob_vec3_distance(closest, point);
        if (distance < least) least = distance, best = closest;
    }
    return best;
}

bool mesh_shape_within(const LobMeshShape *shape, LobVec3 point, double distance) {
    BvhNearQuery query;
    bvh_near(&query, &shape->bvh, point);
    for (uint32_t item; bvh_next_near(&query, distance, &item);)
        if (lob_vec3_distance(closest_on_triangle(&shape->triangles[item], point), point) <= distance) return true;
    return false;
}

/// Space as seen along a ray, which is its +Z axis.
typedef struct Sight {
    LobVec3 origin, right, up, ahead;
} Sight;

typedef struct Crossing {
    double distance;
    bool leaving, on_edge;
} Crossing;

static Sight sight_along(LobVec3 origin, LobVec3 direction) {
    LobVec3 right = lob_vec3_perpendicular(direction);
    return (Sight){origin, right, lob_vec3_cross(direction, right), direction};
}

static LobVec2 seen(const Sight *sight, LobVec3 point) {
    LobVec3 offset = lob_vec3_sub(point, sight->origin);
    return lob_vec2(lob_vec3_dot(offset, sight->right), lob_vec3_dot(offset, sight->up));
}

/// Two triangles compute the same number for the edge that they share, so no ray slips between them.
static bool crosses(const Sight *sight, const Triangle *triangle, Crossing *crossing) {
    LobVec2 a = seen(sight, triangle->a), b = seen(sight, triangle->b), c = seen(sight, triangle->c);
    double u = lob_vec2_cross(b, c), v = lob_vec2_cross(c, a), w = lob_vec2_cross(a, b), sum = u + v + w;
    if (((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) || sum == 0) return false;
    LobVec3 to_b = lob_vec3_sub(triangle->b, triangle->a), to_c = lob_vec3_sub(triangle->c, triangle->a);
    LobVec3 point = lob_vec3_add_scaled(lob_vec3_add_scaled(triangle->a, to_b, v / sum), to_c, w / sum);
    *crossing =
        (Crossing){lob_vec3_dot(lob_vec3_sub(point, sight->origin), sight->ahead), sum > 0, u == 0 || v == 0 || w == 0};
    return crossing->distance >= 0;
}

/// Seeing moves each corner by a rounding error, so the search is wider than the ray by that much.
static void search_along(BvhRayQuery *query, const LobMeshShape *shape, const Sight *sight) {
    LobSphere all = shape->mesh->data.bounding_sphere;
    double blur = 8 * DBL_EPSILON * (lob_vec3_length(sight->origin) + lob_vec3_length(all.center) + all.radius);
    bvh_along(query, &shape->bvh, sight->origin, sight->ahead, lob_vec3(blur, blur, blur));
}

bool mesh_shape_raycast(const LobMeshShape *shape, LobRay ray, LobRayHit *hit) {
    Sight sight = sight_along(ray.origin, ray.direction);
    Crossing crossing, first = {ray.max_distance};
    const Triangle *met = NULL;
    BvhRayQuery query;
    search_along(&query, shape, &sight);
    for (uint32_t item; bvh_next_along(&query, first.distance, &item);) {
        if (!crosses(&sight, &shape->triangles[item], &crossing) || crossing.distance > first.distance) continue;
        first = crossing;
        met = &shape->triangles[item];
    }
    if (!met) return false;
    LobVec3 normal = lob_vec3_normalized(triangle_cross(met));
    *hit = (LobRayHit){lob_vec3_add_scaled(ray.origin, ray.direction, first.distance),
                       first.leaving && !shape->oriented ? lob_vec3_negate(normal) : normal, first.distance};
    return true;
}

/// Counts the times a ray leaves, less the times it enters. False if it met an edge, which may count twice.
static bool count_crossings(const LobMeshShape *shape, Sight sight, long *count) {
    Crossing crossing;
    BvhRayQuery query;
    search_along(&query, shape, &sight);
    *count = 0;
    for (uint32_t item; bvh_next_along(&query, INFINITY, &item);) {
        if (!crosses(&sight, &shape->triangles[item], &crossing)) continue;
        if (crossing.on_edge) return false;
        *count += crossing.leaving ? 1 : -1;
    }
    return true;
}

bool mesh_shape_encloses(const LobMeshShape *shape, LobVec3 point) {
    enum { ATTEMPTS = 8 };
    if (!shape->closed || !bounds_overlap(shape->mesh->data.bounds, (LobBounds){point, point})) return false;
    LobRandom random = lob_random_seeded(1);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        long count;
        if (count_crossings(shape, sight_along(point, lob_random_direction(&random)), &count))
            return shape->oriented ? count != 0 : count % 2 != 0;
    }
    return true; // every ray meets an edge only if the point is on one
}
