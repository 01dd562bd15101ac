/// What the parts of the window share. Data goes one way: events become requests, the loop in run.c carries them out
/// on the session, and the panels draw the result.
#ifndef APP_WORKBENCH_WORKBENCH_H
#define APP_WORKBENCH_WORKBENCH_H

#include "app/cli/launch.h"
#include "app/cli/stats.h"
#include "app/ui/ui.h"
#include "app/window/display.h"
#include "export/pictures.h"

typedef enum Shortcut {
    SHORTCUT_NONE,
    SHORTCUT_PAUSE,
    SHORTCUT_STEP_BACK,
    SHORTCUT_STEP_ON,
    SHORTCUT_SLOWER,
    SHORTCUT_FASTER,
    SHORTCUT_REAL_TIME,
    SHORTCUT_REPLAY,
    SHORTCUT_RESTART,
    SHORTCUT_SAVE_PARAMS,
    SHORTCUT_RESET_VIEW,
    SHORTCUT_HELP,
    SHORTCUT_HIDE_PANELS,
    SHORTCUT_SAVE_PNG,
    SHORTCUT_SAVE_DATA,
    SHORTCUT_SAVE_GIF,
    SHORTCUT_CANCEL,
    SHORTCUT_QUIT
} Shortcut;

typedef enum Gesture { GESTURE_NONE, GESTURE_TURN, GESTURE_DOLLY, GESTURE_PAN } Gesture;

/// A press lasts from the first button down until that button's release.
typedef struct Pointer {
    LobVec2 position, pressed_at; ///< In units.
    int button;                   ///< The switch that is down, or 0.
    Gesture gesture;
    bool has_moved;      ///< Far enough to be a drag.
    bool may_be_a_click; ///< The scene gets it if it ends without moving.
    double share;        ///< Of the held control's track.
} Pointer;

/// The latest move of a slider or switch. Moves that come faster than the scene can take them are merged.
typedef struct ParamMove {
    Param param;  ///< A copy, since the heap changes under a drag, with the new value.
    bool is_due;  ///< The session has yet to get it.
    bool is_open; ///< The session has had moves of this drag, but not its end.
} ParamMove;

/// A GIF being made.
typedef struct Clip {
    Gif *gif; ///< NULL if there is none.
    Canvas *canvas;
    LobVec2 size;
    Tick first, next, last;
    bool was_paused;
    char path[MAX_PATH_LENGTH];
} Clip;

/// For the status line.
typedef struct Notice {
    char text[512];
    Ink ink;
    double until;
} Notice;

/// What belongs to the open scene, and starts afresh when another is dropped on the window.
typedef struct Playback {
    int speed;   ///< Scene time runs at 2 to this power.
    double owed; ///< Ticks that real time is ahead by.
    double lag;  ///< Seconds lost to slow ticks or pictures, in about the last second.
    Tick played;
    Tick wanted_tick;  ///< Where the user has asked to go, or -1.
    double goal_since; ///< When the session set out for its goal, or 0.
    Tick looked_from;  ///< The tick whose future the series hold, or -1.
    double looked_at;
    bool looked_fully;
    int reports_seen;
    bool expects_reload; ///< Of the files that Ctrl+S has written.
    bool overrides_checked;
    LobVec2 asked_size;      ///< By the scene's config.
    bool held[SWITCH_COUNT]; ///< Switches that are down and meant for the scene, which may not have been told yet.
    Orbit orbit;
    ParamMove move;
    Notice notice;
} Playback;

typedef struct Window {
    Options options;
    LobWorkers workers;
    Display display;
    Canvas *canvas;
    Ui ui;
    Pointer pointer;
    int modifiers; ///< As of the last key event that was handled; SDL's own state runs ahead of its queue.

    Session *session;
    Playback playback;
    Clip clip;
    char *dropped; ///< The path of the open scene, if it was dropped on the window.

    bool shows_help, hides_panels;
    bool is_stale; ///< The picture needs drawing again.
    bool cannot_draw, closing;
    int status;
    double updated;           ///< When the loop last came round.
    double picture_seconds;   ///< A running mean.
    double last_tick_seconds; ///< Of a tick that has not been drawn yet, or 0.
    Stats stats;
} Window;

