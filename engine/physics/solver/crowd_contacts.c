/// The crowd's contacts: pairs between members, and rests on colliders.
#include "physics/solver/block_solver.h"
#include "physics/solver/crowd.h"
#include "physics/state/depenetration.h"

/// So many pairs are measured before any is solved, since each kind of work is quicker in a run.
enum { RELAX_BATCH = 64 };

static void note_parting(ContactConstraint *grip) {
    grip->touching = (grip->normal_impulse > 0) | (grip->touching & (grip->distance < 2 * CONTACT_MARGIN));
}

// Where things stand.

Separation pair_gap(const Crowd *crowd, const Pair *pair) {
    LobVec3 origin = crowd->flights[pair->b].position;
    LobShape shape;
    ConvexPiece piece = piece_of_body(crowd->members[pair->b].body, origin, &shape);
    Separation gap = find_separation(&piece, crowd->members[pair->a].course.form,
                                     lob_vec3_sub(crowd->flights[pair->a].position, origin));
    gap.point = lob_vec3_add(gap.point, origin);
    return gap;
}

/// For two that are some way apart, the plane between them is not where they will meet, if they do.
static void measure_by_sweep(const Crowd *crowd, Pair *pair) {
    LobVec3 origin = crowd->flights[pair->b].position, velocity = pair_velocity(crowd, pair);
    LobShape shape;
    ConvexPiece piece = piece_of_body(crowd->members[pair->b].body, origin, &shape);
    RelativePath path = {
        arc_straight((LobFlight){lob_vec3_sub(crowd->flights[pair->a].position, origin), velocity}, INFINITY)};
    TimeOfImpact meeting;
    pair->grip.distance = INFINITY;
    if (!time_of_impact(&path, &piece, crowd->members[pair->a].course.form, 2 * crowd->h, &meeting)) return;
    pair->grip.normal = meeting.separation.normal;
    pair->grip.distance = meeting.closing_speed * meeting.time;
}

static void measure_boxes(const Crowd *crowd, Pair *pair) {
    Separation gap = pair_gap(crowd, pair);
    pair->grip.normal = gap.normal;
    pair->grip.distance = gap.distance;
    // Boxes that only brush past an edge would catch on the seams between their neighbours.
    if (gap.inset < allowed_overlap(crowd->members[pair->a].course.form, crowd->members[pair->b].course.form) / 2) {
        if (gap.distance > CONTACT_MARGIN) measure_by_sweep(crowd, pair);
        else pair->grip.distance = INFINITY;
    }
}

static inline void measure(const Crowd *crowd, Pair *pair) {
    if (pair->reach == 0) {
        measure_boxes(crowd, pair);
        return;
    }
    LobVec3 apart = lob_vec3_sub(crowd->flights[pair->a].position, crowd->flights[pair->b].position);
    double length = sqrt(lob_vec3_length2(apart));
    pair->grip.normal = length > 0 ? lob_vec3_scale(apart, 1 / length) : lob_vec3(0, 1, 0);
    pair->grip.distance = length - pair->reach;
    if (pair->grip.distance > 0.1 * pair->reach &&
        pair->grip.distance < -lob_vec3_dot(pair_velocity(crowd, pair), pair->grip.normal) * crowd->h)
        measure_by_sweep(crowd, pair);
}

void measure_pair(const Crowd *crowd, Pair *pair) {
    measure(crowd, pair);
}

static void feel_around(Crowd *crowd, uint32_t index, const CollisionProxy *traveller, double time, ContactList *near) {
    Member *member = &crowd->members[index];
    LobVec3 *position = &crowd->flights[index].position;
    find_contacts(traveller, *position, time, CONTACT_MARGIN, near);
    member->stuck = near->inside && !depenetrate(traveller, position, time);
    if (near->inside && !member->stuck) find_contacts(traveller, *position, time, CONTACT_MARGIN, near);
}

