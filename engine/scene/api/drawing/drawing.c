#include "scene/api/drawing/drawing.h"

void open_drawing(lua_State *L) {
    create_unit_meshes(L);
    open_gfx(L);
    open_screen(L);
    open_images(L);
}
