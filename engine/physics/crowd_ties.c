/// Springs by velocity Verlet, and rods and ropes by RATTLE: neither lets a swing's energy drift.
#include "physics/crowd.h"

enum { MAX_ROUNDS = 8 };

static LobFlight relative_flight(const Crowd *crowd, const Tie *tie) {
    LobFlight a = crowd->flights[tie->a],
              b = tie->b == NONE ? (LobFlight){tie->link->def.anchor} : crowd->flights[tie->b];
    return (LobFlight){lob_vec3_sub(a.position, b.position), lob_vec3_sub(a.velocity, b.velocity)};
}

static void measure(const Crowd *crowd, Tie *tie) {
    LobVec3 apart = relative_flight(crowd, tie).position;
    tie->distance = lob_vec3_length(apart);
    tie->direction = tie->distance > 1e-100 ? lob_vec3_scale(apart, 1 / tie->distance) : lob_vec3(0, -1, 0);
}

Tie tie_of(const Crowd *crowd, Link *link) {
    const Body *a = find_body(link->def.a), *b = find_body(link->def.b);
    const Role *roles = crowd->slice->roles;
    Tie tie = {link, roles[a->slot.index].place, b ? roles[b->slot.index].place : NONE};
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
        if (tie->b == NONE) note_velocity(setting, lob_vec3(0, 0, 0));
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

static void damp_springs(Crowd *crowd) {
    for (const Tie *tie = crowd->ties; tie < crowd->ties + crowd->tie_count; tie++) {
        double z = tie->link->def.damping * tie->mobility * crowd->h / 2;
        if (tie->link->def.kind != LOB_LINK_SPRING || z == 0) continue;
        lengthen(crowd, tie, tie->direction, opening_speed(crowd, tie) * (1 / (1 + z + z * z / 2) - 1));
    }
}

/// For half a substep.
static void stretch_springs(Crowd *crowd) {
    for (const Tie *tie = crowd->ties; tie < crowd->ties + crowd->tie_count; tie++) {
        if (tie->link->def.kind != LOB_LINK_SPRING) continue;
        double force = tie->stiffness * (tie->link->def.length - tie->distance);
        lengthen(crowd, tie, tie->direction, force * tie->mobility * crowd->h / 2);
    }
}

void pull_springs(Crowd *crowd) {
    stretch_springs(crowd);
    damp_springs(crowd);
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
            if (tie->link->def.kind != LOB_LINK_SPRING) most = greater(most, correct(crowd, tie));
        if (most > 0) solve_linked_rests(crowd);
    }
}

void aim_ties(Crowd *crowd) {
    for (size_t i = 0; i < crowd->tie_count; i++) crowd->ties[i].leeway = 0;
    solve(crowd, aim, MAX_ROUNDS);
}

void finish_ties(Crowd *crowd) {
    for (Tie *tie = crowd->ties; tie < crowd->ties + crowd->tie_count; tie++) {
        // The speed that took up a shortened rope is not kept.
        tie->leeway = lesser(tie->pull, greater(tie->distance - tie->link->def.length, 0) / crowd->h);
        measure(crowd, tie);
        tie->taut = tie->link->def.kind == LOB_LINK_ROD || tie->pull > 0;
    }
    damp_springs(crowd);
    stretch_springs(crowd);
    solve(crowd, steady, MAX_ROUNDS / 2);
}
