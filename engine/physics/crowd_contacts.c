/// The crowd's contacts: pairs between members, and rests on colliders.
#include "physics/crowd.h"

static LobVec3 pair_velocity(const Crowd *crowd, const Pair *pair) {
    return lob_vec3_sub(crowd->flights[pair->a].velocity, crowd->flights[pair->b].velocity);
}

static LobVec3 rest_velocity(const Crowd *crowd, const Rest *rest) {
    return lob_vec3_sub(crowd->flights[rest->member].velocity, rest->touch.collider->velocity);
}

static void note_parting(Grip *grip) {
    grip->met = grip->push > 0 || (grip->met && grip->distance < 2 * CONTACT_MARGIN);
}

// Where things stand.

Gap pair_gap(const Crowd *crowd, const Pair *pair) {
    LobVec3 origin = crowd->flights[pair->b].position;
    LobShape shape;
    Piece piece = piece_of_body(crowd->members[pair->b].body, origin, &shape);
    Gap gap = gap_between(&piece, crowd->members[pair->a].form, lob_vec3_sub(crowd->flights[pair->a].position, origin));
    gap.point = lob_vec3_add(gap.point, origin);
    return gap;
}

/// For two that are some way apart, the plane between them is not where they will meet, if they do.
static void measure_by_sweep(const Crowd *crowd, Pair *pair) {
    LobVec3 origin = crowd->flights[pair->b].position, velocity = pair_velocity(crowd, pair);
    LobShape shape;
    Piece piece = piece_of_body(crowd->members[pair->b].body, origin, &shape);
    Path path = {arc_straight((LobFlight){lob_vec3_sub(crowd->flights[pair->a].position, origin), velocity}, INFINITY)};
    Meeting meeting;
    pair->grip.distance = INFINITY;
    if (!sweep(&path, &piece, crowd->members[pair->a].form, 2 * crowd->h, &meeting)) return;
    pair->grip.normal = meeting.gap.normal;
    pair->grip.distance = meeting.closing * meeting.time;
}

