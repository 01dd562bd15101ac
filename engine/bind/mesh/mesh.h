/// Meshes, for every binding that takes or returns one.
#ifndef BIND_MESH_MESH_H
#define BIND_MESH_MESH_H

#include "bind/math/math_types.h"

#include <lob/mesh.h>

/// Its userdata is a LobMesh *.
extern const BindType mesh_type;

/// The mesh lives as long as its userdata, unless the caller retains it.
LobMesh *check_mesh(lua_State *L, int index);
/// Quicker for a mesh from `map`, whose corners may then have the wrong normals.
LobMesh *check_mesh_without_normals(lua_State *L, int index);
/// The new userdata retains the mesh.
void push_mesh(lua_State *L, LobMesh *mesh);
/// Pushes an empty mesh userdata and returns its slot, which owns whatever mesh is stored there. Call this before
/// making the mesh, so that an error leaks nothing.
LobMesh **push_empty_mesh(lua_State *L);

/// The functions behind `lob.mesh.load` and `mesh:save`. Each raises on failure. `name` is the stack index of the
/// file's name.
typedef struct MeshFiles {
    void (*push_loaded)(lua_State *L, int name);
    void (*save)(lua_State *L, const LobMesh *mesh, int name);
} MeshFiles;

/// Lets a host replace direct file access. `files` must outlive the Lua state.
void set_mesh_files(lua_State *L, const MeshFiles *files);

/// Reads argument 1, a list of points or a mesh. It may push a scratch array.
const LobVec3 *check_hull_points(lua_State *L, size_t *count);

#endif
