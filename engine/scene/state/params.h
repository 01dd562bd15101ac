/// The params that a scene declares, and the user's overrides of them.
#ifndef SCENE_STATE_PARAMS_H
#define SCENE_STATE_PARAMS_H

#include <lob/base.h>

enum { MAX_PARAMS = 1024, MAX_PARAM_NAME = 127 };

typedef enum ParamKind { PARAM_NUMBER, PARAM_INTEGER, PARAM_BOOLEAN } ParamKind;

/// A declaration, in the heap. Booleans are 0 and 1.
typedef struct Param {
    char name[MAX_PARAM_NAME + 1];
    ParamKind kind;
    double value, default_value;
    bool has_range;
    double min, max, step; ///< `step` is 0 if there is none.
    int source, line;      ///< Where the call is: an index into the scene's sources, or -1.
    bool in_set_up;
    bool current; ///< False if a tick declared it before the last set-up, and no tick has since.
} Param;

/// A value from a slider or from `--set`. Editing the param's default cancels it.
typedef struct Override {
    char name[MAX_PARAM_NAME + 1];
    double value;
    bool is_boolean;
    bool is_bound;        ///< Its param has been declared...
    double default_value; ///< ...with this default.
} Override;

typedef struct Overrides {
    Override *items;
    size_t count, capacity;
} Overrides;

typedef struct Params {
    Param *items;
    size_t count, capacity;
    Overrides overrides; ///< As they were at set-up, so that a rewind brings back the values of its time.
} Params;

/// Each is NULL if there is none.
Param *param_named(const Params *params, const char *name);
Override *override_named(const Overrides *overrides, const char *name);

/// Whether it is whole, and small enough that no integer near it is rounded.
bool is_exact_integer(double number);
/// Whether the value is of the param's kind.
bool override_suits(const Override *override, const Param *param);

/// Adds or replaces. `overrides` is outside the heap.
bool overrides_set(Overrides *overrides, Override override);
/// The user's value for the param, or NULL if the default holds.
const Override *overrides_find(const Overrides *overrides, const Param *param);
/// The param as its slider shows it: with the user's newest value and default, even if the shown tick is from before
/// they were set.
Param param_as_shown(const Param *param, const Overrides *overrides);
/// Binds each new override to its param's default, and drops the overrides whose default has been edited since.
void overrides_bind(Overrides *overrides, const Params *params);
/// Fails, suggesting the nearest name, if an override names no param.
bool overrides_check_names(const Overrides *overrides, const Params *params, LobError *error);
void overrides_free(Overrides *overrides);

#endif
