#include "app/workbench/workbench.h"

#include "app/cli/launch.h"
#include "app/cli/messages.h"
#include "app/cli/set_check.h"
#include "app/workbench/actions.h"
#include "platform/clock.h"
#include "platform/host.h"

/// A tick may compute a param's name, so a `--set` name is reported as unknown only after this much scene time.
static const double UNKNOWN_PARAM_SECONDS = 1;
/// Once the user has left the window alone for the first of these, it looks for events and saves only as often as the
/// second, since waking up is all that a paused window costs.
static const double UNTOUCHED_SECONDS = 1, UNTOUCHED_POLL_INTERVAL = 0.02;

bool workbench_open(Workbench *workbench, const Options *options, LobWorkers workers) {
    LobError error;
    *workbench = (Workbench){*options, workers, canvas_create(workers, &error)};
    if (!workbench->canvas) {
        log_message("%s", error.message);
        return false;
    }
    workbench->session = open_session(options, options->scene, workers, true);
    if (!workbench->session) canvas_destroy(workbench->canvas);
    return workbench->session != NULL;
}

/// The user's own resizing stands until the scene asks for another size. A page can show any size, so there a recording
/// is seen as it was made.
static void follow_config_size(Workbench *workbench) {
    PerSceneState *state = &workbench->per_scene;
    const Config *config = &workbench->session->scene->state->config;
    LobVec2 size = host_is_browser() && state->recorded_size.x > 0 ? state->recorded_size : config->size;
    bool is_sized = host_is_browser() && (config->is_sized || state->recorded_size.x > 0);
    if (size.x == state->config_size.x && size.y == state->config_size.y && is_sized == state->is_sized) return;
    workbench->wanted_size = state->config_size = size;
    state->is_sized = is_sized;
}

static LobVec2 first_logged_size(const InputLog *log) {
    LobVec2 size = {0};
    for (size_t i = 0, count = input_log_up_to(log, 1); i < count; i++)
        if (log->events[i].kind == EVENT_SIZE) size = lob_vec2(log->events[i].values[0], log->events[i].values[1]);
    return size;
}

void workbench_start(Workbench *workbench) {
    Timings *tick_times = workbench->options.stats ? &workbench->stats.tick : NULL;
    workbench->per_scene = (PerSceneState){.recorded_size = first_logged_size(&workbench->session->input.log)};
    workbench->playback = playback_new(workbench->session, &workbench->options, tick_times);
    workbench->look_ahead = (LookAhead){0};
    inquiry_begin(&workbench->inquiry, &workbench->playback);
    workbench->needs_redraw = true;
    if (workbench->options.stats) profiler_attach(&workbench->stats.profiler, workbench->session->scene);
    session_start(workbench->session);
    follow_config_size(workbench);
    workbench->updated_at = clock_now();
}

static void check_overrides(Workbench *workbench) {
    const Scene *scene = workbench->session->scene;
    if (workbench->per_scene.has_checked_overrides || workbench->session->state == SESSION_BLANK) return;
    workbench->per_scene.has_checked_overrides = true;
    LobError error;
    if (check_set_names(scene, &workbench->options.overrides, &error)) return;
    notice_print(&workbench->notice, COLOR_CHANGED, "%s", error.message);
    workbench->needs_redraw = true;
}

static void close_scene(Workbench *workbench) {
    if (workbench->gif_capture.gif) gif_capture_cancel(&workbench->gif_capture);
    inquiry_free(&workbench->inquiry);
    check_overrides(workbench);
    if (!close_session(&workbench->options, workbench->session)) workbench->exit_status = STATUS_FAILED;
}

bool workbench_replace_scene(Workbench *workbench, const char *path) {
    // `--set`, `--input` and `--record` were meant for the first scene.
    Options options = workbench->options;
    options.overrides = (Overrides){0};
    options.record = options.input = NULL;
    Session *session = is_scene_or_model(path) ? open_session(&options, path, workbench->workers, true) : NULL;
    workbench->needs_redraw = true;
    if (!session) {
        notice_print(&workbench->notice, COLOR_ERROR, "cannot open %s: drop a scene or a model", path);
        return false;
    }
    close_scene(workbench);
    workbench->options = options;
    workbench->session = session;
    workbench_start(workbench);
    notice_print(&workbench->notice, COLOR_GOOD, "opened %s", path);
    return true;
}

void workbench_close(Workbench *workbench) {
    close_scene(workbench);
    stats_finish(&workbench->stats);
    canvas_destroy(workbench->canvas);
}

static void show_report(Workbench *workbench) {
    const Session *session = workbench->session;
    Outcome outcome = session->reloads.outcome;
    bool has_replaced_run = outcome == OUTCOME_REPLAYED || outcome == OUTCOME_STOPPED || outcome == OUTCOME_RESTARTED;
    bool can_undo = has_replaced_run && session->saved_runs.undoable > 0;
    bool is_good = outcome != OUTCOME_STALE && outcome != OUTCOME_STOPPED;
    char text[NOTICE_SIZE];
    snprintf(text, sizeof text, can_undo ? "%s; %sZ goes back" : "%s", session->reloads.report,
             session_shortcut_prefix(session));
    notice_show(&workbench->notice, is_good ? COLOR_GOOD : COLOR_CHANGED, text);
}

