/// Saves and loads a torus of triangles, with normals and UVs, as an OBJ. Prints the processor time of each, in
/// milliseconds. `peer` does both through Assimp, and ends with the same mesh.
///   mesh_files lob|peer MILLIONS_OF_TRIANGLES
#include "measure.h"

#include "mesh/draft.h"
#include "mesh/files/assimp.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <lob/mesh_file.h>
#include <string.h>
#include <time.h>

static const char PATH[] = "build/mesh_files.obj";

static LobError error;

static double milliseconds_since(clock_t start) {
    return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

static LobMesh *torus_of_triangles(double count) {
    int side = (int)ceil(sqrt(count / 2));
    LobMesh *quads = lob_mesh_torus(NULL, 2, 0.7, side, side, &error);
    ensure(quads != NULL, error.message);
    const LobMeshData *data = lob_mesh_data(quads);
    MeshDraft draft = draft_start(NULL, &error);
    for (size_t i = 0; i < data->vertex_count; i++) draft_add_vertex(&draft, data->vertices[i]);
    for (size_t i = 0; i < data->triangle_count; i++) {
        for (int j = 0; j < 3; j++) draft_add_corner(&draft, data->corners[data->triangles[i].corners[j]]);
        draft_close_face(&draft);
    }
    lob_mesh_release(quads);
    return draft_finish(&draft);
}

static LobMesh *load_through_assimp(void) {
    FileContents *file = file_contents_read(PATH);
    ensure(file && !file->problem, "cannot read the file");
    MeshInput input = {draft_start(NULL, &error), arena_start(NULL), PATH, {file->bytes, file->length}};
    assimp_read(&input);
    free(file);
    return draft_finish(&input.draft);
}

/// Only the export is timed, and not the making of Assimp's scene.
static double time_assimp_save(void) {
    const struct aiScene *scene = aiImportFile(PATH, aiProcess_JoinIdenticalVertices);
    ensure(scene != NULL, aiGetErrorString());
    clock_t start = clock();
    ensure(aiExportScene(scene, "objnomtl", PATH, 0) == aiReturn_SUCCESS, "Assimp could not save the file");
    double milliseconds = milliseconds_since(start);
    aiReleaseImport(scene);
    return milliseconds;
}

int main(int count, char **arguments) {
    bool is_peer = count > 1 && strcmp(arguments[1], "peer") == 0;
    LobMesh *torus = torus_of_triangles(1e6 * number_argument(count, arguments, 2));
    ensure(torus != NULL, error.message);
    clock_t start = clock();
    ensure(lob_mesh_save(torus, PATH, &error), error.message);
    double save = milliseconds_since(start);

    start = clock();
    LobMesh *loaded = is_peer ? load_through_assimp() : lob_mesh_load(NULL, PATH, &error);
    report("load", milliseconds_since(start));
    ensure(loaded != NULL, error.message);
    ensure(fabs(lob_mesh_volume(loaded) / lob_mesh_volume(torus) - 1) < 1e-6, "the mesh came back changed");
    lob_mesh_release(loaded);
    lob_mesh_release(torus);
    report("save", is_peer ? time_assimp_save() : save);
    remove(PATH);
    return 0;
}
