/// The bytes of a glTF: in a GLB's chunk, in data URIs, or in files beside it.
#ifndef MESH_FILES_GLTF_BUFFERS_H
#define MESH_FILES_GLTF_BUFFERS_H

#include "mesh/files/gltf/document.h"

typedef struct BufferView {
    FileBytes data;
    size_t stride; ///< In bytes; 0 if the elements are packed.
} BufferView;

/// NULL once the draft has failed.
const BufferView *gltf_view(Gltf *gltf, const cJSON *index);

#endif
