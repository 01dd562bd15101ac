/// What can be asked of a world between steps.
#include "physics/state/slice.h"

#include <stdlib.h>

// Bodies by place.

static LobBounds body_bounds(const void *world, uint32_t slot) {
    const Body *body = body_at(world, slot);
    return bounds_around(body->def.position, body_form(body).half);
}

static void search_bodies(LobWorld *world, const Probe *probe, SlotFound *found, void *data) {
    Catalog *catalog = &world->body_catalog;
    if (!catalog->listed) {
        catalog->count = 0;
        catalog->listed = true;
        EACH (const Body, body, &world->bodies) catalog->slots[catalog->count++] = body->slot.index;
    }
    if (catalog_wants_tree(catalog)) catalog_build_tree(world->context, catalog, body_bounds, world);
    catalog_search(catalog, probe, found, data);
}

static Probe probe_around(LobVec3 point, LobVec3 half, double reach) {
    return (Probe){point, {0, 0, 0}, lob_vec3_add(half, lob_vec3(reach, reach, reach)), 1};
}

typedef struct Nearby {
    LobWorld *world;
    LobVec3 point;
    double radius;
    LobBody *bodies;
    size_t count, capacity;
} Nearby;

static void try_near(void *data, uint32_t slot) {
    Nearby *nearby = data;
    const Body *body = body_at(nearby->world, slot);
    Form form = body_form(body);
    LobVec3 nearest = form.boxed ? bounds_clamp(body_bounds(nearby->world, slot), nearby->point) : body->def.position;
    double reach = nearby->radius + (form.boxed ? 0 : form_radius(form));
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
    Nearby nearby = {world, point, radius, bodies, 0, capacity};
    Probe probe = probe_around(point, lob_vec3(0, 0, 0), radius + slack_of(largest_component(point) + radius));
    search_bodies(world, &probe, try_near, &nearby);
    if (nearby.count > 1 && nearby.count <= capacity) qsort(bodies, nearby.count, sizeof *bodies, compare_ages);
    return nearby.count;
}

// Contacts.

typedef struct Contacts {
    LobWorld *world;
    const Body *body;
    LobContact *contacts;
    size_t count, capacity;
} Contacts;

/// Free bodies touch to within rounding, and crowded ones to within the solver's margin.
static double touching_distance(const Body *body) {
    return body->crowded ? CONTACT_MARGIN : 1e-8;
}

static uint64_t rank_of(LobOther other) {
    const Body *body = find_body(other.body);
    return body ? (UINT64_C(1) << 63U) + body->slot.serial : find_collider(other.collider)->slot.serial;
}

/// Colliders come before bodies, and each kind is in order of age.
static void add_contact(Contacts *all, LobOther other, const Gap *gap) {
    size_t i = all->count++;
    if (i >= all->capacity) return;
    for (; i > 0 && rank_of(all->contacts[i - 1].other) > rank_of(other); i--) all->contacts[i] = all->contacts[i - 1];
    all->contacts[i] = (LobContact){other, gap->point, gap->normal};
}

static void try_contact(void *data, uint32_t slot) {
    Contacts *all = data;
    const Body *body = all->body, *other = body_at(all->world, slot);
    if (other == body || !is_solid(other) || !groups_meet(body->def.group, other->def.group)) return;
    LobShape shape;
    Piece piece = piece_of_body(other, other->def.position, &shape);
    Gap gap = gap_between(&piece, body_form(body), lob_vec3_sub(body->def.position, other->def.position));
    gap.point = lob_vec3_add(gap.point, other->def.position);
    if (gap.distance <= greater(touching_distance(body), touching_distance(other)) && gap.inset > 0)
        add_contact(all, other_body(all->world, other), &gap);
}

size_t lob_body_contacts(LobBody body, LobContact *contacts, size_t capacity) {
    const Body *record = find_body(body);
    if (!record) return 0;
    Contacts all = {body.id.world, record, contacts, 0, capacity};
    Traveller traveller = body_traveller(all.world, record);
    Touches near;
    scenery_prepare_question(all.world);
    find_touches(&traveller, record->def.position, 0, touching_distance(record), &near);
    for (const Touch *touch = near.touches; touch < near.touches + near.count; touch++)
        add_contact(&all, other_collider(all.world, touch->collider), &touch->gap);
    Probe probe = probe_around(record->def.position, traveller.form.half, CONTACT_MARGIN);
    if (is_solid(record)) search_bodies(all.world, &probe, try_contact, &all);
    return all.count;
}

// Rays.

typedef struct Casting {
    LobWorld *world;
    const LobCast *cast;
    Search search;
    LobCastHit hit;
    bool found;
} Casting;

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
static bool starts_in(const Piece *piece, LobVec3 origin) {
    if (!piece->triangle) return lob_shape_distance(piece->shape, origin) < -SKIN * piece->slack;
    return lob_vec3_distance(origin, closest_on_triangle(piece->triangle, origin)) < 2 * SKIN * piece->slack;
}

