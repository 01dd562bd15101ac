/// Queries between steps: nearby bodies, contacts and ray casts.
#include "physics/state/contacts.h"
#include "physics/state/validation.h"

#include <stdlib.h>

// Nearby bodies.

static LobBounds body_bounds(const void *world, uint32_t slot) {
    const Body *body = body_at(world, slot);
    return bounds_around(body->def.position, body_shape(body).half);
}

static void query_bodies(LobWorld *world, const BoxCast *cast, SlotCallback *callback, void *data) {
    LazyTree *tree = &world->body_tree;
    if (!tree->slots_valid) {
        tree->count = 0;
        tree->slots_valid = true;
        EACH (const Body, body, &world->bodies) tree->slots[tree->count++] = body->slot.index;
    }
    if (lazy_tree_count_query(tree)) lazy_tree_build_bvh(world->context, tree, body_bounds, world);
    lazy_tree_query(tree, cast, callback, data);
}

static BoxCast cast_around(LobVec3 point, LobVec3 half, double reach) {
    return (BoxCast){point, {0, 0, 0}, lob_vec3_add(half, lob_vec3(reach, reach, reach)), 1};
}

typedef struct NearQuery {
    LobWorld *world;
    LobVec3 point;
    double radius;
    LobBody *bodies;
    size_t count, capacity;
} NearQuery;

static void try_near(void *data, uint32_t slot) {
    NearQuery *nearby = data;
    const Body *body = body_at(nearby->world, slot);
    BodyShape shape = body_shape(body);
    LobVec3 nearest = shape.is_box ? bounds_clamp(body_bounds(nearby->world, slot), nearby->point) : body->def.position;
    double reach = nearby->radius + (shape.is_box ? 0 : shape_radius(shape));
    if (!(lob_vec3_length2(lob_vec3_sub(nearest, nearby->point)) <= reach * reach)) return;
    if (nearby->count < nearby->capacity) nearby->bodies[nearby->count] = (LobBody){id_of(nearby->world, body)};
    nearby->count++;
}

static int compare_ages(const void *first, const void *second) {
    uint64_t a = find_body(*(const LobBody *)first)->slot.serial, b = find_body(*(const LobBody *)second)->slot.serial;
    return a < b ? -1 : a > b;
}

size_t lob_world_near(LobWorld *world, LobVec3 point, double radius, LobBody *bodies, size_t capacity) {
    if (!(radius >= 0)) return 0;
    NearQuery nearby = {world, point, radius, bodies, 0, capacity};
    BoxCast cast = cast_around(point, lob_vec3(0, 0, 0), radius + tolerance_for(largest_component(point) + radius));
    query_bodies(world, &cast, try_near, &nearby);
    if (nearby.count > 1 && nearby.count <= capacity) qsort(bodies, nearby.count, sizeof *bodies, compare_ages);
    return nearby.count;
}

// Contacts.

typedef struct BodyContacts {
    LobWorld *world;
    const Body *body;
    LobContact *contacts;
    size_t count, capacity;
} BodyContacts;

/// Free bodies touch to within rounding, and crowded ones to within the solver's margin.
static double touching_distance(const Body *body) {
    return body->crowded ? CONTACT_MARGIN : FREE_CONTACT_MARGIN;
}

static uint64_t rank_of(LobOther other) {
    const Body *body = find_body(other.body);
    return body ? (UINT64_C(1) << 63U) + body->slot.serial : find_collider(other.collider)->slot.serial;
}

/// Inserts in order: colliders before bodies, and each kind oldest first.
static void add_contact(BodyContacts *all, LobOther other, const Separation *separation) {
    size_t i = all->count++;
    if (i >= all->capacity) return;
    for (; i > 0 && rank_of(all->contacts[i - 1].other) > rank_of(other); i--) all->contacts[i] = all->contacts[i - 1];
    all->contacts[i] = (LobContact){other, separation->point, separation->normal};
}

static void try_contact(void *data, uint32_t slot) {
    BodyContacts *all = data;
    const Body *body = all->body, *other = body_at(all->world, slot);
    if (other == body || !is_solid(other) || !groups_collide(body->def.group, other->def.group)) return;
    LobShape storage;
    ConvexPiece piece = piece_of_body(other, other->def.position, &storage);
    Separation separation =
        find_separation(&piece, body_shape(body), lob_vec3_sub(body->def.position, other->def.position));
    separation.point = lob_vec3_add(separation.point, other->def.position);
    if (separation.distance <= greater(touching_distance(body), touching_distance(other)) && separation.inset > 0)
        add_contact(all, other_body(all->world, other), &separation);
}

size_t lob_body_contacts(LobBody body, LobContact *contacts, size_t capacity) {
    const Body *record = find_body(body);
    if (!record) return 0;
    BodyContacts all = {body.id.world, record, contacts, 0, capacity};
    CollisionProxy proxy = body_proxy(all.world, record);
    ContactList near;
    collider_tree_prepare_query(all.world);
    find_contacts(&proxy, record->def.position, 0, touching_distance(record), &near);
    for (const Contact *contact = near.contacts; contact < near.contacts + near.count; contact++)
        add_contact(&all, other_collider(all.world, contact->collider), &contact->separation);
    BoxCast cast = cast_around(record->def.position, proxy.shape.half, CONTACT_MARGIN);
    if (is_solid(record)) query_bodies(all.world, &cast, try_contact, &all);
    return all.count;
}

// Rays.

typedef struct RayQuery {
    LobWorld *world;
    const LobCast *cast;
    ColliderQuery query;
    LobCastHit hit;
    bool found;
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
    if (!piece->triangle) return lob_shape_distance(piece->shape, origin) < -SKIN * piece->tolerance;
    return lob_vec3_distance(origin, closest_on_triangle(piece->triangle, origin)) < 2 * SKIN * piece->tolerance;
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

static void cast_at_body(void *data, uint32_t slot) {
    RayQuery *ray_query = data;
    const Body *body = body_at(ray_query->world, slot);
    const LobRay *ray = &ray_query->cast->ray;
    double reach = lob_vec3_length(body_shape(body).half) + ray_query->cast->radius;
    LobVec3 aside = project_on_plane(lob_vec3_sub(body->def.position, ray->origin), ray->direction);
    if (reach == 0 || lob_vec3_length2(aside) > reach * reach * RAY_CULL_FACTOR) return;
    LobShape storage;
    ConvexPiece piece = piece_of_body(body, body->def.position, &storage);
    cast_at(ray_query, &piece, body->def.position, other_body(ray_query->world, body));
}

bool lob_world_raycast(LobWorld *world, const LobCast *cast, LobCastHit *hit) {
    if (!valid_vector("origin", cast->ray.origin, NULL) || !valid_number("radius", cast->radius, 0, NULL) ||
        !(cast->ray.max_distance >= 0) || !(fabs(lob_vec3_length2(cast->ray.direction) - 1) < RAY_DIRECTION_TOLERANCE))
        return false;
    CollisionProxy proxy = {world, NULL, sphere_body_shape(cast->radius), 0, NULL_INDEX};
    RayQuery ray_query = {world, cast, query_around(&proxy, cast->ray.origin, 0, 0)};
    ray_query.query.cast.travel = cast->ray.direction;
    ray_query.query.cast.limit = cast->ray.max_distance;
    collider_tree_prepare_query(world);
    find_pieces(&ray_query.query, cast_at_piece, &ray_query);
    query_bodies(world, &ray_query.query.cast, cast_at_body, &ray_query);
    if (ray_query.found) *hit = ray_query.hit;
    return ray_query.found;
}
