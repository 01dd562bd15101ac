/// The history of traces, plots and marks, by tick. It lives outside the scene's heap, so it can also hold ticks ahead
/// of the one shown.
#ifndef SCENE_HISTORY_SERIES_H
#define SCENE_HISTORY_SERIES_H

#include "scene/history/marks.h"

#include <lob/vector.h>

enum { MAX_SERIES = 1024 };

/// Values for the ticks from `first` on. A tick that gave none holds NaN.
typedef struct Samples {
    Tick first;
    size_t count, capacity; ///< In ticks.
    double *values;
} Samples;

/// What tells one series from another.
typedef struct SeriesKey {
    const char *name;
    int width;      ///< Numbers a tick: 1 for a plot, 3 for a trace.
    bool is_pinned; ///< It is of an expression that the user has pinned, which is its name.
} SeriesKey;

typedef struct Series {
    char *name;
    int width;
    bool is_pinned;
    Samples samples;
    Samples ghost;   ///< The trace as it was before the last edit.
    bool is_removed; ///< A save has removed its call, and no new sample has come since.
} Series;

/// In order of first use. A plot and a trace may share a name.
typedef struct SeriesList {
    Series *items;
    size_t count, capacity;
    Marks marks;
    /// Samples from this tick on have been forgotten since pins were last recorded. Only the pins raise it.
    Tick first_forgotten;
} SeriesList;

static inline SeriesKey series_key(const Series *series) {
    return (SeriesKey){series->name, series->width, series->is_pinned};
}

/// NULL if there is none.
Series *series_find(const SeriesList *list, SeriesKey key);
bool series_record(SeriesList *list, SeriesKey key, Tick tick, const double *values, LobError *error);
/// The `width` numbers of that tick, or NULL.
const double *samples_at(const Samples *samples, int width, Tick tick);
/// False for a removed series from its last sample on. Earlier ticks show it as it was.
bool series_is_shown(const Series *series, Tick tick);
/// Marks a series as removed, and drops its ghost. It stays in the list only if it has samples.
void series_remove(SeriesList *list, size_t index);
/// Takes a series out of the list.
void series_delete(SeriesList *list, size_t index);
/// Forgets every tick after `last`, and any series that is left with no samples and no ghost.
void series_truncate(SeriesList *list, Tick last);
/// Copies each trace, from tick `first` on, to its ghost.
void series_keep_ghosts(SeriesList *list, Tick first);
/// Replaces all samples with those of `fresh`, which a new set-up has recorded. The ghosts stay.
void series_start_over(SeriesList *list, SeriesList *fresh);
void series_drop_ghosts(SeriesList *list);
/// What the samples take.
size_t series_bytes(const SeriesList *list);
/// Copies the newest samples of each series that fit in `max_bytes`, and no ghost. Free `copy` even if memory is short,
/// and the result is false.
bool series_copy(SeriesList *copy, const SeriesList *list, size_t max_bytes);
void series_free(SeriesList *list);

#endif
