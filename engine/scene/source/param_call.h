/// Reads a param's default and range from its call, for when the call is not being run.
#ifndef SCENE_SOURCE_PARAM_CALL_H
#define SCENE_SOURCE_PARAM_CALL_H

#include "scene/source/scripts.h"

/// Adds the params that the list lacks, and whose calls spell out their names and defaults. It fails if one does not
/// suit its override.
bool params_add_written(ParamList *list, Overrides *overrides, const Scripts *scripts, LobError *error);
/// `param`, with whatever its call gives as literals. The rest stays as it is.
Param param_as_written(const Scripts *scripts, Param param);

#endif
