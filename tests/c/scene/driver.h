/// Runs a Lua file of cases that drive a live Session, as the window does. The cases get a global `host`;
/// driver.lua wraps it for everyday use.
#ifndef TESTS_SCENE_DRIVER_H
#define TESTS_SCENE_DRIVER_H

#include "bind/kit/bind.h"
#include "platform/clock.h"
#include "scene/input/input_names.h"
#include "scene/session/session.h"

#include <lualib.h>
#include <string.h>
#include <unistd.h>

static Session *driven;

static void finish_work(void) {
    session_work(driven, INFINITY);
}

/// host.open(path, timeout, megabytes, reload, recording)
static int host_open(lua_State *L) {
    SceneOptions options = {luaL_checkstring(L, 1), .seed = 1, .timeout = luaL_optnumber(L, 2, 20),
                            .memory = (size_t)luaL_optinteger(L, 3, 1024) << 20};
    if (is_given(L, 4))
        options.command_line.reload = (ReloadMode)(RELOAD_AUTO + luaL_checkoption(L, 4, NULL, reload_mode_names));
    LobError error;
    session_destroy(driven);
    driven = session_create(options, true, &error);
    if (!driven) return luaL_error(L, "%s", error.message);
    Recording recording = {0};
    if (is_given(L, 5) && recording_read(lua_tostring(L, 5), &recording)) session_play_recording(driven, &recording);
    recording_free(&recording);
    lua_pushboolean(L, session_start(driven));
    return 1;
}

static int host_advance(lua_State *L) {
    bool ran = true;
    for (lua_Integer ticks = luaL_optinteger(L, 1, 1); ran && ticks > 0; ticks--) ran = session_advance(driven);
    lua_pushboolean(L, ran);
    return 1;
}

/// Polls for up to so many seconds, and says whether a save was seen.
static int host_poll(lua_State *L) {
    bool saved = false;
    for (double end = clock_now() + luaL_checknumber(L, 1); !saved && clock_now() < end; usleep(1000))
        saved = session_poll(driven);
    finish_work();
    lua_pushboolean(L, saved);
    return 1;
}

static int host_reload(lua_State *L) {
    session_reload(driven, (ReloadMode)(RELOAD_AUTO + luaL_checkoption(L, 1, NULL, reload_mode_names)), NULL);
    finish_work();
    return 0;
}

/// host.undo(redo): whether there was a run to bring back.
static int host_undo(lua_State *L) {
    lua_pushboolean(L, session_undo(driven, lua_toboolean(L, 1) ? REDO : UNDO));
    finish_work();
    return 1;
}

/// Makes the ticks so far count as having taken so many seconds.
static int host_set_run_seconds(lua_State *L) {
    driven->history.run_seconds = luaL_checknumber(L, 1);
    return 0;
}

static int host_seek(lua_State *L) {
    session_seek(driven, luaL_checkinteger(L, 1));
    finish_work();
    return 0;
}

static int host_look_ahead(lua_State *L) {
    session_look_ahead(driven, luaL_checkinteger(L, 1), INFINITY);
    return 0;
}

static int host_pause(lua_State *L) {
    driven->is_paused = lua_toboolean(L, 1);
    return 0;
}

static int host_key(lua_State *L) {
    Codes codes;
    LobError error;
    if (!input_codes(DEVICE_KEY, luaL_checkstring(L, 1), &codes, &error)) return luaL_error(L, "%s", error.message);
    session_input(driven, (InputEvent){0, EVENT_BUTTON, codes.left, {lua_toboolean(L, 2)}});
    return 0;
}

/// host.slide(name, value, is_held)
static int host_slide(lua_State *L) {
    const ParamList *params = &driven->scene->params;
    for (size_t i = 0; i < params->count; i++) {
        if (strcmp(params->items[i].name, luaL_checkstring(L, 1)) != 0) continue;
        ParamValue value = {.number = lua_tonumber(L, 2)};
        if (lua_type(L, 2) == LUA_TSTRING && !param_parse(&params->items[i], lua_tostring(L, 2), &value, NULL)) break;
        session_set_param(driven, &params->items[i], &value, !lua_toboolean(L, 3));
        finish_work();
        return 0;
    }
    return luaL_error(L, "no such param");
}

