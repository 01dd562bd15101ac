/// The engine's `qsort`. C libraries differ in the order that theirs give to equal items, and some allocate.
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include <stddef.h>

/// Negative if `first` goes before `second`, positive if after, and 0 to leave them in their order.
typedef int Comparison(const void *first, const void *second);

/// Takes no memory but stack. An item is at most 4 KB, and `items` may be NULL if there are none.
void stable_sort(void *items, size_t count, size_t size, Comparison *compare);

#endif
