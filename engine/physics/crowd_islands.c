/// An island is a group of members that touch or are linked. It has one energy, and comes to rest as one.
#include "physics/crowd.h"

/// An island rests once all of it has been slower than its `rest_speed` for so many seconds.
#define CALM_TIME 0.25

/// One for each member; the sums are those of the root's.
typedef struct Island {
    uint32_t parent;
    Setting setting; ///< The sums are as seen from it.
    double mass, first_kinetic, kinetic;
    double gain; ///< Of energy, over the slice.
    LobVec3 momentum;
    LobVec3 carriage; ///< The velocity of a moving collider that it is on.
    double calm;
    bool anchored, lossy;
    // The member's own.
    bool pressed;
    double levelness;
    LobOther ground;
} Island;

static Island *island_of(Island *islands, uint32_t member) {
    while (islands[member].parent != member) member = islands[member].parent = islands[islands[member].parent].parent;
    return &islands[member];
}

static void join(Island *islands, uint32_t a, uint32_t b) {
    Island *first = island_of(islands, a), *second = island_of(islands, b);
    first->parent = second->parent = first->parent < second->parent ? first->parent : second->parent;
}

static void offer_ground(const Crowd *crowd, Island *islands, uint32_t member, LobVec3 normal, LobOther other) {
    double level = levelness(crowd->slice->world, crowd->members[member].body, normal);
    if (level <= islands[member].levelness) return;
    islands[member].levelness = level;
    islands[member].ground = other;
}

static void take_in_pair(const Crowd *crowd, Island *islands, const Pair *pair) {
    const Member *a = &crowd->members[pair->a], *b = &crowd->members[pair->b];
    bool loaded = pair->grip.push > 0;
    if (pair->touched) join(islands, pair->a, pair->b);
    if (loaded || pair->grip.distance < -tolerated_overlap(a->form, b->form) / 2)
        islands[pair->a].pressed = islands[pair->b].pressed = true;
    if (!loaded) return;
    offer_ground(crowd, islands, pair->a, pair->grip.normal, other_body(crowd->slice->world, b->body));
    offer_ground(crowd, islands, pair->b, lob_vec3_negate(pair->grip.normal), other_body(crowd->slice->world, a->body));
}

static void take_in_rests(const Crowd *crowd, Island *islands, uint32_t index) {
    const Member *member = &crowd->members[index];
    Island *island = island_of(islands, index);
    member->body->footing = NO_FOOTING;
    for (uint32_t i = member->rests.first; i < member->rests.first + member->rests.count; i++) {
        const Rest *rest = &crowd->rests.rests[i];
        if (rest->grip.push == 0) continue;
        island->anchored = island->lossy = true;
        if (is_moving(rest->touch.collider)) island->carriage = rest->touch.collider->velocity;
        islands[index].pressed |= !rest->touch.gap.flat || member->body->footing.collider != NONE;
        member->body->footing = rest->touch.footing;
        offer_ground(crowd, islands, index, rest->grip.normal,
                     other_collider(crowd->slice->world, rest->touch.collider));
    }
}

static void take_in_member(const Crowd *crowd, Island *islands, uint32_t index) {
    const Member *member = &crowd->members[index];
    const LobBodyDef *def = &member->body->def;
    const LobFlight *flight = &crowd->flights[index];
    const LobMaterial *material = &def->material;
    Island *island = island_of(islands, index);
    LobVec3 frame = island->setting.velocity, velocity = lob_vec3_sub(flight->velocity, frame);
    LobVec3 travel = lob_vec3_add_scaled(lob_vec3_sub(flight->position, def->position), frame,
                                         (member->first_substep - crowd->substeps) * crowd->h);
    double before = def->mass * lob_vec3_length2(lob_vec3_sub(def->velocity, frame)) / 2;
    double after = def->mass * lob_vec3_length2(velocity) / 2;
    double work = def->mass * lob_vec3_dot(member->dynamics.push, travel);
    island->mass += def->mass;
    island->first_kinetic += before;
    island->kinetic += after;
    island->gain += after - before - work;
    island->momentum = lob_vec3_add_scaled(island->momentum, velocity, def->mass);
    island->anchored |= member->stuck;
    island->lossy |=
        member->struck || islands[index].pressed || material->drag + material->quadratic_drag + material->brake > 0;
    take_in_rests(crowd, islands, index);
}

