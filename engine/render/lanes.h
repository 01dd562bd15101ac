/// Short vectors. Each operation is exact or correctly rounded, so the AVX2 forms and the portable ones, which
/// compilers turn into SSE2 or NEON, agree bit for bit.
#ifndef RENDER_LANES_H
#define RENDER_LANES_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
enum { LANES = 8 };
#define LANE_NUMBERS                                                                                                   \
    { 0, 1, 2, 3, 4, 5, 6, 7 }
#else
enum { LANES = 4 };
#define LANE_NUMBERS                                                                                                   \
    { 0, 1, 2, 3 }
#endif

typedef float Floats __attribute__((vector_size(LANES * 4)));
typedef int32_t Ints __attribute__((vector_size(LANES * 4)));

static inline Floats floats_of(float value) {
    return value - (Floats){0};
}

static inline Floats floats_load(const float *values) {
    Floats lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

static inline Floats to_floats(Ints values) {
    return __builtin_convertvector(values, Floats);
}

/// Rounds toward zero.
static inline Ints to_ints(Floats values) {
    return __builtin_convertvector(values, Ints);
}

/// `mask` is the result of a comparison.
static inline Floats floats_pick(Ints mask, Floats yes, Floats no) {
    return (Floats)((mask & (Ints)yes) | (~mask & (Ints)no));
}

#ifdef __AVX2__

static inline Floats floats_min(Floats a, Floats b) {
    return _mm256_min_ps(a, b);
}

static inline Floats floats_max(Floats a, Floats b) {
    return _mm256_max_ps(a, b);
}

static inline Floats floats_sqrt(Floats a) {
    return _mm256_sqrt_ps(a);
}

static inline Ints bytes_load(const uint8_t *bytes) {
    return (Ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)bytes));
}

/// Each value is 0 to 255.
static inline void bytes_store(uint8_t *bytes, Ints values) {
    __m128i words =
        _mm_packs_epi32(_mm256_castsi256_si128((__m256i)values), _mm256_extracti128_si256((__m256i)values, 1));
    _mm_storel_epi64((__m128i *)bytes, _mm_packus_epi16(words, words));
}

#else

static inline Floats floats_min(Floats a, Floats b) {
    return floats_pick(a < b, a, b);
}

static inline Floats floats_max(Floats a, Floats b) {
    return floats_pick(a > b, a, b);
}

static inline Floats floats_sqrt(Floats a) {
    return (Floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

static inline Ints bytes_load(const uint8_t *bytes) {
    return (Ints){bytes[0], bytes[1], bytes[2], bytes[3]};
}

static inline void bytes_store(uint8_t *bytes, Ints values) {
    for (int i = 0; i < LANES; i++) bytes[i] = (uint8_t)values[i];
}

#endif

/// NaN gives `min`.
static inline Floats floats_clamp(Floats values, float min, float max) {
    return floats_min(floats_max(values, floats_of(min)), floats_of(max));
}

#endif
