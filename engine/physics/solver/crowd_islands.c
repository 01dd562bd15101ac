/// An island is a group of members that touch or are linked. It has one energy, and comes to rest as one.
#include "physics/solver/crowd.h"

/// An island rests once all of it has been slower than its `rest_speed` for so many seconds.
#define CALM_TIME 0.25
/// Something that rattles in a crease seems to gather speed in every slice, so it rests after this long regardless.
#define RATTLE_TIME 1

typedef struct Island {
    Setting setting; ///< The sums are as seen from it.
    double mass, first_kinetic, kinetic;
    double gain; ///< Of energy, over the slice.
    LobVec3 momentum;
    LobVec3 carriage; ///< The velocity of a moving collider that it is on.
    bool anchored, lossy;
    bool restless; ///< Some of it has not been calm for long enough.
    bool rattles;
} Island;

/// What a member stands on as the slice ends.
typedef struct Stance {
    LobVec3 up;
    double levelness;                      ///< Of its ground.
    uint32_t ground_body, ground_collider; ///< A member, or a collider's index. One at most is not NULL_INDEX.
    bool pressed;                          ///< By another body, a curved surface or two surfaces.
    bool calm;                             ///< For long enough.
    SupportFace footing;
} Stance;

typedef struct Survey {
    Stance *stances;
    uint32_t *island_of; ///< While islands are being found, an earlier member of the same one.
    Island *islands;
} Survey;

// Finding them.

static void start_stances(Crowd *crowd, Zone *zone) {
    const Survey *survey = crowd->shared;
    const LobWorld *world = crowd->slice->world;
    for (uint32_t i = zone->first; i < zone->end; i++) {
        const Member *member = &crowd->members[i];
        survey->stances[i] = (Stance){up_direction(world, &member->material, &member->body->def.acceleration), 0,
                                      NULL_INDEX, NULL_INDEX, .footing = NO_SUPPORT};
        survey->island_of[i] = i;
    }
}

static uint32_t first_of_island(uint32_t *earlier, uint32_t member) {
    while (earlier[member] != member) member = earlier[member] = earlier[earlier[member]];
    return member;
}

static void join(uint32_t *earlier, uint32_t a, uint32_t b) {
    a = first_of_island(earlier, a);
    b = first_of_island(earlier, b);
    earlier[a] = earlier[b] = a < b ? a : b;
}

static void offer_ground(Stance *stance, LobVec3 normal, uint32_t body, uint32_t collider) {
    double level = ground_alignment(stance->up, normal);
    if (level <= stance->levelness) return;
    stance->levelness = level;
    stance->ground_body = body;
    stance->ground_collider = collider;
}

static bool is_squeezed(const Crowd *crowd, const Pair *pair) {
    return pair->grip.distance <
           -allowed_overlap(crowd->members[pair->a].course.form, crowd->members[pair->b].course.form) / 2;
}

static void take_in_pairs(Crowd *crowd, Zone *zone) {
    const Survey *survey = crowd->shared;
    for (const Pair *pair = zone->inner.pairs; pair != pairs_end(&zone->inner); pair++) {
        Stance *a = &survey->stances[pair->a], *b = &survey->stances[pair->b];
        if (pair->touched) join(survey->island_of, pair->a, pair->b);
        if (pair->grip.normal_impulse > 0) {
            offer_ground(a, pair->grip.normal, pair->b, NULL_INDEX);
            offer_ground(b, lob_vec3_negate(pair->grip.normal), pair->a, NULL_INDEX);
        } else if (pair->grip.distance >= 0 || !is_squeezed(crowd, pair)) continue;
        a->pressed = b->pressed = true;
    }
}

static void take_in_footings(Crowd *crowd, Zone *zone) {
    const Survey *survey = crowd->shared;
    for (size_t i = 0; i < zone->rests.count; i++) {
        const Rest *rest = &zone->rests.rests[i];
        Stance *stance = &survey->stances[rest->member];
        if (rest->grip.normal_impulse == 0) continue;
        stance->pressed |= !rest->touch.separation.flat || stance->footing.collider != NULL_INDEX;
        stance->footing = rest->touch.support;
        offer_ground(stance, rest->grip.normal, NULL_INDEX, rest->touch.support.collider);
    }
}

