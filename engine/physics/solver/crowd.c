#include "physics/solver/crowd.h"

#include "physics/solver/solver.h"
#include "physics/state/move_and_slide.h"
#include "physics/state/sensors.h"

/// Substeps in a second. Links are given more, since a swing shows what a pile hides.
enum { CONTACT_RATE = 240, LINK_RATE = 480 };
enum { BOUNCE_ROUNDS = 8 };

static void kick(Crowd *crowd, const Zone *zone, bool second_half) {
    for (uint32_t i = zone->first; i < zone->end; i++) {
        const Pace *pace = &crowd->paces[i];
        if (!has_joined(crowd, i) || (second_half && !pace->linked)) continue;
        LobVec3 *velocity = &crowd->flights[i].velocity;
        double h = pace->linked ? crowd->h / 2 : crowd->h;
        if (pace->resisted) {
            const Member *member = &crowd->members[i];
            Dynamics dynamics = world_dynamics(crowd->slice->world, &member->material, member->body->def.acceleration);
            *velocity = dynamics_kick(&dynamics, *velocity, h);
        } else *velocity = lob_vec3_add_scaled(*velocity, pace->push, h);
    }
}

static void kick_all(Crowd *crowd, Zone *zone) {
    kick(crowd, zone, false);
}

/// A linked body takes half of each substep's forces before it moves and half after, which keeps a swing's energy.
static void kick_linked(Crowd *crowd, Zone *zone) {
    kick(crowd, zone, true);
}

typedef struct Witness {
    Zone *zone;
    Member *member;
} Witness;

static void witness_knock(void *data, const CollisionProxy *traveller, const ColliderHit *knock) {
    const Witness *witness = data;
    witness->member->struck = true;
    note_velocity(&witness->member->setting, knock->collider->velocity);
    witness->member->setting.driven |= collider_material(traveller, knock->collider).bounce > 1;
    witness->zone->hits[witness->zone->hit_count++] = make_collider_hit(traveller, knock);
}

static void move(Crowd *crowd, Zone *zone) {
    for (; zone->done < zone->end - zone->first; zone->done++) {
        uint32_t i = zone->first + (uint32_t)zone->done;
        Member *member = &crowd->members[i];
        Pace *pace = &crowd->paces[i];
        LobFlight *flight = &crowd->flights[i];
        if (!has_joined(crowd, i)) continue;
        pace->leeway -= sqrt(lob_vec3_length2(flight->velocity)) * crowd->h;
        if (pace->leeway >= 0) {
            flight->position = lob_vec3_add_scaled(flight->position, flight->velocity, crowd->h);
            continue;
        }
        if (!has_room_for_hits(zone, MAX_SLIDES)) return;
        CollisionProxy traveller = member_traveller(crowd, member);
        SlideMove way = {&traveller,    crowd->substep * crowd->h, crowd->h, pace->push,
                         witness_knock, &(Witness){zone, member}};
        LobFlight start = clamp_flight(*flight);
        *flight = move_and_slide(&way, start);
        member->turned |= lob_vec3_distance(flight->velocity, start.velocity) > 1e-3 * LOB_MIN_REST_SPEED;
    }
}

/// Returns whether a bounce is likely to be passed on.
static bool bounce(Crowd *crowd, bool first_round) {
    if (first_round) IN_ZONES(crowd, find_newcomers_rests, bounce_pairs, bounce_rests);
    else IN_ZONES(crowd, bounce_pairs, bounce_rests);
    on_seam(crowd, bounce_pairs);
    bool lively = crowd->seam.lively;
    crowd->seam.lively = false;
    for (int i = 0; i < crowd->zone_count; i++) {
        lively |= crowd->zones[i].lively;
        crowd->zones[i].lively = false;
    }
    return lively;
}

static void run_substep(Crowd *crowd) {
    for (int round = 0; round < BOUNCE_ROUNDS && bounce(crowd, round == 0); round++) {
    }
    IN_ZONES(crowd, kick_all, warm_contacts);
    on_seam(crowd, warm_contacts);
    if (crowd->slice->out_of_memory) return;
    pull_springs(crowd);
    aim_ties(crowd);
    on_seam(crowd, solve_pairs);
    IN_ZONES(crowd, solve_pairs, solve_rests, move, retire_rests, find_rests);
    if (crowd->tie_count > 0 && !crowd->slice->out_of_memory) {
        measure_ties(crowd);
        IN_ZONES(crowd, kick_linked);
        finish_ties(crowd);
    }
    on_seam(crowd, relax_pairs);
    IN_ZONES(crowd, relax_pairs, relax_rests);
}

static void sense_crowd(const Crowd *crowd) {
    Slice *slice = crowd->slice;
    for (size_t i = 0; i < crowd->count; i++) {
        const Body *body = crowd->members[i].body;
        double start = crowd->paces[i].first_substep * crowd->h, span = slice->duration - start;
        LobVec3 travel = lob_vec3_sub(crowd->flights[i].position, body->def.position);
        Arc chord = arc_straight((LobFlight){body->def.position, lob_vec3_scale(travel, 1 / span)}, span);
        find_sensor_entries(slice, body, &chord, start, span);
    }
}

/// If memory runs short, the members stay as they joined.
static void run_crowd(Crowd *crowd) {
    start_ties(crowd);
    find_pairs(crowd);
    for (crowd->substep = 0; crowd->substep < crowd->substeps; crowd->substep++) run_substep(crowd);
    if (crowd->slice->out_of_memory) return;
    if (has_sensors(crowd->slice->world)) sense_crowd(crowd);
    settle_crowd(crowd);
    remember_grips(crowd);
}

void move_crowd(Slice *slice) {
    int rate = slice->world->links.count > 0 ? LINK_RATE : CONTACT_RATE;
    Crowd crowd = {slice, .substeps = (int)greater(ceil(slice->duration * rate - 1e-3), 1)};
    crowd.h = slice->duration / crowd.substeps;
    gather_crowd(&crowd);
    if (crowd.count > 0 && !slice->out_of_memory) run_crowd(&crowd);
    close_zones(&crowd);
    const LobContext *scratch = &slice->scratch;
    memory_free(scratch, crowd.members, crowd.capacity, MEMBER_BYTES);
    memory_free(scratch, crowd.ties, crowd.tie_capacity, sizeof *crowd.ties);
}
