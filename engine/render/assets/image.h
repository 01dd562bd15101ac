/// Immutable images, and their sampling as textures.
#ifndef RENDER_ASSETS_IMAGE_H
#define RENDER_ASSETS_IMAGE_H

#include "render/assets/argb.h"

#include <lob/vector.h>

enum { MAX_IMAGE_SIDE = 16384, MAX_PIXEL_ART_SIDE = 64 };
enum { SAMPLE_BATCH_SIZE = 64 };

typedef struct Image {
    int width, height;
    const Argb *pixels; ///< Top row first.
} Image;

/// A small image, such as a sprite or a chessboard, keeps sharp texel borders when it is magnified.
static inline bool image_is_pixel_art(const Image *image) {
    return image->width <= MAX_PIXEL_ART_SIDE && image->height <= MAX_PIXEL_ART_SIDE;
}

/// Samples with bilinear filtering. UV (0, 0) is the bottom left, and the image repeats.
Argb image_sample(const Image *image, LobVec2 uv);
/// Takes up to SAMPLE_BATCH_SIZE samples, in loops that vectorise. Overwrites `u` and `v`. `zoom` is the number of
/// pixels that a texel spans.
void image_sample_many(const Image *image, double *u, double *v, int count, double zoom, Argb *colors);

#endif