static void take_over_grip(const Zone *zone, Range old, ContactConstraint *grip) {
    for (uint32_t i = old.first; i < old.first + old.count; i++) {
        ContactConstraint *last = &zone->old_rests.rests[i].grip;
        if (!last->touching || lob_vec3_dot(last->normal, grip->normal) <= SAME_REST) continue;
        *grip = (ContactConstraint){grip->normal, last->friction_impulse, grip->distance, last->normal_impulse, true};
        last->touching = false;
        return;
    }
}

/// False if it must wait for room.
static bool add_rests(Crowd *crowd, Zone *zone, uint32_t index, double time, bool newcomer) {
    Member *member = &crowd->members[index];
    Rests *rests = &zone->rests;
    if (!has_room(zone, &rests->rests, &rests->capacity, rests->count + MAX_CONTACTS, sizeof(Rest))) return false;
    CollisionProxy traveller = member_traveller(crowd, member);
    ContactList near;
    feel_around(crowd, index, &traveller, time, &near);
    Range old = member->rests;
    member->rests = (Range){(uint32_t)rests->count, (uint32_t)near.count};
    for (const Contact *touch = near.contacts; touch < near.contacts + near.count; touch++) {
        Rest *rest = &rests->rests[rests->count++];
        rest->grip = (ContactConstraint){touch->separation.normal, .distance = greater(touch->separation.distance, 0)};
        rest->member = index;
        rest->touch = *touch;
        rest->friction = collider_material(&traveller, touch->collider).friction;
        if (newcomer) recall_rest(crowd, member, &rest->grip);
        else take_over_grip(zone, old, &rest->grip);
        note_velocity(&member->setting, touch->collider->velocity);
    }
    return true;
}

void find_newcomers_rests(Crowd *crowd, Zone *zone) {
    for (; zone->done < zone->end - zone->first; zone->done++) {
        uint32_t i = zone->first + (uint32_t)zone->done;
        if (crowd->paces[i].first_substep != crowd->substep || crowd->paces[i].leeway >= 0) continue;
        if (!add_rests(crowd, zone, i, crowd->substep * crowd->h, true)) return;
    }
}

void retire_rests(Crowd *crowd, Zone *zone) {
    (void)crowd;
    Rests spare = zone->old_rests;
    zone->old_rests = zone->rests;
    zone->rests = (Rests){spare.rests, 0, spare.capacity};
}

void find_rests(Crowd *crowd, Zone *zone) {
    for (; zone->done < zone->end - zone->first; zone->done++) {
        uint32_t i = zone->first + (uint32_t)zone->done;
        if (!has_joined(crowd, i) || crowd->paces[i].leeway >= 0) continue;
        if (!add_rests(crowd, zone, i, (crowd->substep + 1) * crowd->h, false)) return;
    }
}

// Lasting contact.

void warm_contacts(Crowd *crowd, Zone *zone) {
    for (Pair *pair = zone->inner.pairs, *end = pairs_end(&zone->inner); pair != end; pair++) {
        fetch_later_pair(pair);
        if (pair->grip.distance == INFINITY)
            pair->grip = (ContactConstraint){.distance = INFINITY, .touching = pair->grip.touching};
        else share_out(crowd, pair->a, pair->b, pair->share, contact_impulse(&pair->grip));
    }
    for (size_t i = 0; i < zone->rests.count; i++)
        share_out(crowd, zone->rests.rests[i].member, NULL_INDEX, 1, contact_impulse(&zone->rests.rests[i].grip));
}

static Softness springy(double h) {
    const double hertz = 60, damping_ratio = 10;
    double omega = 2 * LOB_PI * hertz, resistance = 2 * damping_ratio + h * omega, stiffness = h * omega * resistance;
    return (Softness){omega / resistance, stiffness / (1 + stiffness), 1 / h};
}

