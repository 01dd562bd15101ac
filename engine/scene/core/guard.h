/// Stops a script that runs too long or takes too much memory, wherever it is and whatever it catches.
///
/// At the deadline a timer arms a hook on the running coroutine, and the hook jumps out to the host. If no hook is
/// reached soon after (in a finalizer, a pattern match or a long C call), the timer itself jumps. Either way the heap
/// is left half-changed, and the host must restore a snapshot. Signals belong to the process, so there is one guard.
#ifndef SCENE_CORE_GUARD_H
#define SCENE_CORE_GUARD_H

#include "scene/core/heap.h"

#include <lua.h>

typedef enum GuardVerdict { GUARD_FINISHED, GUARD_TIMED_OUT, GUARD_OUT_OF_MEMORY, GUARD_INTERRUPTED } GuardVerdict;

/// Calls `body(data)`, which runs `thread`. `seconds` is the deadline; 0 is none.
GuardVerdict guard_run(lua_State *thread, double seconds, void (*body)(void *data), void *data);
/// Starts the deadline afresh, for the next callback.
void guard_renew(void);
/// Notes which coroutine runs from here on, and returns the one that did. After a stop, it is the one stopped.
lua_State *guard_follow(lua_State *thread);
lua_State *guard_thread(void);

/// Code that touches anything outside the heap (malloc, stdio, locks, threads) stands between these two, and calls
/// nothing that can raise a Lua error. They nest. A stop that falls due in between happens in the last release.
void guard_hold(void);
void guard_release(void);
/// `lua_pcall` within a hold, for a function of Lua's own library. Any metamethod or finalizer that it starts can still
/// be stopped.
int guard_call_held(lua_State *L, int arguments);
/// Within a hold: time spent while paused does not count toward the deadline.
void guard_pause_deadline(bool paused);
/// For a hold that lasts long: whether the last release will stop the script. Threads that work for the hold may ask
/// too. On the script's own thread it may call the watcher, and outside a hold it says no.
bool guard_wants_to_stop(void);

/// Stops the running script, if any, as soon as it can. Safe in a signal handler and from any thread.
void guard_interrupt(void);

/// Returns true to interrupt the script. It must leave the heap alone.
typedef bool GuardWatcher(void *data);
/// Has `watcher`, if it is not NULL, called on the script's thread several times a second while a script runs long.
void guard_watch(GuardWatcher *watcher, void *data);

/// Stops the running script here and now, as interrupted. Not within a hold.
_Noreturn void guard_stop(void);

/// For `heap_create`: stops the script when a refusal turns out to be final.
void guard_refusal(Heap *heap, bool repeated);

#endif
