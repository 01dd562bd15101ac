#ifndef EXPORT_CSV_H
#define EXPORT_CSV_H

#include "export/series.h"

/// One row for each tick from 1 to `last`, and for set-up if it gave a value. Numbers are at full precision.
bool export_csv(const SeriesList *list, Tick last, double rate, const char *path, LobError *error);

#endif
