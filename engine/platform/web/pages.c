/// WebAssembly has one memory, which grows only at its end. A reserved range lies past that end, and the memory grows
/// into it as it is committed. malloc keeps some room below the range, and goes on above it once that is full.
#include "platform/pages.h"

#include <emscripten/heap.h>
#include <errno.h>
#include <stdlib.h>

/// Enough for the pictures, glyphs and snapshots of most scenes. Past it, the memory's length jumps by the whole range,
/// though pages that are never written take only addresses.
enum { MALLOC_ROOM = 96 << 20 };

/// The last range that was released, since none can be given back.
static struct {
    void *start;
    size_t size;
} spare;

static void *move_break(size_t size) {
    void *volatile room = malloc(MALLOC_ROOM);
    uintptr_t *end = emscripten_get_sbrk_ptr(), start = *end;
    bool fits = room && size <= emscripten_get_heap_max() - start;
    if (fits) *end += size;
    free(room);
    errno = ENOMEM;
    return fits ? (void *)start : NULL;
}

void *pages_reserve(size_t size) {
    if (spare.size != size) return move_break(size);
    spare.size = 0;
    return spare.start;
}

bool pages_commit(void *start, size_t size) {
    size_t end = (uintptr_t)start + size;
    return end <= emscripten_get_heap_size() || emscripten_resize_heap(end);
}

void pages_release(void *start, size_t size) {
    spare.start = start;
    spare.size = size;
}

void pages_discard(void *start, size_t size) {
    (void)start, (void)size;
}

void *pages_allocate_huge(size_t size) {
    return calloc(1, size);
}

void pages_prefer_huge(void *block, size_t size) {
    (void)block, (void)size;
}
