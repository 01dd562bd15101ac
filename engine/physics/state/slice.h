/// A step is cut into slices of at most 1/60 s, and each has the same parts:
///
/// 1. Free bodies fly and slide exactly, from event to event (impacts.c). One that cannot go on so joins the crowd.
/// 2. The crowd moves in substeps (crowd.c), each member from the substep nearest to when it joined.
/// 3. Sensors, particles and the colliders themselves catch up.
#ifndef PHYSICS_STATE_SLICE_H
#define PHYSICS_STATE_SLICE_H

#include "physics/collision/hash_grid.h"
#include "physics/state/collider_tree.h"

typedef enum Part {
    PART_IDLE, ///< Asleep, and not yet disturbed.
    PART_FREE,
    PART_CROWDED,
    PARTS
} Part;

/// A body's part in the slice. Unless it is free, its definition holds its state at `since`.
typedef struct Role {
    Part part;
    uint32_t entry; ///< In the free bodies' grid, or NONE.
    uint32_t place; ///< Among the free bodies, or in the crowd.
    double since;
} Role;

/// A hit, with its time counted from the start of the slice.
typedef struct Report {
    LobHit hit;
    size_t order;
} Report;

/// A body's way into a sensor.
typedef struct Entry {
    Visit visit;
    Knock knock;
} Entry;

typedef struct Slice {
    LobWorld *world;
    LobContext scratch;
    double duration;
    Role *roles; ///< By the body's index.
    /// As the slice starts: the solid bodies in each part, and the sleepers, solid or not.
    size_t solids[PARTS], sleepers;
    double unit;   ///< The width of a grid's cell that suits the solid bodies; 0 if there are not two.
    bool spinning; ///< Some body is.
    Report *reports;
    size_t report_count, report_capacity;
    Entry *entries;
    size_t entry_count, entry_capacity;
    bool short_of_memory, too_many_hits;
} Slice;

/// `memory_reserve` on the scratch memory, which notes a failure.
bool slice_reserve(Slice *slice, void *items, size_t *capacity, size_t needed, size_t size);
LobHit knock_hit(const Traveller *traveller, const Knock *knock);
/// The gap's normal points at `a`.
LobHit pair_hit(const LobWorld *world, const Body *a, const Body *b, const LobVec3 positions[2], const Gap *gap,
                double time, double speed);
/// Its time is counted from the start of the slice.
void report_hit(Slice *slice, LobHit hit);
/// A KnockFelt whose data is the slice.
void report_knock(void *slice, const Traveller *traveller, const Knock *knock);

/// Against what pulls a body: length 1, or zero.
LobVec3 up_for(const LobWorld *world, const LobMaterial *material, const LobVec3 *acceleration);

/// Whether a contact with this normal holds a body up, and how squarely: 0 if not, else up to 1.
static inline double levelness(LobVec3 up, LobVec3 normal) {
    const double cosine_of_50_degrees = 0.6427876096865;
    double along = lob_vec3_dot(normal, up);
    return along > cosine_of_50_degrees ? along : 0;
}

static inline Surface surface_between(const LobMaterial *a, const LobMaterial *b) {
    return (Surface){(a->bounce + b->bounce) / 2, (a->friction + b->friction) / 2, (a->rest_speed + b->rest_speed) / 2};
}

/// `b` as a piece, centred on the origin. `shape` is its storage.
Piece piece_of_body(const Body *b, LobVec3 position, LobShape *shape);

/// Bodies that overlap by more than this push each other apart.
static inline double tolerated_overlap(Form a, Form b) {
    return 0.01 * lesser(form_size(a), form_size(b));
}

/// For a body that is `riding`: whether its footing has changed speed gently enough to take it along. If so, `def`,
/// which may be its own, gets the position and velocity with which it starts the slice.
bool carry_rider(const LobWorld *world, const Body *body, LobBodyDef *def);
void move_free_bodies(Slice *slice);
void move_crowd(Slice *slice);
void move_particles(Slice *slice);

bool has_sensors(const LobWorld *world);
/// Notes the sensors that a body enters on the first `span` seconds of an arc that starts at `time`.
void sense_along(Slice *slice, const Body *body, const Arc *arc, double time, double span);
/// Reports the entries, and records who is inside.
void finish_sensors(Slice *slice);

#endif
