/// The mesh type and its methods.
#include "bind/mesh/mesh.h"

#include <lob/mesh_builders.h>

LobMesh *check_mesh(lua_State *L, int index) {
    LobMesh *mesh = *(LobMesh **)bind_check(L, index, &mesh_type);
    if (!mesh) bind_refuse(L, index, "the mesh was never finished");
    return mesh;
}

LobMesh **new_mesh(lua_State *L) {
    return bind_new(L, &mesh_type, sizeof(LobMesh *), 0);
}

void push_mesh(lua_State *L, LobMesh *mesh) {
    LobMesh **self = new_mesh(L);
    *self = lob_mesh_retain(mesh);
}

static const LobMeshData *check_data(lua_State *L) {
    return lob_mesh_data(check_mesh(L, 1));
}

/// From 0, for argument 2 counted from 1.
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
    lua_pushnumber(L, lob_mesh_area(check_mesh(L, 1)));
    return 1;
}

static int mesh_volume(lua_State *L) {
    lua_pushnumber(L, lob_mesh_volume(check_mesh(L, 1)));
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

static int mesh_transform(lua_State *L) {
    const LobMesh *mesh = check_mesh(L, 1);
    LobMatrix matrix = check_placement(L, 2);
    RETURN_MESH(L, lob_mesh_transform, mesh, &matrix);
}

static int mesh_subdivide(lua_State *L) {
    const LobMesh *mesh = check_mesh(L, 1);
    RETURN_MESH(L, lob_mesh_subdivide, mesh);
}

LobVec3 call_for_point(lua_State *L, int arguments) {
    lua_call(L, arguments, 1);
    lua_pushliteral(L, "result of fn");
    lua_insert(L, -2);
    LobVec3 point = check_point(L, -1);
    lua_pop(L, 2);
    return point;
}

static int mesh_map(lua_State *L) {
    const LobMeshData *data = check_data(L);
    check_function(L, 2);
    LobVec3 *vertices = bind_scratch(L, data->vertex_count, sizeof *vertices);
    for (size_t i = 0; i < data->vertex_count; i++) {
        lua_pushvalue(L, 2);
        push_vec3(L, data->vertices[i]);
        lua_pushinteger(L, (lua_Integer)i + 1);
        vertices[i] = call_for_point(L, 2);
    }
    RETURN_MESH(L, lob_mesh_with_vertices, check_mesh(L, 1), vertices);
}

/// Writes entry `place`, from 0, of a flat list of groups of `size` numbers.
static void set_tuple(lua_State *L, int list, size_t tuple, const double *values, int size) {
    for (int i = 0; i < size; i++) {
        lua_pushnumber(L, values[i] + 0.0); // never -0
        lua_rawseti(L, list, (lua_Integer)tuple * size + i + 1);
    }
}

/// Adds a list to the table at `owner`, and leaves it on the stack too.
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

static int mesh_arrays(lua_State *L) {
    const LobMeshData *data = check_data(L);
    uint32_t *corner_indices = bind_scratch(L, data->corner_count, sizeof *corner_indices);
    LobError error;
    size_t count = lob_mesh_number_corners(bind_context(L), check_mesh(L, 1), corner_indices, &error);
    bind_ensure(L, count > 0, &error);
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
    const LobMesh *first = *(LobMesh *const *)a, *second = *(LobMesh *const *)b;
    return first && second && lob_mesh_equal(first, second);
}

static const luaL_Reg methods[] = {{"counts", mesh_counts},       {"vertex", mesh_vertex},
                                   {"edge", mesh_edge},           {"face", mesh_face},
                                   {"area", mesh_area},           {"volume", mesh_volume},
                                   {"bounds", mesh_bounds},       {"bounding_sphere", mesh_bounding_sphere},
                                   {"transform", mesh_transform}, {"map", mesh_map},
                                   {"subdivide", mesh_subdivide}, {"arrays", mesh_arrays},
                                   {"save", mesh_save},           {NULL}};
static const luaL_Reg metamethods[] = {{"__tostring", mesh_tostring}, {"__eq", bind_equal}, {NULL}};
const BindType mesh_type = {"mesh", true, methods, metamethods, .destroy = destroy, .same = same};

static int sphere_uv(lua_State *L) {
    LobVec3 center = check_finite_vec3(L, 1);
    push_vec2(L, lob_sphere_uv(center, check_finite_vec3(L, 2)));
    return 1;
}

void open_meshes(lua_State *L) {
    bind_register(L, &mesh_type);
    bind_namespace(L, "lob.mesh", mesh_builders, NULL);
    lua_setfield(L, -2, "mesh");
    lua_pushcfunction(L, sphere_uv);
    lua_setfield(L, -2, "sphere_uv");
}
