/// The temporary memory of a scene's calls to liblob. It lies outside the heap, so that no snapshot holds it, and its
/// blocks are listed, so that those of an abandoned call can be freed.
#ifndef SCENE_CORE_SCRATCH_H
#define SCENE_CORE_SCRATCH_H

#include <stddef.h>

/// Starts zeroed, but for its limit.
typedef struct Scratch {
    size_t limit, used; ///< In bytes.
    struct ScratchBlock *newest;
} Scratch;

/// A LobAllocator's `resize`, whose `state` is a Scratch. A refusal stops the running script.
void *scratch_resize(void *state, void *block, size_t old_size, size_t new_size);
/// Frees every block.
void scratch_clear(Scratch *scratch);

#endif
