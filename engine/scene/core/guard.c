#include "scene/core/guard.h"

#include "platform/watchdog.h"

#include <signal.h>
#include <stdatomic.h>

/// The timer beats steadily while scripts run and stops itself when none does, so a callback costs no system call.
/// Counting beats, not reading the clock, also means that a suspended process does not time out on waking.
enum { BEAT_MICROSECONDS = 20000, BEATS_OF_GRACE = 5, BEATS_BETWEEN_LOOKS = 5 };

static struct {
    bool installed;
    double allowed_beats;
    lua_State *volatile thread;
    Heap *volatile short_heap; ///< It refused a request that Lua may yet meet by collecting.
    volatile sig_atomic_t running, beating, paused, holds, beats, late_beats, unwatched_beats;
    volatile sig_atomic_t holds_for_lua; ///< 1 if the only hold is a `guard_call_held` made outside any finalizer.
    atomic_int verdict;
    GuardWatcher *watcher;
    void *watcher_data;
    atomic_bool interrupted;
} guard;

_Noreturn static void leave(void) {
    guard.running = false;
    watchdog_abandon();
}

static void ask_watcher(void) {
    guard.holds++;
    if (guard.watcher(guard.watcher_data)) guard.verdict = GUARD_INTERRUPTED;
    guard.unwatched_beats = 0;
    guard.holds--;
}

static bool watcher_is_due(int grace) {
    return guard.watcher && !guard.verdict && guard.unwatched_beats >= BEATS_BETWEEN_LOOKS + grace;
}

/// The collector refuses all questions while it runs one.
static bool is_in_finalizer(lua_State *L) {
    return lua_gc(L, LUA_GCISRUNNING) < 0;
}

/// Whether the script is in no library call, so that the timer may jump out or call the watcher.
static bool is_in_the_open(void) {
    return guard.holds == 0 || (guard.holds == guard.holds_for_lua && is_in_finalizer(guard.thread));
}

/// It acts between a script's instructions, where even a hold has nothing half done, and on a return outside any hold:
/// that of a `pcall` which caught the refusal is still on the line at fault. A hook can outlast its cause, and then
/// just removes itself.
static void hook(lua_State *L, lua_Debug *event) {
    if (event->event == LUA_HOOKRET && guard.holds) return;
    lua_sethook(L, NULL, 0, 0);
    if (!guard.running) return;
    if (!guard.verdict && guard.short_heap && heap_is_short(guard.short_heap)) guard.verdict = GUARD_OUT_OF_MEMORY;
    if (watcher_is_due(0)) ask_watcher();
    if (!guard.verdict) return;
    guard.thread = L;
    leave();
}

static void arm_hook(void) {
    lua_sethook(guard.thread, hook, LUA_MASKCOUNT | LUA_MASKRET, 1);
}

static void set_beating(bool beating) {
    guard.beating = beating;
    watchdog_set_period(beating ? BEAT_MICROSECONDS : 0);
}

static void beat(void) {
    if (!guard.running) {
        set_beating(false);
        return;
    }
    if (!guard.verdict && atomic_load(&guard.interrupted)) guard.verdict = GUARD_INTERRUPTED;
    if (!guard.verdict && !guard.paused && guard.allowed_beats > 0 && guard.beats++ >= guard.allowed_beats)
        guard.verdict = GUARD_TIMED_OUT;
    guard.unwatched_beats++;
    if (watcher_is_due(BEATS_OF_GRACE) && is_in_the_open()) ask_watcher();
    if (watcher_is_due(0)) arm_hook();
    if (!guard.verdict) return;
    if (guard.late_beats++ >= BEATS_OF_GRACE && is_in_the_open()) leave();
    arm_hook();
}

static _Thread_local bool is_owner;

typedef struct GuardedCall {
    void (*body)(void *data);
    void *data;
} GuardedCall;

static void run_guarded(void *data) {
    const GuardedCall *call = data;
    atomic_signal_fence(memory_order_seq_cst);
    guard.running = true;
    if (!guard.beating) set_beating(true);
    call->body(call->data);
    guard.running = false;
}

GuardVerdict guard_run(lua_State *thread, double seconds, void (*body)(void *data), void *data) {
    if (!guard.installed) watchdog_install(beat);
    guard.installed = is_owner = true;
    guard.thread = thread;
    guard.short_heap = NULL;
    guard.allowed_beats = seconds * 1e6 / BEAT_MICROSECONDS;
    guard.holds = guard.holds_for_lua = guard.beats = guard.late_beats = guard.unwatched_beats = 0;
    guard.verdict = GUARD_FINISHED;
    atomic_store(&guard.interrupted, false);
    if (!watchdog_call(run_guarded, &(GuardedCall){body, data})) return (GuardVerdict)guard.verdict;
    return guard.short_heap && heap_is_short(guard.short_heap) ? GUARD_OUT_OF_MEMORY : GUARD_FINISHED;
}

void guard_renew(void) {
    guard.beats = 0;
}

lua_State *guard_follow(lua_State *thread) {
    lua_State *before = guard.thread;
    guard.thread = thread;
    return before;
}

lua_State *guard_thread(void) {
    return guard.thread;
}

void guard_hold(void) {
    guard.holds++;
}

void guard_release(void) {
    if (--guard.holds == 0 && guard.running && guard.verdict) leave();
}

int guard_call_held(lua_State *L, int arguments) {
    sig_atomic_t before = guard.holds_for_lua;
    guard_hold();
    if (guard.holds == 1) guard.holds_for_lua = !is_in_finalizer(L);
    int status = lua_pcall(L, arguments, LUA_MULTRET, 0);
    guard.holds_for_lua = before;
    guard_release();
    return status;
}

void guard_pause_deadline(bool paused) {
    guard.paused = paused;
}

bool guard_wants_to_stop(void) {
    if (is_owner) {
        if (guard.holds == 0) return false;
        if (watcher_is_due(0)) ask_watcher();
    }
    return guard.verdict != GUARD_FINISHED;
}

void guard_interrupt(void) {
    atomic_store(&guard.interrupted, true);
}

void guard_watch(GuardWatcher *watcher, void *data) {
    guard.watcher = watcher;
    guard.watcher_data = data;
}

void guard_stop(void) {
    guard.verdict = GUARD_INTERRUPTED;
    leave();
}

void guard_refusal(Heap *heap, bool repeated) {
    if (!guard.running) return;
    guard.short_heap = heap;
    if (repeated) guard.verdict = GUARD_OUT_OF_MEMORY;
    if (repeated && guard.holds == 0) leave();
    arm_hook();
}
