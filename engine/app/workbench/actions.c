#include "app/workbench/actions.h"

#include "app/workbench/pictures/captures.h"
#include "app/workbench/save_params.h"

#include <string.h>

bool action_is_allowed(const Workbench *workbench, Action action) {
    return !workbench->gif_capture.gif || action == ACTION_CANCEL || action == ACTION_QUIT;
}

bool action_can_cancel(const Workbench *workbench) {
    return workbench->gif_capture.gif || session_has_goal(workbench->session) || inquiry_can_stop(&workbench->inquiry);
}

static void cancel(Workbench *workbench) {
    if (workbench->gif_capture.gif) gif_capture_cancel(&workbench->gif_capture);
    else session_cancel_goal(workbench->session);
    inquiry_stop(&workbench->inquiry);
    workbench->per_scene.waiting_count = 0;
    workbench->playback.has_changed = true;
}

static void reload(Workbench *workbench, ReloadMode mode) {
    workbench->playback.wanted_tick = -1;
    workbench->playback.has_changed = true;
    session_reload(workbench->session, mode, NULL);
}

static void undo(Workbench *workbench, UndoDirection direction) {
    workbench->playback.wanted_tick = -1;
    workbench->playback.has_changed = true;
    if (!session_undo(workbench->session, direction))
        notice_print(&workbench->notice, COLOR_DIM, "no replay, restart or new course to %s",
                     direction == UNDO ? "undo" : "redo");
}

static void write_sliders(Workbench *workbench) {
    playback_hand_over(&workbench->playback);
    workbench->per_scene.hides_next_report |= save_params(workbench->session, &workbench->notice);
}

static void run_now(Workbench *workbench, Action action) {
    Playback *playback = &workbench->playback;
    Picture picture = workbench_picture(workbench);
    switch (action) {
    case ACTION_NONE:
    case ACTION_HELP:
    case ACTION_INSPECT: break;
    case ACTION_PAUSE: workbench->session->is_paused = !workbench->session->is_paused; break;
    case ACTION_STEP_BACK: playback_step(playback, -1); break;
    case ACTION_STEP_ON: playback_step(playback, 1); break;
    case ACTION_SLOWER: playback_change_speed(playback, -1); break;
    case ACTION_FASTER: playback_change_speed(playback, 1); break;
    case ACTION_REAL_TIME: playback->speed = 0; break;
    case ACTION_REPLAY: reload(workbench, RELOAD_REPLAY); break;
    case ACTION_RESTART: reload(workbench, RELOAD_RESTART); break;
    case ACTION_UNDO: undo(workbench, UNDO); break;
    case ACTION_REDO: undo(workbench, REDO); break;
    case ACTION_SAVE_PARAMS: write_sliders(workbench); break;
    case ACTION_RESET_VIEW: workbench_set_orbit(workbench, (Orbit){0}); break;
    case ACTION_HIDE_PANELS:
        workbench->hides_panels = !workbench->hides_panels;
        tuning_stop(&workbench->inquiry.tuning, playback);
        break;
    case ACTION_SAVE_PNG: capture_png(&picture, workbench->canvas, &workbench->notice); break;
    case ACTION_SAVE_DATA: capture_data(&picture, workbench->options.paper, &workbench->notice); break;
    case ACTION_SAVE_GIF:
        gif_capture_begin(&workbench->gif_capture, picture, workbench->workers, &workbench->notice);
        break;
    case ACTION_SAVE_RECORDING: capture_recording(workbench->session, &workbench->notice); break;
    case ACTION_CANCEL: cancel(workbench); break;
    case ACTION_QUIT: workbench->wants_to_close = true; break;
    }
    workbench_check_end(workbench);
}

static bool acts_on_current_tick(Action action) {
    return action == ACTION_REPLAY || action == ACTION_UNDO || action == ACTION_REDO || action == ACTION_SAVE_PARAMS ||
           action == ACTION_SAVE_PNG || action == ACTION_SAVE_DATA || action == ACTION_SAVE_GIF ||
           action == ACTION_SAVE_RECORDING;
}

void action_run(Workbench *workbench, Action action) {
    PerSceneState *state = &workbench->per_scene;
    if (action == ACTION_RESTART) state->waiting_count = 0;
    bool is_step = action == ACTION_STEP_BACK || action == ACTION_STEP_ON;
    bool waits =
        is_step ? state->waiting_count > 0 : acts_on_current_tick(action) && playback_is_seeking(&workbench->playback);
    if (!waits) run_now(workbench, action);
    else if (state->waiting_count < MAX_WAITING_ACTIONS) state->waiting_actions[state->waiting_count++] = action;
}

void actions_run_waiting(Workbench *workbench) {
    PerSceneState *state = &workbench->per_scene;
    while (state->waiting_count > 0 && !playback_is_seeking(&workbench->playback)) {
        Action action = state->waiting_actions[0];
        memmove(state->waiting_actions, state->waiting_actions + 1, (size_t)--state->waiting_count * sizeof action);
        if (action_is_allowed(workbench, action)) run_now(workbench, action);
    }
}
