/// What the targets of the mesh readers share.
#ifndef TESTS_FUZZ_MESH_FILE_H
#define TESTS_FUZZ_MESH_FILE_H

#include "fuzz.h"

#include "geometry/bounds.h"
#include "mesh/files/import.h"

/// Any file that the input refers to has the input's own bytes.
static const FileContents *read_input(void *state, const char *path) {
    (void)path;
    return state;
}

/// A small file can rightly ask for a large mesh, which would only slow the search.
static void *resize_small(void *state, void *block, size_t old_size, size_t new_size) {
    (void)state, (void)old_size;
    if (new_size > 0) return new_size < 1 << 20 ? realloc(block, new_size) : NULL;
    free(block);
    return NULL;
}

/// Any bytes give a sound mesh, or a message.
static inline int load_mesh_file(const char *name, const uint8_t *data, size_t size) {
    FileContents *file = calloc(1, sizeof *file + size + 1);
    file->length = size;
    if (size > 0) memcpy(file->bytes, data, size);
    LobContext context = {{resize_small}, {resize_small}};
    LobError error = {""};
    LobMesh *mesh = mesh_import(&context, name, (FileReader){read_input, file}, &error);
    require(mesh ? lob_mesh_data(mesh)->face_count > 0 : error.message[0]);
    for (size_t i = 0; mesh && i < mesh->data.corner_count; i++) {
        LobCorner corner = mesh->data.corners[i];
        require(corner.vertex < mesh->data.vertex_count);
        require(is_within_coordinate_limit(mesh->data.vertices[corner.vertex]));
        require(fabs(lob_vec3_length(corner.normal) - 1) < 1e-9 && isfinite(corner.uv.x + corner.uv.y));
    }
    lob_mesh_release(mesh);
    free(file);
    return 0;
}

#endif
