/// Who is in the crowd.
#include "physics/collision/hash_grid.h"
#include "physics/solver/crowd.h"

typedef struct Muster {
    Crowd *crowd;
    Body **bodies;
    size_t capacity;
    HashGrid sleepers;
    Course course; ///< Of the member that is looking for them.
} Muster;

static void enlist(Muster *muster, Body *body) {
    Crowd *crowd = muster->crowd;
    BodyStatus *role = &crowd->slice->statuses[body->slot.index];
    if (role->mode == MODE_CROWDED && role->solver_index != NULL_INDEX) return;
    if (!slice_reserve(crowd->slice, &muster->bodies, &muster->capacity, crowd->count + 1, sizeof(Body *))) return;
    muster->bodies[crowd->count] = body;
    role->mode = MODE_CROWDED;
    role->solver_index = (uint32_t)crowd->count++;
}

static void enlist_linked(Muster *muster, const Body *body) {
    const LobWorld *world = muster->crowd->slice->world;
    for (const Link *link = next_link_of(world, body, NULL); link; link = next_link_of(world, body, link)) {
        Body *a = find_body(link->def.a), *b = find_body(link->def.b);
        if (b) enlist(muster, a == body ? b : a);
    }
}

static void list_sleepers(Muster *muster) {
    Slice *slice = muster->crowd->slice;
    slice->out_of_memory |=
        !hash_grid_init(&muster->sleepers, &slice->scratch, slice->solid_counts[MODE_ASLEEP], slice->cell_size);
    if (slice->out_of_memory) return;
    EACH (const Body, body, &slice->world->bodies) {
        if (slice->statuses[body->slot.index].mode != MODE_ASLEEP || !is_solid(body)) continue;
        Course course = course_of(slice, body);
        hash_grid_add(&muster->sleepers, course_bounds(&course, 0, 0), body->slot.index);
    }
}

static void disturb(void *data, uint32_t index) {
    Muster *muster = data;
    const Slice *slice = muster->crowd->slice;
    if (slice->statuses[index].mode != MODE_ASLEEP) return;
    Body *sleeper = body_at(slice->world, index);
    Course course = course_of(slice, sleeper);
    if (may_touch(&muster->course, &course, slice->duration)) enlist(muster, sleeper);
}

static void enlist_disturbed(Muster *muster, const Body *body) {
    const Slice *slice = muster->crowd->slice;
    muster->course = course_of(slice, body);
    LobBounds bounds = course_bounds(&muster->course, slice->statuses[body->slot.index].start_time, slice->duration);
    hash_grid_query(&muster->sleepers, bounds, disturb, muster);
}

static void call_roll(Muster *muster) {
    const Crowd *crowd = muster->crowd;
    const Slice *slice = crowd->slice;
    EACH (Body, body, &slice->world->bodies)
        if (slice->statuses[body->slot.index].mode == MODE_CROWDED) enlist(muster, body);
    if (!muster->bodies) return;
    bool has_sleepers = slice->solid_counts[MODE_ASLEEP] > 0 && slice->cell_size > 0;
    if (has_sleepers) list_sleepers(muster);
    if (!has_sleepers && slice->world->links.count == 0) return;
    for (size_t place = 0; place < crowd->count && !slice->out_of_memory; place++) {
        if (has_sleepers && is_solid(muster->bodies[place])) enlist_disturbed(muster, muster->bodies[place]);
        enlist_linked(muster, muster->bodies[place]);
    }
}

static void start_member(const Crowd *crowd, Member *member, Body *body) {
    const LobWorld *world = crowd->slice->world;
    const LobMaterial *material = &body->def.material;
    member->course = course_of(crowd->slice, body);
    member->index = body->slot.index;
    member->holds = body->cached_impulses;
    member->mass = body->def.mass;
    member->material = *material;
    member->body = body;
    member->first_position = body->def.position;
    member->setting = (Setting){.known = false};
    member->rests = (Range){0, 0};
    member->stuck = member->struck = member->turned = false;
    if (material->drag + material->quadratic_drag > 0) note_velocity(&member->setting, world->def.wind);
    if (material->brake > 0) note_velocity(&member->setting, lob_vec3(0, 0, 0));
}

static double leeway_of(const Crowd *crowd, const Member *member, LobVec3 push) {
    double span = crowd->slice->duration;
    double speed = sqrt(lob_vec3_length2(member->course.velocity)) + 2 * sqrt(lob_vec3_length2(push)) * span;
    double leeway = speed * span + 0.1 * shape_min_half_width(member->course.form);
    CollisionProxy traveller = member_traveller(crowd, member);
    return is_collider_near(&traveller, member->first_position, leeway + CONTACT_MARGIN, span) ? -1 : leeway;
}

static void start_pace(const Crowd *crowd, const Member *member, Pace *pace) {
    const LobMaterial *material = &member->material;
    const Body *body = member->body;
    pace->push = lob_vec3_add_scaled(body->def.acceleration, crowd->slice->world->def.gravity, material->gravity_scale);
    pace->leeway = leeway_of(crowd, member, pace->push);
    pace->linked = body->link_count > 0;
    pace->resisted = material->drag + material->quadratic_drag + material->brake > 0;
    double since = pace->linked ? 0 : crowd->slice->statuses[member->index].start_time;
    pace->first_substep = (int)lesser(since / crowd->h + 0.5, crowd->substeps - 1);
}

static void start_members(Crowd *crowd, Zone *zone) {
    Body **bodies = crowd->shared;
    for (uint32_t i = zone->first; i < zone->end; i++) {
        if (i + LOOK_AHEAD < zone->end) fetch_early(bodies[i + LOOK_AHEAD]);
        start_member(crowd, &crowd->members[i], bodies[i]);
        start_pace(crowd, &crowd->members[i], &crowd->paces[i]);
        crowd->members[i].gain = largest_component(crowd->paces[i].push) * crowd->h;
        crowd->flights[i] = (LobFlight){bodies[i]->def.position, bodies[i]->def.velocity};
    }
}

static void seat(Crowd *crowd, Body **bodies) {
    if (!slice_reserve(crowd->slice, &crowd->members, &crowd->capacity, crowd->count, MEMBER_BYTES)) return;
    crowd->paces = (Pace *)(crowd->members + crowd->count);
    crowd->flights = (LobFlight *)(crowd->paces + crowd->count);
    cut_zones(crowd, bodies);
    crowd->shared = bodies;
    IN_ZONES(crowd, start_members);
}

static void find_ties(Crowd *crowd) {
    Slice *slice = crowd->slice;
    if (slice->out_of_memory || slice->world->links.count == 0) return;
    for (uint32_t i = 0; i < crowd->count; i++) slice->statuses[crowd->members[i].index].solver_index = i;
    EACH (Link, link, &slice->world->links) {
        if (slice->statuses[link->def.a.id.index].mode != MODE_CROWDED) continue;
        if (!slice_reserve(slice, &crowd->ties, &crowd->tie_capacity, crowd->tie_count + 1, sizeof(Tie))) return;
        crowd->ties[crowd->tie_count++] = tie_of(crowd, link);
    }
}

void gather_crowd(Crowd *crowd) {
    Muster muster = {crowd};
    call_roll(&muster);
    hash_grid_free(&muster.sleepers);
    if (muster.bodies && !crowd->slice->out_of_memory) {
        seat(crowd, muster.bodies);
        find_ties(crowd);
    }
    memory_free(&crowd->slice->scratch, muster.bodies, muster.capacity, sizeof(Body *));
}
