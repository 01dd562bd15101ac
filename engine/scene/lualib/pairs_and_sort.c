/// `pairs` and `table.sort` that give the same order in every run.
#include "scene/lualib/libraries.h"

#include <limits.h>
#include <string.h>

typedef bool LessThan(void *context, int a, int b);

/// Returns the indices 0 to count - 1 in sorted order, in scratch memory that it pushes. A bottom-up merge sort:
/// stable, and safe even with an inconsistent comparison.
static int *sorted_indices(lua_State *L, int count, LessThan *less_than, void *context) {
    int *from = bind_push_scratch(L, 2 * (size_t)count, sizeof(int)), *to = from + count;
    for (int i = 0; i < count; i++) from[i] = i;
    for (int width = 1; width < count; width *= 2) {
        for (int start = 0; start < count; start += 2 * width) {
            int middle = start + width < count ? start + width : count;
            int end = middle + width < count ? middle + width : count;
            for (int i = start, left = start, right = middle; i < end; i++) {
                bool take_right = left == middle || (right < end && less_than(context, from[right], from[left]));
                to[i] = from[take_right ? right++ : left++];
            }
        }
        int *merged = to;
        to = from;
        from = merged;
    }
    return from;
}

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
    const int *order = sorted_indices(L, count, value_less_than, L);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, SORT_VALUES, order[i] + 1);
        lua_seti(L, 1, i + 1);
    }
    return 0;
}

/// The order in which `pairs` visits the types of key.
typedef enum Rank { RANK_NUMBER, RANK_STRING, RANK_FALSE, RANK_TRUE, RANK_BUILT_IN, RANK_OBJECT } Rank;

typedef struct Key {
    Rank rank;
    double number;
    int64_t tiebreak; ///< An integer's exact order, a string's length, an object's serial or a C function's address.
    const char *bytes;
} Key;

/// Large integers can round to the same double, so `tiebreak` orders them. The float 2^63 ties with the largest and
/// must come after them, so positive integers are lowered by one to leave INT64_MAX for floats.
static Key number_key(lua_State *L, int index) {
    lua_Integer whole = lua_tointeger(L, index);
    return (Key){RANK_NUMBER, lua_tonumber(L, index), lua_isinteger(L, index) ? whole - (whole > 0) : INT64_MAX};
}

static Key describe_key(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TNUMBER: return number_key(L, index);
    case LUA_TSTRING: return (Key){RANK_STRING, 0, (int64_t)lua_rawlen(L, index), lua_tostring(L, index)};
    case LUA_TBOOLEAN: return (Key){lua_toboolean(L, index) ? RANK_TRUE : RANK_FALSE};
    default: break;
    }
    uint64_t serial = serial_of(L, index);
    if (serial > 0) return (Key){RANK_OBJECT, 0, (int64_t)serial};
    return (Key){RANK_BUILT_IN, 0, (intptr_t)lua_topointer(L, index)}; // a C function: fixed within one build
}

static bool key_less_than(void *context, int first, int second) {
    const Key *a = (const Key *)context + first, *b = (const Key *)context + second;
    if (a->rank != b->rank) return a->rank < b->rank;
    if (a->number != b->number) return a->number < b->number;
    int bytes = a->bytes ? memcmp(a->bytes, b->bytes, a->tiebreak < b->tiebreak ? a->tiebreak : b->tiebreak) : 0;
    return bytes != 0 ? bytes < 0 : a->tiebreak < b->tiebreak;
}

/// The state of one `pairs` loop, and the first upvalue of `next_pair`. The others are the table, its keys and `order`.
typedef struct Iterator {
    int visited, count;
    const int *order; ///< NULL when the keys are just 1 to count.
} Iterator;

/// The keys are collected when the loop starts. A key that has been cleared since is skipped.
static int next_pair(lua_State *L) {
    Iterator *iterator = lua_touserdata(L, lua_upvalueindex(1));
    while (iterator->visited < iterator->count) {
        int position = iterator->visited++;
        if (iterator->order) lua_rawgeti(L, lua_upvalueindex(3), iterator->order[position] + 1);
        else lua_pushinteger(L, position + 1);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, lua_upvalueindex(2)) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

/// Pushes a list of the keys of the table at stack index 1, and the scratch memory that holds their order.
static void order_keys(lua_State *L, Iterator *iterator) {
    lua_createtable(L, iterator->count, 0);
    int list = lua_gettop(L), found = 0;
    Key *keys = bind_push_scratch(L, iterator->count, sizeof *keys);
    for (lua_pushnil(L); found < iterator->count && lua_next(L, 1);) {
        keys[found] = describe_key(L, -2);
        lua_copy(L, -2, -1);
        lua_rawseti(L, list, ++found);
    }
    lua_settop(L, list + 1);
    iterator->count = found; // a weak table may have lost some
    iterator->order = sorted_indices(L, found, key_less_than, keys);
    lua_remove(L, -2);
}

static int finish_pairs_metamethod(lua_State *L, int status, lua_KContext context) {
    (void)L, (void)status, (void)context;
    return 3;
}

static int ordered_pairs(lua_State *L) {
    if (lua_gettop(L) > 0 && luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_callk(L, 1, 3, 0, finish_pairs_metamethod);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    Iterator *iterator = bind_push_scratch(L, 1, sizeof *iterator);
    lua_pushvalue(L, 1);
    bool is_list = true;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        iterator->count++;
        is_list = is_list && lua_isinteger(L, -2) && lua_tointeger(L, -2) == iterator->count;
    }
    if (!is_list) order_keys(L, iterator);
    lua_pushcclosure(L, next_pair, is_list ? 2 : 4);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

void open_pairs_and_sort(lua_State *L) {
    lua_register(L, "pairs", ordered_pairs);
    lua_getglobal(L, "table");
    lua_pushcfunction(L, table_sort);
    lua_setfield(L, -2, "sort");
    lua_pop(L, 1);
}