/// While paused, traces and plots show this much of the past and of the future.
enum { SECONDS_AROUND = 3 };

static inline SceneState *window_state(const Window *window) {
    return window->session->scene->state;
}

static inline Tick window_ticks_in(const Window *window, double seconds) {
    return (Tick)ceil(seconds * window_state(window)->config.rate);
}

/// Paused by the user, or by an error.
static inline bool window_is_still(const Window *window) {
    return window->session->is_paused || window->session->state == SESSION_HALTED ||
           window->session->state == SESSION_BLANK;
}

static inline bool window_is_playing(const Window *window) {
    return !window_is_still(window) && !session_has_goal(window->session) && !window->clip.gif;
}

static inline View window_view(const Window *window, LobVec2 size) {
    return camera_view(window_state(window)->camera, window->playback.orbit, size);
}

// run.c

/// Puts a line in the status line for a few seconds.
void window_show_notice(Window *window, Ink color, const char *text);
/// The same, and writes it to stderr too.
void window_tell(Window *window, Ink color, const char *format, ...) PRINTF_LIKE(3);
/// Draws the scene without its trails and panels, and gives the view that it took.
bool window_draw_scene(Window *window, Canvas *canvas, LobVec2 size, View *view, LobError *error);
/// Puts a dropped scene or model in place of the open one.
void window_open(Window *window, const char *path);

// playback.c

/// Does what is due after `elapsed` seconds: the user's requests, reloading, ticks and the look ahead.
void playback_update(Window *window, double elapsed);
/// Seconds until the next tick is due; 0 if there is other work, and infinite if there is none.
double playback_wait(const Window *window);
/// Pauses, one tick back (-1) or on (1). Like the bar it shows what happened, and only past that does it play.
void playback_step(Window *window, int direction);
/// Hands the session the slider's latest move, if it has not had it.
void playback_move_param(Window *window);
/// Whether the session has only just set out for a goal. Till then the window keeps its picture, so as not to flicker.
bool playback_is_hurrying(const Window *window);

// events.c

void events_open(void);
/// Sleeps for `seconds`, then handles all the events there are.
void events_handle(Window *window, double seconds);
/// For when a script keeps `events_handle` from running: whether the user has closed the window, or pressed Esc if
/// that counts.
bool events_ask_to_stop(Window *window, bool escape_counts);

// feed.c: what reaches the scene, and when

void feed_switch(Window *window, int code, bool down);
/// Passes on the presses that have been held back, if their time has come.
void feed_held(Window *window);
void feed_release_all(Window *window);
/// Takes back the modifier keys of a shortcut.
void feed_release_modifiers(Window *window);
/// Whether the next tick plays logged input, which a press would drop.
bool feed_is_logged(const Window *window);
void feed_size(Window *window);
void feed_orbit(Window *window, Orbit orbit);

// pointer.c. Positions are in units, and buttons are switches.

/// The param whose control this is; NULL for other controls, and if a reload has taken it away since it was drawn.
const Param *param_at(const Window *window, Target target);
void pointer_move(Window *window, LobVec2 position, bool fine);
void pointer_press(Window *window, int button, bool alt);
void pointer_release(Window *window, int button);
void pointer_wheel(Window *window, double notches, bool alt);

// shortcuts.c

void shortcut_run(Window *window, Shortcut shortcut);

// save_params.c

/// The param as its slider shows it: with the user's value and the default that it stands in for, even while the shown
/// tick is from before either.
Param param_as_shown(const Window *window, const Param *param);
void save_params(Window *window);

// captures.c. Each picks a name that no file has.

void capture_png(Window *window);
/// SVG, and CSV if there are traces or plots.
void capture_data(Window *window);
void clip_begin(Window *window);
void clip_work(Window *window, double seconds);
void clip_cancel(Window *window);

#endif
