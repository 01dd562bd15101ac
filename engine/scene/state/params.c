#include "scene/state/params.h"

#include "base/context.h"
#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Integers beyond this are not exact as doubles.
static const double MAX_INTEGER = 0x1p53;

Override *override_named(const Overrides *overrides, const char *name) {
    for (size_t i = 0; i < overrides->count; i++)
        if (strcmp(overrides->items[i].name, name) == 0) return &overrides->items[i];
    return NULL;
}

Param *param_named(const Params *params, const char *name) {
    for (size_t i = 0; i < params->count; i++)
        if (strcmp(params->items[i].name, name) == 0) return &params->items[i];
    return NULL;
}

bool overrides_set(Overrides *overrides, Override override) {
    Override *place = override_named(overrides, override.name);
    if (!place && !memory_reserve(NULL, &overrides->items, &overrides->capacity, overrides->count + 1, sizeof override))
        return false;
    *(place ? place : &overrides->items[overrides->count++]) = override;
    return true;
}

bool is_exact_integer(double number) {
    return number == floor(number) && fabs(number) <= MAX_INTEGER;
}

bool override_suits(const Override *override, const Param *param) {
    return override->is_boolean == (param->kind == PARAM_BOOLEAN) &&
           (param->kind != PARAM_INTEGER || is_exact_integer(override->value));
}

const Override *overrides_find(const Overrides *overrides, const Param *param) {
    const Override *override = override_named(overrides, param->name);
    if (!override || !override->is_bound) return override;
    return override->default_value == param->default_value && override_suits(override, param) ? override : NULL;
}

Param param_as_shown(const Param *param, const Overrides *overrides) {
    const Override *override = override_named(overrides, param->name);
    Param shown = *param;
    if (override && override->is_bound) {
        shown.value = override->value;
        shown.default_value = override->default_value;
    }
    return shown;
}

void overrides_bind(Overrides *overrides, const Params *params) {
    size_t kept = 0;
    for (size_t i = 0; i < overrides->count; i++) {
        Override override = overrides->items[i];
        const Param *param = param_named(params, override.name);
        if (param && param->current) {
            if (override.is_bound && override.default_value != param->default_value) continue;
            override.is_bound = true;
            override.default_value = param->default_value;
        }
        overrides->items[kept++] = override;
    }
    overrides->count = kept;
}

bool overrides_check_names(const Overrides *overrides, const Params *params, LobError *error) {
    for (size_t i = 0; i < overrides->count; i++) {
        Suggestion suggestion = {overrides->items[i].name};
        if (overrides->items[i].is_bound || param_named(params, suggestion.wrong)) continue;
        for (size_t j = 0; j < params->count; j++) suggestion_offer(&suggestion, params->items[j].name);
        if (!suggestion.best) return error_set(error, "--set %s: the scene has no params", suggestion.wrong);
        return error_set(error, "--set %s: the scene has no such param; did you mean '%s'?", suggestion.wrong,
                         suggestion.best);
    }
    return true;
}

void overrides_free(Overrides *overrides) {
    free(overrides->items);
    *overrides = (Overrides){0};
}
