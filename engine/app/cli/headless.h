/// Runs a scene flat out with no window, and writes what `--out` asks for.
#ifndef APP_CLI_HEADLESS_H
#define APP_CLI_HEADLESS_H

#include "app/cli/options.h"

/// Returns the exit status.
int run_headless(const Options *options, LobWorkers workers);

#endif
