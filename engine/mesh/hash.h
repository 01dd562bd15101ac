/// For hash tables with open addressing and linear probing.
#ifndef MESH_HASH_H
#define MESH_HASH_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t hash_words(const uint64_t *words, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i <= count; i++) { // an extra round mixes the last word's high bits into the low ones
        hash = (hash ^ (i < count ? words[i] : 0)) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    return hash;
}

/// A power of two that leaves a table of `count` entries at least half empty.
static inline size_t hash_table_size(size_t count) {
    size_t size = 2;
    while (size < 2 * count) size *= 2;
    return size;
}

#endif
