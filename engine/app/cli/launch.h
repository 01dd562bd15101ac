/// The two ways to run a scene. Each returns the exit status.
#ifndef APP_CLI_LAUNCH_H
#define APP_CLI_LAUNCH_H

#include "app/cli/options.h"
#include "scene/session/session.h"

enum { STATUS_FAILED = 1, STATUS_WRONG_CALL = 2 };

int run_headless(const Options *options, LobWorkers workers);
int run_window(const Options *options, LobWorkers workers);

/// Writes "lob: " and a line to stderr.
void app_say(const char *format, ...) PRINTF_LIKE(1);

/// Whether the file's name is that of a scene or a model.
bool app_can_open(const char *path);
/// A session for the scene or model at `path`, with `--set` and `--input` applied, not yet started. On failure it says
/// why, and returns NULL.
Session *app_open(const Options *options, const char *path, LobWorkers workers, bool live);
/// Writes the `--record` file, if there is one, and frees the session. On failure it says why.
bool app_close(const Options *options, Session *session);
/// The number of ticks that `--seconds` or `--ticks` ask for, or -1.
Tick app_tick_limit(const Options *options, const Session *session);

#endif
