/// Reduces a picture's colours to a GIF's 255. The most common ones stay exact, so flat areas never change shade, and
/// the rest are spread evenly, which suits the ramps along anti-aliased lines. Nothing is dithered.
#ifndef EXPORT_PALETTE_H
#define EXPORT_PALETTE_H

#include "render/assets/argb.h"

enum { PALETTE_SIZE = 255, PALETTE_BINS = 1 << 18 };

/// The colours that share their top six bits.
typedef struct Bin {
    Paint color; ///< The one that most of them have, if there is such.
    uint32_t votes, count;
    uint8_t index;
} Bin;

/// Starts zeroed.
typedef struct Palette {
    int count;
    Paint colors[PALETTE_SIZE];
    size_t used_count;
    uint64_t used[PALETTE_BINS];
    Bin bins[PALETTE_BINS];
} Palette;

static inline uint32_t bin_of(Paint color) {
    return (color >> 6 & 0x3f000) | (color >> 4 & 0xfc0) | (color >> 2 & 0x3f);
}

void palette_clear(Palette *palette);
/// Counts `weight` pixels of that colour.
void palette_count(Palette *palette, Paint color, uint32_t weight);
/// Picks the colours. Any with at least `flat_count` pixels is kept exact if there is room.
void palette_choose(Palette *palette, uint32_t flat_count);

/// For a colour that was counted.
static inline uint8_t palette_index(const Palette *palette, Paint color) {
    return palette->bins[bin_of(color)].index;
}

#endif
