/// SIMD vectors and their operations. Each operation is exact or correctly rounded, so the AVX2 forms agree bit for bit
/// with the portable ones, which compilers turn into SSE2 or NEON.
#ifndef RENDER_RASTER_KERNELS_SIMD_H
#define RENDER_RASTER_KERNELS_SIMD_H

#include <math.h>
#include <stdint.h>
#include <string.h>

// A vector of Shorts holds whole rows of eight pixels; SHORT_COLUMNS and SHORT_ROWS give the pixel of each lane.
// clang-format off
#ifdef __AVX2__
#include <immintrin.h>
enum { LANES = 8 };
#define LANE_INDICES {0, 1, 2, 3, 4, 5, 6, 7}
#define SHORT_COLUMNS {0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7}
#define SHORT_ROWS {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1}
#else
enum { LANES = 4 };
#define LANE_INDICES {0, 1, 2, 3}
#define SHORT_COLUMNS {0, 1, 2, 3, 4, 5, 6, 7}
#define SHORT_ROWS {0}
#endif
// clang-format on

typedef float Floats __attribute__((vector_size(LANES * 4)));
typedef int32_t Ints __attribute__((vector_size(LANES * 4)));
typedef int16_t Shorts __attribute__((vector_size(LANES * 4)));

static inline Floats floats_broadcast(float value) {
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

/// Each lane of `yes` where `mask`, the result of a comparison, is true; otherwise that of `no`.
static inline Floats floats_select(Ints mask, Floats yes, Floats no) {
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

/// Bit i is set if lane i of a comparison holds.
static inline unsigned lane_bits(Ints mask) {
    return (unsigned)_mm256_movemask_ps((__m256)mask);
}

static inline Shorts shorts_min(Shorts a, Shorts b) {
    return (Shorts)_mm256_min_epi16((__m256i)a, (__m256i)b);
}

static inline Shorts shorts_max(Shorts a, Shorts b) {
    return (Shorts)_mm256_max_epi16((__m256i)a, (__m256i)b);
}

static inline Shorts shorts_abs(Shorts a) {
    return (Shorts)_mm256_abs_epi16((__m256i)a);
}

/// Stores the high byte of each lane, taken as unsigned.
static inline void shorts_store_high(uint8_t *bytes, Shorts values) {
    __m256i high = _mm256_srli_epi16((__m256i)values, 8);
    _mm_storeu_si128((__m128i *)bytes,
                     _mm_packus_epi16(_mm256_castsi256_si128(high), _mm256_extracti128_si256(high, 1)));
}

/// Adds eight bytes, with saturation.
static inline void add_saturating_8(uint8_t *sums, const uint8_t *coverage) {
    __m128i sum = _mm_adds_epu8(_mm_loadl_epi64((const __m128i *)sums), _mm_loadl_epi64((const __m128i *)coverage));
    _mm_storel_epi64((__m128i *)sums, sum);
}

#else

static inline Floats floats_min(Floats a, Floats b) {
    return floats_select(a < b, a, b);
}

static inline Floats floats_max(Floats a, Floats b) {
    return floats_select(a > b, a, b);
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

static inline unsigned lane_bits(Ints mask) {
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}

static inline Shorts shorts_min(Shorts a, Shorts b) {
    return b ^ ((a ^ b) & (a < b));
}

static inline Shorts shorts_max(Shorts a, Shorts b) {
    return b ^ ((a ^ b) & (a > b));
}

static inline Shorts shorts_abs(Shorts a) {
    return shorts_max(a, -a);
}

typedef uint8_t EightBytes __attribute__((vector_size(8)));

static inline void shorts_store_high(uint8_t *bytes, Shorts values) {
    EightBytes high = __builtin_convertvector(values >> 8, EightBytes);
    memcpy(bytes, &high, sizeof high);
}

static inline void add_saturating_8(uint8_t *sums, const uint8_t *coverage) {
    EightBytes sum, amount;
    memcpy(&sum, sums, sizeof sum);
    memcpy(&amount, coverage, sizeof amount);
    sum += amount;
    sum |= (EightBytes)(sum < amount);
    memcpy(sums, &sum, sizeof sum);
}

#endif

static inline Floats floats_abs(Floats values) {
    return (Floats)((Ints)values & INT32_MAX);
}

static inline void floats_store(float *values, Floats lanes) {
    memcpy(values, &lanes, sizeof lanes);
}

static inline Ints ints_load(const int32_t *values) {
    Ints lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

/// Copies each lane's low 16 bits into its high 16 bits, because a 32-bit lane is quicker to broadcast than a short.
static inline Ints duplicate_shorts(Ints values) {
    typedef uint32_t Words __attribute__((vector_size(LANES * 4)));
    return (Ints)(((Words)values & 0xffff) | (Words)values << 16);
}

/// Broadcasts one lane of a result of `duplicate_shorts`.
static inline Shorts shorts_broadcast(const Ints *pairs, int lane) {
    return (Shorts)((Ints){0} + (*pairs)[lane]);
}

static inline void ints_store(int32_t *values, Ints lanes) {
    memcpy(values, &lanes, sizeof lanes);
}

static inline float floats_reduce_min(Floats values) {
    float min = values[0];
    for (int i = 1; i < LANES; i++) min = values[i] < min ? values[i] : min;
    return min;
}

/// NaN gives `min`.
static inline Floats floats_clamp(Floats values, float min, float max) {
    return floats_min(floats_max(values, floats_broadcast(min)), floats_broadcast(max));
}

#endif