static void show_new_report(Workbench *workbench) {
    const Reloads *reloads = &workbench->session->reloads;
    if (workbench->per_scene.reports_seen == reloads->report_count) return;
    workbench->per_scene.reports_seen = reloads->report_count;
    if (!workbench->per_scene.hides_next_report || reloads->outcome == OUTCOME_STALE) show_report(workbench);
    workbench->per_scene.hides_next_report = false;
    workbench->needs_redraw = true;
    follow_config_size(workbench);
}

void workbench_check_end(Workbench *workbench) {
    const Scene *scene = workbench->session->scene;
    if (scene->wants_quit) workbench->exit_status = scene->quit_status;
    workbench->wants_to_close |= playback_has_ended(&workbench->playback);
}

static void move_session(Workbench *workbench, double elapsed) {
    Session *session = workbench->session;
    Playback *playback = &workbench->playback;
    if (!playback_is_seeking(playback) && session_poll(session)) {
        if (session->error_source != ERROR_NONE) workbench->notice.until = 0;
        playback->has_changed = true;
    }
    playback_update(playback, elapsed);
    actions_run_waiting(workbench);
    workbench_check_end(workbench);
}

void workbench_update(Workbench *workbench, bool user_is_dragging) {
    double now = fmax(host_frame_time(), workbench->updated_at), elapsed = now - workbench->updated_at;
    workbench->updated_at = now;
    if (workbench->needs_redraw) workbench->touched_at = now;
    Session *session = workbench->session;
    bool makes_gif = workbench->gif_capture.gif != NULL;
    if (makes_gif) gif_capture_work(&workbench->gif_capture, workbench->per_scene.orbit, SEEK_BUDGET_SECONDS);
    else move_session(workbench, elapsed);
    makes_gif |= workbench->gif_capture.gif != NULL;

    if (makes_gif || workbench->playback.has_changed) {
        workbench->playback.has_changed = false;
        workbench->look_ahead.state = LOOK_AHEAD_STALE;
        inquiry_note_change(&workbench->inquiry);
        workbench->needs_redraw = true;
    }
    bool user_is_idle = !user_is_dragging && !workbench->needs_redraw;
    workbench->inquiry.has_work = false;
    if (!makes_gif && !workbench->hides_panels) {
        workbench->needs_redraw |= look_ahead_update(&workbench->look_ahead, session, user_is_idle);
        workbench->needs_redraw |= inquiry_update(&workbench->inquiry, &workbench->notice);
    }

    show_new_report(workbench);
    workbench->needs_redraw |= notice_expire(&workbench->notice);
    if (session_tick(session) >= session_ticks_in(session, UNKNOWN_PARAM_SECONDS)) check_overrides(workbench);
}

double workbench_idle_seconds(const Workbench *workbench) {
    bool is_alert = workbench->updated_at < workbench->touched_at + UNTOUCHED_SECONDS ||
                    sources_are_settling(&workbench->session->scene->sources);
    double interval =
        fmin(playback_idle_seconds(&workbench->playback), is_alert ? SOURCES_POLL_INTERVAL : UNTOUCHED_POLL_INTERVAL);
    return workbench->gif_capture.gif || workbench->inquiry.has_work
               ? 0
               : fmax(workbench->updated_at + interval - clock_now(), 0);
}

bool workbench_is_playing(const Workbench *workbench) {
    return playback_is_running(&workbench->playback) && !workbench->gif_capture.gif;
}

bool workbench_shows_future(const Workbench *workbench) {
    return session_is_stopped(workbench->session) && workbench->session->state != SESSION_REPLAYING;
}

void workbench_set_button(Workbench *workbench, int code, bool down) {
    scene_input_set(&workbench->playback.input, code, down);
    if (down && workbench_is_playing(workbench)) scene_input_send_held(&workbench->playback.input);
}

void workbench_set_orbit(Workbench *workbench, Orbit orbit) {
    workbench->per_scene.orbit = orbit;
    session_input(workbench->session, orbit_event(orbit));
    workbench->needs_redraw = true;
}

void workbench_set_viewport(Workbench *workbench, Viewport viewport) {
    workbench->viewport = viewport;
    session_input(workbench->session, (InputEvent){.kind = EVENT_SIZE, .values = {viewport.size.x, viewport.size.y}});
    workbench->needs_redraw = true;
}

Picture workbench_picture(const Workbench *workbench) {
    TrailStyle trails = workbench_shows_future(workbench) ? TRAILS_PAST_AND_FUTURE : TRAILS_FADING;
    return (Picture){workbench->session, workbench->per_scene.orbit, workbench->viewport,
                     workbench->hides_panels ? TRAILS_HIDDEN : trails, &workbench->inquiry};
}

void workbench_note_frame(Workbench *workbench, double seconds) {
    double tick_seconds = workbench->playback.undrawn_tick_seconds;
    workbench->playback.undrawn_tick_seconds = 0;
    workbench->picture_seconds += (seconds - workbench->picture_seconds) * 0.05;
    if (workbench->options.stats) timings_add(&workbench->stats.picture, seconds);
    if (workbench->options.stats && tick_seconds > 0) timings_add(&workbench->stats.frame, tick_seconds + seconds);
}

View workbench_view(const Workbench *workbench) {
    Picture picture = workbench_picture(workbench);
    return picture_view(&picture);
}
