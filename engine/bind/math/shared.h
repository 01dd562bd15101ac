/// Helpers that only the maths bindings use.
#ifndef BIND_MATH_SHARED_H
#define BIND_MATH_SHARED_H

#include "bind/math/math_types.h"

extern const luaL_Reg vec2_methods[], vec3_methods[], vec4_methods[];

/// Pushes "name(1, 2, 3)", for a `__tostring`.
void push_components_text(lua_State *L, const char *name, const double *numbers, int count);
/// Ends a `near` method: returns to Lua whether `a` and `b` agree in every component, within the optional tolerance at
/// argument 3.
int return_near(lua_State *L, const double *a, const double *b, int count);

static inline int return_matrix(lua_State *L, LobMatrix m) {
    push_matrix(L, m);
    return 1;
}

#endif
