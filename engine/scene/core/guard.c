#include "scene/core/guard.h"

#include "base/elementary/real.h"
#include "platform/clock.h"
#include "platform/watchdog.h"

#include <stdatomic.h>

/// The timer beats steadily while scripts run and stops itself when none does, so a callback costs no system call.
/// Time is counted in beats, so a process that has been suspended does not time out on waking.
enum { BEAT_MICROSECONDS = 20000 };
/// Once a sampler has been set, each beat is split into this many. Their period is prime, so that it keeps step with no
/// tick rate. The timer then outlasts the gaps between ticks, or a tick shorter than the period would never be sampled.
enum { SAMPLES_A_BEAT = 20, SAMPLE_MICROSECONDS = 1009, IDLE_SAMPLES = 200 };
/// The share of the time that setting the sampling hook may take, and the most seconds that it waits to keep to that.
static const double MAX_WALK_SHARE = 0.1, MAX_WALK_DELAY = 0.05;
/// How long a stop waits for a hook, and how long a call must run to be slow.
enum { GRACE_BEATS = 5, SLOW_BEATS = 5 };

/// What the beat shares with the code that it interrupts is volatile, and what other threads use is atomic.
static struct {
    bool installed;
    volatile int timeout_beats; ///< 0 is none.
    lua_State *volatile thread;
    Heap *volatile short_heap; ///< It refused a request that Lua may yet meet by collecting.
    volatile bool running, beating, timeout_paused;
    volatile int holds;
    volatile int lua_holds;      ///< 1 if the only hold is a `guard_call_held` made outside any finalizer; else 0.
    volatile int callback_beats; ///< Counted toward the timeout.
    volatile int overdue_beats;  ///< Since the verdict.
    GuardSampler *volatile sampler;
    void *sampler_state;
    volatile double next_walk; ///< The time before which the sampling hook is not set.
    volatile bool splits_beats;
    volatile int split_beats;   ///< Since the last whole one.
    volatile int idle_beats;    ///< Split ones, since a script last ran.
    atomic_int unsampled_beats; ///< Split ones that wait for the hook.
    atomic_int call_beats;      ///< Of the running call, up to SLOW_BEATS; 0 between calls.
    atomic_int verdict;
    atomic_bool interrupted;
} guard;

_Noreturn static void abandon_script(void) {
    guard.running = false;
    watchdog_abandon();
}

/// `lua_gc` fails only while the collector is running a finalizer.
static bool is_in_finalizer(lua_State *L) {
    return lua_gc(L, LUA_GCISRUNNING) < 0;
}

/// Whether only the heap is being changed, so that a beat may jump out.
static bool can_abandon(void) {
    return guard.holds == 0 || (guard.holds == guard.lua_holds && is_in_finalizer(guard.thread));
}

/// At a call, the time has gone on the caller.
static void take_sample(lua_State *L, const lua_Debug *event) {
    int beats = atomic_exchange(&guard.unsampled_beats, 0);
    if (beats == 0 || !guard.sampler) return;
    guard.holds++;
    guard.sampler(guard.sampler_state, L, event->event == LUA_HOOKCALL, beats);
    guard.holds--;
}

/// It fires between a script's instructions, which is safe even in a hold. It also fires when a function returns
/// outside any hold, so that a `pcall` which caught a memory error is stopped on its own line.
static void hook(lua_State *L, lua_Debug *event) {
    take_sample(L, event);
    if (event->event != LUA_HOOKCOUNT && guard.holds) return;
    lua_sethook(L, NULL, 0, 0);
    if (!guard.running) return;
    if (!guard.verdict && guard.short_heap && heap_is_out_of_memory(guard.short_heap))
        guard.verdict = GUARD_OUT_OF_MEMORY;
    if (!guard.verdict) return;
    guard.thread = L;
    abandon_script();
}

/// Lua allows this in a signal handler.
static void set_hook(void) {
    lua_sethook(guard.thread, hook, LUA_MASKCOUNT | LUA_MASKRET, 1);
}

/// False if the script has a hook of its own, which must stay. Setting one walks the whole call stack, so after a walk
/// that was long, as in a deep recursion, the next one waits.
static bool set_sampling_hook(void) {
    lua_Hook present = lua_gethook(guard.thread);
    if (present && present != hook) return false;
    double start = clock_now();
    if (lua_gethookmask(guard.thread) != 0 || start < guard.next_walk) return true;
    lua_sethook(guard.thread, hook, LUA_MASKCOUNT | LUA_MASKRET | LUA_MASKCALL, 1);
    guard.next_walk = start + real_min((clock_now() - start) / MAX_WALK_SHARE, MAX_WALK_DELAY);
    return true;
}

static void clear_sampling_hook(lua_State *thread) {
    if (lua_gethook(thread) == hook && lua_gethookmask(thread) & LUA_MASKCALL) lua_sethook(thread, NULL, 0, 0);
}

static void set_beating(bool beating) {
    guard.beating = beating;
    watchdog_set_period(!beating ? 0 : guard.splits_beats ? SAMPLE_MICROSECONDS : BEAT_MICROSECONDS);
}

