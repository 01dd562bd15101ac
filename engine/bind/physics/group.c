#include "bind/physics/group.h"

#include <string.h>

/// The key, in a world's table of groups, of the last number given out.
static const char last_number_key;

void push_new_group_table(lua_State *L) {
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

/// Adds a group to the table at `groups`, under the name at `name`, and leaves the group pushed.
static void add_group(lua_State *L, int groups, int name) {
    uint32_t *number = lua_newuserdatauv(L, sizeof *number, 1);
    lua_rawgetp(L, groups, &last_number_key);
    *number = (uint32_t)(lua_tointeger(L, -1) % UINT32_MAX + 1);
    lua_pop(L, 1);
    lua_pushinteger(L, *number);
    lua_rawsetp(L, groups, &last_number_key);
    lua_pushvalue(L, name);
    lua_setiuservalue(L, -2, 1);
    lua_pushvalue(L, name);
    lua_pushvalue(L, -2);
    lua_rawset(L, groups);
}

uint32_t push_group(lua_State *L, int world) {
    int name = lua_gettop(L), groups = name + 1, is_whole = 0;
    if (lua_isnil(L, name)) {
        lua_pushnil(L);
        return 0;
    }
    if (lua_type(L, name) == LUA_TNUMBER) lua_tointegerx(L, name, &is_whole);
    if (!is_whole && lua_type(L, name) != LUA_TSTRING) bind_type_error(L, -1, "a string or a whole number");
    lua_getiuservalue(L, world, WORLD_GROUPS);
    lua_pushvalue(L, name);
    if (lua_rawget(L, groups) == LUA_TNIL) add_group(L, groups, name);
    lua_replace(L, groups);
    lua_settop(L, groups);
    return *(uint32_t *)lua_touserdata(L, groups);
}

static void push_group_name(lua_State *L, int index) {
    if (lua_getiuservalue(L, index, OBJECT_GROUP) == LUA_TNIL) return;
    lua_getiuservalue(L, -1, 1);
    lua_replace(L, -2);
}

uint32_t resolve_group(lua_State *L, int index) {
    lua_getiuservalue(L, index, OBJECT_WORLD);
    push_group_name(L, index);
    uint32_t number = push_group(L, lua_gettop(L) - 1);
    lua_setiuservalue(L, index, OBJECT_GROUP);
    lua_pop(L, 2);
    return number;
}

void read_group_option(lua_State *L) {
    if (!push_option(L, 2, "group")) return;
    push_group(L, 1);
    lua_setiuservalue(L, 3, OBJECT_GROUP);
    lua_pop(L, 2);
}

int get_group(lua_State *L) {
    push_group_name(L, 1);
    return 1;
}

int set_group_at(lua_State *L, size_t offset) {
    lua_getiuservalue(L, 1, OBJECT_WORLD);
    lua_insert(L, 2);
    uint32_t number = push_group(L, 2);
    CollidingDef def;
    load_object(L, 1, &def);
    memcpy((char *)&def + offset, &number, sizeof number);
    store_object(L, 1, &def);
    lua_setiuservalue(L, 1, OBJECT_GROUP);
    return 0;
}
