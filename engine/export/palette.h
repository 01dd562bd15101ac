/// Quantises a picture to a GIF's 255 colours. The most common colours stay exact, so flat areas never change shade.
/// The rest are spaced evenly, which suits the gradients along anti-aliased lines. There is no dithering.
#ifndef EXPORT_PALETTE_H
#define EXPORT_PALETTE_H

#include "render/assets/argb.h"

enum { PALETTE_SIZE = 255, PALETTE_BINS = 1 << 18 };

/// A histogram bin: the colours that share the top six bits of each channel.
typedef struct Bin {
    Argb color; ///< The bin's majority colour, if it has one.
    uint32_t votes, count;
    uint8_t index; ///< Of the nearest palette colour.
} Bin;

/// Must be zeroed before its first use.
typedef struct Palette {
    int count;
    Argb colors[PALETTE_SIZE];
    size_t used_count;
    uint64_t used[PALETTE_BINS]; ///< Indices of occupied bins. `palette_choose` puts counts in the high 32 bits.
    Bin bins[PALETTE_BINS];
} Palette;

static inline uint32_t bin_of(Argb color) {
    return (color >> 6 & 0x3f000) | (color >> 4 & 0xfc0) | (color >> 2 & 0x3f);
}

void palette_clear(Palette *palette);
/// Counts `weight` pixels of that colour.
void palette_count(Palette *palette, Argb color, uint32_t weight);
/// Picks the palette. A colour with at least `flat_count` pixels is kept exact if there is room.
void palette_choose(Palette *palette, uint32_t flat_count);

/// The palette index for a colour that was counted.
static inline uint8_t palette_index(const Palette *palette, Argb color) {
    return palette->bins[bin_of(color)].index;
}

#endif