static void find_islands(const Crowd *crowd, Island *islands) {
    for (uint32_t i = 0; i < crowd->count; i++) islands[i] = (Island){i, .calm = INFINITY};
    for (size_t i = 0; i < crowd->pair_count; i++) take_in_pair(crowd, islands, &crowd->pairs[i]);
    for (const Tie *tie = crowd->ties; tie < crowd->ties + crowd->tie_count; tie++)
        if (tie->b != NONE) join(islands, tie->a, tie->b);
    for (const Tie *tie = crowd->ties; tie < crowd->ties + crowd->tie_count; tie++) {
        Island *island = island_of(islands, tie->a);
        island->gain += tie_energy(tie) - tie->first_energy;
        island->anchored |= tie->b == NONE;
        island->lossy |= tie->link->def.damping > 0;
    }
    for (uint32_t i = 0; i < crowd->count; i++) {
        Setting own = crowd->members[i].setting, *shared = &island_of(islands, i)->setting;
        if (own.known) note_velocity(shared, own.velocity);
        shared->driven |= own.driven;
    }
    for (uint32_t i = 0; i < crowd->count; i++) take_in_member(crowd, islands, i);
}

/// Takes an island's gain out of its motion, keeping its momentum if nothing holds it. One that has no way to lose
/// energy gets small losses back too, or else cutting off only the gains would wear its swings down.
static LobVec3 governed(const Island *island, bool linked, LobVec3 velocity) {
    if (island->setting.driven) return velocity;
    LobVec3 drift = lob_vec3_scale(island->momentum, 1 / island->mass), still = island->setting.velocity;
    double kinetic = island->kinetic - island->mass * lob_vec3_length2(drift) / 2;
    if (island->anchored || (island->setting.known && island->gain > kinetic)) kinetic = island->kinetic;
    else still = lob_vec3_add(still, drift);
    if (kinetic <= 1e-12 * island->kinetic) return velocity;
    double square = 1 - island->gain / kinetic;
    if (square >= 1 && (island->lossy || !linked || square > 1.01)) return velocity;
    return lob_vec3_add_scaled(still, lob_vec3_sub(velocity, still), square > 1e-10 ? sqrt(square) : 0);
}

static void note_calm(const Crowd *crowd, Island *island, uint32_t index) {
    const Member *member = &crowd->members[index];
    Body *body = member->body;
    double slow = body->def.material.rest_speed * (member->linked ? 0.1 : 1);
    bool calm = lob_vec3_length2(lob_vec3_sub(crowd->flights[index].velocity, island->carriage)) < slow * slow;
    body->calm = calm ? body->calm + crowd->slice->duration : 0;
    island->calm = lesser(island->calm, body->calm);
}

/// Not if it is gathering speed, as something does that is about to topple.
static bool rests(const Island *island) {
    if (island->calm < CALM_TIME) return false;
    if (island->kinetic <= 1e-16 * island->mass) return true;
    return island->anchored && island->kinetic <= island->first_kinetic;
}

static void write_back(const Crowd *crowd, Island *islands, uint32_t index) {
    const Member *member = &crowd->members[index];
    const Island *island = island_of(islands, index);
    Body *body = member->body;
    LobFlight flight = within_limits(crowd->flights[index]);
    body->resting = rests(island);
    body->asleep = body->resting && lob_vec3_is_zero(island->carriage);
    body->def.position = flight.position;
    body->def.velocity = body->resting ? island->carriage : flight.velocity;
    body->ground = islands[index].ground;
    body->crowded = member->linked || member->stuck || islands[index].pressed;
}

void settle_crowd(Crowd *crowd) {
    Island *islands = NULL;
    size_t capacity = 0;
    if (!slice_reserve(crowd->slice, &islands, &capacity, crowd->count, sizeof *islands) || !islands) return;
    find_islands(crowd, islands);
    for (uint32_t i = 0; i < crowd->count; i++) {
        Island *island = island_of(islands, i);
        crowd->flights[i].velocity = governed(island, crowd->members[i].linked, crowd->flights[i].velocity);
        note_calm(crowd, island, i);
    }
    for (uint32_t i = 0; i < crowd->count; i++) write_back(crowd, islands, i);
    memory_give(&crowd->slice->scratch, islands, capacity, sizeof *islands);
}
