/// `--watch` and `--until`: expressions that are read after each tick of a headless run.
#ifndef APP_CLI_WATCH_H
#define APP_CLI_WATCH_H

#include "app/cli/options.h"
#include "export/csv.h"
#include "scene/expressions/probe.h"

typedef struct Watches {
    Probe probes[MAX_WATCHES];
    CsvColumn columns[MAX_WATCHES];
    int count;
    bool fills_columns; ///< Otherwise each tick gets a line on stdout.
    Probe until;        ///< It has no text if there is none.
    bool has_held;
} Watches;

void watches_begin(Watches *watches, const Options *options);
/// Reads the scene's tick. Set-up gets a line only if the run ends there: by `is_last`, or by the condition.
bool watches_read(Watches *watches, Scene *scene, bool is_last, LobError *error);
/// Tells of the expressions' errors, and where the condition held. Returns the exit status that they call for.
int watches_report(Watches *watches, Scene *scene);
void watches_free(Watches *watches);

#endif
