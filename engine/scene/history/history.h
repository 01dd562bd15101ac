/// What is known of the ticks that have been simulated: snapshots of them, what they cost, and where the code changed.
#ifndef SCENE_HISTORY_HISTORY_H
#define SCENE_HISTORY_HISTORY_H

#include "scene/history/series.h"
#include "scene/history/snapshots.h"
#include "scene/params/param_log.h"

typedef enum EditOutcome { EDIT_KEPT, EDIT_KEPT_STALE, EDIT_REPLAYED } EditOutcome;

/// The tick at which a save or a slider changed the code.
typedef struct EditMarker {
    Tick tick;
    EditOutcome outcome;
    bool has_new_code; ///< It was more than a slider.
} EditMarker;

/// Starts zeroed.
typedef struct History {
    Snapshots snapshots;
    EditMarker *edits; ///< In order of tick.
    size_t edit_count, edit_capacity;
    ParamLog params; ///< The overrides that the ticks have had.
    /// Those of the recording that is being played, also for ticks to come. Like its input, they hold until the user
    /// takes over.
    ParamLog recorded_params;

    Tick simulated;     ///< The run has been simulated up to here, so the series hold what really happened.
    Tick predicted;     ///< While paused, the series hold the look-ahead up to here.
    Tick muted_through; ///< Ticks up to here have printed and written files once, and are muted if run again.

    double run_seconds;  ///< What the ticks up to `simulated` took.
    double tick_seconds; ///< A running mean of what one tick takes.
} History;

/// Notes that the run has simulated `tick`, which took `seconds`.
void history_note_tick(History *history, Tick tick, double seconds);
/// An estimate of the seconds that a replay of so many ticks takes; 0 if nothing has run.
double history_replay_seconds(const History *history, Tick ticks);

/// The marker replaces the last one if that has the same tick, or if `replaces_last`.
void history_mark_edit(History *history, EditMarker marker, bool replaces_last);
/// Whether state was kept across an edit after set-up, so that the input log alone cannot repeat the run.
bool history_spans_kept_edit(const History *history);
/// The tick of the first such edit that brought new code, or 0.
Tick history_first_kept_save(const History *history);

/// Drops the look-ahead's samples.
void history_drop_prediction(History *history, SeriesList *series);
/// Forgets every tick after `last`, which will now turn out differently.
void history_truncate(History *history, SeriesList *series, Tick last);
/// Copies all but the snapshots that do not fit in `max_bytes`. Free `copy` even if memory is short, and the result is
/// false.
bool history_copy(History *copy, const History *history, size_t max_bytes);
void history_free(History *history);

#endif
