/// Catches a misspelt `--set` name.
#ifndef APP_CLI_SET_CHECK_H
#define APP_CLI_SET_CHECK_H

#include "scene/state/state.h"

/// Fails, suggesting the nearest name, for one of those `given` that the run has not asked for and no `lob.param` call
/// spells out. It only warns of such a name in a recording, which may be older than the scene.
bool check_set_names(const Scene *scene, const Overrides *given, LobError *error);

#endif
