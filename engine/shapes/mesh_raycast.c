/// Rays against a mesh shape, and the point-in-mesh test that counts their crossings.
#include "mesh/mesh.h"
#include "shapes/mesh_shape.h"

/// An orthonormal frame in which the ray starts at the origin and runs along +Z.
typedef struct RayFrame {
    LobVec3 origin, right, up, forward;
} RayFrame;

typedef struct Crossing {
    double distance;
    bool leaving; ///< The ray hits the triangle's back.
    bool on_edge;
} Crossing;

static RayFrame ray_frame(LobVec3 origin, LobVec3 direction) {
    LobVec3 right = lob_vec3_perpendicular(direction);
    return (RayFrame){origin, right, lob_vec3_cross(direction, right), direction};
}

static LobVec2 project_along_ray(const RayFrame *frame, LobVec3 point) {
    LobVec3 offset = lob_vec3_sub(point, frame->origin);
    return lob_vec2(lob_vec3_dot(offset, frame->right), lob_vec3_dot(offset, frame->up));
}

/// A watertight test, by 2D edge functions in the ray's frame. Two triangles compute the same magnitude for the edge
/// that they share, so no ray slips between them.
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

/// Projecting into the ray's frame moves each corner by a rounding error, so the query is widened by that margin.
static void start_ray_query(BvhRayQuery *query, const LobMeshShape *shape, const RayFrame *frame) {
    LobSphere sphere = shape->mesh->data.bounding_sphere;
    double margin = 8 * DBL_EPSILON * (lob_vec3_length(frame->origin) + lob_vec3_length(sphere.center) + sphere.radius);
    bvh_query_ray(query, &shape->bvh, frame->origin, frame->forward, lob_vec3(margin, margin, margin));
}

bool mesh_shape_raycast(const LobMeshShape *shape, LobRay ray, LobRayHit *hit) {
    RayFrame frame = ray_frame(ray.origin, ray.direction);
    Crossing crossing, first = {ray.max_distance};
    const Triangle *hit_triangle = NULL;
    BvhRayQuery query;
    start_ray_query(&query, shape, &frame);
    for (uint32_t item; bvh_next_on_ray(&query, first.distance, &item);) {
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

/// Sets `*count` to the winding number: exits minus entries. False if the ray hit an edge, which may be counted twice.
static bool count_crossings(const LobMeshShape *shape, RayFrame frame, long *count) {
    Crossing crossing;
    BvhRayQuery query;
    start_ray_query(&query, shape, &frame);
    *count = 0;
    for (uint32_t item; bvh_next_on_ray(&query, INFINITY, &item);) {
        if (!intersect_triangle(&frame, &shape->triangles[item], &crossing)) continue;
        if (crossing.on_edge) return false;
        *count += crossing.leaving ? 1 : -1;
    }
    return true;
}

/// Casts a ray, and retries in a new direction if it hits an edge. An oriented mesh uses the nonzero winding rule, and
/// any other the even-odd rule.
bool mesh_shape_encloses(const LobMeshShape *shape, LobVec3 point) {
    enum { MAX_ATTEMPTS = 8 };
    if (!shape->closed || !bounds_contain_point(shape->mesh->data.bounds, point)) return false;
    LobRandom random = lob_random_seeded(1);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        long count;
        if (count_crossings(shape, ray_frame(point, lob_random_direction(&random)), &count))
            return shape->oriented ? count != 0 : count % 2 != 0;
    }
    return true; // every ray hit an edge, so the point itself is on one
}
