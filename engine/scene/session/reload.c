/// What a save or a slider does to a session: keep, replay or restart.
#include "scene/session/session_private.h"

#include "base/context.h"
#include "platform/clock.h"

#include <inttypes.h>
#include <string.h>

/// In `auto`, a replay that would take longer than this many seconds restarts instead.
static const double PATIENCE = 2;

/// `subject` is what the report starts with; an empty one means no report.
static void report(Session *session, const char *subject, const char *outcome, const char *reason) {
    if (!subject[0]) return;
    snprintf(session->report, sizeof session->report, reason[0] ? "%.150s: %.40s (%.200s)" : "%.150s: %.40s%s", subject,
             outcome, reason);
    session->report_count++;
    fprintf(stderr, "%s\n", session->report);
}

static void add_mark(Session *session, Tick tick, bool kept) {
    bool replaces =
        session->mark_count > 0 && (session->slider_moving || session->marks[session->mark_count - 1].tick == tick);
    if (replaces) session->mark_count--;
    if (memory_reserve(NULL, &session->marks, &session->mark_capacity, session->mark_count + 1, sizeof(Mark)))
        session->marks[session->mark_count++] = (Mark){tick, kept};
}

/// The heap now holds the newest code, and whatever was simulated from its tick on is out of date.
static void adopt(Session *session) {
    Scene *scene = session->scene;
    scene->state->version = session->version;
    overrides_meet(&scene->overrides, &scene->state->params);
    if (session->live) snapshots_pin(&session->snapshots, scene->heap, session_tick(session));
    session->is_set_up = true;
    session->halted = session->replaying = false;
    session->goal = -1;
    session->lost_place = 0;
}

/// The future that is on show stays, to compare with the one that an edit is about to bring.
static void keep_ghosts(Session *session, Tick place) {
    if (session->paused && !session->slider_moving && session->goal < 0)
        series_keep_ghosts(&session->scene->series, place);
}

/// Sets up from nothing. The old series are touched only if that works, and leave ghosts from `place` unless it is -1.
static bool set_up(Session *session, bool muted, Tick place) {
    Scene *scene = session->scene;
    SeriesList old = scene->series;
    scene->series = (SeriesList){0};
    scene->effects = muted ? EFFECTS_TRACES_ONLY : EFFECTS_ALL;
    bool works = scene_set_up(scene);
    if (works && session->live) keep_remember(scene);
    SeriesList fresh = scene->series;
    scene->series = old;
    if (works && place >= 0) keep_ghosts(session, place);
    if (works) series_start_over(&scene->series, &fresh);
    series_free(&fresh);
    if (!works) return false;
    session_forget_after(session, 0);
    adopt(session);
    session->keep_untried = false;
    return true;
}

static void clear_run(Session *session) {
    session->log.count = session->waiting.count = 0;
    session->last = 0;
    series_drop_ghosts(&session->scene->series);
}

/// For when there is no scene to go back to.
static bool set_up_or_blank(Session *session, bool muted) {
    if (set_up(session, muted, -1)) return true;
    session_fail(session, &session->scene->failure);
    scene_reset(session->scene);
    session->is_set_up = session->replaying = false;
    session->goal = -1;
    return false;
}

bool session_start(Session *session) {
    if (session->log.count > 0) session->last = session->log.events[session->log.count - 1].tick;
    session->files_broken = !set_up_or_blank(session, false);
    return session->is_set_up;
}

bool reload_from_start(Session *session) {
    Tick heard = session->heard;
    bool works = set_up_or_blank(session, true);
    session->heard = heard;
    return works;
}

void reload_end_replay(Session *session) {
    char outcome[40];
    Tick ticks = session_tick(session);
    snprintf(outcome, sizeof outcome, "replayed %" PRId64 " tick%s", ticks, ticks == 1 ? "" : "s");
    report(session, session->replay_subject, outcome, session->replay_reason);
    session->replaying = false;
}

static void report_restart(Session *session, const char *subject, const char *reason) {
    char why[KEEP_REASON_SIZE];
    snprintf(why, sizeof why, "%.150s%sa replay would take over %g s", reason, reason[0] ? ", and " : "", PATIENCE);
    report(session, subject, "restarted", why);
}

void reload_lose_patience(Session *session) {
    if (!set_up_or_blank(session, false)) return;
    clear_run(session);
    report_restart(session, session->replay_subject, session->replay_reason);
}

/// One reload in progress.
typedef struct Edit {
    const char *subject;
    ReloadMode mode;
    Tick place; ///< The tick to come back to.
    char reason[KEEP_REASON_SIZE];
} Edit;

static bool replay_is_too_slow(const Session *session, Tick ticks) {
    return session->recorded > 0 && session->run_seconds / (double)session->recorded * (double)ticks > PATIENCE;
}

static bool restart(Session *session, const Edit *edit) {
    bool had_run = session->is_set_up; // otherwise the log is from --input, and yet to be played
    if (!set_up(session, false, -1)) return false;
    if (had_run) clear_run(session);
    if (edit->mode == RELOAD_AUTO && had_run) report_restart(session, edit->subject, edit->reason);
    else report(session, edit->subject, "restarted", "");
    return true;
}

