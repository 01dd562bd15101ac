/// What contacts did in one slice, kept for the next.
#include "physics/solver/crowd.h"

#include <string.h>

static LobVec3 from_floats(const float v[3], double scale) {
    return lob_vec3(v[0] * scale, v[1] * scale, v[2] * scale);
}

static void to_floats(LobVec3 v, double scale, float out[3]) {
    for (int axis = 0; axis < 3; axis++)
        out[axis] = (float)greater(lesser(lob_vec3_component(v, axis) * scale, 1e30), -1e30);
}

static void recall(const Crowd *crowd, const CachedImpulse *hold, double sign, ContactConstraint *grip) {
    grip->normal_impulse = hold->normal_impulse * crowd->h;
    grip->friction_impulse = from_floats(hold->friction_impulse, sign * crowd->h);
    grip->touching = true;
}

static const CachedImpulse *hold_on(const LobWorld *world, const Member *member, const Member *other) {
    for (uint32_t i = member->holds.first; i < member->holds.first + member->holds.count; i++)
        if (world->cached_impulses[i].other == other->index) return &world->cached_impulses[i];
    return NULL;
}

void recall_pair(const Crowd *crowd, const Member *a, const Member *b, ContactConstraint *grip) {
    const CachedImpulse *hold = hold_on(crowd->slice->world, a, b);
    if (hold) recall(crowd, hold, 1, grip);
    else if ((hold = hold_on(crowd->slice->world, b, a))) recall(crowd, hold, -1, grip);
}

void recall_rest(const Crowd *crowd, const Member *member, ContactConstraint *grip) {
    for (uint32_t i = member->holds.first; i < member->holds.first + member->holds.count; i++) {
        const CachedImpulse *hold = &crowd->slice->world->cached_impulses[i];
        if (hold->other == NULL_INDEX && lob_vec3_dot(from_floats(hold->normal, 1), grip->normal) > SAME_REST)
            recall(crowd, hold, 1, grip);
    }
}

/// Returns the next free hold.
static CachedImpulse *remember(const Crowd *crowd, uint32_t other, const ContactConstraint *grip, CachedImpulse *hold) {
    if (!grip->touching) return hold;
    *hold = (CachedImpulse){other, .normal_impulse = (float)lesser(grip->normal_impulse / crowd->h, 1e30)};
    if (other == NULL_INDEX) to_floats(grip->normal, 1, hold->normal);
    to_floats(grip->friction_impulse, 1 / crowd->h, hold->friction_impulse);
    return hold + 1;
}

/// The member's pairs are those from `*next` on.
static CachedImpulse *remember_pairs(const Crowd *crowd, uint32_t member, const Pairs *list, size_t *next,
                                     CachedImpulse *hold) {
    for (; *next < list->count && list->pairs[*next].a == member; ++*next)
        hold = remember(crowd, crowd->members[list->pairs[*next].b].index, &list->pairs[*next].grip, hold);
    return hold;
}

static void remember_zone(Crowd *crowd, Zone *zone) {
    CachedImpulse *all = crowd->slice->world->cached_impulses, *hold = all + zone->first_hold;
    size_t inner = 0, outer = zone->first_outer;
    for (uint32_t place = zone->first; place < zone->end; place++) {
        const Member *member = &crowd->members[place];
        const CachedImpulse *first = hold;
        hold = remember_pairs(crowd, place, &zone->inner, &inner, hold);
        hold = remember_pairs(crowd, place, &crowd->seam.inner, &outer, hold);
        for (uint32_t i = member->rests.first; i < member->rests.first + member->rests.count; i++)
            hold = remember(crowd, NULL_INDEX, &zone->rests.rests[i].grip, hold);
        member->body->cached_impulses = (Range){(uint32_t)(first - all), (uint32_t)(hold - first)};
    }
}

/// Moves the sleepers' `count` holds to the front. Free bodies have none.
static void keep_sleepers_holds(Slice *slice, size_t count) {
    LobWorld *world = slice->world;
    CachedImpulse *kept = memory_allocate(&slice->scratch, count, sizeof *kept);
    slice->out_of_memory |= !kept;
    if (!kept) return;
    size_t next = 0;
    EACH (Body, body, &world->bodies) {
        if (slice->statuses[body->slot.index].mode != MODE_ASLEEP || body->cached_impulses.count == 0) continue;
        memcpy(kept + next, world->cached_impulses + body->cached_impulses.first,
               body->cached_impulses.count * sizeof *kept);
        body->cached_impulses.first = (uint32_t)next;
        next += body->cached_impulses.count;
    }
    memcpy(world->cached_impulses, kept, count * sizeof *kept);
    memory_free(&slice->scratch, kept, count, sizeof *kept);
}

void remember_grips(Crowd *crowd) {
    Slice *slice = crowd->slice;
    LobWorld *world = slice->world;
    size_t kept = 0;
    if (slice->sleeper_count > 0)
        EACH (const Body, body, &world->bodies)
            if (slice->statuses[body->slot.index].mode == MODE_ASLEEP) kept += body->cached_impulses.count;
    size_t count = kept;
    for (Zone *zone = crowd->zones; zone < crowd->zones + crowd->zone_count; zone++) {
        zone->first_hold = count;
        count += zone->inner.count + zone->outer.count + zone->rests.count;
    }
    if (!memory_reserve(world->context, &world->cached_impulses, &world->cached_impulse_capacity, count + 1,
                        sizeof *world->cached_impulses))
        slice->out_of_memory = true;
    else if (kept > 0) keep_sleepers_holds(slice, kept);
    IN_ZONES(crowd, remember_zone);
}
