/// `lob.mesh.load` and `mesh:save`, through the host's MeshFiles if it has set any.
#include "bind/mesh/shared.h"

#include <lob/mesh_file.h>

static const char files_key;

static void push_loaded(lua_State *L, int name) {
    LobMesh **mesh = push_empty_mesh(L);
    LobError error;
    *mesh = lob_mesh_load(bind_context(L), lua_tostring(L, name), &error);
    bind_ensure(L, *mesh, &error);
}

static void save(lua_State *L, const LobMesh *mesh, int name) {
    LobError error;
    bind_ensure(L, lob_mesh_save(mesh, lua_tostring(L, name), &error), &error);
}

void set_mesh_files(lua_State *L, const MeshFiles *files) {
    lua_pushlightuserdata(L, (void *)files);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &files_key);
}

static const MeshFiles *current_mesh_files(lua_State *L) {
    static const MeshFiles direct = {push_loaded, save};
    lua_rawgetp(L, LUA_REGISTRYINDEX, &files_key);
    const MeshFiles *files = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return files ? files : &direct;
}

int mesh_load(lua_State *L) {
    check_string(L, 1);
    current_mesh_files(L)->push_loaded(L, 1);
    return 1;
}

int mesh_save(lua_State *L) {
    const LobMesh *mesh = check_mesh(L, 1);
    check_string(L, 2);
    current_mesh_files(L)->save(L, mesh, 2);
    return 0;
}
