/// Ray and sphere casts between steps.
#include "physics/colliders/collider_tree.h"
#include "physics/collision/distance.h"
#include "physics/collision/shape_pieces.h"
#include "physics/state/validation.h"
#include "physics/world/body_tree.h"

typedef struct RayQuery {
    LobWorld *world;
    const LobCast *cast;
    ColliderQuery query;
    LobCastHit hit;
    bool found;
    const Body *body; ///< The one being tried, and its current piece.
    ConvexPiece piece;
} RayQuery;

static bool same_id(LobId a, LobId b) {
    return a.world == b.world && a.index == b.index && a.generation == b.generation;
}

static bool is_ignored(const LobCast *cast, LobOther other) {
    for (size_t i = 0; i < cast->ignore_count; i++)
        if (other.body.id.world ? same_id(cast->ignore[i].body.id, other.body.id)
                                : same_id(cast->ignore[i].collider.id, other.collider.id))
            return true;
    return false;
}

/// Whether the piece contains the origin. A triangle does if the origin is on it.
static bool starts_in(const ConvexPiece *piece, LobVec3 origin) {
    if (piece->kind != PIECE_TRIANGLE)
        return find_separation(piece, sphere_body_shape(0), origin).distance <
               -(piece->kind == PIECE_BOX ? 2 : 1) * SKIN * piece->tolerance;
    return lob_vec3_distance(origin, closest_on_triangle(&piece->triangle, origin)) < 2 * SKIN * piece->tolerance;
}

static void cast_at(RayQuery *ray_query, const ConvexPiece *piece, LobVec3 offset, LobOther other) {
    const LobCast *cast = ray_query->cast;
    LobVec3 origin = lob_vec3_sub(cast->ray.origin, offset), direction = cast->ray.direction;
    RelativePath path = {arc_straight((LobFlight){origin, direction}, INFINITY)};
    TimeOfImpact toi;
    double limit = ray_query->query.cast.limit;
    if (!time_of_impact(&path, piece, sphere_body_shape(cast->radius), limit + RAY_END_MARGIN, &toi) || toi.unfinished)
        return;
    if (is_ignored(cast, other) || starts_in(piece, origin)) return;
    double distance = toi.time;
    LobVec3 point = toi.separation.point;
    // remove the SKIN that a point has
    if (cast->radius == 0 && toi.separation.flat && toi.closing_speed > MIN_RAY_COSINE) {
        distance = greater(lob_vec3_dot(lob_vec3_sub(origin, point), toi.separation.normal) / toi.closing_speed, 0);
        point = lob_vec3_add_scaled(origin, direction, distance);
    }
    if (distance > limit || (ray_query->found && distance == limit && rank_of(other) >= rank_of(ray_query->hit.other)))
        return;
    ray_query->found = true;
    ray_query->hit = (LobCastHit){other, lob_vec3_add(point, offset), toi.separation.normal, distance};
    ray_query->query.cast.limit = distance;
}

static void cast_at_piece(void *data, const ColliderPiece *piece) {
    RayQuery *ray_query = data;
    cast_at(ray_query, &piece->convex, piece->collider->offset, other_collider(ray_query->world, piece->collider));
}

static void cast_at_part(void *data, uint32_t triangle) {
    RayQuery *ray_query = data;
    (void)triangle;
    cast_at(ray_query, &ray_query->piece, ray_query->body->def.position, other_body(ray_query->world, ray_query->body));
}

static void cast_at_body(void *data, uint32_t slot) {
    RayQuery *ray_query = data;
    const Body *body = body_at(ray_query->world, slot);
    const LobRay *ray = &ray_query->cast->ray;
    double reach = body->geometry.radius + ray_query->cast->radius;
    LobVec3 aside = project_on_plane(lob_vec3_sub(body_center(body), ray->origin), ray->direction);
    if (reach == 0 || lob_vec3_length2(aside) > reach * reach * RAY_CULL_FACTOR) return;
    BoxCast cast = ray_query->query.cast;
    cast.origin = lob_vec3_sub(cast.origin, body->def.position);
    ray_query->body = body;
    ray_query->piece.tolerance = tolerance_for(largest_component(body->def.position) + body->geometry.radius);
    for (int i = 0; i < part_count(body); i++) {
        LobShape part = body_part(&body->geometry, i);
        find_shape_pieces(&(TurnedShape){&part, body_frame(body).rotation}, &cast, &ray_query->query.cast.limit,
                          &ray_query->piece, cast_at_part, ray_query);
    }
}

