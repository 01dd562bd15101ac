#include "render/image.h"

#include "base/error.h"

#include <SDL_image.h>

typedef struct CachedImage {
    struct CachedImage *next;
    uint64_t hash;
    Image image;
    Paint pixels[];
} CachedImage;

/// Two neighbouring texels along one axis, and the second one's share in 256ths.
typedef struct TexelPair {
    int first, second;
    unsigned share;
} TexelPair;

static TexelPair texels_at(double place, int size, double zoom) {
    // Rounding must not wrap a border round to the opposite one.
    if (!(place > -1e-6 && place < 1 + 1e-6)) place -= floor(place);
    double texel = clamped(place * size - 0.5, 0, size - 1);
    int first = (int)texel;
    double share = clamped((texel - first - 0.5) * zoom + 0.5, 0, 1);
    return (TexelPair){first, first + (first + 1 < size), (unsigned)(share * 256 + 0.5)};
}

/// A texel that is wholly clear lends no colour to its neighbour.
static Paint mix_texels(Paint a, Paint b, unsigned share) {
    if (paint_alpha(a) == 0) a = paint_with_alpha(b, 0);
    if (paint_alpha(b) == 0) b = paint_with_alpha(a, 0);
    return paint_mix(a, b, share);
}

Paint image_sample(const Image *image, LobVec2 uv, double zoom) {
    if (!(zoom > 1) || !image_is_crisp(image)) zoom = 1;
    TexelPair x = texels_at(uv.x, image->width, zoom), y = texels_at(1 - uv.y, image->height, zoom);
    const Paint *upper = image->pixels + (size_t)y.first * image->width;
    const Paint *lower = image->pixels + (size_t)y.second * image->width;
    return mix_texels(mix_texels(upper[x.first], upper[x.second], x.share),
                      mix_texels(lower[x.first], lower[x.second], x.share), y.share);
}

unsigned char *image_encode(const Image *image, size_t *length) {
    // Room for pixels that do not compress at all.
    size_t room = ((size_t)image->width * 4 + 1) * image->height * 33 / 32 + 4096;
    unsigned char *bytes = malloc(room);
    SDL_RWops *stream = bytes ? SDL_RWFromMem(bytes, (int)room) : NULL;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom((void *)image->pixels, image->width, image->height, 32,
                                                              image->width * 4, SDL_PIXELFORMAT_ARGB8888);
    *length = stream && surface && IMG_SavePNG_RW(surface, stream, 0) == 0 ? (size_t)SDL_RWtell(stream) : 0;
    SDL_FreeSurface(surface);
    if (stream) SDL_RWclose(stream);
    if (*length > 0) return bytes;
    free(bytes);
    return NULL;
}

static bool has_room(const ImageCache *cache, const SDL_Surface *surface, LobError *error) {
    if (surface->w < 1 || surface->h < 1 || surface->w > MAX_IMAGE_SIDE || surface->h > MAX_IMAGE_SIDE)
        return error_set(error, "an image may be 1 to %d pixels a side, and this is %d x %d", MAX_IMAGE_SIDE,
                         surface->w, surface->h);
    if ((cache->bytes + (size_t)surface->w * surface->h * sizeof(Paint)) >> 20 >= MAX_LOADED_IMAGE_MEGABYTES)
        return error_set(error, "loaded images may take at most %d MB", MAX_LOADED_IMAGE_MEGABYTES);
    return true;
}

static const Image *keep(ImageCache *cache, uint64_t hash, SDL_Surface *decoded, LobError *error) {
    SDL_Surface *surface = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ARGB8888, 0);
    size_t row = decoded->w * sizeof(Paint);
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

const Image *image_cache_load(ImageCache *cache, uint64_t hash, const void *bytes, size_t length, LobError *error) {
    for (const CachedImage *entry = cache->first; entry; entry = entry->next)
        if (entry->hash == hash) return &entry->image;
    SDL_Surface *decoded = length > 0 ? IMG_Load_RW(SDL_RWFromConstMem(bytes, (int)length), 1) : NULL;
    if (!decoded) {
        error_set(error, "%s", length > 0 ? IMG_GetError() : "the file is empty");
        return NULL;
    }
    const Image *image = has_room(cache, decoded, error) ? keep(cache, hash, decoded, error) : NULL;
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
