/// Opens and closes a session as the options say, for a window and a headless run alike.
#ifndef APP_CLI_LAUNCH_H
#define APP_CLI_LAUNCH_H

#include "app/cli/options.h"
#include "scene/session/session.h"

/// Each judges by the file's extension.
bool is_model_for_assimp(const char *path);
bool is_scene_or_model(const char *path);
/// A session for the file at `path`, with `--set` and `--input` applied, not yet started. On failure it prints why and
/// returns NULL.
Session *open_session(const Options *options, const char *path, LobWorkers workers, bool is_live);
/// Writes the `--record` file, if there is one, and frees the session. On failure it prints why.
bool close_session(const Options *options, Session *session);
/// The number of ticks that `--seconds` or `--ticks` ask for, or -1.
Tick tick_limit(const Options *options, const Session *session);
/// The ticks in a headless run: as the options ask, or else as the recording has, or else those of five seconds.
Tick run_length(const Options *options, const Session *session);
/// Opens a session, and plays a headless run's ticks with no output. Returns the exit status. Destroy `*session` even
/// if that is not 0.
int rehearse(const Options *options, LobWorkers workers, Session **session);
/// The exit status for a run that has failed.
int failure_status(const Session *session);

#endif
