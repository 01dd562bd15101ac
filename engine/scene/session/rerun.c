#include "scene/session/rerun.h"

#include "scene/session/session_private.h"

/// A checkpoint lies at a multiple of this many ticks, so that one serves many shifts of a press.
enum { CHECKPOINT_SPACING = 32 };

/// Collecting a merge's garbage is a fifth of its cost, and is wasted on a heap that will be thrown away.
enum { UNCOLLECTED_KILOBYTES = 4096 };

static bool fail_for_memory(Scene *scene) {
    scene->failure = (Failure){.is_stop = true, .message = "not enough memory"};
    snprintf(scene->failure.file, sizeof scene->failure.file, "%s", scene->options.path);
    return false;
}

bool rerun_enter(Rerun *rerun) {
    if (!session_save_heap(rerun->session)) return false;
    if (rerun->state == RERUN_RUNNING) heap_restore(rerun->session->scene->heap, rerun->heap.bytes);
    return true;
}

void rerun_leave(Rerun *rerun) {
    Scene *scene = rerun->session->scene;
    if (rerun->state == RERUN_RUNNING && !snapshot_take(&rerun->heap, scene->heap)) {
        fail_for_memory(scene);
        rerun->state = RERUN_FAILED;
    }
    session_restore_heap(rerun->session);
}

void rerun_plan(Rerun *rerun, const RerunPlan *plan) {
    rerun->plan = *plan;
    rerun->state = RERUN_PLANNED;
}

/// The last tick that the plan's variation leaves as it is in the run.
static Tick last_unchanged(const Rerun *rerun) {
    const RerunPlan *plan = &rerun->plan;
    if (plan->variation == VARY_PRESS) return plan->press.down + tick_min(plan->shift, 0) - 1;
    return plan->variation == VARY_NOTHING ? NO_TICK : -1;
}

/// Lets the scene record `tick` in the plan's series, or nowhere. A second call gives it back its own.
static void exchange_series(Rerun *rerun, Tick tick) {
    Scene *scene = rerun->session->scene;
    SeriesList *series = tick >= rerun->plan.first ? rerun->plan.series : NULL;
    scene->effects = series ? EFFECTS_TRACES_ONLY : EFFECTS_NONE;
    if (!series) return;
    SeriesList other = *series;
    *series = scene->series;
    scene->series = other;
}

/// Lets a set-up see the rerun's overrides. A second call gives the scene back its own.
static void exchange_overrides(Rerun *rerun) {
    Overrides other = rerun->overrides;
    rerun->overrides = rerun->session->scene->overrides;
    rerun->session->scene->overrides = other;
}

/// The plan's own override wins over all others.
static bool add_own_override(Rerun *rerun) {
    bool has_one = rerun->plan.variation == VARY_SLIDER || rerun->plan.variation == VARY_OPTION;
    return !has_one || overrides_set(&rerun->overrides, rerun->plan.param);
}

/// Applies the changes of params in those ticks: the run's own, unless a moved slider has replaced them, and those of a
/// recording that it plays.
static bool follow_changes(Rerun *rerun, Tick first, Tick last) {
    const History *history = &rerun->session->history;
    bool is_replaced = rerun->plan.variation == VARY_SLIDER;
    return ((is_replaced || param_log_apply(&history->params, first, last, &rerun->overrides)) &&
            param_log_apply(&history->recorded_params, first, last, &rerun->overrides) && add_own_override(rerun)) ||
           fail_for_memory(rerun->session->scene);
}

/// Whether there is an edit to make again, at the end of any of those ticks.
static bool has_edit(const Rerun *rerun, Tick first, Tick last) {
    const History *history = &rerun->session->history;
    if (param_log_has_any(&history->recorded_params, first, last)) return true;
    return rerun->plan.variation != VARY_SLIDER &&
           (param_log_has_any(&history->params, first, last) || snapshots_have_pin(&history->snapshots, first, last));
}

static bool set_up(Rerun *rerun) {
    Scene *scene = rerun->session->scene;
    exchange_overrides(rerun);
    exchange_series(rerun, 0);
    bool works = scene_set_up(scene);
    exchange_series(rerun, 0);
    exchange_overrides(rerun);
    if (scene->state->has_quit) rerun->plan.last = 0;
    if (works && has_edit(rerun, 1, rerun->plan.last)) keep_record_base(scene);
    return works;
}

static KeepResult keep(Rerun *rerun, KeepSearch search, Conflicts *conflicts) {
    rerun->session->scene->effects = EFFECTS_NONE;
    exchange_overrides(rerun);
    KeepResult result = keep_state(rerun->session->scene, search, conflicts);
    exchange_overrides(rerun);
    return result;
}

/// The newest overrides as they are at `tick`, with the slider's.
static bool take_newest_overrides(Rerun *rerun, Tick tick) {
    Session *session = rerun->session;
    return (overrides_copy(&rerun->overrides, &session->scene->overrides) &&
            param_log_impose(&session->history.recorded_params, tick, &rerun->overrides) && add_own_override(rerun)) ||
           fail_for_memory(session->scene);
}

static bool move_slider(Rerun *rerun) {
    Session *session = rerun->session;
    session_restore_heap(session);
    ReloadMode mode = session->scene->state->config.reload;
    if (session->saved_tick > 0 && (mode == RELOAD_AUTO || mode == RELOAD_KEEP)) {
        if (!take_newest_overrides(rerun, session->saved_tick)) return false;
        lua_gc(session->scene->state->L, LUA_GCSTEP, -UNCOLLECTED_KILOBYTES); // a negative step puts the next one off
        Conflicts conflicts = {0};
        KeepResult result = keep(rerun, rerun->plan.is_known_fresh ? KEEP_SKIP_SEARCH : KEEP_SEARCH, &conflicts);
        rerun->has_seemed_stale |= result != KEEP_DONE || conflicts.seemed_stale;
        if (result == KEEP_BROKEN) return false;
        if (result == KEEP_DONE && session_prefers_keeping(session, &conflicts, session->saved_tick)) return true;
    }
    return take_newest_overrides(rerun, 0) && set_up(rerun);
}

