/// A `table.sort` that is stable, and so gives the same order in every run.
#include "scene/lualib/libraries.h"
#include "scene/lualib/merge_sort.h"

#include <limits.h>

enum { MAX_SORT_LENGTH = INT_MAX / 4, SORT_COMPARISON = 2, SORT_VALUES = 3 };

static bool value_less_than(void *context, int a, int b) {
    lua_State *L = context;
    lua_pushvalue(L, SORT_COMPARISON);
    lua_rawgeti(L, SORT_VALUES, a + 1);
    lua_rawgeti(L, SORT_VALUES, b + 1);
    if (lua_isnil(L, SORT_COMPARISON)) {
        lua_pushboolean(L, lua_compare(L, -2, -1, LUA_OPLT));
    } else {
        lua_call(L, 2, 1);
    }
    bool less_than = lua_toboolean(L, -1);
    lua_settop(L, SORT_VALUES + 1);
    return less_than;
}

static int table_sort(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    if (is_given(L, SORT_COMPARISON)) check_function(L, SORT_COMPARISON);
    lua_Integer length = luaL_len(L, 1);
    luaL_argcheck(L, length <= MAX_SORT_LENGTH, 1, "list too long");
    int count = length > 0 ? (int)length : 0;
    lua_settop(L, SORT_COMPARISON);
    lua_createtable(L, count, 0);
    for (int i = 1; i <= count; i++) {
        lua_geti(L, 1, i);
        lua_rawseti(L, SORT_VALUES, i);
    }
    int *indices = bind_push_scratch(L, 2 * (size_t)count, sizeof(int));
    for (int i = 0; i < count; i++) indices[i] = i;
    const int *order = merge_sort(indices, indices + count, count, value_less_than, L);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, SORT_VALUES, order[i] + 1);
        lua_seti(L, 1, i + 1);
    }
    return 0;
}

void open_table_sort(lua_State *L) {
    lua_getglobal(L, "table");
    lua_pushcfunction(L, table_sort);
    lua_setfield(L, -2, "sort");
    lua_pop(L, 1);
}
