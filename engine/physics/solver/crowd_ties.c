/// A spring acts with its mean force over the substep, whose work is exactly the energy that the spring gives up. Rods
/// and ropes go by RATTLE, which does not let a swing's energy drift.
#include "physics/solver/crowd.h"

enum { MAX_ROUNDS = 8 };

static LobFlight relative_flight(const Crowd *crowd, const Tie *tie) {
    LobFlight a = crowd->flights[tie->a],
              b = tie->b == NULL_INDEX ? (LobFlight){tie->link->def.anchor} : crowd->flights[tie->b];
    return (LobFlight){lob_vec3_sub(a.position, b.position), lob_vec3_sub(a.velocity, b.velocity)};
}

static void measure(const Crowd *crowd, Tie *tie) {
    LobVec3 apart = relative_flight(crowd, tie).position;
    tie->distance = lob_vec3_length(apart);
    tie->direction = tie->distance > 1e-100 ? lob_vec3_scale(apart, 1 / tie->distance) : lob_vec3(0, -1, 0);
}

Tie tie_of(const Crowd *crowd, Link *link) {
    const Body *a = find_body(link->def.a), *b = find_body(link->def.b);
    const BodyStatus *roles = crowd->slice->statuses;
    Tie tie = {link, roles[a->slot.index].solver_index, b ? roles[b->slot.index].solver_index : NULL_INDEX};
    tie.mobility = 1 / a->def.mass + (b ? 1 / b->def.mass : 0);
    tie.share = 1 / a->def.mass / tie.mobility;
    double crowding = a->link_count / a->def.mass + (b ? b->link_count / b->def.mass : 0);
    tie.stiffness = lesser(link->def.stiffness, 1 / (crowding * crowd->h * crowd->h));
    return tie;
}

double tie_energy(const Tie *tie) {
    double stretch = tie->distance - tie->link->def.length;
    return tie->link->def.kind == LOB_LINK_SPRING ? tie->stiffness * stretch * stretch / 2 : 0;
}

void start_ties(Crowd *crowd) {
    for (Tie *tie = crowd->ties; tie < crowd->ties + crowd->tie_count; tie++) {
        measure(crowd, tie);
        tie->first_energy = tie_energy(tie);
        Setting *setting = &crowd->members[tie->a].setting;
        if (tie->b == NULL_INDEX) note_velocity(setting, lob_vec3(0, 0, 0));
        setting->driven |= tie->link->changed;
        tie->link->changed = false;
    }
}

static void lengthen(Crowd *crowd, const Tie *tie, LobVec3 direction, double speed) {
    share_out(crowd, tie->a, tie->b, tie->share, lob_vec3_scale(direction, speed));
}

static double opening_speed(const Crowd *crowd, const Tie *tie) {
    return lob_vec3_dot(relative_flight(crowd, tie).velocity, tie->direction);
}

static bool is_spring(const Tie *tie) {
    return tie->link->def.kind == LOB_LINK_SPRING;
}

/// For half a substep.
static void damp(Crowd *crowd, const Tie *tie) {
    double z = tie->link->def.damping * tie->mobility * crowd->h / 2;
    if (z > 0) lengthen(crowd, tie, tie->direction, opening_speed(crowd, tie) * (1 / (1 + z + z * z / 2) - 1));
}

/// Half of what a spring adds to the relative velocity, as its ends go from where they were measured to `end`.
static LobVec3 spring_kick(const Crowd *crowd, const Tie *tie, LobVec3 end) {
    double sum = tie->distance + sqrt(lob_vec3_length2(end));
    LobVec3 direction = sum > 1e-100 ? lob_vec3_scale(lob_vec3_add_scaled(end, tie->direction, tie->distance), 1 / sum)
                                     : tie->direction;
    return lob_vec3_scale(direction, tie->stiffness * (tie->link->def.length - sum / 2) * tie->mobility * crowd->h / 2);
}

