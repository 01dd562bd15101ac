/// The shooting method: finds the launch that meets the target at a given time, by flying trial shots and correcting
/// them with Newton's method.
#ifndef MOTION_SHOOTING_METHOD_H
#define MOTION_SHOOTING_METHOD_H

#include <lob/aim.h>
#include <lob/matrix.h>

/// The unknown is a shot's *reach*: its displacement through the air if there were no gravity. The end point is nearly
/// linear in the reach, whereas under quadratic drag the launch speed grows exponentially with distance.
typedef struct Shooter {
    LobForces forces;
    LobVec3 offset, target_velocity; ///< The launch is from the origin.
    double max_speed;                ///< Relative to the air. Under quadratic drag, no trial is faster.
    double max_time;                 ///< The longest flight, in seconds.
    LobMatrix inverse_jacobian;      ///< Maps a miss to the change of reach that would undo it.
    LobVec3 bias;                    ///< The last shot's reach minus its first guess, to warm start the next.
} Shooter;

typedef struct Shot {
    LobLaunch launch;
    LobVec3 reach;
    LobVec3 miss;       ///< From the shot's end point to the target.
    bool speed_limited; ///< The reach was shortened to keep within `max_speed`.
    bool hits;
} Shot;

Shooter shooter_of(const LobAim *aim, double max_speed);
/// A shot that flies for `time`. Its speed is right to about 1%, unless it is speed-limited.
Shot shooter_estimate(Shooter *shooter, double time);
/// Makes an estimate as exact as the flight model allows.
void shooter_refine(Shooter *shooter, Shot *shot);

#endif