static void measure_boxes(const Crowd *crowd, Pair *pair) {
    Gap gap = pair_gap(crowd, pair);
    pair->grip.normal = gap.normal;
    pair->grip.distance = gap.distance;
    // Boxes that only brush past an edge would catch on the seams between their neighbours.
    if (gap.inset < tolerated_overlap(crowd->members[pair->a].form, crowd->members[pair->b].form) / 2) {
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

static Touches touches_of(Crowd *crowd, uint32_t index, const Traveller *traveller, double time) {
    Member *member = &crowd->members[index];
    LobVec3 *position = &crowd->flights[index].position;
    Touches near;
    find_touches(traveller, *position, time, CONTACT_MARGIN, &near);
    member->stuck = near.inside && !escape(traveller, position, time);
    if (near.inside && !member->stuck) find_touches(traveller, *position, time, CONTACT_MARGIN, &near);
    return near;
}

static void take_over_grip(const Crowd *crowd, Range old, Grip *grip) {
    for (uint32_t i = old.first; i < old.first + old.count; i++) {
        Grip *last = &crowd->old_rests.rests[i].grip;
        if (!last->met || lob_vec3_dot(last->normal, grip->normal) <= SAME_REST) continue;
        *grip = (Grip){grip->normal, last->rub, grip->distance, last->push, true};
        last->met = false;
        return;
    }
}

static void add_rests(Crowd *crowd, uint32_t index, double time, bool newcomer) {
    Member *member = &crowd->members[index];
    Rests *rests = &crowd->rests;
    Range old = member->rests;
    member->rests = (Range){(uint32_t)rests->count, 0};
    if (member->leeway >= 0) return;
    Traveller traveller = body_traveller(crowd->slice->world, member->body);
    Touches near = touches_of(crowd, index, &traveller, time);
    if (!slice_reserve(crowd->slice, &rests->rests, &rests->capacity, rests->count + (size_t)near.count, sizeof(Rest)))
        return;
    for (const Touch *touch = near.touches; touch < near.touches + near.count; touch++) {
        Rest *rest = &rests->rests[rests->count++];
        *rest = (Rest){{touch->gap.normal, .distance = greater(touch->gap.distance, 0)},
                       index,
                       *touch,
                       surface_of(&traveller, touch->collider).friction};
        if (newcomer) recall_rest(crowd, member->body, &rest->grip);
        else take_over_grip(crowd, old, &rest->grip);
        note_velocity(&member->setting, touch->collider->velocity);
        member->rests.count++;
    }
}

void find_rests(Crowd *crowd, double time, bool only_newcomers) {
    if (!only_newcomers) {
        Rests spare = crowd->old_rests;
        crowd->old_rests = crowd->rests;
        crowd->rests = (Rests){spare.rests, 0, spare.capacity};
    }
    for (uint32_t i = 0; i < crowd->count; i++)
        if (only_newcomers ? crowd->members[i].first_substep == crowd->substep : has_joined(crowd, i))
            add_rests(crowd, i, time, only_newcomers);
}

// Impacts. Each is answered alone, before the forces act, so none can add energy.

typedef struct Rebound {
    LobVec3 change;
    bool is_hit, lively;
} Rebound;

/// The speed that a substep's forces give the member.
static double gain_of(const Crowd *crowd, uint32_t member) {
    return largest_component(crowd->members[member].dynamics.push) * crowd->h;
}

/// Whether the two close fast enough to be worth a closer look.
static bool is_closing(const Crowd *crowd, const Grip *grip, double closing) {
    return closing > LOB_MIN_REST_SPEED && grip->distance < closing * crowd->h + CONTACT_MARGIN;
}

static bool rebound(const Crowd *crowd, Grip *grip, LobVec3 relative, Surface surface, double gain, Rebound *result) {
    double closing = -lob_vec3_dot(relative, grip->normal);
    // In a lasting contact, a few substeps' worth of speed is the solver's unrest.
    if (closing < surface.rest_speed + (grip->met ? 4 * gain : 0) || grip->distance > (closing + 2 * gain) * crowd->h)
        return false;
    double speed = rebound_of(surface, closing);
    double normal = speed > 0 ? closing + speed : greater(closing - greater(grip->distance, 0) / crowd->h, 0);
    LobVec3 slip = across(relative, grip->normal);
    result->change =
        lob_vec3_add_scaled(lob_vec3_sub(shortened(slip, surface.friction * normal), slip), grip->normal, normal);
    result->is_hit = !grip->met || (speed > 0 && grip->push == 0);
    result->lively = speed > 0 && surface.bounce > 0.5;
    grip->met = true;
    return true;
}

/// Returns whether it is likely to be passed on.
static bool bounce_pair(Crowd *crowd, Pair *pair, LobVec3 relative) {
    Member *a = &crowd->members[pair->a], *b = &crowd->members[pair->b];
    Surface surface = surface_between(a->body, b->body);
    Rebound result;
    if (!rebound(crowd, &pair->grip, relative, surface, greater(gain_of(crowd, pair->a), gain_of(crowd, pair->b)),
                 &result))
        return false;
    if (result.is_hit) {
        Gap gap = pair_gap(crowd, pair);
        gap.normal = pair->grip.normal;
        LobVec3 positions[] = {crowd->flights[pair->a].position, crowd->flights[pair->b].position};
        double closing = -lob_vec3_dot(relative, gap.normal);
        double delay = lesser(greater(pair->grip.distance, 0) / closing, crowd->h);
        report_pair(crowd->slice, a->body, b->body, positions, &gap, crowd->substep * crowd->h + delay, closing);
    }
    share_out(crowd, pair->a, pair->b, pair->share, result.change);
    a->struck = b->struck = true;
    a->setting.driven |= surface.bounce > 1;
    return result.lively;
}

static bool bounce_rest(Crowd *crowd, Rest *rest, LobVec3 relative) {
    Member *member = &crowd->members[rest->member];
    const Touch *touch = &rest->touch;
    Traveller traveller = body_traveller(crowd->slice->world, member->body);
    Surface surface = surface_of(&traveller, touch->collider);
    Rebound result;
    if (!rebound(crowd, &rest->grip, relative, surface, gain_of(crowd, rest->member), &result)) return false;
    if (result.is_hit)
        report_knock(crowd->slice, &traveller,
                     &(Knock){touch->collider, crowd->substep * crowd->h, -lob_vec3_dot(relative, touch->gap.normal),
                              touch->gap.point, touch->gap.normal, crowd->flights[rest->member].position});
    share_out(crowd, rest->member, NONE, 1, result.change);
    member->struck = true;
    member->setting.driven |= surface.bounce > 1;
    return result.lively;
}

void bounce_contacts(Crowd *crowd) {
    bool lively = true;
    for (int round = 0; lively && round < 8; round++) {
        lively = false;
        for (Pair *pair = crowd->pairs; pair < crowd->pairs + crowd->pair_count; pair++) {
            if (pair->grip.distance == INFINITY) {
                if (!has_joined(crowd, pair->a) || !has_joined(crowd, pair->b)) continue;
                measure(crowd, pair);
            }
            LobVec3 relative = pair_velocity(crowd, pair);
            if (is_closing(crowd, &pair->grip, -lob_vec3_dot(relative, pair->grip.normal)))
                lively |= bounce_pair(crowd, pair, relative);
        }
        for (Rest *rest = crowd->rests.rests; rest < crowd->rests.rests + crowd->rests.count; rest++) {
            LobVec3 relative = rest_velocity(crowd, rest);
            if (is_closing(crowd, &rest->grip, -lob_vec3_dot(relative, rest->grip.normal)))
                lively |= bounce_rest(crowd, rest, relative);
        }
    }
}

// Lasting contact.

void warm_contacts(Crowd *crowd) {
    for (Pair *pair = crowd->pairs; pair < crowd->pairs + crowd->pair_count; pair++) {
        if (pair->grip.distance == INFINITY) pair->grip = (Grip){.distance = INFINITY, .met = pair->grip.met};
        else if (pair->grip.push > 0) share_out(crowd, pair->a, pair->b, pair->share, grip_total(&pair->grip));
    }
    for (const Rest *rest = crowd->rests.rests; rest < crowd->rests.rests + crowd->rests.count; rest++)
        share_out(crowd, rest->member, NONE, 1, grip_total(&rest->grip));
}

static Softness springy(double h) {
    const double hertz = 60, damping_ratio = 10;
    double omega = 2 * LOB_PI * hertz, resistance = 2 * damping_ratio + h * omega, stiffness = h * omega * resistance;
    return (Softness){omega / resistance, stiffness / (1 + stiffness), 1 / h};
}

static inline void solve_pair(Crowd *crowd, Pair *pair, Softness softness) {
    share_out(crowd, pair->a, pair->b, pair->share,
              grip_solve(&pair->grip, pair_velocity(crowd, pair), pair->friction, softness));
}

void solve_pairs(Crowd *crowd) {
    Softness softness = springy(crowd->h);
    for (Pair *pair = crowd->pairs; pair < crowd->pairs + crowd->pair_count; pair++)
        if (pair->grip.distance < INFINITY) solve_pair(crowd, pair, softness);
}

void relax_pairs(Crowd *crowd) {
    for (Pair *pair = crowd->pairs; pair < crowd->pairs + crowd->pair_count; pair++) {
        if (pair->grip.distance == INFINITY) continue;
        pair->touched |= pair->grip.met || pair->grip.push > 0;
        measure(crowd, pair);
        // What is about to touch is left for the next substep, where it may bounce.
        if (pair->grip.push > 0 && pair->grip.distance < INFINITY) solve_pair(crowd, pair, rigid(crowd->h));
        note_parting(&pair->grip);
    }
}

static void solve_member_rests(Crowd *crowd, const Member *member, bool relaxing) {
    Rest *first = crowd->rests.rests + member->rests.first;
    for (int round = member->rests.count > 1 ? 4 : 1; round > 0; round--)
        for (Rest *rest = first; rest < first + member->rests.count; rest++) {
            if (!relaxing || rest->grip.met)
                share_out(crowd, rest->member, NONE, 1,
                          grip_solve(&rest->grip, rest_velocity(crowd, rest), rest->friction, rigid(crowd->h)));
            note_parting(&rest->grip);
        }
}

void solve_rests(Crowd *crowd, bool only_linked) {
    for (size_t i = 0; i < crowd->rests.count;) {
        const Member *member = &crowd->members[crowd->rests.rests[i].member];
        if (member->linked || !only_linked) solve_member_rests(crowd, member, false);
        i += member->rests.count;
    }
}

void relax_rests(Crowd *crowd) {
    for (size_t i = 0; i < crowd->rests.count;) {
        const Member *member = &crowd->members[crowd->rests.rests[i].member];
        solve_member_rests(crowd, member, true);
        i += member->rests.count;
    }
}
