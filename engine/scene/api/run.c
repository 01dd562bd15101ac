/// `lob.tick`, `lob.time`, `lob.size` and `lob.quit`.
#include "scene/api/api.h"

static int scene_tick_number(lua_State *L) {
    lua_pushinteger(L, state_of(L)->tick);
    return 1;
}

static int scene_time(lua_State *L) {
    lua_pushnumber(L, (double)state_of(L)->tick / state_of(L)->config.rate);
    return 1;
}

static int scene_size(lua_State *L) {
    push_vec2(L, state_of(L)->input.size);
    return 1;
}

static int scene_quit(lua_State *L) {
    request_quit(L);
    return 0;
}

void open_run(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"tick", scene_tick_number}, {"time", scene_time}, {"size", scene_size}, {"quit", scene_quit}, {NULL}};
    luaL_setfuncs(L, functions, 0);
}
