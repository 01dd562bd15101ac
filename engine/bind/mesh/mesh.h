/// Meshes, for every binding that takes or returns one.
#ifndef BIND_MESH_MESH_H
#define BIND_MESH_MESH_H

#include "bind/math/values.h"

#include <lob/mesh.h>

/// Its userdata is a LobMesh *.
extern const BindType mesh_type;

/// Lives as long as the userdata, unless retained.
LobMesh *check_mesh(lua_State *L, int index);
/// Retains it.
void push_mesh(lua_State *L, LobMesh *mesh);
/// Pushes a userdata that takes over the mesh stored here. Push it first, so that an error leaks nothing.
LobMesh **new_mesh(lua_State *L);

/// What stands behind `lob.mesh.load` and `mesh:save`. Each raises on failure. `name` is the index of the file's name.
typedef struct MeshFiles {
    void (*push_loaded)(lua_State *L, int name);
    void (*save)(lua_State *L, const LobMesh *mesh, int name);
} MeshFiles;

/// Replaces plain reading and writing. `files` outlives the Lua state.
void set_mesh_files(lua_State *L, const MeshFiles *files);

/// A vec3 within LOB_MAX_COORDINATE.
LobVec3 check_point(lua_State *L, int index);
/// Calls the function beneath its `arguments`, and checks that it returns a point.
LobVec3 call_for_point(lua_State *L, int arguments);

/// Ends a binding with the mesh that `builder(context, ..., error)` makes. The userdata comes first.
#define RETURN_MESH(L, builder, ...)                                                                                   \
    do {                                                                                                               \
        LobError error;                                                                                                \
        LobMesh **made = new_mesh(L);                                                                                  \
        *made = builder(bind_context(L), __VA_ARGS__, &error);                                                         \
        bind_ensure(L, *made, &error);                                                                                 \
        return 1;                                                                                                      \
    } while (0)

extern const luaL_Reg mesh_builders[];
int mesh_load(lua_State *L);
int mesh_save(lua_State *L);
void open_meshes(lua_State *L);

#endif
