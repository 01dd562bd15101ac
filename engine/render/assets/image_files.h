/// Encoding images as PNG, and decoding PNG and JPEG files into a cache.
#ifndef RENDER_ASSETS_IMAGE_FILES_H
#define RENDER_ASSETS_IMAGE_FILES_H

#include "render/assets/image.h"

enum { MAX_LOADED_IMAGE_MEGABYTES = 4096 };

/// The image as a PNG file's bytes, which the caller frees; NULL if memory is short.
unsigned char *image_encode(const Image *image, size_t *length);

/// Decoded files, keyed by the hash of their bytes. No entry is ever evicted, since any snapshot may point to it.
typedef struct ImageCache {
    struct CachedImage *first;
    size_t bytes;
} ImageCache;

const Image *image_cache_load(ImageCache *cache, uint64_t hash, const void *bytes, size_t length, LobError *error);
void image_cache_free(ImageCache *cache);

#endif
