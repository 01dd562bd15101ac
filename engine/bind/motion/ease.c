/// `lob.ease`: the easing functions.
#include "bind/math/math_types.h"
#include "bind/motion/open.h"

#include <lob/ease.h>

/// Upvalue 1 is the LobEaseCurve, and upvalue 2 the LobEaseEnds.
static int ease(lua_State *L) {
    LobEaseCurve curve = (LobEaseCurve)lua_tointeger(L, lua_upvalueindex(1));
    LobEaseEnds ends = (LobEaseEnds)lua_tointeger(L, lua_upvalueindex(2));
    lua_pushnumber(L, lob_ease(curve, ends, check_finite(L, 1)));
    return 1;
}

static void add_easing(lua_State *L, LobEaseCurve curve, LobEaseEnds ends) {
    static const char *const curves[] = {"linear", "quad", "cubic", "quart",   "quint", "sine",
                                         "expo",   "circ", "back",  "elastic", "bounce"};
    static const char *const suffixes[] = {"_in", "_out", "_in_out"};
    lua_pushfstring(L, "%s%s", curves[curve], curve == LOB_EASE_LINEAR ? "" : suffixes[ends]);
    lua_pushinteger(L, curve);
    lua_pushinteger(L, ends);
    lua_pushcclosure(L, ease, 2);
    lua_rawset(L, -3);
}

void open_ease(lua_State *L) {
    bind_push_namespace(L, "lob.ease", NULL, NULL);
    add_easing(L, LOB_EASE_LINEAR, LOB_EASE_IN);
    for (LobEaseCurve curve = LOB_EASE_QUAD; curve <= LOB_EASE_BOUNCE; curve++)
        for (LobEaseEnds ends = LOB_EASE_IN; ends <= LOB_EASE_IN_OUT; ends++) add_easing(L, curve, ends);
    lua_setfield(L, -2, "ease");
}
