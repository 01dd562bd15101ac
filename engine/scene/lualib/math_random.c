/// `math.random` and `math.randomseed`, on the scene's own generator, which a rewind restores.
#include "scene/lualib/libraries.h"
#include "scene/lualib/stock.h"

#include <string.h>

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

/// With no argument, reseeds from `--seed`.
static int math_randomseed(lua_State *L) {
    uint64_t seed = is_given(L, 1) ? check_seed(L, 1) : scene_of(L)->options.seed;
    uint64_t more = is_given(L, 2) ? check_seed(L, 2) : 0;
    state_of(L)->random = lob_random_seeded(seed ^ lob_random_seeded(more).state);
    lua_pushinteger(L, (lua_Integer)seed);
    lua_pushinteger(L, (lua_Integer)more);
    return 2;
}

void open_math_random(lua_State *L) {
    static const luaL_Reg functions[] = {{"random", math_random}, {"randomseed", math_randomseed}, {NULL}};
    replace_library_functions(L, "math", functions);
}
