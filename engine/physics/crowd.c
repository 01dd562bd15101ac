#include "physics/crowd.h"

/// Substeps in a second. Links are given more, since a swing shows what a pile hides.
enum { CONTACT_RATE = 240, LINK_RATE = 480 };

static void start_member(Crowd *crowd, Member *member) {
    const Slice *slice = crowd->slice;
    const Body *body = member->body;
    double since = member->linked ? 0 : slice->roles[body->slot.index].since, span = slice->duration;
    member->first_substep = (int)lesser(since / crowd->h + 0.5, crowd->substeps - 1);
    member->leeway = (lob_vec3_length(body->def.velocity) + 2 * lob_vec3_length(member->dynamics.push) * span) * span +
                     0.1 * form_size(member->form);
    Traveller traveller = body_traveller(slice->world, body);
    if (is_anything_near(&traveller, body->def.position, member->leeway + CONTACT_MARGIN, span)) member->leeway = -1;
}

/// A linked body takes half of each substep's forces before it moves and half after, which keeps a swing's energy.
static void kick(Crowd *crowd, bool second_half) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        const Member *member = &crowd->members[i];
        if (!has_joined(crowd, i) || (second_half && !member->linked)) continue;
        LobVec3 *velocity = &crowd->flights[i].velocity;
        *velocity = dynamics_kick(&member->dynamics, *velocity, member->linked ? crowd->h / 2 : crowd->h);
    }
}

typedef struct Witness {
    Crowd *crowd;
    Member *member;
} Witness;

static void witness_knock(void *data, const Traveller *traveller, const Knock *knock) {
    const Witness *witness = data;
    witness->member->struck = true;
    note_velocity(&witness->member->setting, knock->collider->velocity);
    witness->member->setting.driven |= surface_of(traveller, knock->collider).bounce > 1;
    report_knock(witness->crowd->slice, traveller, knock);
}

static void move(Crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        Member *member = &crowd->members[i];
        LobFlight *flight = &crowd->flights[i];
        if (!has_joined(crowd, i)) continue;
        member->leeway -= lob_vec3_length(flight->velocity) * crowd->h;
        if (member->leeway >= 0) {
            flight->position = lob_vec3_add_scaled(flight->position, flight->velocity, crowd->h);
            continue;
        }
        Traveller traveller = body_traveller(crowd->slice->world, member->body);
        Glide way = {&traveller,    crowd->substep * crowd->h, crowd->h, member->dynamics.push,
                     witness_knock, &(Witness){crowd, member}};
        *flight = glide(&way, within_limits(*flight));
    }
}

static void run_substep(Crowd *crowd) {
    find_rests(crowd, crowd->substep * crowd->h, true);
    bounce_contacts(crowd);
    kick(crowd, false);
    pull_springs(crowd);
    warm_contacts(crowd);
    aim_ties(crowd);
    solve_pairs(crowd);
    solve_rests(crowd, false);
    move(crowd);
    find_rests(crowd, (crowd->substep + 1) * crowd->h, false);
    if (crowd->tie_count > 0) {
        kick(crowd, true);
        finish_ties(crowd);
    }
    relax_pairs(crowd);
    relax_rests(crowd);
}

static void sense_crowd(const Crowd *crowd) {
    Slice *slice = crowd->slice;
    for (size_t i = 0; i < crowd->count; i++) {
        const Body *body = crowd->members[i].body;
        double start = crowd->members[i].first_substep * crowd->h, span = slice->duration - start;
        LobVec3 travel = lob_vec3_sub(crowd->flights[i].position, body->def.position);
        Arc chord = arc_straight((LobFlight){body->def.position, lob_vec3_scale(travel, 1 / span)}, span);
        sense_along(slice, body, &chord, start, span);
    }
}

static void run_crowd(Crowd *crowd) {
    for (size_t i = 0; i < crowd->count; i++) start_member(crowd, &crowd->members[i]);
    start_ties(crowd);
    for (crowd->substep = 0; crowd->substep < crowd->substeps; crowd->substep++) run_substep(crowd);
    if (has_sensors(crowd->slice->world)) sense_crowd(crowd);
    settle_crowd(crowd);
    remember_grips(crowd);
}

void move_crowd(Slice *slice) {
    int rate = slice->world->links.count > 0 ? LINK_RATE : CONTACT_RATE;
    Crowd crowd = {slice, .substeps = (int)greater(ceil(slice->duration * rate - 1e-3), 1)};
    crowd.h = slice->duration / crowd.substeps;
    gather_crowd(&crowd);
    if (crowd.count > 0 && !slice->short_of_memory) run_crowd(&crowd);
    const LobContext *scratch = &slice->scratch;
    memory_give(scratch, crowd.members, crowd.capacity, sizeof *crowd.members);
    memory_give(scratch, crowd.flights, crowd.flight_capacity, sizeof *crowd.flights);
    memory_give(scratch, crowd.pairs, crowd.pair_capacity, sizeof *crowd.pairs);
    memory_give(scratch, crowd.rests.rests, crowd.rests.capacity, sizeof(Rest));
    memory_give(scratch, crowd.old_rests.rests, crowd.old_rests.capacity, sizeof(Rest));
    memory_give(scratch, crowd.ties, crowd.tie_capacity, sizeof *crowd.ties);
}
