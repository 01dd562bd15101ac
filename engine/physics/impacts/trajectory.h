/// Exact flight and sliding among colliders, one event at a time.
#ifndef PHYSICS_IMPACTS_TRAJECTORY_H
#define PHYSICS_IMPACTS_TRAJECTORY_H

#include "physics/state/collider_tree.h"

typedef enum TrajectoryEvent { EVENT_SLICE_END, EVENT_NEW_ARC, EVENT_IMPACT } TrajectoryEvent;

typedef struct Trajectory {
    CollisionProxy proxy;
    LobVec3 acceleration;
    LobFlight flight; ///< At `time`.
    double time;
    SupportFace support;
    bool crowded; ///< Its motion from `time` on cannot be solved.

    Arc arc;     ///< From `time` on.
    double span; ///< From `time` to the event.
    TrajectoryEvent event;
    Impact impact;

    int arcs;        ///< In a row, with no impact.
    int impact_cost; ///< Grows with each impact in the slice.
    int stalls;      ///< Events in a row at about one instant.
} Trajectory;

void trajectory_init(Trajectory *trajectory, const CollisionProxy *proxy, LobVec3 acceleration, LobFlight flight,
                     SupportFace support);
/// Finds the arc and the next event, at or before `end`. It may find that the mover is crowded.
void trajectory_plan(Trajectory *trajectory, double end);
/// Goes `span` seconds along the arc. A plan must follow.
void trajectory_advance(Trajectory *trajectory, double span);
/// Counts an impact or a change of footing, which may make the mover crowded.
void trajectory_count_impact(Trajectory *trajectory, int cost);
/// Goes to the event and answers it. `felt` may be NULL.
void trajectory_handle_event(Trajectory *trajectory, double end, ColliderHitCallback *on_hit, void *data);
/// Whether it is still, relative to its footing if it has one, and will stay so.
bool trajectory_is_resting(const Trajectory *trajectory);

#endif