/// The params on the panel, in order.
static int host_params(lua_State *L) {
    static const char *const kinds[] = {"number", "integer", "boolean", "vec2", "vec3", "color", "choice"};
    const ParamList *params = &driven->scene->params;
    lua_newtable(L);
    for (size_t i = 0; i < params->count; i++) {
        const Param *param = &params->items[i];
        char text[600];
        ParamKind kind = param->kind == PARAM_BOOLEAN ? PARAM_NUMBER : param->kind;
        int length = snprintf(text, sizeof text, "%s = %s (%s %s", param->name, param_text(kind, &param->value).text,
                              kinds[param->kind], param_text(kind, &param->default_value).text);
        if (param->has_range) snprintf(text + length, sizeof text - length, ", %g to %g", param->min, param->max);
        lua_pushfstring(L, "%s)", text);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/// The names of the traces and plots on show, in order.
static int host_series(lua_State *L) {
    const SeriesList *list = &driven->scene->series;
    lua_newtable(L);
    for (size_t i = 0; i < list->count; i++) {
        if (!series_is_shown(&list->items[i], session_tick(driven))) continue;
        lua_pushstring(L, list->items[i].name);
        lua_rawseti(L, -2, luaL_len(L, -2) + 1);
    }
    return 1;
}

/// host.sample(name, tick, from_ghost): a plot's number, or a trace's three.
static int host_sample(lua_State *L) {
    const SeriesList *list = &driven->scene->series;
    for (size_t i = 0; i < list->count; i++) {
        const Series *series = &list->items[i];
        if (strcmp(series->name, luaL_checkstring(L, 1)) != 0) continue;
        const double *values =
            samples_at(lua_toboolean(L, 3) ? &series->ghost : &series->samples, series->width, luaL_checkinteger(L, 2));
        for (int part = 0; values && part < series->width; part++) lua_pushnumber(L, values[part]);
        return values ? series->width : 0;
    }
    return 0;
}

/// Runs in the scene, with the cases' Lua state as its argument.
static int evaluate(lua_State *L) {
    lua_State *cases = lua_touserdata(L, 1);
    if (luaL_loadstring(L, lua_pushfstring(L, "return %s", lua_tostring(cases, 1))) != LUA_OK) return lua_error(L);
    lua_call(L, 0, 1);
    if (lua_isinteger(L, -1)) lua_pushinteger(cases, lua_tointeger(L, -1));
    else if (lua_type(L, -1) == LUA_TNUMBER) lua_pushnumber(cases, lua_tonumber(L, -1));
    else if (lua_isboolean(L, -1)) lua_pushboolean(cases, lua_toboolean(L, -1));
    else lua_pushstring(cases, lua_isnil(L, -1) ? NULL : luaL_tolstring(L, -1, NULL));
    return 0;
}

/// The value of an expression over the scene's globals; any object comes back as its text. The scene is left as it was.
static int host_eval(lua_State *L) {
    luaL_checkstring(L, 1);
    Snapshot before = {0};
    snapshot_take(&before, driven->scene->heap);
    bool evaluated = scene_call(driven->scene, evaluate, L);
    heap_restore(driven->scene->heap, before.bytes);
    snapshot_free(&before);
    return evaluated ? 1 : luaL_error(L, "%s", driven->scene->failure.message);
}

static void set_number(lua_State *L, const char *name, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
}

static void set_text(lua_State *L, const char *name, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, name);
}

static int host_status(lua_State *L) {
    lua_newtable(L);
    set_number(L, "tick", session_tick(driven));
    set_number(L, "last", driven->input.last_tick);
    set_number(L, "heap", (lua_Integer)heap_extent(driven->scene->heap));
    set_number(L, "snapshot_bytes", (lua_Integer)driven->history.snapshots.bytes);
    set_number(L, "events", (lua_Integer)driven->input.log.count);
    set_number(L, "saved_run_bytes", (lua_Integer)driven->saved_runs.bytes);
    set_text(L, "report", driven->reloads.report);
    if (driven->error_source == ERROR_NONE) return 1;
    set_text(L, "file", driven->failure.file);
    set_number(L, "line", driven->failure.line);
    set_text(L, "message", driven->failure.message);
    set_text(L, "source_line", driven->failure.source_line);
    return 1;
}

static int host_clock(lua_State *L) {
    lua_pushnumber(L, clock_now());
    return 1;
}

/// `path` is from the project's root, where tests run. `more` adds to `host`, and may be NULL. Returns the exit status.
static inline int run_cases_with(const char *path, const luaL_Reg *more) {
    static const luaL_Reg host[] = {{"open", host_open},
                                    {"advance", host_advance},
                                    {"poll", host_poll},
                                    {"reload", host_reload},
                                    {"seek", host_seek},
                                    {"look_ahead", host_look_ahead},
                                    {"pause", host_pause},
                                    {"key", host_key},
                                    {"slide", host_slide},
                                    {"sample", host_sample},
                                    {"eval", host_eval},
                                    {"status", host_status},
                                    {"clock", host_clock},
                                    {"params", host_params},
                                    {"series", host_series},
                                    {"undo", host_undo},
                                    {"set_run_seconds", host_set_run_seconds},
                                    {NULL}};
    setvbuf(stdout, NULL, _IOLBF, 0);
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    luaL_newlib(L, host);
    if (more) luaL_setfuncs(L, more, 0);
    lua_setglobal(L, "host");
    bool failed = luaL_dostring(L, "package.path = 'tests/c/scene/?.lua;tests/lua/?.lua;tests/cli/?.lua'") ||
                  luaL_dofile(L, path);
    if (failed) fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    session_destroy(driven);
    return failed;
}

static inline int run_cases(const char *path) {
    return run_cases_with(path, NULL);
}

#endif
