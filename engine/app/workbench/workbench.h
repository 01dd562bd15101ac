/// Everything that a window shows and acts on, with nothing of the window itself: the open session and the tools on it.
/// Panels draw it, and events change it.
#ifndef APP_WORKBENCH_WORKBENCH_H
#define APP_WORKBENCH_WORKBENCH_H

#include "app/workbench/action.h"
#include "app/workbench/pictures/gif_capture.h"
#include "app/workbench/playback/look_ahead.h"
#include "app/workbench/playback/playback.h"

enum { MAX_WAITING_ACTIONS = 16 };

/// What starts afresh when another scene is dropped on the window.
typedef struct PerSceneState {
    Orbit orbit;
    LobVec2 config_size;   ///< The last size that the scene's config asked for.
    bool is_sized;         ///< That was not just the default.
    LobVec2 recorded_size; ///< Of the window at the start of `--input`'s run, if that has it; else zero.
    int reports_seen;
    bool hides_next_report; ///< Ctrl+S causes a reload, whose report must not replace what Ctrl+S had to say.
    bool has_checked_overrides;
    Action waiting_actions[MAX_WAITING_ACTIONS]; ///< For a seek to end, oldest first.
    int waiting_count;
} PerSceneState;

typedef struct Workbench {
    Options options;
    LobWorkers workers;
    Canvas *canvas;
    Viewport viewport;
    bool hides_panels;

    Session *session;
    PerSceneState per_scene;
    Playback playback;
    LookAhead look_ahead;
    Inquiry inquiry;
    GifCapture gif_capture;
    Notice notice;

    double updated_at, touched_at; ///< On `clock_now`. The second is when an event last changed the picture.
    Stats stats;
    double picture_seconds; ///< A running mean of what it takes to draw and show a frame.

    // Requests to the window.
    bool needs_redraw, wants_to_close;
    LobVec2 wanted_size; ///< In units; zero once the window has taken it.
    int exit_status;
} Workbench;

/// Opens the scene that the options name, without running it. On failure it prints why.
bool workbench_open(Workbench *workbench, const Options *options, LobWorkers workers);
/// Runs the scene's set-up.
void workbench_start(Workbench *workbench);
/// Puts another scene or model in place of the open one, and starts it. On failure the old one stays.
bool workbench_replace_scene(Workbench *workbench, const char *path);
/// Finishes the scene's files, and prints `--stats`.
void workbench_close(Workbench *workbench);

/// Does what is due by now: reloading, the user's requests, ticks, the look-ahead and questions.
void workbench_update(Workbench *workbench, bool user_is_dragging);
/// Asks the window to close if the scene has quit, or has run as long as the options ask.
void workbench_check_end(Workbench *workbench);
/// Seconds until there is more to do, if no event comes.
double workbench_idle_seconds(const Workbench *workbench);
/// Whether the user is playing the scene: ticks follow real time, and take live input.
bool workbench_is_playing(const Workbench *workbench);
/// Whether time stands still, and no replay is under way, so that traces show what lies ahead.
bool workbench_shows_future(const Workbench *workbench);

/// A key or button that is meant for the scene.
void workbench_set_button(Workbench *workbench, int code, bool down);
void workbench_set_orbit(Workbench *workbench, Orbit orbit);
void workbench_set_viewport(Workbench *workbench, Viewport viewport);

Picture workbench_picture(const Workbench *workbench);
View workbench_view(const Workbench *workbench);
/// Notes how long a frame took to draw and show.
void workbench_note_frame(Workbench *workbench, double seconds);

#endif