static void cast_at(Casting *casting, const Piece *piece, LobVec3 offset, LobOther other) {
    const LobCast *cast = casting->cast;
    LobVec3 origin = lob_vec3_sub(cast->ray.origin, offset), direction = cast->ray.direction;
    Path path = {arc_straight((LobFlight){origin, direction}, INFINITY)};
    Meeting meeting;
    double limit = casting->search.probe.limit;
    if (!sweep(&path, piece, sphere_form(cast->radius), limit + 1e-6, &meeting) || meeting.unfinished) return;
    if (is_ignored(cast, other) || starts_in(piece, origin)) return;
    double distance = meeting.time;
    LobVec3 point = meeting.gap.point;
    if (cast->radius == 0 && meeting.gap.flat && meeting.closing > 1e-3) { // without a point's skin
        distance = greater(lob_vec3_dot(lob_vec3_sub(origin, point), meeting.gap.normal) / meeting.closing, 0);
        point = lob_vec3_add_scaled(origin, direction, distance);
    }
    if (distance > limit || (casting->found && distance == limit && rank_of(other) >= rank_of(casting->hit.other)))
        return;
    casting->found = true;
    casting->hit = (LobCastHit){other, lob_vec3_add(point, offset), meeting.gap.normal, distance};
    casting->search.probe.limit = distance;
}

static void cast_at_obstacle(void *data, const Obstacle *obstacle) {
    Casting *casting = data;
    cast_at(casting, &obstacle->piece, obstacle->collider->offset, other_collider(casting->world, obstacle->collider));
}

static void cast_at_body(void *data, uint32_t slot) {
    Casting *casting = data;
    const Body *body = body_at(casting->world, slot);
    const LobRay *ray = &casting->cast->ray;
    double reach = lob_vec3_length(body_form(body).half) + casting->cast->radius;
    LobVec3 aside = across(lob_vec3_sub(body->def.position, ray->origin), ray->direction);
    if (reach == 0 || lob_vec3_length2(aside) > reach * reach * 1.001) return;
    LobShape shape;
    Piece piece = piece_of_body(body, body->def.position, &shape);
    cast_at(casting, &piece, body->def.position, other_body(casting->world, body));
}

bool lob_world_raycast(LobWorld *world, const LobCast *cast, LobCastHit *hit) {
    if (!valid_vector("origin", cast->ray.origin, NULL) || !valid_number("radius", cast->radius, 0, NULL) ||
        !(cast->ray.max_distance >= 0) || !(fabs(lob_vec3_length2(cast->ray.direction) - 1) < 1e-6))
        return false;
    Traveller traveller = {world, NULL, sphere_form(cast->radius), 0, NONE};
    Casting casting = {world, cast, search_around(&traveller, cast->ray.origin, 0, 0)};
    casting.search.probe.travel = cast->ray.direction;
    casting.search.probe.limit = cast->ray.max_distance;
    scenery_prepare_question(world);
    search_obstacles(&casting.search, cast_at_obstacle, &casting);
    search_bodies(world, &casting.search.probe, cast_at_body, &casting);
    if (casting.found) *hit = casting.hit;
    return casting.found;
}

// Forecasts.

static bool copy_colliders(const LobWorld *from, LobWorld *to, const Body *original, LobError *error) {
    EACH (const Collider, collider, &from->colliders) {
        const Body *parent = find_body(collider->def.parent);
        if (parent && parent == original) continue;
        LobCollider handle = {id_of(from, collider)};
        LobColliderDef def = collider->def;
        LobFlight motion = within_limits((LobFlight){
            lob_collider_offset(handle), parent ? lob_vec3_add(def.velocity, parent->def.velocity) : def.velocity});
        def.position = motion.position;
        def.velocity = motion.velocity;
        def.parent = (LobBody){0};
        Collider *copy = find_collider(lob_collider_create(to, &def, error));
        if (!copy) return false;
        copy->original = handle;
        copy->restless = collider->restless || parent;
    }
    return true;
}

bool lob_world_forecast(LobWorld *world, const LobContext *context, const LobBodyDef *def, LobBody original,
                        LobForecast *forecast, LobError *error) {
    const Body *model = original.id.world == world ? find_body(original) : NULL;
    *forecast = (LobForecast){lob_world_create(context, &world->def, error)};
    if (!forecast->world) return false;
    forecast->world->time = world->time;
    LobBodyDef start = *def;
    if (model && model->riding && lob_vec3_equal(def->position, model->def.position) &&
        lob_vec3_equal(def->velocity, model->def.velocity)) {
        scenery_prepare_question(world);
        carry_rider(world, model, &start);
    }
    if (copy_colliders(world, forecast->world, model, error))
        forecast->body = lob_body_create(forecast->world, &start, error);
    if (lob_body_exists(forecast->body)) return true;
    lob_world_destroy(forecast->world);
    *forecast = (LobForecast){0};
    return false;
}

LobCollider lob_forecast_collider(LobCollider collider) {
    const Collider *copy = find_collider(collider);
    return copy ? copy->original : (LobCollider){0};
}
