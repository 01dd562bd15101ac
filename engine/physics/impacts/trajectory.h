/// The exact flight and sliding of one body or particle among colliders, one event at a time.
#ifndef PHYSICS_IMPACTS_TRAJECTORY_H
#define PHYSICS_IMPACTS_TRAJECTORY_H

#include "physics/colliders/collider_tree.h"

/// EVENT_NEW_ARC means that the arc ends, or that the body slides off its face.
typedef enum TrajectoryEvent { EVENT_SLICE_END, EVENT_NEW_ARC, EVENT_IMPACT } TrajectoryEvent;

typedef struct Trajectory {
    CollisionProxy proxy;
    LobVec3 acceleration;
    LobFlight flight; ///< At `time`.
    double time;
    SupportFace support;
    bool unsolvable; ///< The motion from `time` on has no closed form, and must be substepped.
    bool is_coarse;  ///< As in Dynamics.
    bool fragile;    ///< An overlap makes it unsolvable at once, with no attempt to push it out.

    Arc arc;     ///< From `time` on.
    double span; ///< Seconds from `time` to `event`.
    TrajectoryEvent event;
    Impact impact; ///< Set for EVENT_IMPACT.

    int arcs;        ///< Consecutive arcs with no impact.
    int impact_cost; ///< Summed over the slice. Past a limit, it sets `unsolvable`.
    int stalls;      ///< Consecutive events with no progress. Past a limit, it sets `unsolvable`.

    bool spins; ///< Without this, the rest is unset.
    SpinForces spin_forces;
    LobVec3 spin; ///< At `time`, as is `rotation`.
    LobQuat rotation;
    Arc spin_arc;
} Trajectory;

void trajectory_init(Trajectory *trajectory, const CollisionProxy *proxy, LobVec3 acceleration, LobFlight flight,
                     SupportFace support);
/// For a simple body.
void trajectory_init_body(Trajectory *trajectory, const LobWorld *world, const Body *body);
/// Finds the next arc and its event, at or before `end`. It may set `unsolvable` instead.
void trajectory_plan(Trajectory *trajectory, double end);
/// Moves `span` seconds along the arc. Call `trajectory_plan` next.
void trajectory_advance(Trajectory *trajectory, double span);
/// Counts an impact or a change of support, which may set `unsolvable`.
void trajectory_count_impact(Trajectory *trajectory, int cost);
/// Advances to the event and responds to it. `on_hit` may be NULL.
void trajectory_handle_event(Trajectory *trajectory, double end, ColliderHitCallback *on_hit, void *data);
/// Whether the body is still, relative to its support if it has one, and will stay so.
bool trajectory_is_resting(const Trajectory *trajectory);

/// Whether it is a ball that turns, so that friction sees its spin.
static inline bool is_ball(const Trajectory *trajectory) {
    return trajectory->spins && trajectory->spin_forces.radius > 0;
}

#endif
