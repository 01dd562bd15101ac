/// Moves a session on: in step with real time, and where the user sends it.
#ifndef APP_WORKBENCH_PLAYBACK_PLAYBACK_H
#define APP_WORKBENCH_PLAYBACK_PLAYBACK_H

#include "app/cli/options.h"
#include "app/cli/stats.h"
#include "app/workbench/playback/param_move.h"
#include "app/workbench/playback/scene_input.h"

/// Seconds of seeking between two looks at the user's input.
#define SEEK_BUDGET_SECONDS 0.03

typedef struct Playback {
    Session *session;
    const Options *options;
    Timings *tick_times; ///< For `--stats`; else NULL.

    int speed;        ///< Scene time runs at 2 to this power.
    double ticks_due; ///< How far real time is ahead.
    double lag;       ///< Seconds lost to slow ticks or pictures, in about the last second.
    Tick ticks_played;
    double undrawn_tick_seconds; ///< What the last tick took, until its picture is drawn; else 0.

    // What the user has asked for, and the session has yet to get.
    SceneInput input;
    ParamMove param_move;
    Tick wanted_tick; ///< Or -1.

    double scrubbed_at;         ///< When a drag of the timeline last moved, on `clock_now`.
    double holds_picture_until; ///< Likewise, unless the goal is reached sooner. 0 until work on it has begun.
    bool is_moving_param;       ///< The latest change is a param's move, or the replay that it has started.
    bool has_changed;           ///< Set whenever the session moves or changes, for the owner to clear.
} Playback;

Playback playback_new(Session *session, const Options *options, Timings *tick_times);
/// Hands over the user's requests, and runs the ticks that are due after `elapsed` seconds.
void playback_update(Playback *playback, double elapsed);
/// Seconds until the next tick is due: 0 if there is other work, and infinite if there is none.
double playback_idle_seconds(const Playback *playback);

/// Pauses, and steps one tick back (-1) or on (1). It seeks among the ticks that have run, and plays a new one past
/// them.
void playback_step(Playback *playback, int direction);
/// Moves the playhead under a drag. Unlike other seeks, it shows every stage of its way: at first the snapshot before
/// the tick, and then as far as each frame has time to run.
void playback_scrub(Playback *playback, Tick tick);
/// Doubles (1) or halves (-1) the speed, within its limits.
void playback_change_speed(Playback *playback, int direction);
/// Hands the session the slider's latest move and the wanted tick now, if it has not had them.
void playback_hand_over(Playback *playback);

/// Whether ticks are following real time.
bool playback_is_running(const Playback *playback);
/// Whether the shown tick is not yet the one that the user has asked for. What acts on the current tick must wait.
bool playback_is_seeking(const Playback *playback);
/// Whether the timeline is being dragged, and has only just moved.
bool playback_is_scrubbing(const Playback *playback);
/// Whether the session has only just set out for a goal, other than by a drag of the timeline. The window keeps its old
/// picture meanwhile, to avoid flicker.
bool playback_delays_redraw(const Playback *playback);
/// Whether the scene has quit, or has run as long as the options ask.
bool playback_has_ended(const Playback *playback);

#endif
