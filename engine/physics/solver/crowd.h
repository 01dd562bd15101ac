/// The bodies whose motion cannot be solved, for one slice.
///
/// In each substep, fast meetings bounce pair by pair; forces act; contacts and links correct the velocities, starting
/// from what they did last time; the bodies move; and the speed that undid overlaps is taken back. Bodies may press a
/// little way into each other, but never into a collider.
///
/// A large crowd is cut into slabs, called zones, which threads work on at once. Links, and the pairs that span two
/// zones, are done by one thread in between. The cuts depend only on the crowd, so the result does too.
#ifndef PHYSICS_SOLVER_CROWD_H
#define PHYSICS_SOLVER_CROWD_H

#include "physics/solver/contact_constraint.h"
#include "physics/state/contacts.h"
#include "physics/state/slice.h"
#include "physics/state/validation.h"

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

/// A body as it would go straight through the whole slice.
typedef struct Course {
    LobVec3 origin, velocity;
    BodyShape form;
    double neighbourhood; ///< How near another must come to be taken for a pair.
    uint32_t group;
    bool solid;
} Course;

/// It repeats what is needed of its body, whose own record lies far from its neighbours'.
typedef struct Member {
    Course course;
    uint32_t index; ///< Its body's.
    Range holds;
    double mass;
    double gain; ///< The speed that a substep's forces give it.
    LobMaterial material;
    Body *body; ///< Its definition keeps the state in which it joined, until the slice ends.
    LobVec3 first_position;
    Setting setting;
    Range rests; ///< Among its zone's.
    bool stuck;  ///< Inside a collider.
    bool struck; ///< It has had an impact.
    bool turned; ///< By a wall that its rests did not foresee, as a point is in a mesh's crease.
} Member;

/// The part of a member that every substep reads, apart so that it stays in the cache.
typedef struct Pace {
    LobVec3 push;
    double leeway; ///< How far it can go before any collider matters; negative once one may.
    int first_substep;
    bool linked;
    bool resisted; ///< By drag or brake.
} Pace;

/// Two members that may touch. The normal points at `a`, and the distance is infinite while they cannot meet.
typedef struct Pair {
    ContactConstraint grip;
    uint32_t a, b;
    double share; ///< Of a change in their relative velocity, what goes to `a`.
    double friction;
    double reach; ///< The sum of two spheres' radii; 0 if either is a box.
    float unrest; ///< Once they have met, they bounce only if they close faster than this.
    bool touched; ///< At some time in the slice.
} Pair;

/// In order of `a`.
typedef struct Pairs {
    Pair *pairs;
    size_t count, capacity;
} Pairs;

static inline Pair *pairs_end(const Pairs *list) {
    return list->pairs ? list->pairs + list->count : NULL;
}

/// A large crowd's pairs do not fit in the cache, so each pass asks for them well before it gets there.
static inline void fetch_later_pair(const Pair *pair) {
    uintptr_t later = (uintptr_t)pair + 16 * sizeof *pair;
    __builtin_prefetch((const void *)later);
    __builtin_prefetch((const void *)(later + 64));
}

/// A member beside a collider.
typedef struct Rest {
    ContactConstraint grip;
    uint32_t member;
    Contact touch;
    double friction;
} Rest;

typedef struct Rests {
    Rest *rests;
    size_t count, capacity;
} Rests;

/// A link between members. `b` is NULL_INDEX for a fixed end.
typedef struct Tie {
    Link *link;
    uint32_t a, b;
    LobVec3 direction; ///< From `b` to `a`.
    double distance;
    double share;     ///< As in Pair.
    double mobility;  ///< The sum of the inverse masses.
    double stiffness; ///< No more than a substep can follow.
    LobVec3 kick;     ///< A spring's change to the relative velocity, in this half of the substep.
    double pull;      ///< A rod's or a rope's, likewise.
    double leeway;    ///< How much of its pull a rope may give back.
    bool taut;
    double first_energy;
} Tie;

/// The arguments of a `memory_reserve` that is yet to be made.
typedef struct Need {
    void *items;
    size_t *capacity, needed, size;
} Need;

typedef struct Zone {
    uint32_t first, end; ///< Its members.
    Pairs inner;
    Pairs outer; ///< With a member of another zone. They are solved as the seam's, from `first_outer` on.
    size_t first_outer, first_hold;
    Rests rests, old_rests;
    LobHit *hits;
    size_t hit_count, hit_capacity;
    bool lively; ///< A bounce is likely to be passed on.
    int stage;
    size_t done; ///< How many members, pairs or rests the stage has been through.
    Need need;
    char apart[64]; ///< Keeps two threads' zones out of one cache line.
} Zone;

typedef struct Crowd {
    Slice *slice;
    Member *members;
    Pace *paces;
    LobFlight *flights;
    size_t count, capacity; ///< Of those three, which lie in one block.
    Zone *zones;
    int zone_count;
    Zone seam; ///< It has no members, and its pairs are all those that span two zones.
    Tie *ties;
    size_t tie_count, tie_capacity;
    int substeps, substep;
    double h;     ///< A substep's length.
    void *shared; ///< What the present stages have in common.
} Crowd;