/// Restores the run's latest state that is at or before `tick`, if it has any.
static bool restore_before(Rerun *rerun, Tick tick) {
    Session *session = rerun->session;
    const PackedSnapshot *snapshot = snapshots_before(&session->history.snapshots, tick);
    Tick packed = snapshot ? snapshot->tick : -1, shown = session->saved_tick <= tick ? session->saved_tick : -1;
    Tick checkpoint = rerun->checkpoint.bytes && rerun->checkpoint_tick <= tick ? rerun->checkpoint_tick : -1;
    if (checkpoint > tick_max(packed, shown)) heap_restore(session->scene->heap, rerun->checkpoint.bytes);
    else if (packed > shown) snapshots_restore(&session->history.snapshots, snapshot, session->scene->heap);
    else if (shown >= 0) session_restore_heap(session);
    else return false;
    return true;
}

static bool start(Rerun *rerun) {
    Session *session = rerun->session;
    const RerunPlan *plan = &rerun->plan;
    if (plan->variation == VARY_SLIDER) return move_slider(rerun);
    bool is_restored = restore_before(rerun, tick_min(plan->first, last_unchanged(rerun)));
    Tick tick = is_restored ? session_tick(session) : 0;
    rerun->overrides.count = 0;
    if (!follow_changes(rerun, 0, tick) || (!is_restored && !set_up(rerun))) return false;
    return plan->variation != VARY_PRESS ||
           key_press_shift(&plan->press, plan->shift, &session->input.log, tick + 1, plan->last, &rerun->log) ||
           fail_for_memory(session->scene);
}

static bool repeat_edits(Rerun *rerun, Tick first, Tick last) {
    return follow_changes(rerun, first, last) && keep(rerun, KEEP_SEARCH, &(Conflicts){0}) == KEEP_DONE;
}

/// Makes again the edit, if any, that came at the end of this tick. An unchanged run has it in a pinned snapshot.
static bool pass_edit(Rerun *rerun, Tick tick) {
    const Snapshots *snapshots = &rerun->session->history.snapshots;
    bool is_changed = tick > last_unchanged(rerun);
    bool is_made = is_changed && rerun->plan.variation == VARY_PRESS && tick < rerun->plan.press.down;
    if (is_made || !has_edit(rerun, tick, tick)) return true;
    if (is_changed || !snapshots_have_pin(snapshots, tick, tick)) return repeat_edits(rerun, tick, tick);
    snapshots_restore(snapshots, snapshots_before(snapshots, tick), rerun->session->scene->heap);
    return follow_changes(rerun, tick, tick);
}

static bool run_tick(Rerun *rerun) {
    Session *session = rerun->session;
    Tick tick = rerun->tick + 1;
    exchange_series(rerun, tick);
    bool works = scene_tick(session->scene, rerun->plan.variation == VARY_PRESS ? &rerun->log : &session->input.log);
    exchange_series(rerun, tick);
    if (works && session->scene->state->has_quit) rerun->plan.last = tick;
    if (works) return pass_edit(rerun, tick);
    // `os.exit` ends a run with the tick before, which has to be reached again unless it has been seen.
    if (!session->scene->state->has_quit || rerun->tick >= rerun->plan.first) return false;
    rerun->plan.first = rerun->plan.last = rerun->tick;
    return start(rerun);
}

/// On the way to a shifted press: takes the checkpoint, and just before the press makes the edits that it has
/// overtaken.
static bool approach_press(Rerun *rerun) {
    Tick tick = rerun->tick, unchanged = last_unchanged(rerun), overtaken = rerun->plan.press.down - 1;
    bool has_checkpoint = rerun->checkpoint.bytes && rerun->checkpoint_tick == tick;
    if (!has_checkpoint && tick == unchanged / CHECKPOINT_SPACING * CHECKPOINT_SPACING) {
        snapshot_take(&rerun->checkpoint, rerun->session->scene->heap);
        rerun->checkpoint_tick = tick;
    }
    return tick != unchanged || !has_edit(rerun, tick + 1, overtaken) || repeat_edits(rerun, tick + 1, overtaken);
}

bool rerun_is_at_end(const Rerun *rerun) {
    return rerun->state == RERUN_RUNNING && rerun->tick >= rerun->plan.last;
}

bool rerun_step(Rerun *rerun) {
    if (rerun_is_at_end(rerun)) rerun->state = RERUN_IDLE;
    if (rerun->state != RERUN_PLANNED && rerun->state != RERUN_RUNNING) return false;
    bool works = rerun->state == RERUN_PLANNED ? start(rerun) : run_tick(rerun);
    if (works) rerun->tick = session_tick(rerun->session);
    if (works && rerun->tick >= last_unchanged(rerun)) rerun->session->scene->state->version = -1; // it lists no params
    works = works && (rerun->plan.variation != VARY_PRESS || approach_press(rerun));
    rerun->state = works ? RERUN_RUNNING : RERUN_FAILED;
    return works;
}

void rerun_free(Rerun *rerun) {
    snapshot_free(&rerun->heap);
    snapshot_free(&rerun->checkpoint);
    overrides_free(&rerun->overrides);
    input_log_free(&rerun->log);
    rerun->state = RERUN_IDLE;
}
