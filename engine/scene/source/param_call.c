#include "scene/source/param_call.h"

#include "base/error.h"
#include "scene/source/literal.h"

#include <math.h>
#include <string.h>

/// Leaves `*value` alone unless the argument is a plain number.
static void read_number(Argument argument, double *value) {
    Literal literal;
    if (literal_read(argument, &literal) && param_is_number(literal.kind)) *value = literal.value.number;
}

static void read_range_and_step(const Call *call, Param *param) {
    const Argument *arguments = call->arguments;
    param->has_range = arguments[ARGUMENT_MIN].count > 0;
    read_number(arguments[ARGUMENT_MIN], &param->min);
    read_number(arguments[ARGUMENT_MAX], &param->max);
    Literal step = {PARAM_NUMBER};
    Argument given = arguments[ARGUMENT_STEP];
    if (given.count > 0 && !(literal_read(given, &step) && param_is_number(step.kind))) return;
    param->step = step.value.number;
    param->kind = step.kind;
}

/// Leaves the choices alone unless the argument is a list of plain strings.
static void read_choices(Argument list, Param *param) {
    Param read = {""};
    if (list.count == 0 || !token_is(list.tokens[0], "{")) return;
    for (size_t i = 1; i + 1 < list.count; i += 2) {
        char choice[TOKEN_STRING_SIZE];
        bool is_whole = i + 2 == list.count || token_is(list.tokens[i + 1], ",");
        if (!is_whole || !token_string(list.tokens[i], choice) || !param_add_choice(&read, choice)) return;
    }
    memcpy(param->choices, read.choices, sizeof read.choices);
}

/// Whether `lob.param` would accept it.
static bool is_valid(const Param *param) {
    if (param->has_range && !(param->min < param->max && isfinite(param->max - param->min))) return false;
    if (param->kind != PARAM_INTEGER) return param->step >= 0;
    return param->step > 0 && is_exact_integer(param->default_value.number) && is_exact_integer(param->min) &&
           is_exact_integer(param->max);
}

static Param read_call(const Call *call, Param old) {
    Param param = old;
    Literal given;
    if (literal_read(call->arguments[ARGUMENT_DEFAULT], &given)) {
        param.default_value = given.value;
        if (!param_is_number(given.kind)) param.kind = given.kind;
        else if (!param_is_number(old.kind)) param.kind = PARAM_NUMBER;
    }
    param.has_range = false;
    if (param_is_number(param.kind)) read_range_and_step(call, &param);
    if (param.kind == PARAM_CHOICE) read_choices(call->arguments[ARGUMENT_MIN], &param);
    if (is_valid(&param)) return param;
    // The range is wrong, or is worked out in a way that the text does not tell. The default may still be of use.
    if (old.kind == PARAM_NUMBER || (old.kind == PARAM_INTEGER && is_exact_integer(param.default_value.number)))
        old.default_value = param.default_value;
    return old;
}

Param param_as_written(const Scripts *scripts, Param param) {
    // Of several calls, one that still has the old default is the likeliest to be run, and then one with a range.
    Param best = param;
    int best_rank = -1;
    CallIterator calls = {scripts, CALLED_PARAM};
    for (const Call *call = next_call(&calls); call; call = next_call(&calls)) {
        if (!call_spells(call, param.name)) continue;
        Param written = read_call(call, param);
        int rank = 2 * param_values_equal(&written.default_value, &param.default_value) + written.has_range;
        if (rank <= best_rank) continue;
        best = written;
        best_rank = rank;
    }
    return best;
}

bool params_add_written(ParamList *list, Overrides *overrides, const Scripts *scripts, LobError *error) {
    CallIterator calls = {scripts, CALLED_PARAM};
    for (const Call *call = next_call(&calls); call; call = next_call(&calls)) {
        char name[TOKEN_STRING_SIZE];
        if (!call_name(call, name) || strlen(name) > MAX_PARAM_NAME || param_named(list->items, list->count, name) ||
            !literal_read(call->arguments[ARGUMENT_DEFAULT], &(Literal){0}))
            continue;
        Param param = {""};
        memcpy(param.name, name, strlen(name));
        param = read_call(call, param);
        const Override *override = overrides_find(overrides, &param);
        LobError cause;
        if (override && !param_parse(&param, override->value.text, &param.value, &cause))
            return error_set(error, "--set %s: %s", name, cause.message);
        if (!param_list_reserve(list, 1)) return error_no_memory(error);
        param_list_put(list, overrides, param);
    }
    return true;
}
