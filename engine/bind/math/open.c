#include "bind/math/open.h"

void bind_open_math(lua_State *L) {
    open_vector(L);
    open_quat(L);
    open_matrix(L);
    open_color(L);
    open_transform(L);
}
