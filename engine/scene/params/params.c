#include "scene/params/params.h"

#include "base/context.h"

#include <stdlib.h>
#include <string.h>

Override *override_named(const Overrides *overrides, const char *name) {
    for (size_t i = 0; i < overrides->count; i++)
        if (strcmp(overrides->items[i].name, name) == 0) return &overrides->items[i];
    return NULL;
}

Param *param_named(Param *params, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(params[i].name, name) == 0) return &params[i];
    return NULL;
}

bool overrides_set(Overrides *overrides, Override override) {
    Override *place = override_named(overrides, override.name);
    if (!place && !memory_reserve(NULL, &overrides->items, &overrides->capacity, overrides->count + 1, sizeof override))
        return false;
    *(place ? place : &overrides->items[overrides->count++]) = override;
    return true;
}

Override override_of(const Param *param, const ParamValue *value) {
    Override override = {"", param_text(param->kind, value), param_text(param->kind, &param->default_value)};
    memcpy(override.name, param->name, sizeof override.name);
    return override;
}

const Override *overrides_find(const Overrides *overrides, const Param *param) {
    const Override *override = override_named(overrides, param->name);
    if (!override || !override->default_value.text[0]) return override;
    ParamValue value;
    bool has_same_default = param_parse(param, override->default_value.text, &value, NULL) &&
                            param_values_equal(&value, &param->default_value);
    return has_same_default && param_parse(param, override->value.text, &value, NULL) ? override : NULL;
}

void overrides_remove(Overrides *overrides, const char *name) {
    Override *override = override_named(overrides, name);
    if (override) *override = overrides->items[--overrides->count];
}

bool overrides_copy(Overrides *copy, const Overrides *overrides) {
    if (!memory_reserve(NULL, &copy->items, &copy->capacity, overrides->count, sizeof(Override))) return false;
    for (copy->count = 0; copy->count < overrides->count; copy->count++)
        copy->items[copy->count] = overrides->items[copy->count];
    return true;
}

void overrides_free(Overrides *overrides) {
    free(overrides->items);
    *overrides = (Overrides){0};
}

bool param_list_reserve(ParamList *list, size_t more) {
    return memory_reserve(NULL, &list->items, &list->capacity, list->count + more, sizeof(Param));
}

void param_list_put(ParamList *list, Overrides *overrides, Param param) {
    const Override *override = overrides_find(overrides, &param);
    if (override && param_parse(&param, override->value.text, &param.value, NULL)) {
        *override_named(overrides, param.name) = override_of(&param, &param.value);
    } else {
        overrides_remove(overrides, param.name);
        param.value = param.default_value;
    }
    Param *place = param_named(list->items, list->count, param.name);
    *(place ? place : &list->items[list->count++]) = param;
}

void param_list_adopt(ParamList *list, Overrides *overrides, const AskedParams *asked, int version) {
    list->version = version;
    for (size_t i = 0; i < asked->count && param_list_reserve(list, 1); i++)
        param_list_put(list, overrides, asked->items[i]);
}

bool param_list_set(ParamList *list, Overrides *overrides, const Param *param, const ParamValue *value) {
    Param *listed = param_named(list->items, list->count, param->name);
    if (!listed || listed->kind != param->kind || !overrides_set(overrides, override_of(listed, value))) return false;
    listed->value = *value;
    return true;
}

void param_list_free(ParamList *list) {
    free(list->items);
    *list = (ParamList){0};
}