enum { MEMBER_BYTES = sizeof(Member) + sizeof(Pace) + sizeof(LobFlight), LOOK_AHEAD = 4 };

/// Members lie in order of place and their bodies do not, so a pass over those asks for them LOOK_AHEAD early.
static inline void fetch_early(const Body *body) {
    for (size_t offset = 0; offset < sizeof *body; offset += 64) __builtin_prefetch((const char *)body + offset);
}

static inline bool has_joined(const Crowd *crowd, uint32_t member) {
    return crowd->paces[member].first_substep <= crowd->substep;
}

static inline CollisionProxy member_traveller(const Crowd *crowd, const Member *member) {
    return (CollisionProxy){crowd->slice->world, &member->material, member->course.form, member->course.group,
                            member->index};
}

/// Adds `change` to the velocity of `a` relative to `b`, keeping their momentum.
static inline void share_out(Crowd *crowd, uint32_t a, uint32_t b, double share, LobVec3 change) {
    LobFlight *flights = crowd->flights;
    flights[a].velocity = lob_vec3_add_scaled(flights[a].velocity, change, share);
    if (b != NULL_INDEX) flights[b].velocity = lob_vec3_add_scaled(flights[b].velocity, change, share - 1);
}

// crowd_zones.c

/// Work that changes only one zone and its members. It may not allocate: when it lacks room it returns at once, and is
/// called again, with `done` as it left it, once there is room.
typedef void Stage(Crowd *crowd, Zone *zone);

/// False, with the need noted, if the array lacks the room.
static inline bool has_room(Zone *zone, void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed > *capacity) zone->need = (Need){items, capacity, needed, size};
    return needed <= *capacity;
}

static inline bool has_room_for_hits(Zone *zone, size_t more) {
    return has_room(zone, &zone->hits, &zone->hit_capacity, zone->hit_count + more, sizeof *zone->hits);
}

/// Reorders the crowd's `count` bodies, and makes its zones.
void cut_zones(Crowd *crowd, Body **bodies);
/// Reports the zones' hits, and frees them.
void close_zones(Crowd *crowd);
/// Takes each zone through the stages, which end with NULL. Like the next, it does nothing once memory is short.
void in_zones(Crowd *crowd, Stage *const *stages);
void on_seam(Crowd *crowd, Stage *stage);

#define IN_ZONES(crowd, ...) in_zones(crowd, (Stage *const[]){__VA_ARGS__, NULL})

// crowd_members.c

/// Finds the members, with the sleepers that they may disturb, and the ties among them.
void gather_crowd(Crowd *crowd);

// crowd_pairs.c

Course course_of(const Slice *slice, const Body *body);
/// Two that may touch have bounds that overlap.
LobBounds course_bounds(const Course *course, double since, double end);
bool may_touch(const Course *a, const Course *b, double duration);
void find_pairs(Crowd *crowd);

// crowd_holds.c

/// These give a grip what it did in the last slice, if it was there.
void recall_pair(const Crowd *crowd, const Member *a, const Member *b, ContactConstraint *grip);
void recall_rest(const Crowd *crowd, const Member *member, ContactConstraint *grip);
void remember_grips(Crowd *crowd);

// crowd_contacts.c

void measure_pair(const Crowd *crowd, Pair *pair);
Separation pair_gap(const Crowd *crowd, const Pair *pair);
/// For those that join in this substep, as it starts.
Stage find_newcomers_rests;
/// In this order, for all that have joined, as the substep ends.
Stage retire_rests, find_rests;
Stage warm_contacts, solve_pairs, solve_rests, relax_pairs, relax_rests;
void solve_linked_rests(Crowd *crowd);

static inline LobVec3 pair_velocity(const Crowd *crowd, const Pair *pair) {
    return lob_vec3_sub(crowd->flights[pair->a].velocity, crowd->flights[pair->b].velocity);
}

static inline LobVec3 rest_velocity(const Crowd *crowd, const Rest *rest) {
    return lob_vec3_sub(crowd->flights[rest->member].velocity, rest->touch.collider->velocity);
}

// crowd_bounces.c

/// In a lasting contact, a few substeps' worth of speed is the solver's unrest.
static inline double unrest_of(ContactMaterial surface, double gain) {
    return surface.rest_speed + 4 * gain;
}

Stage bounce_pairs, bounce_rests;

// crowd_ties.c

Tie tie_of(const Crowd *crowd, Link *link);
void start_ties(Crowd *crowd);
/// The first half of a substep, which aims the bodies so that they end it at the right distances.
void pull_springs(Crowd *crowd);
void aim_ties(Crowd *crowd);
/// The second half: just after the move, and then once the other forces have acted.
void measure_ties(Crowd *crowd);
void finish_ties(Crowd *crowd);
double tie_energy(const Tie *tie);

// crowd_islands.c

/// Keeps each group of touching bodies from gaining energy, lets it come to rest, and writes the bodies back.
void settle_crowd(Crowd *crowd);

#endif
