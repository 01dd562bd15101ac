/// Finds the launch that meets the target at a given time, by flying trial shots and correcting them.
#ifndef MOTION_SHOOTER_H
#define MOTION_SHOOTER_H

#include <lob/aim.h>
#include <lob/matrix.h>

/// The unknown is a shot's *reach*: how far it would move through the air if there were no gravity. Where it lands is
/// nearly linear in that, whereas under quadratic drag the speed it needs grows exponentially with distance.
typedef struct Shooter {
    LobForces forces;
    LobVec3 offset, target_velocity; ///< The launch is from the origin.
    double max_speed;                ///< Through the air. Under quadratic drag, no trial is faster.
    double max_time;                 ///< Of a flight.
    LobMatrix inverse_jacobian;      ///< From a miss to the change of reach that would undo it.
    LobVec3 bias;                    ///< What the last shot needed beyond the plain guess at its reach.
} Shooter;

typedef struct Shot {
    LobLaunch launch;
    LobVec3 reach;
    LobVec3 miss;       ///< From where it ends to the target.
    bool speed_limited; ///< To the top speed.
    bool hits;
} Shot;

Shooter shooter_of(const LobAim *aim, double max_speed);
/// A shot that flies for `time`, with a speed that is right to about a hundredth unless it is held.
Shot shooter_estimate(Shooter *shooter, double time);
/// Makes an estimate as exact as the flight model allows.
void shooter_refine(Shooter *shooter, Shot *shot);

#endif