void pull_springs(Crowd *crowd) {
    Tie *end = crowd->ties + crowd->tie_count;
    for (Tie *tie = crowd->ties; tie < end; tie++) {
        if (!is_spring(tie)) continue;
        tie->kick = spring_kick(crowd, tie, relative_flight(crowd, tie).position);
        lengthen(crowd, tie, tie->kick, 1);
    }
    for (const Tie *tie = crowd->ties; tie < end; tie++)
        if (is_spring(tie)) damp(crowd, tie);
}

/// Corrects the spring's first kick for where its ends are now heading. Returns by how much.
static double aim_spring(Crowd *crowd, Tie *tie, LobVec3 end) {
    double feedback = tie->stiffness * tie->mobility * crowd->h * crowd->h / 4;
    LobVec3 change = lob_vec3_scale(lob_vec3_sub(spring_kick(crowd, tie, end), tie->kick), 1 / (1 + feedback));
    tie->kick = lob_vec3_add(tie->kick, change);
    lengthen(crowd, tie, change, 1);
    return largest_component(change);
}

void measure_ties(Crowd *crowd) {
    for (Tie *tie = crowd->ties; tie < crowd->ties + crowd->tie_count; tie++) {
        if (is_spring(tie)) tie->kick = spring_kick(crowd, tie, relative_flight(crowd, tie).position);
        // The speed that took up a shortened rope is not kept.
        tie->leeway = lesser(tie->pull, greater(tie->distance - tie->link->def.length, 0) / crowd->h);
        measure(crowd, tie);
        tie->taut = tie->link->def.kind == LOB_LINK_ROD || tie->pull > 0;
        if (is_spring(tie)) damp(crowd, tie);
    }
}

/// Slows the tie's opening by `speed`; a rope only so far as it is then pulling. Returns how much it did.
static double restrain(Crowd *crowd, Tie *tie, LobVec3 direction, double speed) {
    if (tie->link->def.kind == LOB_LINK_ROPE) speed = greater(speed, -tie->pull - tie->leeway);
    tie->pull += speed;
    lengthen(crowd, tie, direction, -speed);
    return fabs(speed);
}

static double aim(Crowd *crowd, Tie *tie) {
    LobFlight relative = relative_flight(crowd, tie);
    LobVec3 end = lob_vec3_add_scaled(relative.position, relative.velocity, crowd->h);
    if (is_spring(tie)) return aim_spring(crowd, tie, end);
    double distance = sqrt(lob_vec3_length2(end)), along = lob_vec3_dot(end, tie->direction);
    double excess = (distance - tie->link->def.length) / crowd->h;
    if (along > 0.8 * distance) return restrain(crowd, tie, tie->direction, excess * distance / along);
    // It turns too fast for its present direction to be a guide.
    return restrain(crowd, tie, distance > 1e-100 ? lob_vec3_scale(end, 1 / distance) : tie->direction, excess);
}

static double steady(Crowd *crowd, Tie *tie) {
    return tie->taut ? restrain(crowd, tie, tie->direction, opening_speed(crowd, tie)) : 0;
}

static inline void solve(Crowd *crowd, double (*correct)(Crowd *, Tie *), int rounds) {
    for (size_t i = 0; i < crowd->tie_count; i++) crowd->ties[i].pull = 0;
    double most = INFINITY;
    for (int round = 0; round < rounds && most > 1e-9; round++) {
        most = 0;
        for (Tie *tie = crowd->ties; tie < crowd->ties + crowd->tie_count; tie++)
            most = greater(most, correct(crowd, tie));
        if (most > 0) solve_linked_rests(crowd);
    }
}

void aim_ties(Crowd *crowd) {
    for (size_t i = 0; i < crowd->tie_count; i++) crowd->ties[i].leeway = 0;
    solve(crowd, aim, MAX_ROUNDS);
}

void finish_ties(Crowd *crowd) {
    for (const Tie *tie = crowd->ties; tie < crowd->ties + crowd->tie_count; tie++)
        if (is_spring(tie)) lengthen(crowd, tie, tie->kick, 1);
    solve(crowd, steady, MAX_ROUNDS / 2);
}