/// Returns how many there are.
static size_t find_islands(Crowd *crowd, uint32_t *island_of) {
    IN_ZONES(crowd, start_stances, take_in_pairs, take_in_footings);
    on_seam(crowd, take_in_pairs);
    for (size_t i = 0; i < crowd->tie_count; i++)
        if (crowd->ties[i].b != NULL_INDEX) join(island_of, crowd->ties[i].a, crowd->ties[i].b);
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd->count; i++) island_of[i] = island_of[i] == i ? count++ : island_of[island_of[i]];
    return count;
}

static Island *island_with(const Crowd *crowd, uint32_t member) {
    const Survey *survey = crowd->shared;
    return &survey->islands[survey->island_of[member]];
}

// Summing them up.

static void take_in_member(const Crowd *crowd, uint32_t index, bool pressed) {
    const Member *member = &crowd->members[index];
    const Pace *pace = &crowd->paces[index];
    const LobFlight *flight = &crowd->flights[index];
    Island *island = island_with(crowd, index);
    LobVec3 frame = island->setting.velocity, velocity = lob_vec3_sub(flight->velocity, frame);
    LobVec3 travel = lob_vec3_add_scaled(lob_vec3_sub(flight->position, member->first_position), frame,
                                         (pace->first_substep - crowd->substeps) * crowd->h);
    double before = member->mass * lob_vec3_length2(lob_vec3_sub(member->course.velocity, frame)) / 2;
    double after = member->mass * lob_vec3_length2(velocity) / 2;
    double work = member->mass * lob_vec3_dot(pace->push, travel);
    island->mass += member->mass;
    island->first_kinetic += before;
    island->kinetic += after;
    island->gain += after - before - work + (pace->linked ? member->mass * member->body->excess_energy : 0);
    island->momentum = lob_vec3_add_scaled(island->momentum, velocity, member->mass);
    island->anchored |= member->stuck | member->turned;
    island->rattles |= member->turned && member->body->sleep_time >= RATTLE_TIME;
    island->lossy |= member->struck | member->turned | pressed | pace->resisted;
}

static void take_in_rests(const Crowd *crowd, const Rests *rests) {
    for (size_t i = 0; i < rests->count; i++) {
        const Rest *rest = &rests->rests[i];
        Island *island = island_with(crowd, rest->member);
        if (rest->grip.normal_impulse == 0) continue;
        island->anchored = island->lossy = true;
        if (is_moving(rest->touch.collider)) island->carriage = rest->touch.collider->velocity;
    }
}

static void sum_up(const Crowd *crowd, const Stance *stances) {
    for (size_t i = 0; i < crowd->tie_count; i++) {
        const Tie *tie = &crowd->ties[i];
        Island *island = island_with(crowd, tie->a);
        island->gain += tie_energy(tie) - tie->first_energy;
        island->anchored |= tie->b == NULL_INDEX;
        island->lossy |= tie->link->def.damping > 0;
    }
    for (uint32_t i = 0; i < crowd->count; i++) {
        Setting own = crowd->members[i].setting, *shared = &island_with(crowd, i)->setting;
        if (own.known) note_velocity(shared, own.velocity);
        shared->driven |= own.driven;
    }
    for (uint32_t i = 0; i < crowd->count; i++) take_in_member(crowd, i, stances[i].pressed);
    for (int i = 0; i < crowd->zone_count; i++) take_in_rests(crowd, &crowd->zones[i].rests);
}

// Settling them.

/// Takes an island's gain out of its motion, keeping its momentum if nothing holds it. One that has no way to lose
/// energy gets small losses back too, or else cutting off only the gains would wear its swings down. At the end of a
/// swing there is too little motion to take the gain from; `unpaid` is what is left of it.
static LobVec3 governed(const Island *island, bool linked, LobVec3 velocity, double *unpaid) {
    *unpaid = 0;
    if (island->setting.driven) return velocity;
    LobVec3 drift = lob_vec3_scale(island->momentum, 1 / island->mass), still = island->setting.velocity;
    double kinetic = island->kinetic - island->mass * lob_vec3_length2(drift) / 2;
    if (island->anchored || (island->setting.known && island->gain > kinetic)) kinetic = island->kinetic;
    else still = lob_vec3_add(still, drift);
    if (!island->lossy) *unpaid = greater(island->gain - kinetic, 0);
    if (kinetic <= 1e-12 * island->kinetic) return velocity;
    double square = 1 - island->gain / kinetic;
    if (square >= 1 && (island->lossy || !linked || square > 1.01)) return velocity;
    return lob_vec3_add_scaled(still, lob_vec3_sub(velocity, still), square > 1e-10 ? sqrt(square) : 0);
}

