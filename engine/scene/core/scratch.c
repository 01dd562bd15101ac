#include "scene/core/scratch.h"

#include "scene/core/guard.h"

#include <stdalign.h>
#include <stdlib.h>

/// The header before a block's bytes.
typedef struct ScratchBlock {
    alignas(max_align_t) struct ScratchBlock *older;
    struct ScratchBlock *newer;
} ScratchBlock;

static void add_block(Scratch *scratch, ScratchBlock *block, size_t size) {
    *block = (ScratchBlock){scratch->newest};
    if (block->older) block->older->newer = block;
    scratch->newest = block;
    scratch->used += size;
}

static void remove_block(Scratch *scratch, const ScratchBlock *block, size_t size) {
    if (block->older) block->older->newer = block->newer;
    *(block->newer ? &block->newer->older : &scratch->newest) = block->older;
    scratch->used -= size;
}

static ScratchBlock *resize(Scratch *scratch, ScratchBlock *old, size_t old_size, size_t new_size) {
    if (old) remove_block(scratch, old, old_size);
    if (new_size == 0) {
        free(old);
        return NULL;
    }
    ScratchBlock *block = new_size <= scratch->limit - scratch->used ? realloc(old, sizeof *block + new_size) : NULL;
    if (block) add_block(scratch, block, new_size);
    else if (old) add_block(scratch, old, old_size);
    if (!block) guard_run_out_of_memory();
    return block;
}

void *scratch_resize(void *state, void *block, size_t old_size, size_t new_size) {
    guard_hold();
    ScratchBlock *resized = resize(state, block ? (ScratchBlock *)block - 1 : NULL, old_size, new_size);
    guard_release();
    return resized ? resized + 1 : NULL;
}

void scratch_clear(Scratch *scratch) {
    for (ScratchBlock *block = scratch->newest, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    *scratch = (Scratch){scratch->limit};
}
