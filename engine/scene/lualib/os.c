/// The parts of Lua's library that a scene needs its own version of: to repeat exactly, to fall silent when muted, and
/// to let the guard follow it. Each replacement has the stock function as its upvalue.
#include "scene/core/guard.h"
#include "scene/lualib/libraries.h"
#include "scene/lualib/loading.h"

#include <string.h>

#define STOCK lua_upvalueindex(1)

enum { COROUTINE_SLOTS = 400 };

void call_held(lua_State *L, int arguments) {
    if (guard_call_held(L, arguments) == LUA_OK) return;
    if (lua_type(L, -1) == LUA_TSTRING) bind_error(L, "%s", lua_tostring(L, -1));
    lua_error(L);
}

static int call_stock(lua_State *L) {
    lua_pushvalue(L, STOCK);
    lua_insert(L, 1);
    call_held(L, lua_gettop(L) - 1);
    return lua_gettop(L);
}

static int scene_print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int index = 1; index <= count; index++) {
        if (index > 1) luaL_addchar(&line, '\t');
        luaL_tolstring(L, index, NULL);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    if (!scene_is_muted(scene_of(L))) {
        guard_hold();
        fwrite(luaL_buffaddr(&line), 1, luaL_bufflen(&line), stdout);
        fflush(stdout);
        guard_release();
    }
    luaL_pushresult(&line);
    return 0;
}

static void write_warning(void *scene, const char *piece, int continues) {
    if (scene_is_muted(scene) || (piece[0] == '@' && !continues)) return;
    guard_hold();
    fprintf(stderr, continues ? "%s" : "%s\n", piece);
    guard_release();
}

static int math_random(lua_State *L) {
    LobRandom *random = &state_of(L)->random;
    int given = lua_gettop(L);
    if (given == 0) {
        lua_pushnumber(L, lob_random_unit(random));
        return 1;
    }
    if (given > 2) bind_error(L, "math.random takes at most two arguments");
    lua_Integer low = given == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, given);
    bool any_integer = given == 1 && high == 0;
    luaL_argcheck(L, any_integer || low <= high, given, "interval is empty");
    uint64_t span = any_integer ? UINT64_MAX : (uint64_t)high - (uint64_t)low;
    uint64_t drawn = (uint64_t)low + lob_random_up_to(random, span);
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

static uint64_t check_seed(lua_State *L, int index) {
    int whole;
    lua_Integer integer = lua_tointegerx(L, index, &whole);
    if (whole) return (uint64_t)integer;
    double number = check_finite(L, index);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/// With no argument it returns to `--seed`.
static int math_randomseed(lua_State *L) {
    uint64_t seed = is_given(L, 1) ? check_seed(L, 1) : scene_of(L)->options.seed;
    uint64_t more = is_given(L, 2) ? check_seed(L, 2) : 0;
    state_of(L)->random = lob_random_seeded(seed ^ lob_random_seeded(more).state);
    lua_pushinteger(L, (lua_Integer)seed);
    lua_pushinteger(L, (lua_Integer)more);
    return 2;
}

static int os_time(lua_State *L) {
    if (!state_of(L)->in_set_up || is_given(L, 1)) return call_stock(L);
    lua_pushinteger(L, scene_of(L)->start_time);
    return 1;
}

static int os_clock(lua_State *L) {
    if (!state_of(L)->in_set_up) return call_stock(L);
    lua_pushnumber(L, 0);
    return 1;
}

static int os_date(lua_State *L) {
    if (state_of(L)->in_set_up && !is_given(L, 2)) {
        lua_settop(L, 1);
        lua_pushinteger(L, scene_of(L)->start_time);
    }
    return call_stock(L);
}

static int os_execute(lua_State *L) {
    if (!scene_is_muted(scene_of(L))) return call_stock(L);
    lua_pushboolean(L, true);
    lua_pushliteral(L, "exit");
    lua_pushinteger(L, 0);
    return 3;
}

static int change_files(lua_State *L, int paths) {
    lua_settop(L, paths);
    for (int index = 1; index <= paths; index++) {
        check_path(L, index);
        lua_replace(L, index);
    }
    if (!scene_is_muted(scene_of(L))) return call_stock(L);
    lua_pushboolean(L, true);
    return 1;
}

static int os_remove(lua_State *L) {
    return change_files(L, 1);
}

static int os_rename(lua_State *L) {
    return change_files(L, 2);
}

/// Ends through the host, which still has files to finish.
static int os_exit(lua_State *L) {
    request_quit(L);
    if (!scene_of(L)->wants_quit) bind_error(L, "the scene called os.exit");
    guard_stop();
}

/// The locale is the whole process's, and decides how numbers are read and written.
static int os_setlocale(lua_State *L) {
    if (strcmp(luaL_optstring(L, 1, "C"), "C") == 0) lua_pushliteral(L, "C");
    else lua_pushnil(L);
    return 1;
}

/// Calls the stock function with the guard on `thread`.
static int call_following(lua_State *L, lua_State *thread) {
    lua_pushvalue(L, STOCK);
    lua_insert(L, 1);
    guard_follow(thread);
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    guard_follow(L);
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

static int resume_or_close(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    return call_following(L, lua_tothread(L, 1));
}

static int call_wrapped(lua_State *L) {
    return call_following(L, lua_tothread(L, lua_upvalueindex(2)));
}

static void create_with_stock(lua_State *L) {
    check_function(L, 1);
    lua_settop(L, 1);
    lua_pushvalue(L, STOCK);
    lua_insert(L, 1);
    lua_call(L, 1, 1);
}

static int coroutine_create(lua_State *L) {
    create_with_stock(L);
    reserve_stack(lua_tothread(L, 1), COROUTINE_SLOTS);
    return 1;
}

static int coroutine_wrap(lua_State *L) {
    create_with_stock(L);
    lua_getupvalue(L, 1, 1); // the coroutine
    reserve_stack(lua_tothread(L, 2), COROUTINE_SLOTS);
    lua_pushcclosure(L, call_wrapped, 2);
    return 1;
}

static void replace_library_functions(lua_State *L, const char *library, const luaL_Reg *functions) {
    lua_getglobal(L, library);
    for (; functions->name; functions++) {
        lua_getfield(L, -1, functions->name);
        lua_pushcclosure(L, functions->func, 1);
        lua_setfield(L, -2, functions->name);
    }
    lua_pop(L, 1);
}

void open_standard_library(lua_State *L) {
    lua_setwarnf(L, write_warning, scene_of(L));
    lua_register(L, "print", scene_print);
    replace_library_functions(L, "math",
                              (const luaL_Reg[]){{"random", math_random}, {"randomseed", math_randomseed}, {NULL}});
    replace_library_functions(L, "coroutine",
                              (const luaL_Reg[]){{"resume", resume_or_close},
                                                 {"close", resume_or_close},
                                                 {"create", coroutine_create},
                                                 {"wrap", coroutine_wrap},
                                                 {NULL}});
    replace_library_functions(L, "os",
                              (const luaL_Reg[]){{"time", os_time},
                                                 {"clock", os_clock},
                                                 {"date", os_date},
                                                 {"execute", os_execute},
                                                 {"remove", os_remove},
                                                 {"rename", os_rename},
                                                 {"exit", os_exit},
                                                 {"setlocale", os_setlocale},
                                                 {NULL}});
}
