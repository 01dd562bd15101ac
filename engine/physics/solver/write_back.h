/// Storing a solver body's end state in its body.
#ifndef PHYSICS_SOLVER_WRITE_BACK_H
#define PHYSICS_SOLVER_WRITE_BACK_H

#include "physics/slice/sensors.h"
#include "physics/solver/state/group.h"

/// What a body stands on as the slice ends, and how still it is.
typedef struct Stance {
    Float3 up;
    float levelness;                       ///< Of its ground.
    uint32_t ground_body, ground_collider; ///< In the group, and in the world. One at most is not NULL_INDEX.
    const ContactConstraint *footing;      ///< A contact that presses it on a collider, or NULL.
    bool crowded;                          ///< It is among other bodies, or pressed by two surfaces.
    bool tethered;                         ///< It has a link to the world.
    bool calm, creeps, moves;
    float energy_gain;
    LobVec3 start; ///< Its position when it joined.
} Stance;

/// A body that nothing has touched gets its exact flight instead. A simple body that lies on one flat face, or on
/// nothing, becomes free.
void write_back(const Group *group, uint32_t index, const Stance *stance);
/// The same for a flyer.
void write_flight_back(const Slice *slice, Body *body);
/// Finds the sensors that the body has entered, on a straight way from `start`.
void sense_move(Slice *slice, const Body *body, LobVec3 start);

#endif
