/// A step is cut into slices of at most 1/60 s, and each has the same parts:
///
/// 1. Free bodies fly and slide exactly, from event to event (impacts.c). One that cannot go on so joins the crowd.
/// 2. The crowd moves in substeps (crowd.c), each member from the substep nearest to when it joined.
/// 3. Sensors, particles and the colliders themselves catch up.
#ifndef PHYSICS_STATE_SLICE_H
#define PHYSICS_STATE_SLICE_H

#include "physics/state/collider_tree.h"

typedef enum MotionMode {
    MODE_ASLEEP, ///< Asleep, and not yet disturbed.
    MODE_FREE,
    MODE_CROWDED,
    MODE_COUNT
} MotionMode;

/// A body's part in the slice. Unless it is free, its definition holds its state at `since`.
typedef struct BodyStatus {
    MotionMode mode;
    uint32_t grid_entry;   ///< In the free bodies' grid, or NONE.
    uint32_t solver_index; ///< Among the free bodies, or in the crowd.
    double start_time;
} BodyStatus;

/// A hit, with its time counted from the start of the slice.
typedef struct HitEvent {
    LobHit hit;
    size_t order;
} HitEvent;

/// A body's way into a sensor.
typedef struct SensorEntry {
    SensorOverlap overlap;
    ColliderHit hit;
} SensorEntry;

typedef struct Slice {
    LobWorld *world;
    LobContext scratch;
    double duration;
    BodyStatus *statuses; ///< By the body's index.
    /// As the slice starts: the solid bodies in each part, and the sleepers, solid or not.
    size_t solid_counts[MODE_COUNT], sleeper_count;
    double cell_size; ///< The width of a grid's cell that suits the solid bodies; 0 if there are not two.
    bool spinning;    ///< Some body is.
    HitEvent *hit_events;
    size_t hit_event_count, hit_event_capacity;
    SensorEntry *sensor_entries;
    size_t sensor_entry_count, sensor_entry_capacity;
    bool out_of_memory, too_many_hits;
} Slice;

/// `memory_reserve` on the scratch memory, which notes a failure.
bool slice_reserve(Slice *slice, void *items, size_t *capacity, size_t needed, size_t size);
LobHit make_collider_hit(const CollisionProxy *proxy, const ColliderHit *hit);
/// The gap's normal points at `a`.
LobHit make_pair_hit(const LobWorld *world, const Body *a, const Body *b, const LobVec3 positions[2],
                     const Separation *separation, double time, double speed);
/// Its time is counted from the start of the slice.
void slice_add_hit(Slice *slice, LobHit hit);
/// A KnockFelt whose data is the slice.
void slice_add_collider_hit(void *slice, const CollisionProxy *proxy, const ColliderHit *hit);

/// Appends the slice's hits to the world's, in time order and with times on the world's clock.
void slice_publish_hits(Slice *slice);

#endif
