#include "render/assets/image.h"

/// How far a UV coordinate may lie outside 0 to 1 before it wraps.
static const double WRAP_TOLERANCE = 1e-6;

/// For each sample, along one axis: the first of two neighbouring texels, and the weight of the second, in 256ths.
typedef struct TexelPairs {
    int first[SAMPLE_BATCH_SIZE], weight[SAMPLE_BATCH_SIZE];
} TexelPairs;

static void find_texels(double *restrict coordinates, int count, int size, double zoom, TexelPairs *restrict pairs) {
    // Rounding error must not wrap one border round to the opposite one.
    for (int i = 0; i < count; i++)
        if (!(fabs(coordinates[i] - 0.5) < 0.5 + WRAP_TOLERANCE)) coordinates[i] -= floor(coordinates[i]);
    for (int i = 0; i < count; i++) coordinates[i] = clamped(coordinates[i] * size - 0.5, 0, size - 1);
    for (int i = 0; i < count; i++) {
        pairs->first[i] = (int)coordinates[i];
        coordinates[i] = (coordinates[i] - pairs->first[i] - 0.5) * zoom * 256 + 128.5;
    }
    for (int i = 0; i < count; i++) coordinates[i] = clamped(coordinates[i], 0, 256);
    for (int i = 0; i < count; i++) pairs->weight[i] = (int)coordinates[i];
}

/// Interpolates two texels. A fully transparent texel contributes its alpha but not its colour.
static inline Argb mix_texels(Argb a, Argb b, unsigned weight) {
    if (argb_alpha(a) == 0) a = argb_with_alpha(b, 0);
    if (argb_alpha(b) == 0) b = argb_with_alpha(a, 0);
    return argb_mix(a, b, weight);
}

void image_sample_many(const Image *image, double *u, double *v, int count, double zoom, Argb *restrict colors) {
    const int width = image->width, height = image->height;
    if (!(zoom > 1) || !image_is_pixel_art(image)) zoom = 1;
    for (int i = 0; i < count; i++) v[i] = 1 - v[i];
    TexelPairs x, y;
    find_texels(u, count, width, zoom, &x);
    find_texels(v, count, height, zoom, &y);
    Argb texels[4][SAMPLE_BATCH_SIZE];
    for (int i = 0; i < count; i++) {
        const Argb *texel = image->pixels + (size_t)y.first[i] * width + x.first[i];
        int right = x.first[i] + 1 < width, down = y.first[i] + 1 < height ? width : 0;
        texels[0][i] = texel[0];
        texels[1][i] = texel[right];
        texels[2][i] = texel[down];
        texels[3][i] = texel[down + right];
    }
    for (int i = 0; i < count; i++)
        colors[i] = mix_texels(mix_texels(texels[0][i], texels[1][i], x.weight[i]),
                               mix_texels(texels[2][i], texels[3][i], x.weight[i]), y.weight[i]);
}

Argb image_sample(const Image *image, LobVec2 uv) {
    Argb color;
    image_sample_many(image, &uv.x, &uv.y, 1, 1, &color);
    return color;
}
