/// A scene through time and through edits: its input log, its snapshots, rewinding and reloading.
#ifndef SCENE_SESSION_SESSION_H
#define SCENE_SESSION_SESSION_H

#include "scene/history/snapshots.h"
#include "scene/reload/keep.h"

/// A save, for the bar.
typedef struct Mark {
    Tick tick;
    bool kept;
} Mark;

typedef struct Session {
    Scene *scene;
    bool live; ///< Takes snapshots and keeps state, as a window needs.
    bool paused;

    bool is_set_up;   ///< False until a set-up has succeeded.
    bool has_failure; ///< `failure` is to be shown: a broken save, or the error that `halted` the scene.
    bool halted;      ///< The next tick fails, so playing waits for an edit or a rewind.
    Failure failure;
    char report[400]; ///< What the last reload did, as printed on stderr.
    int report_count; ///< Grows with each report.

    Tick last;  ///< The farthest tick of the run: the bar's end, and the end of the logged input.
    Tick heard; ///< Ticks up to here have had their turn to print and write.
    Tick goal;  ///< Where `session_work` is heading, or -1.
    Tick ahead; ///< While paused, the series hold the future up to here.
    Mark *marks;
    size_t mark_count, mark_capacity;
    double tick_seconds; ///< A running mean.

    InputLog log;
    InputLog waiting; ///< Live presses and wheel turns, for the next tick.
    Input devices;    ///< The live state of keys, mouse, pad, window and orbit.
    Snapshots snapshots;
    Snapshot present; ///< Holds the shown tick while the heap is used for something else.

    Tick recorded;      ///< The series hold true history up to here.
    double run_seconds; ///< What the ticks up to `recorded` took to simulate.

    int version;        ///< Of the newest good code and sliders.
    bool files_broken;  ///< The latest save failed, and its banner must stay.
    bool keep_untried;  ///< No error has followed the last kept save yet.
    bool slider_moving; ///< The ghost is from before this drag.
    Tick lost_place;    ///< Where a replay was heading when an error stopped it, or 0.

    bool replaying;           ///< The goal is a replay's.
    double replay_patience;   ///< Seconds of work left before it restarts instead.
    char replay_subject[256]; ///< How its report starts; empty for no report.
    char replay_reason[KEEP_REASON_SIZE];
} Session;

/// NULL only if the machine is short of something. Fill in `scene->overrides` and `log` before starting.
Session *session_create(SceneOptions options, bool live, LobError *error);
void session_destroy(Session *session);
/// Runs the first set-up. If it fails, the session shows an empty picture and waits for a save.
bool session_start(Session *session);

static inline Tick session_tick(const Session *session) {
    return session->scene->state->tick;
}

// Time (session.c)

/// A live event, whose tick is ignored. A press during logged input drops the old future.
void session_input(Session *session, InputEvent event);
/// Whether the next tick starts the scene's `loop` again.
bool session_loop_has_ended(const Session *session);
/// Plays one tick with the newest code, paused or not. False if the scene is halted.
bool session_advance(Session *session);
/// Heads for any tick from 0 to `last`, as it happened. Call `session_work` to get there.
void session_seek(Session *session, Tick tick);
/// Runs toward `goal` for about `seconds`. True when there is no goal left.
bool session_work(Session *session, double seconds);
/// Gives up the goal, and pauses at the tick reached.
void session_stop_work(Session *session);
/// Puts the next `ticks` into the series, or as many as `seconds` allow, and changes nothing else.
void session_look_ahead(Session *session, Tick ticks, double seconds);
/// If an edit has kept state since the shown tick drew, lets the new code draw it. If this is true, the scene is only
/// to be looked at until `session_end_preview`, which undoes whatever `lob.draw` did.
bool session_begin_preview(Session *session);
void session_end_preview(Session *session);

// Edits (reload.c). A replay sets a goal, and reports when `session_work` reaches it.

/// Reloads if a watched file has been saved, and says whether one had. Call it every SOURCES_POLL_INTERVAL.
bool session_poll(Session *session);
/// Reloads in the given way, or in the scene's own if that is RELOAD_UNSET.
void session_reload(Session *session, ReloadMode mode, const char *cause);
/// Moves a slider. The moves of one drag share a ghost, a mark and a report; `last_move` ends the drag.
void session_set_param(Session *session, const Param *param, double value, bool last_move);

#endif
