/// Disjoint sets of indices. Each index holds an earlier one of its set, or itself.
#ifndef BASE_UNION_FIND_H
#define BASE_UNION_FIND_H

#include <stdint.h>

static inline uint32_t first_of_set(uint32_t *earlier, uint32_t index) {
    while (earlier[index] != index) index = earlier[index] = earlier[earlier[index]];
    return index;
}

static inline void join_sets(uint32_t *earlier, uint32_t a, uint32_t b) {
    a = first_of_set(earlier, a);
    b = first_of_set(earlier, b);
    earlier[a] = earlier[b] = a < b ? a : b;
}

/// Replaces each entry with its set's number, and returns how many sets there are.
static inline uint32_t number_sets(uint32_t *earlier, uint32_t count) {
    uint32_t sets = 0;
    for (uint32_t i = 0; i < count; i++) earlier[i] = earlier[i] == i ? sets++ : earlier[earlier[i]];
    return sets;
}

#endif
