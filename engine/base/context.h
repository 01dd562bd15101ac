/// Memory and threads, taken from a LobContext. Every function accepts a NULL context.
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include <lob/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/// A zeroed array, or NULL when memory is short. An empty array is a valid block too.
void *memory_allocate(const LobContext *context, size_t count, size_t size);
/// `count` and `size` are those of the allocation. NULL is ignored.
void memory_free(const LobContext *context, void *block, size_t count, size_t size);
/// For the array whose pointer is at `items`. New room is not zeroed. On failure the array stays as it was.
bool memory_resize(const LobContext *context, void *items, size_t count, size_t new_count, size_t size);
/// Likewise makes room for `needed` items, doubling `*capacity` as it goes.
bool memory_reserve(const LobContext *context, void *items, size_t *capacity, size_t needed, size_t size);

/// A context whose `memory` is this one's scratch, so that the functions above serve for both.
LobContext scratch_of(const LobContext *context);

/// Runs `job` for each index below `count`. Jobs may not allocate, and results must not depend on their order.
void parallel_for(const LobContext *context, LobJob *job, void *data, int count);
int thread_count(const LobContext *context);

/// For a job that may take long to ask between its pieces.
static inline bool jobs_are_cancelled(const LobContext *context) {
    return context && context->workers.is_cancelled && context->workers.is_cancelled(context->workers.state);
}

#endif
