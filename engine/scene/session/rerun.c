#include "scene/session/rerun.h"

#include "scene/session/session_private.h"

/// A checkpoint lies at a multiple of this many ticks, so that one serves many shifts of a press.
enum { CHECKPOINT_SPACING = 32 };

/// Collecting a merge's garbage is a fifth of its cost, and is wasted on a heap that will be thrown away.
enum { UNCOLLECTED_KILOBYTES = 4096 };

static bool fail_for_memory(Scene *scene) {
    scene->failure = (Failure){.message = "not enough memory"};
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

/// Applies the changes of params in those ticks: the run's own, and those that a recording has yet to play. A moved
/// slider has replaced the run's own.
static bool follow_changes(Rerun *rerun, Tick first, Tick last) {
    const Session *session = rerun->session;
    Variation variation = rerun->plan.variation;
    bool followed =
        (variation == VARY_SLIDER || param_log_apply(&session->history.params, first, last, &rerun->overrides)) &&
        param_log_apply(&session->unplayed_params, first, last, &rerun->overrides) &&
        ((variation != VARY_SLIDER && variation != VARY_OPTION) || overrides_set(&rerun->overrides, rerun->plan.param));
    return followed || fail_for_memory(session->scene);
}

static bool set_up(Rerun *rerun) {
    Session *session = rerun->session;
    exchange_overrides(rerun);
    exchange_series(rerun, 0);
    bool works = scene_set_up(session->scene);
    exchange_series(rerun, 0);
    exchange_overrides(rerun);
    const ParamLog *changes = &session->history.params;
    bool has_edits =
        session->history.edit_count > 0 || (changes->count > 0 && changes->items[changes->count - 1].tick > 0);
    if (works && (session->unplayed_params.count > 0 || (has_edits && rerun->plan.variation != VARY_SLIDER)))
        keep_record_base(session->scene);
    return works;
}

static KeepResult keep(Rerun *rerun, Conflicts *conflicts) {
    rerun->session->scene->effects = EFFECTS_NONE;
    exchange_overrides(rerun);
    KeepResult result = (rerun->leaves_none_stale ? keep_state_again : keep_state)(rerun->session->scene, conflicts);
    exchange_overrides(rerun);
    return result;
}

static bool move_slider(Rerun *rerun) {
    Session *session = rerun->session;
    session_restore_heap(session);
    if (!overrides_copy(&rerun->overrides, &session->scene->overrides)) return fail_for_memory(session->scene);
    if (!follow_changes(rerun, 0, 0)) return false;
    ReloadMode mode = session->scene->state->config.reload;
    if (session->saved_tick == 0 || mode == RELOAD_REPLAY || mode == RELOAD_RESTART) return set_up(rerun);
    lua_gc(session->scene->state->L, LUA_GCSTEP, -UNCOLLECTED_KILOBYTES); // a negative step puts the next one off
    Conflicts conflicts = {0};
    KeepResult result = keep(rerun, &conflicts);
    if (result == KEEP_BROKEN) return false;
    const Param *slider =
        param_named(session->scene->params.items, session->scene->params.count, rerun->plan.param.name);
    bool has_moved = slider && strcmp(param_text(slider->kind, &slider->value).text, rerun->plan.param.value.text) != 0;
    rerun->leaves_none_stale |= has_moved && result == KEEP_DONE && !conflicts.seemed_stale;
    return (result == KEEP_DONE && session_prefers_keeping(session, &conflicts, session->saved_tick)) || set_up(rerun);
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

/// Makes again the edit, if any, that came at the end of this tick. An unchanged run has it in a pinned snapshot.
static bool repeat_edit(Rerun *rerun, Tick tick) {
    Session *session = rerun->session;
    const PackedSnapshot *pin = snapshots_pinned_at(&session->history.snapshots, tick);
    bool is_edited =
        rerun->plan.variation != VARY_SLIDER && (pin || param_log_has_tick(&session->history.params, tick));
    if (!is_edited && !param_log_has_tick(&session->unplayed_params, tick)) return true;
    if (!follow_changes(rerun, tick, tick)) return false;
    if (!pin || tick > last_unchanged(rerun)) return keep(rerun, &(Conflicts){0}) == KEEP_DONE;
    snapshots_restore(&session->history.snapshots, pin, session->scene->heap);
    return true;
}

static bool run_tick(Rerun *rerun) {
    Session *session = rerun->session;
    Tick tick = rerun->tick + 1;
    exchange_series(rerun, tick);
    bool works = scene_tick(session->scene, rerun->plan.variation == VARY_PRESS ? &rerun->log : &session->input.log);
    exchange_series(rerun, tick);
    if (works && session->scene->state->has_quit) rerun->plan.last = tick;
    if (works) return repeat_edit(rerun, tick);
    // `os.exit` ends a run with the tick before, which has to be reached again unless it has been seen.
    if (!session->scene->state->has_quit || rerun->tick >= rerun->plan.first) return false;
    rerun->plan.first = rerun->plan.last = rerun->tick;
    return start(rerun);
}

static void offer_checkpoint(Rerun *rerun) {
    bool is_taken = rerun->checkpoint.bytes && rerun->checkpoint_tick == rerun->tick;
    if (is_taken || rerun->tick != last_unchanged(rerun) / CHECKPOINT_SPACING * CHECKPOINT_SPACING) return;
    snapshot_take(&rerun->checkpoint, rerun->session->scene->heap);
    rerun->checkpoint_tick = rerun->tick;
}

bool rerun_is_at_end(const Rerun *rerun) {
    return rerun->state == RERUN_RUNNING && rerun->tick >= rerun->plan.last;
}

bool rerun_step(Rerun *rerun) {
    if (rerun_is_at_end(rerun)) rerun->state = RERUN_IDLE;
    if (rerun->state != RERUN_PLANNED && rerun->state != RERUN_RUNNING) return false;
    bool works = rerun->state == RERUN_PLANNED ? start(rerun) : run_tick(rerun);
    rerun->state = works ? RERUN_RUNNING : RERUN_FAILED;
    if (!works) return false;
    rerun->tick = session_tick(rerun->session);
    if (rerun->tick >= last_unchanged(rerun)) rerun->session->scene->state->version = -1; // it lists no params
    if (rerun->plan.variation == VARY_PRESS) offer_checkpoint(rerun);
    return true;
}

void rerun_free(Rerun *rerun) {
    snapshot_free(&rerun->heap);
    snapshot_free(&rerun->checkpoint);
    overrides_free(&rerun->overrides);
    input_log_free(&rerun->log);
    rerun->state = RERUN_IDLE;
}
