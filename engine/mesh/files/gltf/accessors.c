#include "mesh/files/gltf/accessors.h"

#include "base/elementary/real.h"
#include "mesh/files/gltf/buffers.h"

/// More than the vertices or indices of any mesh that is within the limit.
enum { MAX_ELEMENTS = 4 * LOB_MAX_MESH_TRIANGLES };
enum { FIRST_COMPONENT_TYPE = 5120 };

/// glTF's codes for types are in the order of ScalarType.
static ScalarType component_type(Gltf *gltf, const cJSON *json) {
    uint32_t code = gltf_whole(gltf, json, "componentType", 0);
    if (code >= FIRST_COMPONENT_TYPE && code - FIRST_COMPONENT_TYPE <= SCALAR_FLOAT32 - SCALAR_INT8)
        return SCALAR_INT8 + (code - FIRST_COMPONENT_TYPE);
    draft_fail(gltf->draft, "an accessor has the unknown component type %u", code);
    return SCALAR_NONE;
}

/// 0 for a type that no part of a mesh has.
static int width_of(const char *type) {
    static const char *const types[] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    for (int width = 1; type && width < (int)COUNT_OF(types); width++)
        if (types[width] && strcmp(type, types[width]) == 0) return width;
    return 0;
}

static double divisor_of(ScalarType type) {
    static const double largest[SCALAR_FLOAT64 + 1] = {0, INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    return largest[type];
}

/// Finds `count` elements by the members `bufferView` and `byteOffset`.
static Elements find_elements(Gltf *gltf, const cJSON *json, ScalarType type, int width, uint64_t count) {
    size_t offset = gltf_whole(gltf, json, "byteOffset", 0), size = width * scalar_size(type);
    const BufferView *view = gltf_view(gltf, member(json, "bufferView"));
    if (!view || count == 0) return (Elements){0};
    size_t stride = view->stride > 0 ? view->stride : size;
    if (stride < size) draft_fail(gltf->draft, "a buffer view's stride is less than the size of its elements");
    else if (offset + (count - 1) * stride + size > view->data.length)
        draft_fail(gltf->draft, "an accessor promises more than its buffer view holds");
    else return (Elements){view->data.bytes + offset, stride, type};
    return (Elements){0};
}

static double sparse_index(const Accessor *accessor, uint32_t i) {
    const Elements *indices = &accessor->sparse_indices;
    return scalar_at(indices->bytes + i * indices->stride, indices->type);
}

static void decode_sparse(Gltf *gltf, const cJSON *json, Accessor *accessor, ScalarType type) {
    const cJSON *indices = member(json, "indices");
    uint32_t count = accessor->sparse_count = gltf_whole(gltf, json, "count", 0);
    if (count > accessor->count) draft_fail(gltf->draft, "a sparse accessor replaces more elements than it has");
    accessor->sparse_indices = find_elements(gltf, indices, component_type(gltf, indices), 1, count);
    accessor->sparse_values = find_elements(gltf, member(json, "values"), type, accessor->width, count);
    for (uint32_t i = 0; i < count && !gltf->draft->failed; i++)
        if (!(sparse_index(accessor, i) < (i + 1 < count ? sparse_index(accessor, i + 1) : accessor->count)))
            draft_fail(gltf->draft, "the indices of a sparse accessor are out of order or out of range");
}

static void decode_accessor(Gltf *gltf, const cJSON *json, void *decoded) {
    Accessor *accessor = decoded;
    ScalarType type = component_type(gltf, json);
    accessor->count = gltf_whole(gltf, json, "count", 0);
    accessor->width = width_of(cJSON_GetStringValue(member(json, "type")));
    accessor->divisor = cJSON_IsTrue(member(json, "normalized")) ? divisor_of(type) : 0;
    if (accessor->count > MAX_ELEMENTS)
        draft_fail(gltf->draft, "an accessor has more than the limit of %d elements", MAX_ELEMENTS);
    if (member(json, "bufferView")) accessor->dense = find_elements(gltf, json, type, accessor->width, accessor->count);
    if (member(json, "sparse")) decode_sparse(gltf, member(json, "sparse"), accessor, type);
}

const Accessor *gltf_accessor(Gltf *gltf, const cJSON *object, const char *name, int width, size_t least_count) {
    const cJSON *index = member(object, name);
    const Accessor *accessor =
        index ? gltf_decoded(gltf, GLTF_ACCESSORS, index, decode_accessor, sizeof *accessor) : NULL;
    if (!accessor) return NULL;
    if (accessor->width != width) draft_fail(gltf->draft, "the accessor of a '%s' has the wrong type", name);
    if (accessor->count < least_count) draft_fail(gltf->draft, "the accessor of a '%s' is too short", name);
    return gltf->draft->failed ? NULL : accessor;
}

void accessor_read(const Accessor *accessor, uint32_t index, double *numbers) {
    uint32_t low = 0;
    for (uint32_t high = accessor->sparse_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (sparse_index(accessor, middle) < index) low = middle + 1;
        else high = middle;
    }
    bool is_replaced = low < accessor->sparse_count && sparse_index(accessor, low) == index;
    Elements from = is_replaced ? accessor->sparse_values : accessor->dense;
    size_t offset = (is_replaced ? low : index) * from.stride, size = scalar_size(from.type);
    for (int i = 0; i < accessor->width; i++) {
        numbers[i] = from.bytes ? scalar_at(from.bytes + offset + i * size, from.type) : 0;
        if (accessor->divisor > 0) numbers[i] = real_max(numbers[i] / accessor->divisor, -1);
    }
}