static inline void solve_pair(Crowd *crowd, Pair *pair, Softness softness) {
    share_out(crowd, pair->a, pair->b, pair->share,
              solve_contact(&pair->grip, pair_velocity(crowd, pair), pair->friction, softness));
}

void solve_pairs(Crowd *crowd, Zone *zone) {
    Softness softness = springy(crowd->h);
    for (Pair *pair = zone->inner.pairs, *end = pairs_end(&zone->inner); pair != end; pair++) {
        fetch_later_pair(pair);
        if (pair->grip.distance < INFINITY) solve_pair(crowd, pair, softness);
    }
}

static void relax_batch(Crowd *crowd, Pair *first, const Pair *end) {
    for (Pair *pair = first; pair < end; pair++) {
        fetch_later_pair(pair);
        if (pair->grip.distance == INFINITY) continue;
        pair->touched |= pair->grip.touching | (pair->grip.normal_impulse > 0);
        measure(crowd, pair);
    }
    // What is about to touch is left for the next substep, where it may bounce.
    int loaded[RELAX_BATCH] = {0}, count = 0;
    for (Pair *pair = first; pair < end; pair++) {
        loaded[count] = (int)(pair - first);
        count += (pair->grip.normal_impulse > 0) & (pair->grip.distance < INFINITY);
    }
    Softness softness = rigid_softness(crowd->h);
    for (int i = 0; i < count; i++) solve_pair(crowd, first + loaded[i], softness);
    for (Pair *pair = first; pair < end; pair++) note_parting(&pair->grip);
}

void relax_pairs(Crowd *crowd, Zone *zone) {
    Pair *pairs = zone->inner.pairs;
    for (size_t i = 0, count = zone->inner.count; i < count; i += RELAX_BATCH)
        relax_batch(crowd, pairs + i, pairs + (count - i < RELAX_BATCH ? count : i + RELAX_BATCH));
}

static void finish_member_rests(Crowd *crowd, Rest *first, size_t count, bool relaxing) {
    BlockSolver wedge;
    wedge.count = 0;
    for (Rest *rest = first; rest < first + count; rest++)
        if (!relaxing || rest->grip.touching) block_solver_add(&wedge, &rest->grip, rest->touch.collider);
    LobVec3 *velocity = &crowd->flights[first->member].velocity;
    *velocity = block_solver_solve(&wedge, *velocity, crowd->h);
    for (int i = 0; i < wedge.count; i++) note_parting(wedge.constraints[i]);
}

/// For the `count` rests of one member.
static inline void solve_member_rests(Crowd *crowd, Rest *first, size_t count, bool relaxing) {
    for (int round = count > 1 ? 4 : 1; round > 0; round--)
        for (Rest *rest = first; rest < first + count; rest++) {
            if (!relaxing || rest->grip.touching)
                share_out(
                    crowd, rest->member, NULL_INDEX, 1,
                    solve_contact(&rest->grip, rest_velocity(crowd, rest), rest->friction, rigid_softness(crowd->h)));
            note_parting(&rest->grip);
        }
    if (count > 1) finish_member_rests(crowd, first, count, relaxing);
}

static void solve_zone_rests(Crowd *crowd, Zone *zone, bool only_linked, bool relaxing) {
    Rest *rests = zone->rests.rests;
    for (size_t i = 0, end = 0; i < zone->rests.count; i = end) {
        while (end < zone->rests.count && rests[end].member == rests[i].member) end++;
        if (!only_linked || crowd->paces[rests[i].member].linked)
            solve_member_rests(crowd, rests + i, end - i, relaxing);
    }
}

void solve_rests(Crowd *crowd, Zone *zone) {
    solve_zone_rests(crowd, zone, false, false);
}

void solve_linked_rests(Crowd *crowd) {
    for (int i = 0; i < crowd->zone_count; i++) solve_zone_rests(crowd, &crowd->zones[i], true, false);
}

void relax_rests(Crowd *crowd, Zone *zone) {
    solve_zone_rests(crowd, zone, false, true);
}
