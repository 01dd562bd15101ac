#include "scene/lualib/libraries.h"

void open_standard_library(lua_State *L) {
    open_print(L);
    open_math_random(L);
    open_coroutine(L);
    open_os(L);
}
