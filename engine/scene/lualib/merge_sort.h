/// The sort behind `pairs` and `table.sort`. It is inline, so that each one's comparison is too.
#ifndef SCENE_LUALIB_MERGE_SORT_H
#define SCENE_LUALIB_MERGE_SORT_H

#include <stdbool.h>

typedef bool LessThan(void *context, int a, int b);

/// Sorts the indices in `from`, with `to` as room for as many. Returns whichever of the two holds the result. A
/// bottom-up merge sort: stable, and safe even with an inconsistent comparison.
static inline int *merge_sort(int *from, int *to, int count, LessThan *less_than, void *context) {
    for (int width = 1; width < count; width *= 2) {
        for (int start = 0; start < count; start += 2 * width) {
            int middle = start + width < count ? start + width : count;
            int end = middle + width < count ? middle + width : count;
            for (int i = start, left = start, right = middle; i < end; i++) {
                bool take_right = left == middle || (right < end && less_than(context, from[right], from[left]));
                to[i] = from[take_right ? right++ : left++];
            }
        }
        int *merged = to;
        to = from;
        from = merged;
    }
    return from;
}

#endif
