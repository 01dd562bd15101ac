#include "render/assets/image.h"

/// For each place along one axis, the first of two neighbouring texels, and the second one's share in 256ths.
typedef struct TexelPairs {
    int first[MAX_SAMPLES], share[MAX_SAMPLES];
} TexelPairs;

static void find_texels(double *restrict places, int count, int size, double zoom, TexelPairs *restrict pairs) {
    // Rounding must not wrap a border round to the opposite one.
    for (int i = 0; i < count; i++)
        if (!(fabs(places[i] - 0.5) < 0.5 + 1e-6)) places[i] -= floor(places[i]);
    for (int i = 0; i < count; i++) places[i] = clamped(places[i] * size - 0.5, 0, size - 1);
    for (int i = 0; i < count; i++) {
        pairs->first[i] = (int)places[i];
        places[i] = (places[i] - pairs->first[i] - 0.5) * zoom * 256 + 128.5;
    }
    for (int i = 0; i < count; i++) places[i] = clamped(places[i], 0, 256);
    for (int i = 0; i < count; i++) pairs->share[i] = (int)places[i];
}

/// A texel that is wholly clear lends no colour to its neighbour.
static inline Paint mix_texels(Paint a, Paint b, unsigned share) {
    if (paint_alpha(a) == 0) a = paint_with_alpha(b, 0);
    if (paint_alpha(b) == 0) b = paint_with_alpha(a, 0);
    return paint_mix(a, b, share);
}

void image_sample_many(const Image *image, double *u, double *v, int count, double zoom, Paint *restrict paints) {
    const int width = image->width, height = image->height;
    if (!(zoom > 1) || !image_is_crisp(image)) zoom = 1;
    for (int i = 0; i < count; i++) v[i] = 1 - v[i];
    TexelPairs x, y;
    find_texels(u, count, width, zoom, &x);
    find_texels(v, count, height, zoom, &y);
    Paint around[4][MAX_SAMPLES];
    for (int i = 0; i < count; i++) {
        const Paint *texel = image->pixels + (size_t)y.first[i] * width + x.first[i];
        int right = x.first[i] + 1 < width, down = y.first[i] + 1 < height ? width : 0;
        around[0][i] = texel[0];
        around[1][i] = texel[right];
        around[2][i] = texel[down];
        around[3][i] = texel[down + right];
    }
    for (int i = 0; i < count; i++)
        paints[i] = mix_texels(mix_texels(around[0][i], around[1][i], x.share[i]),
                               mix_texels(around[2][i], around[3][i], x.share[i]), y.share[i]);
}

Paint image_sample(const Image *image, LobVec2 uv) {
    Paint paint;
    image_sample_many(image, &uv.x, &uv.y, 1, 1, &paint);
    return paint;
}
