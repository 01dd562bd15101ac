/// Finds the calls of `lob.param`, `lob.trace` and `lob.plot` in a Lua source, also through aliases, without running
/// it.
#ifndef SCENE_SOURCE_CALLS_H
#define SCENE_SOURCE_CALLS_H

#include "scene/source/tokens.h"

typedef enum CalledFunction { CALLED_PARAM, CALLED_TRACE, CALLED_PLOT } CalledFunction;

/// The tokens between two commas; none if the argument is not given.
typedef struct Argument {
    const Token *tokens;
    size_t count;
} Argument;

/// The arguments of `lob.param`. A choice has its list in the place of a minimum. The other functions share the first.
enum { ARGUMENT_NAME, ARGUMENT_DEFAULT, ARGUMENT_MIN, ARGUMENT_MAX, ARGUMENT_STEP, MAX_ARGUMENTS };

typedef struct Call {
    CalledFunction function;
    Argument arguments[MAX_ARGUMENTS];
} Call;

/// It points into the text that it was read from.
typedef struct Script {
    Tokens tokens;
    Call *calls; ///< Each function's are in the order of the text.
    size_t call_count, call_capacity;
} Script;

/// `script` starts zeroed; free it even if this fails. False if memory is short.
bool script_read(Script *script, const char *text, size_t length);
void script_free(Script *script);

/// Copies the name, if the call gives it as a plain string.
bool call_name(const Call *call, char name[TOKEN_STRING_SIZE]);
/// Whether the call gives this name as a plain string.
bool call_spells(const Call *call, const char *name);
/// Whether the call might give this name: `"speed" .. i` might give any that has "speed" in it, and `key` any at all.
bool call_may_give(const Call *call, const char *name);

#endif
