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

/// Exif's orientations from 5 on have the stored rows as columns.
static Image upright_copy(const SDL_Surface *surface, int orientation, Argb *pixels) {
    bool is_transposed = orientation >= 5;
    bool reverses_x = orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
    bool reverses_y = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
    Image image = {is_transposed ? surface->h : surface->w, is_transposed ? surface->w : surface->h, pixels};
    ptrdiff_t right = reverses_x ? -1 : 1, down = reverses_y ? -image.width : image.width;
    Argb *first = pixels + (reverses_x ? image.width - 1 : 0) + (reverses_y ? (image.height - 1) * -down : 0);
    ptrdiff_t x_step = is_transposed ? down : right, y_step = is_transposed ? right : down;
    for (ptrdiff_t y = 0; y < surface->h; y++) {
        const Argb *row = (const Argb *)surface->pixels + y * surface->pitch / sizeof(Argb);
        for (ptrdiff_t x = 0; x < surface->w; x++) first[y * y_step + x * x_step] = row[x];
    }
    return image;
}

/// Copies the surface into the cache, and frees it. A NULL surface is reported as a lack of memory.
static const Image *add_to_cache(ImageCache *cache, uint64_t hash, SDL_Surface *surface, int orientation,
                                 LobError *error) {
    size_t bytes = surface ? surface->w * sizeof(Argb) * surface->h : 0;
    CachedImage *entry = surface ? malloc(sizeof *entry + bytes) : NULL;
    if (entry) {
        *entry = (CachedImage){cache->first, hash};
        entry->image = upright_copy(surface, orientation, entry->pixels);
        *cache = (ImageCache){entry, cache->bytes + bytes};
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
                             ? add_to_cache(cache, hash, convert_to_argb(decoded, header), header.orientation, error)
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
