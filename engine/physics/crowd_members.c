/// Who is in the crowd, who may touch whom, and what their contacts did in the last slice.
#include "physics/crowd.h"

#include <string.h>

// Grips from slice to slice.

static LobVec3 from_floats(const float v[3], double scale) {
    return lob_vec3(v[0] * scale, v[1] * scale, v[2] * scale);
}

static void to_floats(LobVec3 v, double scale, float out[3]) {
    for (int axis = 0; axis < 3; axis++)
        out[axis] = (float)greater(lesser(lob_vec3_component(v, axis) * scale, 1e30), -1e30);
}

static void recall(const Crowd *crowd, const Hold *hold, double sign, Grip *grip) {
    grip->push = hold->push * crowd->h;
    grip->rub = from_floats(hold->rub, sign * crowd->h);
    grip->met = true;
}

static const Hold *hold_on(const LobWorld *world, const Body *body, const Body *other) {
    for (uint32_t i = body->holds.first; i < body->holds.first + body->holds.count; i++)
        if (world->holds[i].other == other->slot.index) return &world->holds[i];
    return NULL;
}

static void recall_pair(const Crowd *crowd, const Body *a, const Body *b, Grip *grip) {
    const Hold *hold = hold_on(crowd->slice->world, a, b);
    if (hold) recall(crowd, hold, 1, grip);
    else if ((hold = hold_on(crowd->slice->world, b, a))) recall(crowd, hold, -1, grip);
}

void recall_rest(const Crowd *crowd, const Body *body, Grip *grip) {
    for (uint32_t i = body->holds.first; i < body->holds.first + body->holds.count; i++) {
        const Hold *hold = &crowd->slice->world->holds[i];
        if (hold->other == NONE && lob_vec3_dot(from_floats(hold->normal, 1), grip->normal) > SAME_REST)
            recall(crowd, hold, 1, grip);
    }
}

static size_t remember(const Crowd *crowd, uint32_t other, const Grip *grip, Hold *hold) {
    if (!grip->met) return 0;
    *hold = (Hold){other, .push = (float)lesser(grip->push / crowd->h, 1e30)};
    to_floats(grip->normal, 1, hold->normal);
    to_floats(grip->rub, 1 / crowd->h, hold->rub);
    return 1;
}

static size_t remember_member(const Crowd *crowd, const Member *member, Hold *holds) {
    size_t count = 0;
    for (uint32_t i = member->pairs.first; i < member->pairs.first + member->pairs.count; i++) {
        const Pair *pair = &crowd->pairs[i];
        count += remember(crowd, crowd->members[pair->b].body->slot.index, &pair->grip, holds + count);
    }
    for (uint32_t i = member->rests.first; i < member->rests.first + member->rests.count; i++)
        count += remember(crowd, NONE, &crowd->rests.rests[i].grip, holds + count);
    return count;
}

void remember_grips(Crowd *crowd) {
    Slice *slice = crowd->slice;
    LobWorld *world = slice->world;
    Hold *kept = NULL;
    size_t count = 0, kept_capacity = 0;
    EACH (const Body, body, &world->bodies)
        if (slice->roles[body->slot.index].part == PART_IDLE) count += body->holds.count;
    if (!slice_reserve(slice, &kept, &kept_capacity, count, sizeof *kept) ||
        !memory_reserve(world->context, &world->holds, &world->hold_capacity,
                        count + crowd->pair_count + crowd->rests.count + 1, sizeof *kept)) {
        slice->short_of_memory = true;
        memory_give(&slice->scratch, kept, kept_capacity, sizeof *kept);
        return;
    }
    count = 0;
    EACH (Body, body, &world->bodies) {
        if (slice->roles[body->slot.index].part != PART_IDLE || !kept) body->holds.count = 0;
        else if (body->holds.count > 0)
            memcpy(kept + count, world->holds + body->holds.first, body->holds.count * sizeof *kept);
        body->holds.first = (uint32_t)count;
        count += body->holds.count;
    }
    if (kept) memcpy(world->holds, kept, count * sizeof *kept);
    memory_give(&slice->scratch, kept, kept_capacity, sizeof *kept);
    for (const Member *member = crowd->members; member < crowd->members + crowd->count; member++) {
        member->body->holds = (Range){(uint32_t)count, (uint32_t)remember_member(crowd, member, world->holds + count)};
        count += member->body->holds.count;
    }
}

// Members.

/// Returns the body's place in the crowd, or NONE when memory is short.
static uint32_t enlist(Crowd *crowd, Body *body) {
    Slice *slice = crowd->slice;
    Role *role = &slice->roles[body->slot.index];
    if (role->part == PART_CROWDED && role->place != NONE) return role->place;
    if (!slice_reserve(slice, &crowd->members, &crowd->capacity, crowd->count + 1, sizeof *crowd->members) ||
        !slice_reserve(slice, &crowd->flights, &crowd->flight_capacity, crowd->count + 1, sizeof *crowd->flights))
        return NONE;
    const LobBodyDef *def = &body->def;
    Member *member = &crowd->members[crowd->count];
    *member = (Member){body, world_dynamics(slice->world, &def->material, def->acceleration), body_form(body),
                       1 / def->mass, .linked = body->link_count > 0};
    if (def->material.drag + def->material.quadratic_drag > 0) note_velocity(&member->setting, member->dynamics.wind);
    if (def->material.brake > 0) note_velocity(&member->setting, lob_vec3(0, 0, 0));
    crowd->flights[crowd->count] = (LobFlight){def->position, def->velocity};
    role->part = PART_CROWDED;
    role->place = (uint32_t)crowd->count++;
    return role->place;
}