static bool replay(Session *session, const Edit *edit) {
    if (!set_up(session, true, edit->place)) return false;
    session->heard = session->goal = edit->place;
    session->replaying = true;
    session->replay_patience = edit->mode == RELOAD_AUTO ? PATIENCE : INFINITY;
    snprintf(session->replay_subject, sizeof session->replay_subject, "%s", edit->subject);
    memcpy(session->replay_reason, edit->reason, sizeof edit->reason);
    add_mark(session, edit->place, false);
    return true;
}

static KeepResult keep(Session *session, Edit *edit) {
    Scene *scene = session->scene;
    scene->effects = EFFECTS_NONE;
    KeepResult result = keep_state(scene, edit->reason);
    if (result != KEEP_DONE) return result;
    edit->mode = scene->state->config.reload; // the edit may itself ask for another way
    if (edit->mode != RELOAD_AUTO) return KEEP_NEEDS_REPLAY;
    keep_ghosts(session, edit->place);
    session_forget_after(session, edit->place);
    scene->state->picture_is_old = edit->place > 0;
    adopt(session);
    session->keep_untried = true;
    add_mark(session, edit->place, true);
    report(session, edit->subject, "kept state", "");
    return KEEP_DONE;
}

static bool carry_out(Session *session, Edit *edit) {
    if (!session->is_set_up) return restart(session, edit);
    if (edit->mode == RELOAD_AUTO && edit->place == session_tick(session)) {
        KeepResult result = keep(session, edit);
        if (result != KEEP_NEEDS_REPLAY) return result == KEEP_DONE;
    }
    bool too_slow = edit->mode == RELOAD_AUTO && replay_is_too_slow(session, edit->place);
    return edit->mode == RELOAD_RESTART || too_slow ? restart(session, edit) : replay(session, edit);
}

/// If it fails, nothing has changed but the banner.
static bool apply(Session *session, ReloadMode mode, const char *subject) {
    Scene *scene = session->scene;
    Edit edit = {subject, mode == RELOAD_UNSET ? scene->state->config.reload : mode, session_tick(session)};
    if (session->replaying) edit.place = session->goal;
    if (session->lost_place > edit.place) edit.place = session->lost_place;
    if (!snapshot_take(&session->present, scene->heap, session_tick(session))) {
        Failure failure = {.message = "not enough memory to try the change"};
        snprintf(failure.file, sizeof failure.file, "%s", scene->options.path);
        session_fail(session, &failure);
        return false;
    }
    if (carry_out(session, &edit)) return true;
    heap_restore(scene->heap, session->present.bytes);
    session_fail(session, &scene->failure);
    return false;
}

static bool apply_new_version(Session *session, ReloadMode mode, const char *subject) {
    session->version++;
    if (apply(session, mode, subject)) return true;
    session->version--;
    return false;
}

void session_reload(Session *session, ReloadMode mode, const char *cause) {
    Scene *scene = session->scene;
    if (!cause) cause = scene->options.path;
    if (strncmp(cause, scene->folder, strlen(scene->folder)) == 0) cause += strlen(scene->folder);
    char subject[sizeof session->replay_subject];
    snprintf(subject, sizeof subject, "reloaded %s", cause);
    session->slider_moving = false;
    scene->sources.on_trial = true;
    session->has_failure = session->files_broken = !apply_new_version(session, mode, subject);
    scene->sources.on_trial = false;
    if (!session->files_broken) sources_accept(&scene->sources);
}

bool session_poll(Session *session) {
    const char *saved = sources_poll(&session->scene->sources, clock_now());
    if (saved) session_reload(session, RELOAD_UNSET, saved);
    return saved != NULL;
}

void session_set_param(Session *session, const Param *param, double value, bool last_move) {
    Override override = {"", value, param->kind == PARAM_BOOLEAN, true, param->default_value};
    memcpy(override.name, param->name, sizeof override.name);
    char subject[sizeof session->replay_subject] = "";
    if (last_move) snprintf(subject, sizeof subject, "set %s", override.name);
    if (overrides_set(&session->scene->overrides, override) && apply_new_version(session, RELOAD_UNSET, subject))
        session->has_failure = session->files_broken;
    session->slider_moving = !last_move;
}

void reload_catch_up(Session *session) {
    if (apply(session, RELOAD_UNSET, "")) return;
    // The old code goes on from here, and what followed it before is gone.
    session_forget_after(session, session_tick(session));
    adopt(session);
}

/// Whether the newest code gets from set-up through tick `failed`. Leaves everything as it was.
static bool replay_would_work(Session *session, Tick failed) {
    Scene *scene = session->scene;
    if (replay_is_too_slow(session, failed) || !snapshot_take(&session->present, scene->heap, session_tick(session)))
        return false;
    scene->effects = EFFECTS_NONE;
    bool works = scene_set_up(scene);
    for (double start = clock_now(); works && scene->state->tick < failed;)
        works = scene_tick(scene, &session->log) && clock_now() - start < PATIENCE;
    heap_restore(scene->heap, session->present.bytes);
    return works;
}

bool reload_retry(Session *session, Tick failed) {
    char subject[sizeof session->replay_subject];
    snprintf(subject, sizeof subject, "reloaded %s", session->scene->options.path + strlen(session->scene->folder));
    Edit edit = {subject, RELOAD_REPLAY, failed - 1, "the kept state led to an error"};
    if (!replay_would_work(session, failed)) return false;
    if (session->last < failed) session->last = failed; // its input is logged already
    if (replay(session, &edit)) return true;
    heap_restore(session->scene->heap, session->present.bytes);
    return false;
}
