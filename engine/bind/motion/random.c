/// `lob.uniform` and `lob.random_direction`.
#include "bind/math/math_types.h"
#include "bind/motion/open.h"

#define SHARED lua_upvalueindex(1)

static int uniform(lua_State *L) {
    double min = check_finite(L, 1), max = check_finite(L, 2);
    LobRandom random = bind_random_from(L, SHARED);
    lua_pushnumber(L, lob_random_uniform(&random, min, max));
    return 1;
}

static int random_direction(lua_State *L) {
    LobRandom random = bind_random_from(L, SHARED);
    push_vec3(L, lob_random_direction(&random));
    return 1;
}

void open_random(lua_State *L) {
    static const luaL_Reg functions[] = {{"uniform", uniform}, {"random_direction", random_direction}, {NULL}};
    bind_push_shared(L);
    luaL_setfuncs(L, functions, 1);
}
