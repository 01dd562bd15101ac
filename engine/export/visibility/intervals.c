#include "export/visibility/intervals.h"

#include <string.h>

void intervals_reset(Arena *arena, Intervals *intervals) {
    intervals->count = 0;
    LIST_ADD(arena, *intervals, (Interval){0, 1});
}

/// The index of the first interval that ends after `t`.
static size_t first_after(const Intervals *intervals, double t) {
    size_t low = 0, high = intervals->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (intervals->items[middle].to > t) high = middle;
        else low = middle + 1;
    }
    return low;
}

bool intervals_overlap(const Intervals *intervals, Interval other) {
    if (interval_is_empty(other)) return false;
    size_t first = first_after(intervals, other.from);
    return first < intervals->count && intervals->items[first].from < other.to;
}

void intervals_remove(Arena *arena, Intervals *intervals, Interval removed) {
    if (!intervals_overlap(intervals, removed)) return;
    size_t count = intervals->count, first = first_after(intervals, removed.from), end = first;
    while (end < count && intervals->items[end].from < removed.to) end++;
    Interval before = {intervals->items[first].from, removed.from}, after = {removed.to, intervals->items[end - 1].to};
    LIST_ADD(arena, *intervals, after); // makes room for one to become two
    if (intervals->count == count) return;
    Interval *items = intervals->items;
    size_t kept = !interval_is_empty(before) + !interval_is_empty(after);
    memmove(items + first + kept, items + end, (count - end) * sizeof *items);
    intervals->count = count - (end - first) + kept;
    if (!interval_is_empty(before)) items[first++] = before;
    if (!interval_is_empty(after)) items[first] = after;
}

void intervals_tidy(Intervals *intervals, double length, double shortest) {
    // A segment that is itself short keeps or loses all of its length.
    double least = lesser(shortest / length, 0.5);
    size_t kept = 0;
    for (size_t i = 0; i < intervals->count; i++) {
        Interval run = intervals->items[i];
        while (i + 1 < intervals->count && intervals->items[i + 1].from - run.to < least)
            run.to = intervals->items[++i].to;
        if (run.to - run.from >= least)
            intervals->items[kept++] = (Interval){run.from < least ? 0 : run.from, run.to > 1 - least ? 1 : run.to};
    }
    intervals->count = kept;
}
