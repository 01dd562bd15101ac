/// Stands in for loading and saving in a build without Assimp.
#include "base/paths.h"
#include "mesh/files/import.h"

static const char CAUSE[] = "this lob was built without Assimp; install it and build with -Dassimp=enabled";

LobMesh *lob_mesh_load(const LobContext *context, const char *path, LobError *error) {
    (void)context;
    file_error(error, "load", path, CAUSE);
    return NULL;
}

LobMesh *mesh_import(const LobContext *context, const char *path, FileReader reader, LobError *error) {
    (void)reader;
    return lob_mesh_load(context, path, error);
}

bool lob_mesh_save(const LobMesh *mesh, const char *path, LobError *error) {
    (void)mesh;
    return file_error(error, "save", path, CAUSE);
}
