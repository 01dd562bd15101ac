#include "base/arena.h"

#include <string.h>

/// The array follows it.
typedef struct ArenaBlock {
    struct ArenaBlock *next;
    uint64_t bytes;
} ArenaBlock;

Arena arena_start(const LobContext *context) {
    return (Arena){scratch_of(context)};
}

void *arena_array(Arena *arena, size_t count, size_t size) {
    arena->failed |= count > (SIZE_MAX - sizeof(ArenaBlock)) / size;
    size_t bytes = sizeof(ArenaBlock) + count * size;
    ArenaBlock *block = arena->failed ? NULL : memory_allocate(&arena->scratch, bytes, 1);
    arena->failed = !block;
    if (!block) return NULL;
    *block = (ArenaBlock){arena->blocks, bytes};
    arena->blocks = block;
    return block + 1;
}

uint32_t *arena_indices(Arena *arena, size_t count) {
    uint32_t *indices = arena_array(arena, count, sizeof *indices);
    for (uint32_t i = 0; indices && i < count; i++) indices[i] = i;
    return indices;
}

bool arena_grow(Arena *arena, void *items, size_t *capacity, size_t size) {
    size_t wanted = *capacity > 0 ? 2 * *capacity : 16;
    void *old, *grown = arena_array(arena, wanted, size);
    if (!grown) return false;
    memcpy(&old, items, sizeof old);
    if (old) memcpy(grown, old, *capacity * size);
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}

char *arena_text(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vformat_text(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_array(arena, size, 1);
    va_start(arguments, format);
    if (text) vformat_text(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena) {
    for (ArenaBlock *block; (block = arena->blocks);) {
        arena->blocks = block->next;
        memory_free(&arena->scratch, block, (size_t)block->bytes, 1);
    }
}
