/// `mesh:arrays`: a mesh as flat vertex and index buffers.
#include "bind/mesh/shared.h"

/// Writes `size` numbers as tuple number `tuple`, counted from 0, of a flat list.
static void set_tuple(lua_State *L, int list, size_t tuple, const double *values, int size) {
    for (int i = 0; i < size; i++) {
        lua_pushnumber(L, values[i] + 0.0); // never -0
        lua_rawseti(L, list, (lua_Integer)tuple * size + i + 1);
    }
}

/// Adds an empty list to the table at `owner`. Leaves the list pushed too, and returns its stack index.
static int add_list(lua_State *L, int owner, const char *name, size_t length) {
    lua_createtable(L, (int)length, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, owner, name);
    return lua_gettop(L);
}

static void add_attributes(lua_State *L, int arrays, const LobMeshData *data, const uint32_t *corner_indices,
                           size_t count) {
    int position = add_list(L, arrays, "position", 3 * count), normal = add_list(L, arrays, "normal", 3 * count);
    int uv = add_list(L, arrays, "uv", 2 * count);
    for (size_t i = 0; i < data->corner_count; i++) {
        LobCorner corner = data->corners[i];
        LobVec3 vertex = data->vertices[corner.vertex];
        set_tuple(L, position, corner_indices[i], (double[]){vertex.x, vertex.y, vertex.z}, 3);
        set_tuple(L, normal, corner_indices[i], (double[]){corner.normal.x, corner.normal.y, corner.normal.z}, 3);
        set_tuple(L, uv, corner_indices[i], (double[]){corner.uv.x, corner.uv.y}, 2);
    }
}

int mesh_arrays(lua_State *L) {
    const LobMeshData *data = lob_mesh_data(check_mesh(L, 1));
    uint32_t *corner_indices = bind_push_scratch(L, data->corner_count, sizeof *corner_indices);
    LobError error;
    size_t count = lob_mesh_number_corners(bind_context(L), check_mesh(L, 1), corner_indices, &error);
    bind_ensure(L, count > 0 || data->corner_count == 0, &error);
    lua_createtable(L, 0, 4);
    int arrays = lua_gettop(L), index = add_list(L, arrays, "index", 3 * data->triangle_count);
    for (size_t i = 0; i < 3 * data->triangle_count; i++) {
        lua_pushinteger(L, corner_indices[data->triangles[i / 3].corners[i % 3]] + 1);
        lua_rawseti(L, index, (lua_Integer)i + 1);
    }
    add_attributes(L, arrays, data, corner_indices, count);
    lua_settop(L, arrays);
    return 1;
}
