/// `lob.noise`.
#include "bind/motion/motion.h"
#include "bind/motion/open.h"

#include <lob/noise.h>

/// The registry holds the noise's seed under this address.
static const char seed_key;

void bind_seed_noise(lua_State *L, uint64_t seed) {
    lua_pushinteger(L, (lua_Integer)seed);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &seed_key);
}

static int noise(lua_State *L) {
    LobVec3 point = {check_finite(L, 1)};
    if (is_given(L, 2)) point.y = check_finite(L, 2);
    if (is_given(L, 3)) point.z = check_finite(L, 3);
    bool seeded = lua_rawgetp(L, LUA_REGISTRYINDEX, &seed_key) != LUA_TNIL;
    lua_pushnumber(L, lob_noise(seeded ? (uint64_t)lua_tointeger(L, -1) : 1, point));
    return 1;
}

void open_noise(lua_State *L) {
    static const luaL_Reg functions[] = {{"noise", noise}, {NULL}};
    luaL_setfuncs(L, functions, 0);
}
