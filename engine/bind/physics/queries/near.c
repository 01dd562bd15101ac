/// `world:near`.
#include "bind/physics/layers.h"
#include "bind/physics/queries/queries.h"

/// Results up to this count fit in an array on the C stack, and need no scratch array.
enum { STACK_NEIGHBOURS = 128 };

int world_near(lua_State *L) {
    static const Field fields[] = {{"meets"}, {NULL}};
    check_world(L, 1);
    LobVec3 point = check_world_point(L, 2);
    double radius = check_range(L, 3, 0, LOB_MAX_MAGNITUDE);
    read_options(L, 4, fields, NULL);
    LobFilter filter = check_query_filter(L, 4);
    LobBody on_stack[STACK_NEIGHBOURS], *bodies = on_stack;
    size_t capacity = STACK_NEIGHBOURS, count;
    while ((count = lob_world_near_filtered(check_world(L, 1), point, radius, filter, bodies, capacity)) > capacity) {
        lua_settop(L, 3);
        bodies = bind_push_scratch(L, capacity = count, sizeof *bodies);
    }
    push_bodies(L, 1, bodies, count);
    return 1;
}
