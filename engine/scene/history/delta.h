/// Copies of one changing range of memory, each kept as the words in which it differs from a shared baseline. Most of
/// a heap never changes, and much of the rest is the same headers in the same places.
#ifndef SCENE_HISTORY_DELTA_H
#define SCENE_HISTORY_DELTA_H

#include <stddef.h>
#include <stdint.h>

/// Sizes are multiples of DELTA_GROUP bytes. What lies beyond the most that a baseline covers is copied whole.
enum { DELTA_GROUP = 512, MAX_BASELINE_MEGABYTES = 8 };

/// Starts zeroed. It takes in each part of the range as that part first appears, and never changes it.
typedef struct Baseline {
    uint64_t *words;
    uint64_t *scratch; ///< The covered part of the delta in hand.
    size_t size, scratch_size;
} Baseline;

/// Returns how many bytes the delta needs, or 0 if memory is short.
size_t delta_prepare(Baseline *baseline, const void *range, size_t size);
/// Follows `delta_prepare` of the same range.
void delta_write(const Baseline *baseline, const void *range, size_t size, void *delta);
void delta_apply(const Baseline *baseline, const void *delta, void *range, size_t size);
void baseline_free(Baseline *baseline);

#endif
