/// Ray and sphere casts between steps.
#include "physics/collision/distance.h"
#include "physics/state/validation.h"
#include "physics/world/queries.h"

typedef struct RayQuery {
    Search search;
    LobCastHit hit;
} RayQuery;

static void cast_at(void *data, const Found *found) {
    RayQuery *ray = data;
    ColliderQuery *query = &ray->search.query;
    BodyShape shape = query->proxy->shape;
    LobVec3 origin = lob_vec3_sub(query->cast.origin, found->offset), direction = query->cast.travel;
    RelativePath path = {arc_straight((LobFlight){origin, direction}, INFINITY)};
    TimeOfImpact toi;
    if (!time_of_impact(&path, found->piece, shape, query->cast.limit + RAY_END_MARGIN, &toi) || toi.unfinished) return;
    if (contains_point(found->piece, origin) ||
        !stops_one_way(found->one_way, toi.separation.normal, toi.start_distance,
                       one_way_grace(shape_radius(shape), found->piece)))
        return;
    double distance = toi.time;
    LobVec3 point = toi.separation.point;
    // remove the SKIN that a point has
    if (shape_radius(shape) == 0 && toi.separation.flat && toi.closing_speed > MIN_RAY_COSINE) {
        distance = greater(lob_vec3_dot(lob_vec3_sub(origin, point), toi.separation.normal) / toi.closing_speed, 0);
        point = lob_vec3_add_scaled(origin, direction, distance);
    }
    if (!is_nearer(&ray->hit, distance, query->cast.limit, found->other)) return;
    ray->hit = (LobCastHit){found->other, lob_vec3_add(point, found->offset), toi.separation.normal, distance};
    query->cast.limit = distance;
}

// In a flat world, a ray that crosses the plane picks what covers the point where it does.

/// Bodies lie over colliders, and the newer over the older.
static void offer(RayQuery *ray, LobOther other) {
    if (is_nothing(ray->hit.other) || rank_of(other) > rank_of(ray->hit.other)) ray->hit.other = other;
}

static void pick_piece(void *data, const Found *found) {
    RayQuery *ray = data;
    LobVec3 point = lob_vec3_sub(ray->hit.point, found->offset);
    ConvexPiece probe = {PIECE_CAPSULE, shape_radius(ray->search.query.proxy->shape), .core = {point, point}};
    if (separation_between(&probe, found->piece, lob_vec3(0, 0, 0), 0).distance <= 0) offer(ray, found->other);
}

static void pick_collider(void *data, const Collider *collider) {
    RayQuery *ray = data;
    LobOther other = other_collider(ray->search.world, collider);
    if (collider->shape.kind != LOB_SHAPE_MESH) search_collider(&ray->search, collider, pick_piece, ray);
    else if (!is_ignored(&ray->search, other) && mesh_encloses(ray->search.world, collider, ray->hit.point, 0))
        offer(ray, other);
}

static void cast_through_plane(RayQuery *ray, CollisionProxy *proxy, const LobRay *line) {
    double distance = -line->origin.z / line->direction.z;
    LobVec3 point = flattened(lob_vec3_add_scaled(line->origin, line->direction, distance));
    if (!(distance >= 0 && distance <= line->max_distance) || !valid_vector("point", point, NULL)) return;
    proxy->whole_hulls = true;
    ray->search.query = query_around(proxy, point, 0, 0);
    ray->hit = (LobCastHit){.point = point, .normal = {0, 0, -copysign(1, line->direction.z)}, .distance = distance};
    find_colliders(&ray->search.query, pick_collider, ray);
    search_bodies(&ray->search, pick_piece, ray);
}

bool lob_world_raycast(LobWorld *world, const LobCast *cast, LobCastHit *hit) {
    const LobRay *line = &cast->ray;
    if (!valid_vector("origin", line->origin, NULL) || !valid_number("radius", cast->radius, 0, NULL) ||
        !is_valid_heading(line))
        return false;
    CollisionProxy proxy = {world, NULL, sphere_body_shape(cast->radius), query_filter(cast->filter), NULL_INDEX};
    RayQuery ray = {
        {world, query_around(&proxy, in_plane(world, line->origin), 0, 0), cast->ignore, cast->ignore_count}};
    if (world->def.flat && fabs(line->direction.z) > AXIS_EPSILON) cast_through_plane(&ray, &proxy, line);
    else {
        ray.search.query.cast.travel = in_plane(world, line->direction);
        ray.search.query.cast.limit = line->max_distance;
        ray.search.query.nearest_first = true;
        search_pieces(&ray.search, cast_at, &ray);
    }
    if (is_nothing(ray.hit.other)) return false;
    *hit = ray.hit;
    return true;
}