/// Runs as a signal handler.
static void beat(void) {
    if (!guard.running) {
        if (!guard.splits_beats || ++guard.idle_beats > IDLE_SAMPLES) set_beating(false);
        return;
    }
    if (guard.sampler && set_sampling_hook()) guard.unsampled_beats++;
    if (guard.splits_beats && ++guard.split_beats < SAMPLES_A_BEAT) return;
    guard.split_beats = 0;
    if (guard.call_beats < SLOW_BEATS) guard.call_beats++;
    if (!guard.verdict && guard.interrupted) guard.verdict = GUARD_INTERRUPTED;
    bool is_timed = guard.timeout_beats > 0 && !guard.timeout_paused;
    if (!guard.verdict && is_timed && guard.callback_beats++ >= guard.timeout_beats) guard.verdict = GUARD_TIMED_OUT;
    if (!guard.verdict) return;
    if (++guard.overdue_beats > GRACE_BEATS) {
        if (can_abandon()) abandon_script();
        watchdog_break_waits(true); // the hold may be waiting for input
    }
    set_hook();
}

typedef struct GuardedCall {
    void (*body)(void *data);
    void *data;
} GuardedCall;

static void run_guarded(void *data) {
    const GuardedCall *call = data;
    atomic_signal_fence(memory_order_seq_cst);
    guard.running = true;
    guard.idle_beats = 0;
    if (!guard.beating) set_beating(true);
    call->body(call->data);
    guard.running = false;
    if (guard.sampler) clear_sampling_hook(guard.thread);
}

GuardVerdict guard_run(lua_State *thread, double seconds, void (*body)(void *data), void *data) {
    if (!guard.installed) watchdog_install(beat);
    guard.installed = true;
    guard.thread = thread;
    guard.short_heap = NULL;
    guard_set_timeout(seconds);
    guard.holds = guard.lua_holds = guard.callback_beats = guard.overdue_beats = 0;
    guard.verdict = GUARD_FINISHED;
    guard.interrupted = false;
    bool finished = watchdog_call(run_guarded, &(GuardedCall){body, data});
    guard.call_beats = 0;
    if (guard.overdue_beats > GRACE_BEATS) watchdog_break_waits(false);
    if (!finished) return (GuardVerdict)guard.verdict;
    return guard.short_heap && heap_is_out_of_memory(guard.short_heap) ? GUARD_OUT_OF_MEMORY : GUARD_FINISHED;
}

void guard_set_timeout(double seconds) {
    guard.timeout_beats = isinf(seconds) ? 0 : (int)ceil(seconds * 1e6 / BEAT_MICROSECONDS);
}

void guard_set_sampler(GuardSampler *sampler, void *state) {
    guard.sampler = sampler;
    guard.sampler_state = state;
    guard.unsampled_beats = 0;
    if (!sampler || guard.splits_beats) return;
    guard.splits_beats = true;
    set_beating(false); // the next call starts it at the new period
}

void guard_restart_timeout(void) {
    guard.callback_beats = 0;
}

lua_State *guard_set_coroutine(lua_State *thread) {
    lua_State *before = guard.thread;
    guard.thread = thread;
    if (guard.sampler) {
        clear_sampling_hook(before);
        if (guard.unsampled_beats > 0) set_sampling_hook();
    }
    return before;
}

lua_State *guard_coroutine(void) {
    return guard.thread;
}

void guard_hold(void) {
    guard.holds++;
}

void guard_release(void) {
    if (guard.holds == 1) watchdog_poll();
    if (--guard.holds == 0 && guard.running && guard.verdict) abandon_script();
}

int guard_call_held(lua_State *L, int arguments) {
    int before = guard.lua_holds;
    guard_hold();
    if (guard.holds == 1) guard.lua_holds = !is_in_finalizer(L);
    int status = lua_pcall(L, arguments, LUA_MULTRET, 0);
    guard.lua_holds = before;
    guard_release();
    return status;
}

void guard_pause_timeout(bool paused) {
    watchdog_poll();
    guard.timeout_paused = paused;
}

bool guard_wants_to_stop(void) {
    if (guard.holds > 0) watchdog_poll();
    return guard.holds > 0 && guard.verdict != GUARD_FINISHED;
}

bool guard_call_is_slow(void) {
    return guard.call_beats >= SLOW_BEATS;
}

void guard_interrupt(void) {
    guard.interrupted = true;
}

void guard_stop(void) {
    guard.verdict = GUARD_INTERRUPTED;
    abandon_script();
}

void guard_run_out_of_memory(void) {
    if (guard.running) guard.verdict = GUARD_OUT_OF_MEMORY;
}

void guard_on_out_of_memory(Heap *heap, bool repeated) {
    if (!guard.running) return;
    guard.short_heap = heap;
    if (repeated) guard.verdict = GUARD_OUT_OF_MEMORY;
    if (repeated && guard.holds == 0) abandon_script();
    set_hook();
}
