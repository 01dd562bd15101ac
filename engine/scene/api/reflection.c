/// What the engine's Lua files need to know of a value in order to show it. Scenes get none of these.
#include "scene/api/api.h"
#include "scene/source/literal.h"
#include "scene/state/engine_modules.h"

/// engine.kind_of(value)
static int kind_of(lua_State *L) {
    const BindType *type = bind_type_of(L, 1);
    lua_pushstring(L, type ? type->name : luaL_typename(L, 1));
    return 1;
}

/// engine.fields(value)
static int fields(lua_State *L) {
    const BindType *type = bind_type_of(L, 1);
    lua_newtable(L);
    for (const Field *field = type ? type->fields : NULL; field && field->name; field++) {
        if (!field->kind && !field->get) continue;
        lua_pushstring(L, field->name);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    return 1;
}

/// engine.objects(world)
static int objects(lua_State *L) {
    const BindType *type = bind_type_of(L, 1);
    if (!type || !type->adopt) bind_type_error(L, 1, "a world");
    lua_settop(L, 1);
    return type->contents(L);
}

/// engine.quoted(text)
static int quoted(lua_State *L) {
    char text[1024];
    string_literal(luaL_checkstring(L, 1), lua_rawlen(L, 1), text, sizeof text);
    lua_pushstring(L, text);
    return 1;
}

void open_reflection(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"kind_of", kind_of}, {"fields", fields}, {"objects", objects}, {"quoted", quoted}, {NULL}};
    add_engine_functions(L, functions);
}
