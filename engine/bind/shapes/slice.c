/// `mesh:slice`.
#include "bind/mesh/mesh.h"
#include "bind/shapes/open.h"
#include "bind/shapes/shapes.h"

#include <lob/modelling.h>

static void destroy(void *self) {
    lob_section_destroy(*(LobSection **)self);
}

/// Owns a section while it is copied to tables. No script sees one.
static const BindType section_type = {"section", .destroy = destroy};

static void push_loop(lua_State *L, const LobLoop *loop) {
    lua_createtable(L, (int)loop->count, 1);
    for (size_t i = 0; i < loop->count; i++) {
        push_vec3(L, loop->points[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_pushboolean(L, loop->closed);
    lua_setfield(L, -2, "closed");
}

static int mesh_slice(lua_State *L) {
    const LobMesh *mesh = check_mesh_without_normals(L, 1);
    const LobShape *shape = bind_test(L, 2, &shape_type) ? check_shape(L, 2) : NULL;
    if (!shape || shape->kind != LOB_SHAPE_PLANE) bind_type_error(L, 2, "a plane, from lob.shape.plane");
    LobSection **section = bind_new(L, &section_type, sizeof *section, 0);
    LobError error;
    *section = lob_mesh_slice(bind_context(L), mesh, shape->plane, &error);
    bind_ensure(L, *section, &error);
    lua_createtable(L, (int)(*section)->loop_count, 0);
    for (size_t i = 0; i < (*section)->loop_count; i++) {
        push_loop(L, &(*section)->loops[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

void open_slice(lua_State *L) {
    bind_register(L, &section_type);
    bind_add_method(L, &mesh_type, "slice", mesh_slice);
}
