/// The numbers of binary files, in either byte order.
#ifndef MESH_FILES_IO_SCALARS_H
#define MESH_FILES_IO_SCALARS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef enum ScalarType {
    SCALAR_NONE,
    SCALAR_INT8,
    SCALAR_UINT8,
    SCALAR_INT16,
    SCALAR_UINT16,
    SCALAR_INT32,
    SCALAR_UINT32,
    SCALAR_FLOAT32,
    SCALAR_FLOAT64,
} ScalarType;

/// In bytes.
static inline size_t scalar_size(ScalarType type) {
    static const uint8_t sizes[] = {0, 1, 1, 2, 2, 4, 4, 4, 8};
    return sizes[type];
}

static inline uint32_t uint32_at(const char *bytes) {
    const unsigned char *b = (const unsigned char *)bytes;
    return b[0] | b[1] << 8 | b[2] << 16 | (uint32_t)b[3] << 24;
}

/// Reads a little-endian number, which need not be aligned.
static inline double scalar_at(const char *bytes, ScalarType type) {
    const unsigned char *b = (const unsigned char *)bytes;
    switch (type) {
    case SCALAR_NONE: break;
    case SCALAR_INT8: return (int8_t)b[0];
    case SCALAR_UINT8: return b[0];
    case SCALAR_INT16: return (int16_t)(b[0] | b[1] << 8);
    case SCALAR_UINT16: return b[0] | b[1] << 8;
    case SCALAR_INT32: return (int32_t)uint32_at(bytes);
    case SCALAR_UINT32: return uint32_at(bytes);
    case SCALAR_FLOAT32: return *(float *)memcpy(&(float){0}, &(uint32_t){uint32_at(bytes)}, 4);
    case SCALAR_FLOAT64:
        return *(double *)memcpy(&(double){0}, &(uint64_t){uint32_at(bytes) | (uint64_t)uint32_at(bytes + 4) << 32}, 8);
    }
    return 0;
}

static inline double big_endian_scalar_at(const char *bytes, ScalarType type) {
    char reversed[8] = {0};
    for (size_t i = 0, size = scalar_size(type); i < size; i++) reversed[i] = bytes[size - 1 - i];
    return scalar_at(reversed, type);
}

#endif