static void write_back(const Crowd *crowd, uint32_t index, Stance *stance) {
    const LobWorld *world = crowd->slice->world;
    const Member *member = &crowd->members[index];
    const Island *island = island_with(crowd, index);
    bool linked = crowd->paces[index].linked;
    LobFlight flight = crowd->flights[index];
    double unpaid;
    flight = clamp_flight((LobFlight){flight.position, governed(island, linked, flight.velocity, &unpaid)});
    Body *body = member->body;
    body->excess_energy = linked ? (float)lesser(unpaid / island->mass, 1e30) : 0;
    body->def.position = flight.position;
    body->def.velocity = flight.velocity;
    body->support = stance->footing;
    body->ground = stance->ground_body != NULL_INDEX
                       ? other_body(world, crowd->members[stance->ground_body].body)
                       : other_collider(world, collider_at(world, stance->ground_collider));
    body->crowded = linked || member->stuck || stance->pressed || (member->turned && !member->struck);
    body->resting = body->asleep = body->riding = false;
    double slow = member->material.rest_speed * (linked ? 0.1 : 1);
    bool calm = lob_vec3_length2(lob_vec3_sub(flight.velocity, island->carriage)) < slow * slow;
    body->sleep_time = calm ? body->sleep_time + crowd->slice->duration : 0;
    stance->calm = body->sleep_time >= CALM_TIME;
}

static void write_zone_back(Crowd *crowd, Zone *zone) {
    const Survey *survey = crowd->shared;
    for (uint32_t i = zone->first; i < zone->end; i++) {
        if (i + LOOK_AHEAD < zone->end) fetch_early(crowd->members[i + LOOK_AHEAD].body);
        write_back(crowd, i, &survey->stances[i]);
    }
}

/// Not if it is gathering speed, as something does that is about to topple.
static bool rests(const Island *island) {
    if (island->restless) return false;
    if (island->rattles || island->kinetic <= 1e-16 * island->mass) return true;
    return island->anchored && island->kinetic <= island->first_kinetic;
}

/// Still relative to a moving body that it stands on. It stays awake.
static bool rides_a_body(const Crowd *crowd, uint32_t index, const Stance *stance) {
    if (stance->ground_body == NULL_INDEX) return false;
    const Member *member = &crowd->members[index];
    LobVec3 ground = crowd->flights[stance->ground_body].velocity;
    return lob_vec3_distance(crowd->flights[index].velocity, ground) < LOB_MIN_REST_SPEED &&
           lob_vec3_length(ground) > member->material.rest_speed;
}

static void bring_to_rest(const Crowd *crowd, const Stance *stances) {
    for (uint32_t i = 0; i < crowd->count; i++) island_with(crowd, i)->restless |= !stances[i].calm;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const Island *island = island_with(crowd, i);
        Body *body = crowd->members[i].body;
        if (rests(island)) {
            body->resting = true;
            body->asleep = lob_vec3_is_zero(island->carriage);
            body->def.velocity = island->carriage;
        } else if (rides_a_body(crowd, i, &stances[i])) body->resting = true;
    }
}

static void settle_islands(Crowd *crowd, Survey *survey) {
    Slice *slice = crowd->slice;
    size_t count = find_islands(crowd, survey->island_of);
    survey->islands = memory_allocate(&slice->scratch, count, sizeof(Island));
    slice->out_of_memory = !survey->islands;
    if (!survey->islands) return;
    sum_up(crowd, survey->stances);
    IN_ZONES(crowd, write_zone_back);
    bring_to_rest(crowd, survey->stances);
    memory_free(&slice->scratch, survey->islands, count, sizeof(Island));
}

void settle_crowd(Crowd *crowd) {
    const size_t bytes = sizeof(Stance) + sizeof(uint32_t);
    Survey survey = {NULL};
    size_t capacity = 0;
    if (crowd->slice->out_of_memory || !slice_reserve(crowd->slice, &survey.stances, &capacity, crowd->count, bytes))
        return;
    survey.island_of = (uint32_t *)(survey.stances + crowd->count);
    crowd->shared = &survey;
    settle_islands(crowd, &survey);
    crowd->shared = NULL;
    memory_free(&crowd->slice->scratch, survey.stances, capacity, bytes);
}
