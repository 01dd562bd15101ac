/// A step is cut into slices of at most 1/60 s, and each has the same parts:
///
/// 1. Free bodies fly and slide exactly, from event to event (impacts.c). One that cannot go on so joins the crowd.
/// 2. The crowd moves in substeps (crowd.c), each member from the substep nearest to when it joined.
/// 3. Sensors, particles and the colliders themselves catch up.
#ifndef PHYSICS_SLICE_H
#define PHYSICS_SLICE_H

#include "physics/grid.h"
#include "physics/scenery.h"

typedef enum Part {
    PART_IDLE, ///< Asleep, and not yet disturbed.
    PART_FREE,
    PART_CROWDED
} Part;

/// A body's part in the slice. Unless it is free, its definition holds its state at `since`.
typedef struct Role {
    Part part;
    uint32_t entry; ///< In the grid, or NONE.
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
    Grid grid;   ///< Where solid bodies may be in the rest of the slice. Zeroed if none can meet.
    Report *reports;
    size_t report_count, report_capacity;
    Entry *entries;
    size_t entry_count, entry_capacity;
    bool short_of_memory, too_many_hits;
} Slice;

/// `memory_reserve` on the scratch memory, which notes a failure.
bool slice_reserve(Slice *slice, void *items, size_t *capacity, size_t needed, size_t size);
/// A KnockFelt whose data is the slice.
void report_knock(void *slice, const Traveller *traveller, const Knock *knock);
/// The gap's normal points at `a`.
void report_pair(Slice *slice, const Body *a, const Body *b, const LobVec3 positions[2], const Gap *gap, double time,
                 double speed);

/// Whether a contact with this normal holds the body up, and how squarely: 0 if not, else up to 1.
double levelness(const LobWorld *world, const Body *body, LobVec3 normal);
Surface surface_between(const Body *a, const Body *b);
/// `b` as a piece, centred on the origin. `shape` is its storage.
Piece piece_of_body(const Body *b, LobVec3 position, LobShape *shape);
/// Bodies that overlap by more than this push each other apart.
double tolerated_overlap(Form a, Form b);

void move_free_bodies(Slice *slice);
void move_crowd(Slice *slice);
void move_particles(Slice *slice);

bool has_sensors(const LobWorld *world);
/// Notes the sensors that a body enters on the first `span` seconds of an arc that starts at `time`.
void sense_along(Slice *slice, const Body *body, const Arc *arc, double time, double span);
/// Reports the entries, and records who is inside.
void finish_sensors(Slice *slice);

#endif
