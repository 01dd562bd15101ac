/// Steering: the acceleration that takes one mover toward or away from another. It allows for no other force.
#ifndef LOB_STEER_H
#define LOB_STEER_H

#include <lob/vector.h>

LOB_BEGIN_API

/// The time constant, in seconds, with which a small error in velocity decays. Steer at least this often.
#define LOB_STEER_RESPONSE 0.1

typedef struct LobMover {
    LobVec3 position, velocity;
} LobMover;

/// The speed to travel at, and the most acceleration to use. Neither is negative.
typedef struct LobSteering {
    double speed, acceleration;
} LobSteering;

/// Heads for where the target is.
LobVec3 lob_steer_seek(LobMover self, LobMover target, LobSteering limits);
/// Heads straight away from the target; along +X if they are at the same point.
LobVec3 lob_steer_flee(LobMover self, LobMover target, LobSteering limits);
/// Brakes in time to stop on the target, or to keep pace with a moving one.
LobVec3 lob_steer_arrive(LobMover self, LobMover target, LobSteering limits);
/// Heads for where they would meet if the target held its course.
LobVec3 lob_steer_pursue(LobMover self, LobMover target, LobSteering limits);

LOB_END_API

#endif
