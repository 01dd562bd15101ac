/// `--check`: plays recordings, each in a process of its own, and compares the marks that they reach with those that
/// they reached when they were recorded.
#ifndef APP_CLI_CHECK_H
#define APP_CLI_CHECK_H

#include "app/cli/options.h"

/// Call it before any thread has started. Returns the exit status.
int run_checks(const Options *options, int at_once);

#endif
