/// Writes traces, plots, marks and watched expressions as a CSV file.
#ifndef EXPORT_CSV_H
#define EXPORT_CSV_H

#include "scene/history/series.h"

/// `report` is called after each tick is written, and may be NULL. If it returns false the export is cancelled, with no
/// error message.
typedef struct Progress {
    bool (*report)(void *state, Tick tick);
    void *state;
} Progress;

/// One tick's value of a column that may hold anything.
typedef struct CsvCell {
    int size; ///< How many numbers it has.
    double numbers[4];
    char *text; ///< In their place; or NULL.
} CsvCell;

/// It takes as many of the file's columns as its largest cell has numbers.
typedef struct CsvColumn {
    const char *name;
    CsvCell *cells; ///< By tick.
    size_t count, capacity;
} CsvColumn;

typedef struct CsvTable {
    const SeriesList *series;
    Tick last;
    double rate;
    const CsvColumn *columns; ///< They follow the series.
    int column_count;
} CsvTable;

/// Writes one row for each tick from 1 to `last`, and one for set-up if that has a value. Numbers have full precision.
bool export_csv(CsvTable table, const char *path, Progress progress, LobError *error);

#endif
