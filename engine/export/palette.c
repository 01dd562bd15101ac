#include "export/palette.h"

#include "base/sort.h"

#include <limits.h>
#include <stdlib.h>

/// The minimum squared distance between palette colours. Finer steps along a line's edge are invisible, and cost bytes.
enum { MIN_SPACING = 800 };

void palette_clear(Palette *palette) {
    while (palette->used_count > 0) palette->bins[(uint32_t)palette->used[--palette->used_count]] = (Bin){0};
}

void palette_count(Palette *palette, Argb color, uint32_t weight) {
    Bin *bin = &palette->bins[bin_of(color)];
    if (bin->count == 0) palette->used[palette->used_count++] = bin_of(color);
    bin->count += weight;
    // Boyer-Moore majority vote: each pixel of another colour cancels one vote for the bin's colour.
    if (color == bin->color) bin->votes += weight;
    else if (bin->votes >= weight) bin->votes -= weight;
    else *bin = (Bin){color, weight - bin->votes, bin->count};
}

/// Each channel is weighted roughly by the eye's sensitivity to it.
static int squared_distance(Argb a, Argb b) {
    int red = (int)(a >> 16 & 255) - (int)(b >> 16 & 255), green = (int)(a >> 8 & 255) - (int)(b >> 8 & 255);
    int blue = (int)(a & 255) - (int)(b & 255);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

static int nearest_distance(const Palette *palette, Argb color) {
    int min = INT_MAX;
    for (int i = 0; i < palette->count; i++) {
        int distance = squared_distance(color, palette->colors[i]);
        min = distance < min ? distance : min;
    }
    return min;
}

/// Greedily picks colours, commonest first, skipping any within `spacing` of one already picked unless it is flat.
/// False if the palette overflows.
static bool choose_spaced(Palette *palette, int spacing, uint32_t flat_count) {
    palette->count = 0;
    for (size_t i = 0; i < palette->used_count; i++) {
        const Bin *bin = &palette->bins[(uint32_t)palette->used[i]];
        bool is_flat = bin->count >= flat_count && palette->count < PALETTE_SIZE / 2;
        if (!is_flat && nearest_distance(palette, bin->color) < spacing) continue;
        if (palette->count == PALETTE_SIZE) return false;
        palette->colors[palette->count++] = bin->color;
    }
    return true;
}

static int descending(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a < b) - (a > b);
}

void palette_choose(Palette *palette, uint32_t flat_count) {
    for (size_t i = 0; i < palette->used_count; i++)
        palette->used[i] |= (uint64_t)palette->bins[palette->used[i]].count << 32;
    stable_sort(palette->used, palette->used_count, sizeof *palette->used, descending);
    for (int spacing = MIN_SPACING; !choose_spaced(palette, spacing, flat_count);) spacing += spacing / 2;
    for (size_t i = 0; i < palette->used_count; i++) {
        Bin *bin = &palette->bins[(uint32_t)palette->used[i]];
        int min = nearest_distance(palette, bin->color);
        while (squared_distance(bin->color, palette->colors[bin->index]) != min) bin->index++;
    }
}
