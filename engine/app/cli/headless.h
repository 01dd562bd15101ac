/// Runs a scene flat out with no window, writes what `--out` asks for, and answers questions.
#ifndef APP_CLI_HEADLESS_H
#define APP_CLI_HEADLESS_H

#include "app/cli/options.h"

/// Returns the exit status. What `--solve` finds joins the overrides, so that all the rest is of the solved run.
int run_headless(Options *options, LobWorkers workers);

#endif
