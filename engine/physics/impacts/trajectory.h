/// Exact flight and sliding among colliders, one event at a time.
#ifndef PHYSICS_IMPACTS_TRAJECTORY_H
#define PHYSICS_IMPACTS_TRAJECTORY_H

#include "physics/state/collider_tree.h"

typedef enum MoverEvent { MOVER_ARRIVES, MOVER_GOES_ON, MOVER_MEETS } MoverEvent;

typedef struct Mover {
    Traveller traveller;
    LobVec3 acceleration;
    LobFlight flight; ///< At `time`.
    double time;
    Footing footing;
    bool crowded; ///< Its motion from `time` on cannot be solved.

    Arc arc;     ///< From `time` on.
    double span; ///< From `time` to the event.
    MoverEvent event;
    Impact impact;

    int arcs;   ///< In a row, with no impact.
    int strain; ///< Grows with each impact in the slice.
    int stalls; ///< Events in a row at about one instant.
} Mover;

void mover_start(Mover *mover, const Traveller *traveller, LobVec3 acceleration, LobFlight flight, Footing footing);
/// Finds the arc and the next event, at or before `end`. It may find that the mover is crowded.
void mover_plan(Mover *mover, double end);
/// Goes `span` seconds along the arc. A plan must follow.
void mover_advance(Mover *mover, double span);
/// Counts an impact or a change of footing, which may make the mover crowded.
void mover_strain(Mover *mover, int amount);
/// Goes to the event and answers it. `felt` may be NULL.
void mover_meet(Mover *mover, double end, KnockFelt *felt, void *data);
/// Whether it is still, relative to its footing if it has one, and will stay so.
bool mover_rests(const Mover *mover);

#endif
