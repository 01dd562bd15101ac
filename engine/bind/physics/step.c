/// A step that a host can stop.
#include "bind/physics/shared.h"

/// The most simulated time in one call to liblob, whose worker threads cannot be stopped during a call.
static const double MAX_CALL_SECONDS = 1;

bool step_interruptibly(LobWorld *world, double seconds, LobError *error) {
    bool ok = lob_world_begin_step(world, seconds, error);
    for (int done = 0; ok && done * MAX_CALL_SECONDS < seconds; done++)
        ok = lob_world_extend_step(world, fmin(seconds - done * MAX_CALL_SECONDS, MAX_CALL_SECONDS), error);
    return ok;
}
