/// What session.c and reload.c need from each other.
#ifndef SCENE_SESSION_SESSION_PRIVATE_H
#define SCENE_SESSION_SESSION_PRIVATE_H

#include "scene/session/session.h"

/// Shows and prints a failure.
void session_fail(Session *session, const Failure *failure);
/// Forgets what was simulated after `tick`, which will turn out differently. The logged input stays.
void session_forget_after(Session *session, Tick tick);

/// Brings the newest code into a scene that has gone back to before an edit.
void reload_catch_up(Session *session);
/// Sets the scene up again, with the newest code, for a rewind that has no snapshot to start from.
bool reload_from_start(Session *session);
/// After the first error since a kept save: replays up to `failed`, if that gets past it.
bool reload_retry(Session *session, Tick failed);
/// Reports on the replay under way, which has reached its goal or been stopped.
void reload_end_replay(Session *session);
/// Gives up the replay under way, and restarts.
void reload_lose_patience(Session *session);

#endif
