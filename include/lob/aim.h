/// The launch that hits a target, through gravity, drag and wind, by the flight model that bodies use.
#ifndef LOB_AIM_H
#define LOB_AIM_H

#include <lob/flight.h>

LOB_BEGIN_API

/// A target that needs a longer flight, in seconds, or a faster launch, in m/s, is out of reach.
#define LOB_MAX_AIM_TIME 1e4
#define LOB_MAX_AIM_SPEED 1e6
/// Under quadratic drag, a target is also out of reach if the flight would last more than this many settling times. A
/// falling body's settling time is 1 / (drag + sqrt(quadratic_drag * gravity)).
#define LOB_MAX_AIM_SETTLINGS 500

/// Everything is finite. The forces' brake is ignored.
typedef struct LobAim {
    LobVec3 from, to;
    LobVec3 target_velocity; ///< The target is at `to` at the launch, and holds this velocity.
    LobForces forces;
} LobAim;

/// Among the launches that hit, the one that arrives first or the one that arrives last.
typedef enum LobAimArc { LOB_AIM_LOW, LOB_AIM_HIGH } LobAimArc;

typedef struct LobLaunch {
    LobVec3 velocity;
    double time; ///< Of the flight.
} LobLaunch;

// Each function returns false if the target is out of reach.

/// `time` is above 0.
bool lob_aim_by_time(const LobAim *aim, double time, LobLaunch *launch);
/// `speed` is above 0.
bool lob_aim_by_speed(const LobAim *aim, double speed, LobAimArc arc, LobLaunch *launch);
/// `height` is that of the apex above `from`, against gravity, and is not negative. A low arc may hit on the way up.
bool lob_aim_by_height(const LobAim *aim, double height, LobAimArc arc, LobLaunch *launch);

typedef struct LobJump {
    double speed, gravity;
} LobJump;

/// The upward speed and the size of gravity that reach `height` in `time_to_apex`, with no drag.
LobJump lob_jump(double height, double time_to_apex);

LOB_END_API

#endif
