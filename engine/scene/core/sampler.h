/// Reads from a script's call stack which of the user's lines it is on, and which of the engine's calls it is in.
#ifndef SCENE_CORE_SAMPLER_H
#define SCENE_CORE_SAMPLER_H

#include "scene/core/profile.h"

#include <lua.h>

enum { CALL_NAME_SIZE = 48 };

/// One of the engine's functions, as a user writes it: "lob.gfx.mesh" or "world:step".
typedef struct CallName {
    const void *function; ///< From `lua_topointer`, if the function lasts as long as the scene; else NULL.
    lua_CFunction code;   ///< What its closures share, if it is written in C.
    char text[CALL_NAME_SIZE];
} CallName;

/// Starts zeroed.
typedef struct Sampler {
    CallName *names; ///< If a function has several, the first counts.
    size_t name_count;
    Profile *profile; ///< Gets the samples.
} Sampler;

/// A GuardSampler, whose `state` is a Sampler. It allocates nothing in the heap.
void sampler_take(void *state, lua_State *L, int level, int beats);

#endif
