/// How a run's overrides change with its ticks.
#ifndef SCENE_PARAMS_PARAM_LOG_H
#define SCENE_PARAMS_PARAM_LOG_H

#include "scene/core/tick.h"
#include "scene/params/params.h"

/// The override holds from the end of `tick` on, and from set-up if that is 0. An empty value cancels the one before.
typedef struct ParamChange {
    Tick tick;
    Override override;
} ParamChange;

/// In order of tick. Starts zeroed.
typedef struct ParamLog {
    ParamChange *items;
    size_t count, capacity;
} ParamLog;

// Each of these that can fail does so only if memory is short.

/// After any others of its tick.
bool param_log_add(ParamLog *log, ParamChange change);
/// Ends the log at `tick`, with the changes that make `overrides` hold from there.
bool param_log_note(ParamLog *log, Tick tick, const Overrides *overrides);
/// Applies the changes of ticks `first` to `last`.
bool param_log_apply(const ParamLog *log, Tick first, Tick last, Overrides *overrides);
/// Gives each param that the log names the override that it has at `tick`, or none.
bool param_log_impose(const ParamLog *log, Tick tick, Overrides *overrides);
/// Whether any of ticks `first` to `last` has a change.
bool param_log_has_any(const ParamLog *log, Tick first, Tick last);
/// Forgets every tick after `last`.
void param_log_truncate(ParamLog *log, Tick last);
/// Forgets one param's changes.
void param_log_remove(ParamLog *log, const char *name);
/// `copy` owns nothing beforehand. Free it even if this fails.
bool param_log_copy(ParamLog *copy, const ParamLog *log);
void param_log_free(ParamLog *log);

#endif
