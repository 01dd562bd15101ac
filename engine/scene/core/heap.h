/// A private heap in one reserved address range. Its bookkeeping is inside the range, so a copy of the used part is a
/// complete snapshot. Nothing in it may own anything outside it, and nothing outside may keep a pointer into it
/// across a restore.
#ifndef SCENE_CORE_HEAP_H
#define SCENE_CORE_HEAP_H

#include <lob/base.h>

typedef struct Heap Heap;

/// Called when a request does not fit. `repeated` means that the same request was refused just before: Lua asks again
/// after an emergency collection.
typedef void OutOfMemoryCallback(Heap *heap, bool repeated);

/// `limit` is in bytes. `on_out_of_memory` may be NULL.
Heap *heap_create(size_t limit, OutOfMemoryCallback *on_out_of_memory, LobError *error);
void heap_destroy(Heap *heap);

/// A `lua_Alloc`, and a LobAllocator's `resize`, whose `state` is the heap.
void *heap_resize(void *state, void *block, size_t old_size, size_t new_size);
/// Whether an allocation was refused, and has not succeeded since.
bool heap_is_out_of_memory(const Heap *heap);
/// Tables, functions, userdata and coroutines are numbered in order of creation. `object` is from `lua_topointer`;
/// anything outside the heap has number 0.
uint64_t heap_serial(const Heap *heap, const void *object);

/// The size of a snapshot, in bytes: from the start of the range to the end of the last block.
size_t heap_extent(const Heap *heap);
void heap_save(Heap *heap, void *copy);
void heap_restore(Heap *heap, const void *copy);
/// Gives raw access to the heap's first `extent` bytes, to read or replace until `heap_close`.
void *heap_open(Heap *heap, size_t extent);
/// `old_extent` is the extent from before `heap_open`.
void heap_close(Heap *heap, size_t old_extent);

#endif
