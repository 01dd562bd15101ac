/// The mesh type, and the methods that read its vertices, edges, faces and measures.
#include "bind/mesh/mesh.h"

#include "bind/mesh/open.h"
#include "bind/mesh/shared.h"
#include "mesh/edit/map.h"

LobMesh *check_mesh_without_normals(lua_State *L, int index) {
    LobMesh *mesh = *(LobMesh **)bind_check(L, index, &mesh_type);
    if (!mesh) bind_arg_error(L, index, "the mesh was never finished");
    return mesh;
}

LobMesh *check_mesh(lua_State *L, int index) {
    LobMesh *mesh = mesh_with_normals(check_mesh_without_normals(L, index));
    LobError error;
    bind_ensure(L, mesh || error_no_memory(&error), &error);
    return mesh;
}

LobMesh **push_empty_mesh(lua_State *L) {
    return bind_new(L, &mesh_type, sizeof(LobMesh *), 0);
}

void push_mesh(lua_State *L, LobMesh *mesh) {
    LobMesh **self = push_empty_mesh(L);
    *self = lob_mesh_retain(mesh);
}

static const LobMeshData *check_data(lua_State *L) {
    return lob_mesh_data(check_mesh_without_normals(L, 1));
}

/// Checks argument 2 as an index from 1 to `count`, and returns it counted from 0.
static size_t check_element_index(lua_State *L, size_t count) {
    return (size_t)check_integer(L, 2, 1, (lua_Integer)count) - 1;
}

static int mesh_counts(lua_State *L) {
    const LobMeshData *data = check_data(L);
    lua_pushinteger(L, (lua_Integer)data->vertex_count);
    lua_pushinteger(L, (lua_Integer)data->edge_count);
    lua_pushinteger(L, (lua_Integer)data->face_count);
    return 3;
}

static int mesh_vertex(lua_State *L) {
    const LobMeshData *data = check_data(L);
    push_vec3(L, data->vertices[check_element_index(L, data->vertex_count)]);
    return 1;
}

static int mesh_edge(lua_State *L) {
    const LobMeshData *data = check_data(L);
    LobEdge edge = data->edges[check_element_index(L, data->edge_count)];
    lua_pushinteger(L, edge.a + 1);
    lua_pushinteger(L, edge.b + 1);
    return 2;
}

static int mesh_face(lua_State *L) {
    const LobMeshData *data = check_data(L);
    const uint32_t *face = data->face_starts + check_element_index(L, data->face_count);
    lua_createtable(L, (int)(face[1] - face[0]), 0);
    for (uint32_t i = face[0]; i < face[1]; i++) {
        lua_pushinteger(L, data->corners[i].vertex + 1);
        lua_rawseti(L, -2, i - face[0] + 1);
    }
    return 1;
}

static int mesh_area(lua_State *L) {
    lua_pushnumber(L, lob_mesh_area(check_mesh_without_normals(L, 1)));
    return 1;
}

static int mesh_volume(lua_State *L) {
    lua_pushnumber(L, lob_mesh_volume(check_mesh_without_normals(L, 1)));
    return 1;
}

static int mesh_bounds(lua_State *L) {
    LobBounds bounds = check_data(L)->bounds;
    push_vec3(L, bounds.min);
    push_vec3(L, bounds.max);
    return 2;
}

static int mesh_bounding_sphere(lua_State *L) {
    LobSphere sphere = check_data(L)->bounding_sphere;
    push_vec3(L, sphere.center);
    lua_pushnumber(L, sphere.radius);
    return 2;
}

static int mesh_tostring(lua_State *L) {
    mesh_counts(L);
    lua_pushfstring(L, "mesh(%I vertices, %I edges, %I faces)", lua_tointeger(L, -3), lua_tointeger(L, -2),
                    lua_tointeger(L, -1));
    return 1;
}

static void destroy(void *self) {
    lob_mesh_release(*(LobMesh **)self);
}

static bool same(const void *a, const void *b) {
    LobMesh *first = *(LobMesh *const *)a, *second = *(LobMesh *const *)b;
    return first && second && moved_meshes_equal(first, second);
}

static const luaL_Reg methods[] = {{"counts", mesh_counts},
                                   {"vertex", mesh_vertex},
                                   {"edge", mesh_edge},
                                   {"face", mesh_face},
                                   {"area", mesh_area},
                                   {"volume", mesh_volume},
                                   {"bounds", mesh_bounds},
                                   {"bounding_sphere", mesh_bounding_sphere},
                                   {"transform", mesh_transform},
                                   {"map", mesh_map},
                                   {"subdivide", mesh_subdivide},
                                   {"arrays", mesh_arrays},
                                   {"save", mesh_save},
                                   {"smooth", mesh_smooth},
                                   {"lerp", mesh_lerp},
                                   {"union", mesh_union},
                                   {"subtract", mesh_subtract},
                                   {"intersect", mesh_intersect},
                                   {NULL}};
static const luaL_Reg metamethods[] = {{"__tostring", mesh_tostring}, {"__eq", bind_eq_metamethod}, {NULL}};
const BindType mesh_type = {"mesh", true, methods, metamethods, .destroy = destroy, .same = same};

void open_mesh(lua_State *L) {
    bind_register(L, &mesh_type);
    bind_push_namespace(L, "lob.mesh", mesh_builders, NULL);
    lua_setfield(L, -2, "mesh");
}
