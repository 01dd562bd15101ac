/// Userdata types: their metatables and identity.
#include "bind/kit/members.h"

#include <string.h>

/// The key of the BindType in a metatable. No script or other module can forge this address.
static const char type_key;

const BindType *bind_type_of(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index)) return NULL;
    lua_rawgetp(L, -1, &type_key);
    const BindType *type = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return type;
}

void *bind_check(lua_State *L, int index, const BindType *type) {
    void *self = bind_test(L, index, type);
    if (self) return self;
    char wanted[100];
    snprintf(wanted, sizeof wanted, "%s%s%s", bind_article(type), type->name,
             index == 1 ? " (methods are called with ':')" : "");
    bind_type_error(L, index, wanted);
}

void *bind_new(lua_State *L, const BindType *type, size_t size, int user_values) {
    if (type->destroy) bind_report_memory(L);
    void *self = memset(lua_newuserdatauv(L, size, user_values), 0, size);
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_setmetatable(L, -2);
    return self;
}

bool bind_values_equal(lua_State *L, int a, int b) {
    const BindType *type = bind_type_of(L, a);
    if (!type || !type->is_value || bind_type_of(L, b) != type) return false;
    if (type->same) return type->same(lua_touserdata(L, a), lua_touserdata(L, b));
    size_t size = lua_rawlen(L, a);
    return size == lua_rawlen(L, b) && memcmp(lua_touserdata(L, a), lua_touserdata(L, b), size) == 0;
}

int bind_eq_metamethod(lua_State *L) {
    lua_pushboolean(L, bind_values_equal(L, 1, 2));
    return 1;
}

/// In a metamethod: checks that argument 1 is of the metamethod's own type, and returns the type.
static const BindType *check_self(lua_State *L) {
    const BindType *type = lua_touserdata(L, BIND_TYPE);
    bind_check(L, 1, type);
    return type;
}

/// Removes the metatable too, because another finalizer may still reach the userdata and must not use the freed
/// resource.
static int default_gc(lua_State *L) {
    check_self(L)->destroy(lua_touserdata(L, 1));
    lua_pushnil(L);
    lua_setmetatable(L, 1);
    return 0;
}

static int default_tostring(lua_State *L) {
    bind_push_fields_text(L, 1, check_self(L));
    return 1;
}

static int default_concat(lua_State *L) {
    for (int i = 1; i <= 2; i++) {
        if (!lua_isstring(L, i) && !bind_type_of(L, i)) bind_type_error(L, i, "a string");
        bind_push_text(L, i);
    }
    lua_concat(L, 2);
    return 1;
}

/// The members are on top of the stack, with the metatable beneath them.
static void add_metamethods(lua_State *L, const BindType *type, const luaL_Reg *functions) {
    int members = lua_gettop(L), metatable = members - 1;
    lua_pushvalue(L, metatable);
    lua_pushvalue(L, members);
    lua_pushlightuserdata(L, (void *)type);
    lua_pushvalue(L, metatable);
    lua_pushlightuserdata(L, lua_touserdata(L, members));
    luaL_setfuncs(L, functions, 4);
    lua_pop(L, 1);
}

void bind_register(lua_State *L, const BindType *type) {
    static const luaL_Reg common[] = {{"__index", members_index},
                                      {"__newindex", members_newindex},
                                      {"__tostring", default_tostring},
                                      {"__concat", default_concat},
                                      {NULL}};
    static const luaL_Reg owning[] = {{"__gc", default_gc}, {NULL}};
    bool is_registered = lua_rawgetp(L, LUA_REGISTRYINDEX, type) != LUA_TNIL;
    lua_pop(L, 1);
    if (is_registered) return;
    lua_createtable(L, BIND_TYPE_SLOT, 32);
    push_members(L, type);
    add_metamethods(L, type, common);
    if (type->destroy) add_metamethods(L, type, owning);
    if (type->metamethods) add_metamethods(L, type, type->metamethods);
    lua_pop(L, 1);
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__metatable");
    lua_pushlightuserdata(L, (void *)type);
    lua_rawsetp(L, -2, &type_key);
    lua_pushlightuserdata(L, (void *)type);
    lua_rawseti(L, -2, BIND_TYPE_SLOT);
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
}
