#include "mesh/numbering.h"

#include "base/context.h"
#include "mesh/hash.h"
#include "mesh/mesh.h"

#include <string.h>

enum { MAX_KEY_WORDS = 6 };

/// Writes the key of item `index`.
typedef void KeyFunction(const void *data, size_t index, uint64_t key[MAX_KEY_WORDS]);

/// Compares the first `words` words of each key. A slot holds a key's index plus one, or 0 if it is empty.
static void assign_numbers(Numbering *numbering, uint32_t *slots, size_t mask, size_t words, KeyFunction *key_at,
                           const void *data) {
    for (size_t i = 0; i < numbering->key_count; i++) {
        uint64_t key[MAX_KEY_WORDS], other[MAX_KEY_WORDS];
        key_at(data, i, key);
        size_t slot = hash_words(key, words) & mask;
        for (; slots[slot]; slot = (slot + 1) & mask) {
            key_at(data, slots[slot] - 1, other);
            if (memcmp(key, other, words * sizeof *key) == 0) break;
        }
        numbering->numbers[i] = slots[slot] ? numbering->numbers[slots[slot] - 1] : (uint32_t)numbering->unique_count++;
        if (!slots[slot]) slots[slot] = (uint32_t)i + 1;
    }
}

static bool number_keys(const LobContext *scratch, Numbering *numbering, size_t count, size_t words,
                        KeyFunction *key_at, const void *data) {
    *numbering = (Numbering){memory_allocate(scratch, count, sizeof(uint32_t)), count};
    size_t size = hash_table_size(count);
    uint32_t *slots = numbering->numbers ? memory_allocate(scratch, size, sizeof *slots) : NULL;
    if (!slots) return false;
    assign_numbers(numbering, slots, size - 1, words, key_at, data);
    memory_free(scratch, slots, size, sizeof *slots);
    return true;
}

void numbering_free(const LobContext *scratch, Numbering *numbering) {
    memory_free(scratch, numbering->numbers, numbering->key_count, sizeof(uint32_t));
}

static void listed_key(const void *keys, size_t index, uint64_t key[MAX_KEY_WORDS]) {
    key[0] = ((const uint64_t *)keys)[index];
}

bool number_edges(const LobContext *scratch, Numbering *numbering, const LobMeshData *data) {
    *numbering = (Numbering){0};
    uint64_t *keys = memory_allocate(scratch, data->corner_count, sizeof *keys);
    if (!keys) return false;
    for (const uint32_t *face = data->face_starts; face < data->face_starts + data->face_count; face++) {
        for (uint32_t i = face[0]; i < face[1]; i++) {
            uint64_t a = data->corners[i].vertex, b = data->corners[next_corner(face, i)].vertex;
            keys[i] = a < b ? a << 32 | b : b << 32 | a;
        }
    }
    bool found = number_keys(scratch, numbering, data->corner_count, 1, listed_key, keys);
    memory_free(scratch, keys, data->corner_count, sizeof *keys);
    return found;
}

/// Adding 0 turns -0 into 0.
static void corner_key(const void *corners, size_t index, uint64_t key[MAX_KEY_WORDS]) {
    const LobCorner *corner = (const LobCorner *)corners + index;
    double numbers[] = {corner->normal.x + 0.0, corner->normal.y + 0.0, corner->normal.z + 0.0, corner->uv.x + 0.0,
                        corner->uv.y + 0.0};
    key[0] = corner->vertex;
    memcpy(key + 1, numbers, sizeof numbers);
}

bool number_corners(const LobContext *scratch, Numbering *numbering, const LobMeshData *data, bool by_uv) {
    return number_keys(scratch, numbering, data->corner_count, by_uv ? 6 : 4, corner_key, data->corners);
}
