/// Typed arrays in a glTF's buffers. They are read in place, so a large sparse one takes no memory.
#ifndef MESH_FILES_GLTF_ACCESSORS_H
#define MESH_FILES_GLTF_ACCESSORS_H

#include "mesh/files/gltf/document.h"
#include "mesh/files/io/scalars.h"

/// Elements at equal steps. Those with NULL for `bytes` are all zero.
typedef struct Elements {
    const char *bytes;
    size_t stride;
    ScalarType type;
} Elements;

typedef struct Accessor {
    uint32_t count;
    int width;      ///< The numbers in one element.
    double divisor; ///< Of a normalized integer; otherwise 0.
    Elements dense;
    /// The elements that replace those of `dense`, in ascending order of index.
    uint32_t sparse_count;
    Elements sparse_indices, sparse_values;
} Accessor;

/// The accessor that the member `name` refers to, which must have `width` numbers in an element and at least
/// `least_count` elements. NULL if there is no such member, or once the draft has failed.
const Accessor *gltf_accessor(Gltf *gltf, const cJSON *object, const char *name, int width, size_t least_count);
/// Writes the `width` numbers of an element.
void accessor_read(const Accessor *accessor, uint32_t index, double *numbers);

static inline LobVec3 accessor_vec3(const Accessor *accessor, uint32_t index) {
    double v[3] = {0};
    accessor_read(accessor, index, v);
    return lob_vec3(v[0], v[1], v[2]);
}

/// A 4 x 4 from glTF's 16 numbers, which go column by column.
static inline LobMatrix matrix_from_columns(const double *numbers) {
    LobMatrix matrix = {4, 4};
    for (int i = 0; i < 16; i++) matrix.m[i % 4][i / 4] = numbers[i];
    return matrix;
}

#endif
