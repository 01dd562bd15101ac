/// Writes the samples of traces and plots as a CSV file.
#ifndef EXPORT_CSV_H
#define EXPORT_CSV_H

#include "scene/history/series.h"

/// `report` is called after each tick is written, and may be NULL. If it returns false the export is cancelled, with no
/// error message.
typedef struct Progress {
    bool (*report)(void *state, Tick tick);
    void *state;
} Progress;

/// Writes one row for each tick from 1 to `last`, and one for set-up if that has a sample. Numbers have full precision.
bool export_csv(const SeriesList *list, Tick last, double rate, const char *path, Progress progress, LobError *error);

#endif
