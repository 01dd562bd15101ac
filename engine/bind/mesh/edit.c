/// Meshes made from meshes: `mesh:transform`, `mesh:subdivide`, `mesh:map` and `lob.mesh.merge`.
#include "bind/geometry/point.h"
#include "bind/mesh/shared.h"
#include "geometry/bounds.h"
#include "mesh/edit/map.h"

#include <lob/mesh_builders.h>

int mesh_transform(lua_State *L) {
    const LobMesh *mesh = check_mesh(L, 1);
    LobMatrix matrix = check_placement(L, 2);
    RETURN_MESH(L, lob_mesh_transform, mesh, &matrix);
}

int mesh_subdivide(lua_State *L) {
    const LobMesh *mesh = check_mesh(L, 1);
    RETURN_MESH(L, lob_mesh_subdivide, mesh);
}

LobVec3 call_for_point(lua_State *L, int arguments) {
    lua_call(L, arguments, 1);
    const LobVec3 *usual = bind_test(L, -1, &vector_types[1]);
    if (usual && is_within_coordinate_limit(*usual)) {
        LobVec3 point = *usual;
        lua_pop(L, 1);
        return point;
    }
    lua_pushliteral(L, "result of fn");
    lua_insert(L, -2);
    LobVec3 point = check_point(L, -1);
    lua_pop(L, 2);
    return point;
}

int mesh_map(lua_State *L) {
    const LobMeshData *data = lob_mesh_data(check_mesh_without_normals(L, 1));
    check_function(L, 2);
    LobVec3 *vertices = bind_push_scratch(L, data->vertex_count, sizeof *vertices);
    for (size_t i = 0; i < data->vertex_count; i++) {
        lua_pushvalue(L, 2);
        push_vec3(L, data->vertices[i]);
        lua_pushinteger(L, (lua_Integer)i + 1);
        vertices[i] = call_for_point(L, 2);
    }
    RETURN_MESH(L, mesh_moved, check_mesh_without_normals(L, 1), vertices);
}

/// Pushes the result before looking up the meshes, because allocating can run a finalizer that edits the list.
int mesh_merge(lua_State *L) {
    size_t count = check_list(L, 1, 1, LOB_MAX_MESH_TRIANGLES);
    const LobMesh **meshes = bind_push_scratch(L, count, sizeof *meshes);
    LobMesh **made = push_empty_mesh(L);
    for (size_t i = 0; i < count; i++) {
        push_entry(L, 1, i + 1);
        meshes[i] = check_mesh(L, -1);
        lua_pop(L, 2);
    }
    LobError error;
    *made = lob_mesh_merge(bind_context(L), meshes, count, &error);
    bind_ensure(L, *made, &error);
    return 1;
}
