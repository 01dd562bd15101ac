/// `lob.param`.
#include "base/context.h"
#include "scene/api/api.h"
#include "scene/core/guard.h"

#include <string.h>

void prepare_params(lua_State *L) {
    AskedParams *params = &state_of(L)->params;
    params->count = 0;
    const Overrides *newest = &scene_of(L)->overrides;
    Overrides *copy = &params->overrides;
    if (!memory_reserve(bind_context(L), &copy->items, &copy->capacity, newest->count, sizeof(Override)))
        bind_error(L, "not enough memory");
    for (copy->count = 0; copy->count < newest->count; copy->count++)
        copy->items[copy->count] = newest->items[copy->count];
}

static void check_range_and_step(lua_State *L, Param *param) {
    param->has_range = true;
    param->min = check_finite(L, 3);
    param->max = check_finite(L, 4);
    if (!(param->min < param->max && isfinite(param->max - param->min)))
        bind_type_error(L, 4, "a maximum above the minimum");
    if (!is_given(L, 5)) return;
    param->step = check_positive(L, 5);
    if (!lua_isinteger(L, 5)) return;
    param->kind = PARAM_INTEGER;
    for (int index = 2; index <= 4; index++)
        if (!is_exact_integer(lua_tonumber(L, index))) bind_type_error(L, index, "a whole number, as the step is");
}

static void check_choices(lua_State *L, Param *param) {
    if (!lua_istable(L, 3)) bind_type_error(L, 3, "a list of choices, as in { \"walk\", \"fly\" }");
    bool has_default = false;
    for (size_t i = 1, count = check_list(L, 3, 1, MAX_CHOICE_BYTES); i <= count; i++) {
        push_entry(L, 3, i);
        if (!param_add_choice(param, check_string(L, -1)))
            bind_error(L, "a choice has 1 to %d bytes, and a param's choices under %d in all", MAX_PARAM_TEXT,
                       MAX_CHOICE_BYTES);
        has_default |= lua_rawequal(L, -1, 2);
        lua_pop(L, 2);
    }
    if (!has_default) bind_type_error(L, 2, "one of the choices");
    param->default_value = choice_value(lua_tostring(L, 2));
}

/// Sets the kind and the default.
static void check_default(lua_State *L, Param *param) {
    ParamValue *value = &param->default_value;
    Vector vector;
    if (lua_type(L, 2) == LUA_TNUMBER) {
        value->number = check_finite(L, 2);
    } else if (lua_isboolean(L, 2)) {
        param->kind = PARAM_BOOLEAN;
        value->number = lua_toboolean(L, 2);
    } else if (lua_type(L, 2) == LUA_TSTRING) {
        param->kind = PARAM_CHOICE;
        check_choices(L, param);
    } else if (bind_test(L, 2, &color_type)) {
        param->kind = PARAM_COLOR;
        value->color = check_color(L, 2);
    } else if (test_vector(L, 2, &vector) && vector.size <= 3) {
        param->kind = vector.size == 2 ? PARAM_VEC2 : PARAM_VEC3;
        check_finite_vec3(L, 2);
        memcpy(value->parts, vector.v, sizeof value->parts);
    } else {
        bind_type_error(L, 2, "a default: a number, true or false, a vec2, a vec3, a lob.color or a string");
    }
}

static void check_declaration(lua_State *L, Param *param) {
    const char *name = check_string(L, 1);
    if (!name[0] || strlen(name) > MAX_PARAM_NAME) bind_error(L, "a param's name has 1 to %d bytes", MAX_PARAM_NAME);
    memcpy(param->name, name, strlen(name));
    check_default(L, param);
    if (param->kind == PARAM_NUMBER) {
        if (is_given(L, 3) || is_given(L, 4) || is_given(L, 5)) check_range_and_step(L, param);
    } else if (param->kind != PARAM_CHOICE && is_given(L, 3)) {
        bind_arg_error(L, 3, param->kind == PARAM_BOOLEAN ? "a switch has no range" : "only a number has a range");
    }
}

/// A tick of the newest code lists its param at once. A set-up may yet fail, so it only makes room for its params, and
/// the session lists them when it adopts the set-up.
static void list_param(lua_State *L, const Param *param) {
    Scene *scene = scene_of(L);
    guard_hold();
    bool has_room = param_list_reserve(&scene->params, scene->state->params.count + 1);
    if (has_room && scene->state->version == scene->params.version)
        param_list_put(&scene->params, &scene->overrides, *param);
    guard_release();
    if (!has_room) bind_error(L, "not enough memory");
}

static Param *declare(lua_State *L, AskedParams *params, Param param) {
    const Override *override = overrides_find(&params->overrides, &param);
    LobError error;
    param.value = param.default_value;
    if (override && !param_parse(&param, override->value.text, &param.value, &error)) {
        scene_of(L)->has_bad_override = !override->is_recorded;
        bind_error(L, "%s %s: %s", override->is_recorded ? "the recording's" : "--set", param.name, error.message);
    }
    param.in_set_up = state_of(L)->in_set_up;
    lua_Debug caller;
    if (lua_getstack(L, 1, &caller) && lua_getinfo(L, "Sl", &caller) && caller.source[0] == '@')
        param.line = caller.currentline;
    if (params->count == MAX_PARAMS) bind_error(L, "a scene may have at most %d params", MAX_PARAMS);
    if (!memory_reserve(bind_context(L), &params->items, &params->capacity, params->count + 1, sizeof param))
        bind_error(L, "not enough memory");
    list_param(L, &param);
    params->items[params->count] = param;
    return &params->items[params->count++];
}

static void push_value(lua_State *L, ParamKind kind, const ParamValue *value) {
    switch (kind) {
    case PARAM_NUMBER: lua_pushnumber(L, value->number); break;
    case PARAM_INTEGER: lua_pushinteger(L, (lua_Integer)value->number); break;
    case PARAM_BOOLEAN: lua_pushboolean(L, value->number != 0); break;
    case PARAM_VEC2: push_vec2(L, lob_vec2(value->parts[0], value->parts[1])); break;
    case PARAM_VEC3: push_vec3(L, lob_vec3(value->parts[0], value->parts[1], value->parts[2])); break;
    case PARAM_COLOR: push_color(L, value->color); break;
    case PARAM_CHOICE: lua_pushstring(L, value->choice); break;
    }
}

static int scene_param(lua_State *L) {
    AskedParams *params = &state_of(L)->params;
    Param declared = {.kind = PARAM_NUMBER};
    check_declaration(L, &declared);
    const Param *param = param_named(params->items, params->count, declared.name);
    if (!param) param = declare(L, params, declared);
    if (!param_values_equal(&param->default_value, &declared.default_value) || param->kind != declared.kind)
        bind_error(L, "the param '%s' already has another default, from line %d", param->name, param->line);
    declared.value = param->value; // pushing may run a finalizer, which may move the list
    push_value(L, declared.kind, &declared.value);
    return 1;
}

void open_params(lua_State *L) {
    lua_pushcfunction(L, scene_param);
    lua_setfield(L, -2, "param");
}
