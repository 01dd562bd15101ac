#include "render/assets/image_files.h"

#include "base/error.h"
#include "render/assets/image_header.h"

#include <SDL_image.h>

typedef struct CachedImage {
    struct CachedImage *next;
    uint64_t hash;
    Image image;
    Argb pixels[];
} CachedImage;

unsigned char *image_encode(const Image *image, size_t *length) {
    // Room for pixels that do not compress at all.
    size_t capacity = ((size_t)image->width * 4 + 1) * image->height * 33 / 32 + 4096;
    unsigned char *bytes = malloc(capacity);
    SDL_RWops *stream = bytes ? SDL_RWFromMem(bytes, (int)capacity) : NULL;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom((void *)image->pixels, image->width, image->height, 32,
                                                              image->width * 4, SDL_PIXELFORMAT_ARGB8888);
    *length = stream && surface && IMG_SavePNG_RW(surface, stream, 0) == 0 ? (size_t)SDL_RWtell(stream) : 0;
    SDL_FreeSurface(surface);
    if (stream) SDL_RWclose(stream);
    if (*length > 0) return bytes;
    free(bytes);
    return NULL;
}

static bool check_size(const ImageCache *cache, uint32_t width, uint32_t height, LobError *error) {
    if (width < 1 || height < 1 || width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE)
        return error_set(error, "an image may be 1 to %d pixels a side, and this is %u x %u", MAX_IMAGE_SIDE, width,
                         height);
    if ((cache->bytes + (size_t)width * height * sizeof(Argb)) >> 20 >= MAX_LOADED_IMAGE_MEGABYTES)
        return error_set(error, "loaded images may take at most %d MB", MAX_LOADED_IMAGE_MEGABYTES);
    return true;
}

/// SDL2_image decodes a greyscale PNG with one transparent shade as pairs of grey and alpha, but labels those as a
/// colour format, so they are converted here.
static SDL_Surface *convert_to_argb(SDL_Surface *decoded, ImageHeader header) {
    SDL_Surface *surface = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ARGB8888, 0);
    for (int y = 0; surface && header.format == IMAGE_PNG && decoded->format->BytesPerPixel == 2 && y < surface->h;
         y++) {
        const uint8_t *pair = (const uint8_t *)decoded->pixels + (size_t)y * decoded->pitch;
        Argb *row = (Argb *)surface->pixels + (size_t)y * surface->pitch / sizeof(Argb);
        for (int x = 0; x < surface->w; x++, pair += 2) row[x] = argb_with_alpha(pair[0] * 0x010101u, pair[1]);
    }
    return surface;
}

/// Copies the surface into the cache, and frees it. A NULL surface is reported as a lack of memory.
static const Image *add_to_cache(ImageCache *cache, uint64_t hash, SDL_Surface *surface, LobError *error) {
    size_t row = surface ? surface->w * sizeof(Argb) : 0;
    CachedImage *entry = surface ? malloc(sizeof *entry + row * surface->h) : NULL;
    if (entry) {
        *entry = (CachedImage){cache->first, hash, {surface->w, surface->h, entry->pixels}};
        for (size_t y = 0; y < (size_t)surface->h; y++)
            memcpy(entry->pixels + y * surface->w, (const char *)surface->pixels + y * surface->pitch, row);
        *cache = (ImageCache){entry, cache->bytes + row * surface->h};
    } else error_no_memory(error);
    SDL_FreeSurface(surface);
    return entry ? &entry->image : NULL;
}

static bool check_header(const ImageCache *cache, ImageHeader header, size_t length, LobError *error) {
    if (length == 0) return error_set(error, "the file is empty");
    if (header.format == IMAGE_OTHER) return error_set(error, "it is not a PNG or a JPEG");
    if (header.format == IMAGE_CMYK_JPEG) return error_set(error, "its colours are CMYK; save it as RGB");
    if (header.width > 0 && !check_size(cache, header.width, header.height, error)) return false;
    return !header.is_truncated || error_set(error, "the file is cut off or damaged");
}

const Image *image_cache_load(ImageCache *cache, uint64_t hash, const void *bytes, size_t length, LobError *error) {
    for (const CachedImage *entry = cache->first; entry; entry = entry->next)
        if (entry->hash == hash) return &entry->image;
    ImageHeader header = image_header(bytes, length);
    if (!check_header(cache, header, length, error)) return NULL;
    SDL_Surface *decoded = IMG_Load_RW(SDL_RWFromConstMem(bytes, (int)length), 1);
    if (!decoded) {
        error_set(error, "%s", IMG_GetError());
        return NULL;
    }
    const Image *image = check_size(cache, decoded->w, decoded->h, error)
                             ? add_to_cache(cache, hash, convert_to_argb(decoded, header), error)
                             : NULL;
    SDL_FreeSurface(decoded);
    return image;
}

void image_cache_free(ImageCache *cache) {
    while (cache->first) {
        CachedImage *entry = cache->first;
        cache->first = entry->next;
        free(entry);
    }
    cache->bytes = 0;
}
