#include "scene/history/history.h"

#include "base/context.h"

#include <stdlib.h>

void history_note_tick(History *history, Tick tick, double seconds) {
    history->tick_seconds += (seconds - history->tick_seconds) * (history->tick_seconds > 0 ? 0.05 : 1);
    if (tick <= history->simulated) return;
    history->simulated = tick;
    history->run_seconds += seconds;
}

double history_replay_seconds(const History *history, Tick ticks) {
    return history->simulated > 0 ? history->run_seconds / (double)history->simulated * (double)ticks : 0;
}

static bool is_kept_save(const EditMarker *edit) {
    return edit->has_new_code && edit->outcome != EDIT_REPLAYED && edit->tick > 0;
}

void history_mark_edit(History *history, EditMarker marker, bool replaces_last) {
    if (history->edit_count > 0 && (replaces_last || history->edits[history->edit_count - 1].tick == marker.tick))
        marker.has_new_code |= is_kept_save(&history->edits[--history->edit_count]);
    if (memory_reserve(NULL, &history->edits, &history->edit_capacity, history->edit_count + 1, sizeof marker))
        history->edits[history->edit_count++] = marker;
}

bool history_spans_kept_edit(const History *history) {
    for (size_t i = 0; i < history->edit_count; i++)
        if (history->edits[i].outcome != EDIT_REPLAYED && history->edits[i].tick > 0) return true;
    return false;
}

Tick history_first_kept_save(const History *history) {
    for (size_t i = 0; i < history->edit_count; i++)
        if (is_kept_save(&history->edits[i])) return history->edits[i].tick;
    return 0;
}

void history_drop_prediction(History *history, SeriesList *series) {
    if (history->predicted > history->simulated) series_truncate(series, history->simulated);
    history->predicted = 0;
}

void history_truncate(History *history, SeriesList *series, Tick last) {
    snapshots_truncate(&history->snapshots, last);
    series_truncate(series, last);
    param_log_truncate(&history->params, last);
    while (history->edit_count > 0 && history->edits[history->edit_count - 1].tick > last) history->edit_count--;
    if (history->simulated > last) {
        history->run_seconds *= (double)last / (double)history->simulated;
        history->simulated = last;
    }
    if (history->muted_through > last) history->muted_through = last;
    history->predicted = 0;
}

bool history_copy(History *copy, const History *history, size_t max_bytes) {
    *copy = *history;
    copy->edits = NULL;
    copy->edit_capacity = history->edit_count;
    copy->params = copy->recorded_params = (ParamLog){0};
    return snapshots_copy(&copy->snapshots, &history->snapshots, max_bytes) &&
           memory_duplicate(&copy->edits, history->edits, history->edit_count * sizeof(EditMarker)) &&
           param_log_copy(&copy->params, &history->params) &&
           param_log_copy(&copy->recorded_params, &history->recorded_params);
}

void history_free(History *history) {
    snapshots_free(&history->snapshots);
    free(history->edits);
    param_log_free(&history->params);
    param_log_free(&history->recorded_params);
}
