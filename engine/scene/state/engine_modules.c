#include "scene/state/engine_modules.h"

#include "scene/core/guard.h"
#include "scene/state/access.h"
#include "scene/state/engine_files.h"

#include <string.h>

static const char engine_key, modules_key, globals_key;

const char *engine_file(const char *name) {
    for (const EngineFile *file = engine_files; file->name; file++)
        if (strcmp(file->name, name) == 0) return file->text;
    return NULL;
}

static int engine_require(lua_State *L) {
    push_engine_module(L, check_string(L, 1));
    return 1;
}

/// The first call comes before any realm exists, so the globals that it saves are the template's.
static void push_engine_table(lua_State *L) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &engine_key) != LUA_TNIL) return;
    lua_pop(L, 1);
    lua_pushglobaltable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &globals_key);
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &modules_key);
    lua_newtable(L);
    lua_pushcfunction(L, engine_require);
    lua_setfield(L, -2, "require");
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &engine_key);
}

void push_engine_function(lua_State *L, const char *module, const char *name) {
    push_engine_module(L, module);
    lua_getfield(L, -1, name);
    lua_replace(L, -2);
}

void add_engine_functions(lua_State *L, const luaL_Reg *functions) {
    push_engine_table(L);
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}

void set_engine_field(lua_State *L, const char *name) {
    push_engine_table(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

static void run_engine_file(lua_State *L, const char *name) {
    const char *text = engine_file(name), *chunk = lua_pushfstring(L, ENGINE_CHUNK_PREFIX "%s", name);
    if (!text) bind_error(L, "the engine has no file named '%s'", name);
    if (luaL_loadbufferx(L, text, strlen(text), chunk, "t") != LUA_OK) lua_error(L);
    lua_remove(L, -2);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &globals_key);
    lua_setupvalue(L, -2, 1);
    push_engine_table(L);
    lua_call(L, 1, 1);
}

void push_engine_module(lua_State *L, const char *name) {
    push_engine_table(L);
    lua_pop(L, 1);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &modules_key);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        lua_pop(L, 1);
        run_engine_file(L, name);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name);
    }
    lua_remove(L, -2);
}

static int engine_raise(lua_State *L) {
    bind_error(L, "%s", check_string(L, 1));
}

static int engine_unknown(lua_State *L) {
    int last = lua_gettop(L);
    Suggestion suggestion = {bind_push_key_text(L, 2)};
    for (int index = 4; index <= last; index++) bind_offer_keys(L, index, &suggestion);
    bind_name_error(L, check_string(L, 1), lua_tostring(L, 3), &suggestion);
}

static int engine_renew_deadline(lua_State *L) {
    (void)L;
    guard_restart_timeout();
    return 0;
}

static int engine_rate(lua_State *L) {
    lua_pushnumber(L, state_of(L)->config.rate);
    return 1;
}

static int engine_serial(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)serial_of(L, 1));
    return 1;
}

void open_engine_basics(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"raise", engine_raise}, {"unknown", engine_unknown}, {"renew_deadline", engine_renew_deadline},
        {"rate", engine_rate},   {"serial", engine_serial},   {NULL}};
    add_engine_functions(L, functions);
}
