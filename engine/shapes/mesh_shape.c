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

static bool fill_mesh_shape(LobMeshShape *shape, LobMesh *mesh, const LobMatrix *matrix, LobError *error) {
    shape->mesh = matrix ? lob_mesh_transform(shape->context, mesh, matrix, error) : lob_mesh_retain(mesh);
    if (!shape->mesh) return false;
    shape->closed = shape->mesh->closed;
    shape->oriented = shape->mesh->oriented;
    if (!gather_triangles(shape, &shape->mesh->data) || !build_tree(shape)) return error_no_memory(error);
    return shape->triangle_count > 0 || error_set(error, "the mesh has no area");
}

bool lob_shape_from_mesh(const LobContext *context, LobMesh *mesh, const LobMatrix *matrix, LobShape *shape,
                         LobError *error) {
    LobMeshShape *created = memory_take(context, 1, sizeof *created);
    if (!created) return error_no_memory(error);
    *created = (LobMeshShape){.context = context, .references = 1};
    if (!fill_mesh_shape(created, mesh, matrix, error)) {
        mesh_shape_release(created);
        return false;
    }
    *shape = (LobShape){LOB_SHAPE_MESH, .mesh = created};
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
    double best_distance = INFINITY;
    BvhPointQuery query;
    bvh_query_point(&query, &shape->bvh, point);
    for (uint32_t item; bvh_next_near_point(&query, best_distance, &item);) {
        LobBounds bounds = triangle_bounds(&shape->triangles[item]);
        if (bvh_point_distance2(&query, &bounds) > best_distance * best_distance) continue;
        LobVec3 closest = closest_on_triangle(&shape->triangles[item], point);
        double distance = lob_vec3_distance(closest, point);
        if (distance < best_distance) best_distance = distance, best = closest;
    }
    return best;
}

bool mesh_shape_is_within(const LobMeshShape *shape, LobVec3 point, double distance) {
    BvhPointQuery query;
    bvh_query_point(&query, &shape->bvh, point);
    for (uint32_t item; bvh_next_near_point(&query, distance, &item);)
        if (lob_vec3_distance(closest_on_triangle(&shape->triangles[item], point), point) <= distance) return true;
    return false;
}

/// Space as seen along a ray, which is its +Z axis.
typedef struct RayFrame {
    LobVec3 origin, right, up, forward;
} RayFrame;

typedef struct Crossing {
    double distance;
    bool leaving, on_edge;
} Crossing;

static RayFrame ray_frame(LobVec3 origin, LobVec3 direction) {
    LobVec3 right = lob_vec3_perpendicular(direction);
    return (RayFrame){origin, right, lob_vec3_cross(direction, right), direction};
}

static LobVec2 project_along_ray(const RayFrame *frame, LobVec3 point) {
    LobVec3 offset = lob_vec3_sub(point, frame->origin);
    return lob_vec2(lob_vec3_dot(offset, frame->right), lob_vec3_dot(offset, frame->up));
}

/// Two triangles compute the same number for the edge that they share, so no ray slips between them.
static bool intersect_triangle(const RayFrame *frame, const Triangle *triangle, Crossing *crossing) {
    LobVec2 a = project_along_ray(frame, triangle->a), b = project_along_ray(frame, triangle->b),
            c = project_along_ray(frame, triangle->c);
    double u = lob_vec2_cross(b, c), v = lob_vec2_cross(c, a), w = lob_vec2_cross(a, b), sum = u + v + w;
    if (((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) || sum == 0) return false;
    LobVec3 to_b = lob_vec3_sub(triangle->b, triangle->a), to_c = lob_vec3_sub(triangle->c, triangle->a);
    LobVec3 point = lob_vec3_add_scaled(lob_vec3_add_scaled(triangle->a, to_b, v / sum), to_c, w / sum);
    *crossing = (Crossing){lob_vec3_dot(lob_vec3_sub(point, frame->origin), frame->forward), sum > 0,
                           u == 0 || v == 0 || w == 0};
    return crossing->distance >= 0;
}

/// Seeing moves each corner by a rounding error, so the search is wider than the ray by that much.
static void start_ray_query(BvhRayQuery *query, const LobMeshShape *shape, const RayFrame *frame) {
    LobSphere sphere = shape->mesh->data.bounding_sphere;
    double margin = 8 * DBL_EPSILON * (lob_vec3_length(frame->origin) + lob_vec3_length(sphere.center) + sphere.radius);
    bvh_along(query, &shape->bvh, frame->origin, frame->forward, lob_vec3(margin, margin, margin));
}

bool mesh_shape_raycast(const LobMeshShape *shape, LobRay ray, LobRayHit *hit) {
    RayFrame frame = ray_frame(ray.origin, ray.direction);
    Crossing crossing, first = {ray.max_distance};
    const Triangle *hit_triangle = NULL;
    BvhRayQuery query;
    start_ray_query(&query, shape, &frame);
    for (uint32_t item; bvh_next_along(&query, first.distance, &item);) {
        if (!intersect_triangle(&frame, &shape->triangles[item], &crossing) || crossing.distance > first.distance)
            continue;
        first = crossing;
        hit_triangle = &shape->triangles[item];
    }
    if (!hit_triangle) return false;
    LobVec3 normal = lob_vec3_normalized(triangle_cross(hit_triangle));
    *hit = (LobRayHit){lob_vec3_add_scaled(ray.origin, ray.direction, first.distance),
                       first.leaving && !shape->oriented ? lob_vec3_negate(normal) : normal, first.distance};
    return true;
}

/// Counts the times a ray leaves, less the times it enters. False if it met an edge, which may count twice.
static bool count_crossings(const LobMeshShape *shape, RayFrame frame, long *count) {
    Crossing crossing;
    BvhRayQuery query;
    start_ray_query(&query, shape, &frame);
    *count = 0;
    for (uint32_t item; bvh_next_along(&query, INFINITY, &item);) {
        if (!intersect_triangle(&frame, &shape->triangles[item], &crossing)) continue;
        if (crossing.on_edge) return false;
        *count += crossing.leaving ? 1 : -1;
    }
    return true;
}

bool mesh_shape_encloses(const LobMeshShape *shape, LobVec3 point) {
    enum { MAX_ATTEMPTS = 8 };
    if (!shape->closed || !bounds_overlap(shape->mesh->data.bounds, (LobBounds){point, point})) return false;
    LobRandom random = lob_random_seeded(1);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        long count;
        if (count_crossings(shape, ray_frame(point, lob_random_direction(&random)), &count))
            return shape->oriented ? count != 0 : count % 2 != 0;
    }
    return true; // every ray meets an edge only if the point is on one
}
