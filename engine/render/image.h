/// Immutable pictures, for textures.
#ifndef RENDER_IMAGE_H
#define RENDER_IMAGE_H

#include "render/paint.h"

#include <lob/vector.h>

enum { MAX_IMAGE_SIDE = 16384, MAX_LOADED_IMAGE_MEGABYTES = 4096 };

typedef struct Image {
    int width, height;
    const Paint *pixels; ///< Top row first.
} Image;

/// UV (0, 0) is the bottom left, and the image repeats. `zoom` is how many pixels a texel spans: large texels keep
/// crisp, anti-aliased borders.
Paint image_sample(const Image *image, LobVec2 uv, double zoom);
/// The image as a PNG file's bytes, which the caller frees; NULL if memory is short.
unsigned char *image_encode(const Image *image, size_t *length);

/// Decoded files, by the hash of their bytes. None is ever dropped, since any snapshot may point to it.
typedef struct ImageCache {
    struct CachedImage *first;
    size_t bytes;
} ImageCache;

const Image *image_cache_load(ImageCache *cache, uint64_t hash, const void *bytes, size_t length, LobError *error);
void image_cache_free(ImageCache *cache);

#endif