static bool cast_ray(LobWorld *world, const LobCast *cast, LobCastHit *hit) {
    CollisionProxy proxy = {world, NULL, sphere_body_shape(cast->radius), 0, NULL_INDEX};
    RayQuery ray_query = {world, cast, query_around(&proxy, cast->ray.origin, 0, 0)};
    ray_query.query.cast.travel = cast->ray.direction;
    ray_query.query.cast.limit = cast->ray.max_distance;
    find_pieces(&ray_query.query, cast_at_piece, &ray_query);
    query_bodies(world, &ray_query.query.cast, cast_at_body, &ray_query);
    if (ray_query.found) *hit = ray_query.hit;
    return ray_query.found;
}

// In a flat world, a ray that crosses the plane picks what covers the point where it does.

typedef struct Pick {
    LobWorld *world;
    const LobCast *cast;
    ConvexPiece probe;
    LobOther other;
    bool found;
} Pick;

/// Bodies lie over colliders, and the newer over the older.
static void offer(Pick *pick, LobOther other) {
    if (is_ignored(pick->cast, other) || (pick->found && rank_of(other) < rank_of(pick->other))) return;
    pick->other = other;
    pick->found = true;
}

static bool is_covered(const Pick *pick, const LobShape *shape, const Frame *frame) {
    if (shape->kind == LOB_SHAPE_MESH) return shape_covers(shape, frame_to_local(frame, pick->probe.core.a));
    ConvexPiece piece;
    place_shape(&piece, shape, frame);
    return separation_between(&pick->probe, &piece, lob_vec3(0, 0, 0), 0).distance <= 0;
}

static void pick_collider(void *data, const Collider *collider) {
    Pick *pick = data;
    const LobShape *shape = collider->shape.kind == LOB_SHAPE_MESH ? &collider->def.shape : &collider->shape;
    if (is_covered(pick, shape, &(Frame){collider->offset, collider->rotation}))
        offer(pick, other_collider(pick->world, collider));
}

static void pick_body(void *data, uint32_t slot) {
    Pick *pick = data;
    const Body *body = body_at(pick->world, slot);
    Frame frame = body_frame(body);
    for (int i = 0; i < part_count(body); i++) {
        LobShape part = body_part(&body->geometry, i);
        if (is_covered(pick, &part, &frame)) offer(pick, other_body(pick->world, body));
    }
}

static bool cast_through_plane(LobWorld *world, const LobCast *cast, LobCastHit *hit) {
    const LobRay *ray = &cast->ray;
    double distance = -ray->origin.z / ray->direction.z;
    LobVec3 point = flattened(lob_vec3_add_scaled(ray->origin, ray->direction, distance));
    if (!(distance >= 0 && distance <= ray->max_distance) || !valid_vector("point", point, NULL)) return false;
    Pick pick = {world, cast, {PIECE_CAPSULE, cast->radius, .core = {point, point}}};
    CollisionProxy proxy = {world, NULL, sphere_body_shape(cast->radius), 0, NULL_INDEX};
    ColliderQuery query = query_around(&proxy, point, 0, 0);
    find_colliders(&query, pick_collider, &pick);
    query_bodies(world, &query.cast, pick_body, &pick);
    if (pick.found) *hit = (LobCastHit){pick.other, point, {0, 0, -copysign(1, ray->direction.z)}, distance};
    return pick.found;
}

bool lob_world_raycast(LobWorld *world, const LobCast *cast, LobCastHit *hit) {
    if (!valid_vector("origin", cast->ray.origin, NULL) || !valid_number("radius", cast->radius, 0, NULL) ||
        !(cast->ray.max_distance >= 0) || !(fabs(lob_vec3_length2(cast->ray.direction) - 1) < RAY_DIRECTION_TOLERANCE))
        return false;
    collider_tree_prepare_query(world);
    if (!world->def.flat) return cast_ray(world, cast, hit);
    if (fabs(cast->ray.direction.z) > AXIS_EPSILON) return cast_through_plane(world, cast, hit);
    LobCast in_the_plane = *cast;
    in_the_plane.ray.origin.z = in_the_plane.ray.direction.z = 0;
    return cast_ray(world, &in_the_plane, hit);
}
