#include "bind/physics/world_object.h"

void bind_open_physics(lua_State *L) {
    bind_register(L, &world_type);
    bind_register(L, &body_type);
    bind_register(L, &collider_type);
    bind_register(L, &link_type);
    bind_register(L, &particles_type);
    bind_register(L, &forecast_type);
    lua_pushcfunction(L, world_new);
    lua_setfield(L, -2, "world");
}
