/// The bodies whose motion cannot be solved, for one slice.
///
/// In each substep, fast meetings bounce pair by pair; forces act; contacts and links correct the velocities, starting
/// from what they did last time; the bodies move; and the speed that undid overlaps is taken back. Bodies may press a
/// little way into each other, but never into a collider.
#ifndef PHYSICS_CROWD_H
#define PHYSICS_CROWD_H

#include "physics/slice.h"

/// From substep to substep, a rest is known by its normal, which turns by less than this cosine.
#define SAME_REST 0.98

/// What something has touched or is tied to. While all of that shares one velocity, none of it does work as seen from
/// there.
typedef struct Setting {
    LobVec3 velocity;
    bool known;
    bool driven; ///< Something may have done work.
} Setting;

static inline void note_velocity(Setting *setting, LobVec3 velocity) {
    setting->driven |= setting->known && !lob_vec3_equal(setting->velocity, velocity);
    setting->velocity = velocity;
    setting->known = true;
}

typedef struct Member {
    Body *body; ///< Its definition keeps the state in which it joined, until the slice ends.
    Dynamics dynamics;
    Form form;
    double inverse_mass;
    double leeway; ///< How far it can go before any collider matters; negative once one may.
    Range pairs;   ///< Those whose `a` it is.
    Range rests;
    int first_substep;
    bool linked;
    Setting setting;
    bool stuck;  ///< Inside a collider.
    bool struck; ///< It has had an impact.
} Member;

/// Two members that may touch. The normal points at `a`, and the distance is infinite while they cannot meet.
typedef struct Pair {
    Grip grip;
    uint32_t a, b;
    double share; ///< Of a change in their relative velocity, what goes to `a`.
    double friction;
    double reach; ///< The sum of two spheres' radii; 0 if either is a box.
    bool touched; ///< At some time in the slice.
} Pair;

/// A member beside a collider.
typedef struct Rest {
    Grip grip;
    uint32_t member;
    Touch touch;
    double friction;
} Rest;

typedef struct Rests {
    Rest *rests;
    size_t count, capacity;
} Rests;

/// A link between members. `b` is NONE for a fixed end.
typedef struct Tie {
    Link *link;
    uint32_t a, b;
    LobVec3 direction; ///< From `b` to `a`.
    double distance;
    double share;     ///< As in Pair.
    double mobility;  ///< The sum of the inverse masses.
    double stiffness; ///< No more than a substep can follow.
    double pull;      ///< In this half of the substep.
    double leeway;    ///< How much of its pull a rope may give back.
    bool taut;
    double first_energy;
} Tie;

typedef struct Crowd {
    Slice *slice;
    Member *members;
    LobFlight *flights; ///< By member.
    size_t count, capacity, flight_capacity;
    Pair *pairs;
    size_t pair_count, pair_capacity;
    Rests rests, old_rests;
    Tie *ties;
    size_t tie_count, tie_capacity;
    int substeps, substep;
    double h; ///< A substep's length.
} Crowd;

static inline bool has_joined(const Crowd *crowd, uint32_t member) {
    return crowd->members[member].first_substep <= crowd->substep;
}

/// Adds `change` to the velocity of `a` relative to `b`, keeping their momentum.
static inline void share_out(Crowd *crowd, uint32_t a, uint32_t b, double share, LobVec3 change) {
    LobFlight *flights = crowd->flights;
    flights[a].velocity = lob_vec3_add_scaled(flights[a].velocity, change, share);
    if (b != NONE) flights[b].velocity = lob_vec3_add_scaled(flights[b].velocity, change, share - 1);
}

// crowd_members.c

/// Finds the members, the sleepers that they may disturb, and the pairs and ties among them.
void gather_crowd(Crowd *crowd);
/// The grip that the body last had on a collider that faces this way, if it had one.
void recall_rest(const Crowd *crowd, const Body *body, Grip *grip);
void remember_grips(Crowd *crowd);

// crowd_contacts.c

Gap pair_gap(const Crowd *crowd, const Pair *pair);
/// For every member that has joined, or only for those that join now.
void find_rests(Crowd *crowd, double time, bool only_newcomers);
void bounce_contacts(Crowd *crowd);
void warm_contacts(Crowd *crowd);
void solve_pairs(Crowd *crowd);
void solve_rests(Crowd *crowd, bool only_linked);
void relax_pairs(Crowd *crowd);
void relax_rests(Crowd *crowd);

// crowd_ties.c

Tie tie_of(const Crowd *crowd, Link *link);
void start_ties(Crowd *crowd);
/// The first half of a substep, which aims the bodies so that they end it at the right distances.
void pull_springs(Crowd *crowd);
void aim_ties(Crowd *crowd);
/// The second half, after the move.
void finish_ties(Crowd *crowd);
double tie_energy(const Tie *tie);

// crowd_islands.c

/// Keeps each group of touching bodies from gaining energy, lets it come to rest, and writes the bodies back.
void settle_crowd(Crowd *crowd);

#endif
