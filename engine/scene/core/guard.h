/// Stops a script that runs too long or takes too much memory, wherever it is and whatever errors it catches.
///
/// The watchdog's timer *beats* while a script runs. To stop the script, a beat sets a Lua hook, which jumps out to the
/// host. If no hook is reached soon (in a finalizer, a pattern match or a long C call), a later beat jumps out itself.
/// Either way the heap is left inconsistent, and the host must restore a snapshot.
///
/// A process has one guard, and runs all its scripts on one thread.
#ifndef SCENE_CORE_GUARD_H
#define SCENE_CORE_GUARD_H

#include "scene/core/heap.h"

#include <lua.h>

typedef enum GuardVerdict { GUARD_FINISHED, GUARD_TIMED_OUT, GUARD_OUT_OF_MEMORY, GUARD_INTERRUPTED } GuardVerdict;

/// Calls `body(data)`, which runs the coroutine `thread`. `seconds` is the timeout, and may be infinite.
GuardVerdict guard_run(lua_State *thread, double seconds, void (*body)(void *data), void *data);
/// Changes the timeout for the rest of this `guard_run`. The time that the callback has taken so far still counts.
void guard_set_timeout(double seconds);
/// Restarts the timeout, for the next callback.
void guard_restart_timeout(void);
/// Notes which coroutine runs from here on, and returns the one that ran before.
lua_State *guard_set_coroutine(lua_State *thread);
/// The running coroutine; after a stop, the one that was stopped.
lua_State *guard_coroutine(void);

/// Called in a hook, within a hold, for the `beats` that have come since its last call. They fell in the function at
/// `level` of the call stack.
typedef void GuardSampler(void *state, lua_State *L, int level, int beats);
/// Between calls of `guard_run`: has the next ones sampled, about a thousand times a second. NULL ends that.
void guard_set_sampler(GuardSampler *sampler, void *state);

/// A *hold* is a critical section, in which the script is not stopped. Code that touches anything outside the heap
/// (malloc, stdio, locks, threads) stands in one, and calls nothing that can raise a Lua error. Holds nest. A stop
/// that falls due in one happens at the outermost release.
void guard_hold(void);
void guard_release(void);
/// `lua_pcall` within a hold, for a function of Lua's own library. Any metamethod or finalizer that it starts can still
/// be stopped.
int guard_call_held(lua_State *L, int arguments);
/// Within a hold: time spent while paused does not count toward the timeout.
void guard_pause_timeout(bool paused);
/// Whether a stop is waiting for the hold to end, so that long work in it can give up. Worker threads may ask too.
bool guard_wants_to_stop(void);

/// Whether one call of `guard_run` has been running for a tenth of a second or more. Safe on any thread.
bool guard_call_is_slow(void);
/// Stops the running script, if any, as soon as it can. Safe on any thread, and in a signal handler.
void guard_interrupt(void);
/// Stops the running script at once, as interrupted. Not within a hold.
_Noreturn void guard_stop(void);

/// Within a hold: stops the running script, if any, for lack of memory.
void guard_run_out_of_memory(void);
/// An OutOfMemoryCallback that stops the script once collecting garbage has not made room.
void guard_on_out_of_memory(Heap *heap, bool repeated);

#endif
