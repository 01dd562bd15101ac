#include "bind/math/values.h"

void bind_open_math(lua_State *L) {
    open_vectors(L);
    open_quat(L);
    open_matrices(L);
    open_color(L);
    open_transform(L);
}