typedef struct Meeter {
    Crowd *crowd;
    uint32_t place;
} Meeter;

/// Where the body would have been at the start of the slice, going straight.
static LobVec3 origin_of(const Slice *slice, const Body *body) {
    return lob_vec3_add_scaled(body->def.position, body->def.velocity, -slice->roles[body->slot.index].since);
}

static double neighbourhood(Form form) {
    return 0.1 * form_size(form) + CONTACT_MARGIN;
}

static bool may_touch(const Slice *slice, const Body *a, const Body *b) {
    Form p = body_form(a), q = body_form(b);
    LobVec3 apart = lob_vec3_sub(origin_of(slice, a), origin_of(slice, b));
    Segment way = {apart, lob_vec3_add_scaled(apart, lob_vec3_sub(a->def.velocity, b->def.velocity), slice->duration)};
    double reach = form_radius(p) + form_radius(q) + lesser(neighbourhood(p), neighbourhood(q));
    return p.boxed || q.boxed || lob_vec3_length2(closest_on_segment(way, lob_vec3(0, 0, 0))) < reach * reach;
}

static void try_pair(void *data, uint32_t index) {
    const Meeter *meeter = data;
    Crowd *crowd = meeter->crowd;
    Slice *slice = crowd->slice;
    const Role *role = &slice->roles[index];
    if (role->part == PART_FREE || (role->part == PART_CROWDED && role->place <= meeter->place)) return;
    const Body *a = crowd->members[meeter->place].body;
    Body *b = body_at(slice->world, index);
    if (!groups_meet(a->def.group, b->def.group) || !may_touch(slice, a, b)) return;
    uint32_t place = enlist(crowd, b);
    if (place == NONE ||
        !slice_reserve(slice, &crowd->pairs, &crowd->pair_capacity, crowd->pair_count + 1, sizeof(Pair)))
        return;
    const Member *first = &crowd->members[meeter->place], *second = &crowd->members[place];
    Pair *pair = &crowd->pairs[crowd->pair_count++];
    *pair = (Pair){{.distance = INFINITY},
                   meeter->place,
                   place,
                   first->inverse_mass / (first->inverse_mass + second->inverse_mass),
                   (a->def.material.friction + b->def.material.friction) / 2,
                   first->form.boxed || second->form.boxed ? 0 : a->def.radius + b->def.radius};
    recall_pair(crowd, a, b, &pair->grip);
}

static void find_pairs(Crowd *crowd, uint32_t place) {
    const Slice *slice = crowd->slice;
    const Body *body = crowd->members[place].body;
    const Role *role = &slice->roles[body->slot.index];
    uint32_t first = (uint32_t)crowd->pair_count;
    if (role->entry != NONE) {
        Form form = body_form(body);
        LobVec3 end = lob_vec3_add_scaled(body->def.position, body->def.velocity, slice->duration - role->since);
        LobBounds swept = bounds_join(bounds_around(body->def.position, form.half), bounds_around(end, form.half));
        grid_search(&slice->grid, bounds_grown(swept, neighbourhood(form)), 0, try_pair, &(Meeter){crowd, place});
    }
    crowd->members[place].pairs = (Range){first, (uint32_t)crowd->pair_count - first};
}

static void enlist_linked(Crowd *crowd, const Body *body) {
    const LobWorld *world = crowd->slice->world;
    for (const Link *link = next_link_of(world, body, NULL); link; link = next_link_of(world, body, link)) {
        Body *a = find_body(link->def.a), *b = find_body(link->def.b);
        if (b) enlist(crowd, a == body ? b : a);
    }
}

static void find_ties(Crowd *crowd) {
    Slice *slice = crowd->slice;
    EACH (Link, link, &slice->world->links) {
        if (slice->roles[link->def.a.id.index].part != PART_CROWDED) continue;
        if (!slice_reserve(slice, &crowd->ties, &crowd->tie_capacity, crowd->tie_count + 1, sizeof(Tie))) return;
        crowd->ties[crowd->tie_count++] = tie_of(crowd, link);
    }
}

void gather_crowd(Crowd *crowd) {
    Slice *slice = crowd->slice;
    EACH (Body, body, &slice->world->bodies)
        if (slice->roles[body->slot.index].part == PART_CROWDED) enlist(crowd, body);
    for (uint32_t place = 0; place < crowd->count && !slice->short_of_memory; place++) {
        find_pairs(crowd, place);
        enlist_linked(crowd, crowd->members[place].body);
    }
    if (crowd->count > 0 && !slice->short_of_memory) find_ties(crowd);
}
