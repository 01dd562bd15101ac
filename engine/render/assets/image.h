/// Immutable pictures, for textures.
#ifndef RENDER_ASSETS_IMAGE_H
#define RENDER_ASSETS_IMAGE_H

#include "render/assets/argb.h"

#include <lob/vector.h>

enum { MAX_IMAGE_SIDE = 16384, MAX_PIXEL_ART_SIDE = 64 };
enum { SAMPLE_BATCH_SIZE = 64 };

typedef struct Image {
    int width, height;
    const Paint *pixels; ///< Top row first.
} Image;

/// A small image, such as a sprite or a chessboard, keeps the borders of its texels when it is enlarged.
static inline bool image_is_pixel_art(const Image *image) {
    return image->width <= MAX_PIXEL_ART_SIDE && image->height <= MAX_PIXEL_ART_SIDE;
}

/// UV (0, 0) is the bottom left, and the image repeats.
Paint image_sample(const Image *image, LobVec2 uv);
/// Up to MAX_SAMPLES at once, in loops that vectorise. It spoils `u` and `v`. `zoom` is how many pixels a texel spans.
void image_sample_many(const Image *image, double *u, double *v, int count, double zoom, Paint *colors);

#endif
