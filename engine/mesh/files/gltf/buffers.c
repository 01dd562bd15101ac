#include "mesh/files/gltf/buffers.h"

#include "mesh/files/io/uri.h"

/// A buffer with no URI is the GLB's chunk.
static void decode_buffer(Gltf *gltf, const cJSON *json, void *decoded) {
    FileBytes *buffer = decoded;
    const char *uri = cJSON_GetStringValue(member(json, "uri"));
    *buffer = uri ? uri_read(gltf->input, uri) : gltf->binary_chunk;
    size_t length = gltf_whole(gltf, json, "byteLength", 0);
    if (buffer->length < length)
        draft_fail(gltf->draft, "it is cut off: a buffer has %zu of the %zu bytes that it promises", buffer->length,
                   length);
}

static void decode_view(Gltf *gltf, const cJSON *json, void *decoded) {
    const FileBytes *buffer = gltf_decoded(gltf, GLTF_BUFFERS, member(json, "buffer"), decode_buffer, sizeof *buffer);
    size_t offset = gltf_whole(gltf, json, "byteOffset", 0), length = gltf_whole(gltf, json, "byteLength", 0);
    if (!buffer) return;
    if (length == 0 || (uint64_t)offset + length > buffer->length)
        draft_fail(gltf->draft, "a buffer view is empty, or reaches past the end of its buffer");
    else
        *(BufferView *)decoded =
            (BufferView){{buffer->bytes + offset, length}, gltf_whole(gltf, json, "byteStride", 0)};
}

const BufferView *gltf_view(Gltf *gltf, const cJSON *index) {
    return gltf_decoded(gltf, GLTF_VIEWS, index, decode_view, sizeof(BufferView));
}
