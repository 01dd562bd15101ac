#include "scene/api/drawing/drawing.h"

void open_drawing(lua_State *L) {
    bind_register(L, &drawn_tiles_type);
    create_unit_meshes(L);
    open_gfx(L);
    open_screen(L);
    open_images(L);
}
