/// A merge sort. Runs that are too long for the buffer are split by rotation, after Dudzinski and Dydek.
#include "base/sort.h"

#include <stdbool.h>
#include <string.h>

enum { BUFFER_SIZE = 8192 };

typedef struct Sorter {
    size_t size;
    Comparison *compare;
    _Alignas(max_align_t) char buffer[BUFFER_SIZE];
} Sorter;

/// Swaps the bytes from `start` to `middle` with those from there to `end`, by Gries and Mills's block swaps.
static void rotate(Sorter *sorter, char *start, char *middle, const char *end) {
    while (start < middle && middle < end) {
        size_t left = (size_t)(middle - start), right = (size_t)(end - middle);
        if (left <= BUFFER_SIZE) {
            memcpy(sorter->buffer, start, left);
            memmove(start, middle, right);
            memcpy(start + right, sorter->buffer, left);
            return;
        }
        if (right <= BUFFER_SIZE) {
            memcpy(sorter->buffer, middle, right);
            memmove(start + right, start, left);
            memcpy(start, sorter->buffer, right);
            return;
        }
        size_t shorter = left < right ? left : right;
        for (size_t done = 0; done < shorter; done += BUFFER_SIZE) {
            size_t piece = shorter - done < BUFFER_SIZE ? shorter - done : BUFFER_SIZE;
            memcpy(sorter->buffer, start + done, piece);
            memcpy(start + done, middle + done, piece);
            memcpy(middle + done, sorter->buffer, piece);
        }
        start += shorter;
        if (left <= right) middle += shorter;
    }
}

static char *first_not_less(const Sorter *sorter, char *start, const char *end, const char *item) {
    for (size_t count = (size_t)(end - start) / sorter->size; count > 0;) {
        char *probe = start + count / 2 * sorter->size;
        bool is_less = sorter->compare(item, probe) > 0;
        if (is_less) start = probe + sorter->size;
        count = is_less ? (count - 1) / 2 : count / 2;
    }
    return start;
}

static void merge_through_buffer(Sorter *sorter, char *start, const char *middle, const char *end) {
    size_t size = sorter->size;
    const char *left = memcpy(sorter->buffer, start, (size_t)(middle - start)), *left_end = left + (middle - start);
    for (const char *right = middle; left < left_end && right < end; start += size) {
        bool takes_right = sorter->compare(left, right) > 0;
        memcpy(start, takes_right ? right : left, size);
        right += takes_right * size;
        left += !takes_right * size;
    }
    memcpy(start, left, (size_t)(left_end - left));
}

static void merge(Sorter *sorter, char *start, char *middle, char *end) {
    size_t size = sorter->size;
    if (start == middle || middle == end || sorter->compare(middle - size, middle) <= 0) return;
    if (middle - start <= BUFFER_SIZE) {
        merge_through_buffer(sorter, start, middle, end);
        return;
    }
    char *left_cut = start + (size_t)(middle - start) / size / 2 * size;
    char *right_cut = first_not_less(sorter, middle, end, left_cut), *new_middle = left_cut + (right_cut - middle);
    rotate(sorter, left_cut, middle, right_cut);
    merge(sorter, start, left_cut, new_middle);
    merge(sorter, new_middle, right_cut, end);
}

static void sort_run(Sorter *sorter, char *start, size_t count) {
    if (count < 2) return;
    char *middle = start + count / 2 * sorter->size;
    sort_run(sorter, start, count / 2);
    sort_run(sorter, middle, count - count / 2);
    merge(sorter, start, middle, start + count * sorter->size);
}

void stable_sort(void *items, size_t count, size_t size, Comparison *compare) {
    Sorter sorter; // with no initialiser, which would clear the buffer
    sorter.size = size;
    sorter.compare = compare;
    sort_run(&sorter, items, count);
}
