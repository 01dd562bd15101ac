#ifndef EXPORT_CSV_H
#define EXPORT_CSV_H

#include "scene/history/series.h"

/// Hears of each tick that has been written. If it returns false the file is given up, with no message. May be zeroed.
typedef struct Progress {
    bool (*report)(void *state, Tick tick);
    void *state;
} Progress;

/// One row for each tick from 1 to `last`, and for set-up if it gave a value. Numbers are at full precision.
bool export_csv(const SeriesList *list, Tick last, double rate, const char *path, Progress progress, LobError *error);

#endif
