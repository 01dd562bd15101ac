/// Values as text.
#include "bind/kit/bind.h"

#include <string.h>

void bind_drop_nan_sign(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TNUMBER || !isnan(lua_tonumber(L, index))) return;
    index = lua_absindex(L, index);
    lua_pushnumber(L, NAN);
    lua_replace(L, index);
}

const char *bind_push_text(lua_State *L, int index) {
    bind_drop_nan_sign(L, index);
    if (lua_type(L, index) != LUA_TNUMBER || lua_isinteger(L, index)) return luaL_tolstring(L, index, NULL);
    char text[32];
    format_text(text, sizeof text, "%.14g", lua_tonumber(L, index));
    bool looks_like_integer = text[strspn(text, "-0123456789")] == '\0';
    return lua_pushfstring(L, "%s%s", text, looks_like_integer ? ".0" : "");
}

void bind_push_fields_text(lua_State *L, int index, const BindType *type) {
    index = lua_absindex(L, index);
    int shown = 0;
    lua_pushstring(L, type->name);
    for (const Field *field = type->fields; field && field->name; field++) {
        if (!(field->flags & FIELD_PRINTED)) continue;
        lua_getfield(L, index, field->name);
        if (!lua_toboolean(L, -1)) {
            lua_pop(L, 1);
            continue;
        }
        lua_pushfstring(L, "%s %s = ", shown++ ? "," : "{", field->name);
        if (lua_type(L, -2) == LUA_TSTRING) lua_pushfstring(L, "\"%s\"", lua_tostring(L, -2));
        else bind_push_text(L, -2);
        lua_remove(L, -3);
        lua_concat(L, 3);
    }
    lua_pushstring(L, shown ? " }" : "");
    lua_concat(L, 2);
}

const char *bind_article(const BindType *type) {
    if (type->name[strlen(type->name) - 1] == 's') return "";
    return strchr("aeiou", type->name[0]) ? "an " : "a ";
}
