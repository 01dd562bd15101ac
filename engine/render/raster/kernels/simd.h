/// SIMD vectors and their operations. Each operation is exact or correctly rounded, so the AVX2 forms agree bit for bit
/// with the portable ones, which compilers turn into SSE2 or NEON.
#ifndef RENDER_RASTER_KERNELS_SIMD_H
#define RENDER_RASTER_KERNELS_SIMD_H

#include <math.h>
#include <stdint.h>
#include <string.h>

// A vector of Shorts holds a *pair* in each lane of Ints, the first in the low half. PAIRED_INDICES gives that lane.
// clang-format off
#ifdef __AVX2__
#include <immintrin.h>
enum { LANES = 8 };
#define LANE_INDICES {0, 1, 2, 3, 4, 5, 6, 7}
#define QUAD_COLUMNS {0, 1, 2, 3, 0, 1, 2, 3}
#define PAIRED_INDICES {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7}
#else
enum { LANES = 4 };
#define LANE_INDICES {0, 1, 2, 3}
#define QUAD_COLUMNS {0, 1, 2, 3}
#define PAIRED_INDICES {0, 0, 1, 1, 2, 2, 3, 3}
#endif
// clang-format on

/// A *quad* is four pixels in a row. The quads of a vector may lie apart: an operation then takes an index for each.
enum { QUAD = 4, QUADS = LANES / QUAD };

typedef float Floats __attribute__((vector_size(LANES * 4)));
typedef double Doubles __attribute__((vector_size(LANES * 8)));
typedef int32_t Ints __attribute__((vector_size(LANES * 4)));
typedef int16_t Shorts __attribute__((vector_size(LANES * 4)));
typedef uint16_t UnsignedShorts __attribute__((vector_size(LANES * 4)));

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

/// Keeps the greater of each byte and its value, which is at most 255.
static inline void bytes_keep_greater(uint8_t *bytes, Ints values) {
    __m128i words =
        _mm_packs_epi32(_mm256_castsi256_si128((__m256i)values), _mm256_extracti128_si256((__m256i)values, 1));
    _mm_storel_epi64((__m128i *)bytes,
                     _mm_max_epu8(_mm_packus_epi16(words, words), _mm_loadl_epi64((const __m128i *)bytes)));
}

static inline Ints quads_broadcast(const int32_t values[QUADS]) {
    return (Ints)_mm256_blend_epi32(_mm256_set1_epi32(values[0]), _mm256_set1_epi32(values[1]), 0xf0);
}

/// From an array of 32-bit values.
static inline Ints quads_load(const void *values, const size_t indices[QUADS]) {
    return (Ints)_mm256_loadu2_m128((const float *)values + indices[1], (const float *)values + indices[0]);
}

static inline void quads_keep_greater(uint8_t *bytes, const size_t indices[QUADS], Ints values) {
    __m128i words =
        _mm_packs_epi32(_mm256_castsi256_si128((__m256i)values), _mm256_extracti128_si256((__m256i)values, 1));
    __m128i old = _mm_unpacklo_epi32(_mm_loadu_si32(bytes + indices[0]), _mm_loadu_si32(bytes + indices[1]));
    __m128i most = _mm_max_epu8(_mm_packus_epi16(words, words), old);
    _mm_storeu_si32(bytes + indices[0], most);
    _mm_storeu_si32(bytes + indices[1], _mm_srli_epi64(most, 32));
}

/// Bit i is set if lane i of a comparison holds.
static inline unsigned lane_bits(Ints mask) {
    return (unsigned)_mm256_movemask_ps((__m256)mask);
}

/// Touches only the 32-bit values in the lanes where `mask` is true.
static inline void store_masked(void *values, Ints mask, Ints lanes) {
    _mm256_maskstore_epi32(values, (__m256i)mask, (__m256i)lanes);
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

static inline Ints ints_min(Ints a, Ints b) {
    return (Ints)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

static inline Ints ints_max(Ints a, Ints b) {
    return (Ints)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

static inline int shorts_reduce_min(Shorts values) {
    __m128i least =
        _mm_min_epi16(_mm256_castsi256_si128((__m256i)values), _mm256_extracti128_si256((__m256i)values, 1));
    return (_mm_cvtsi128_si32(_mm_minpos_epu16(least ^ _mm_set1_epi16(INT16_MIN))) & 0xffff) + INT16_MIN;
}

/// Stores `a[0]`, `b[0]`, `a[1]` and so on.
static inline void ints_store_interleaved(void *values, Ints a, Ints b) {
    __m256i low = _mm256_unpacklo_epi32((__m256i)a, (__m256i)b), high = _mm256_unpackhi_epi32((__m256i)a, (__m256i)b);
    _mm256_storeu_si256(values, _mm256_permute2x128_si256(low, high, 0x20));
    _mm256_storeu_si256((__m256i *)values + 1, _mm256_permute2x128_si256(low, high, 0x31));
}

/// From the low 16 bits of each lane of both.
static inline UnsignedShorts make_pairs(Ints firsts, Ints seconds) {
    return (UnsignedShorts)_mm256_blend_epi16((__m256i)firsts, _mm256_slli_epi32((__m256i)seconds, 16), 0xaa);
}

/// Copies the first of each pair to the second.
static inline Ints duplicate_shorts(Ints values) {
    const __m128i firsts = _mm_setr_epi8(0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13);
    return (Ints)_mm256_shuffle_epi8((__m256i)values, _mm256_broadcastsi128_si256(firsts));
}

/// Stores the pairs of `pairs[i]`, which are 0 to 255, in rows i and i + 4 of an array with eight bytes to a row.
static inline void pairs_store_rows(uint8_t *rows, const Shorts pairs[4]) {
    const __m256i by_row =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
    for (int i = 0; i < 4; i += 2) {
        __m256i bytes = _mm256_shuffle_epi8((__m256i)pairs[i] | _mm256_slli_epi16((__m256i)pairs[i + 1], 8), by_row);
        bytes = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
        _mm_storeu_si128((__m128i *)(rows + 8 * i), _mm256_castsi256_si128(bytes));
        _mm_storeu_si128((__m128i *)(rows + 8 * (i + 4)), _mm256_extracti128_si256(bytes, 1));
    }
}

/// The least lane of each argument, in the first four lanes.
static inline Floats floats_reduce_min_4(Floats a, Floats b, Floats c, Floats d) {
    Floats ab = floats_min(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
    Floats cd = floats_min(_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
    Floats all = floats_min(_mm256_shuffle_ps(ab, cd, 0x44), _mm256_shuffle_ps(ab, cd, 0xee));
    return floats_min(all, _mm256_permute2f128_ps(all, all, 1));
}

/// Keeps the greater of each of eight bytes.
static inline void keep_greater_8(uint8_t *kept, const uint8_t *coverage) {
    __m128i most = _mm_max_epu8(_mm_loadl_epi64((const __m128i *)kept), _mm_loadl_epi64((const __m128i *)coverage));
    _mm_storel_epi64((__m128i *)kept, most);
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

static inline void bytes_keep_greater(uint8_t *bytes, Ints values) {
    Ints old = bytes_load(bytes);
    bytes_store(bytes, old ^ ((old ^ values) & (values > old)));
}

static inline Ints quads_broadcast(const int32_t values[QUADS]) {
    return (Ints){0} + values[0];
}

static inline Ints quads_load(const void *values, const size_t indices[QUADS]) {
    Ints lanes;
    memcpy(&lanes, (const int32_t *)values + indices[0], sizeof lanes);
    return lanes;
}

static inline void quads_keep_greater(uint8_t *bytes, const size_t indices[QUADS], Ints values) {
    bytes_keep_greater(bytes + indices[0], values);
}

static inline unsigned lane_bits(Ints mask) {
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}

static inline void store_masked(void *values, Ints mask, Ints lanes) {
    if (lane_bits(mask) == (1 << LANES) - 1) memcpy(values, &lanes, sizeof lanes);
    else
        for (int i = 0; i < LANES; i++)
            if (mask[i]) memcpy((int32_t *)values + i, &(int32_t){lanes[i]}, sizeof(int32_t));
}

static inline Shorts shorts_min(Shorts a, Shorts b) {
    return b ^ ((a ^ b) & (a < b));
}

static inline Shorts shorts_max(Shorts a, Shorts b) {
    return b ^ ((a ^ b) & (a > b));
}

static inline Shorts shorts_abs(Shorts a) {
    return shorts_max(a, (Shorts) - (UnsignedShorts)a);
}

typedef uint8_t EightBytes __attribute__((vector_size(8)));

static inline Ints ints_min(Ints a, Ints b) {
    return b ^ ((a ^ b) & (a < b));
}

static inline Ints ints_max(Ints a, Ints b) {
    return b ^ ((a ^ b) & (a > b));
}

static inline int shorts_reduce_min(Shorts values) {
    int min = values[0];
    for (int i = 1; i < 2 * LANES; i++) min = values[i] < min ? values[i] : min;
    return min;
}

static inline void ints_store_interleaved(void *values, Ints a, Ints b) {
    const Ints both[] = {{a[0], b[0], a[1], b[1]}, {a[2], b[2], a[3], b[3]}};
    memcpy(values, both, sizeof both);
}

static inline UnsignedShorts make_pairs(Ints firsts, Ints seconds) {
    typedef uint32_t Words __attribute__((vector_size(LANES * 4)));
    return (UnsignedShorts)(((Words)firsts & 0xffff) | (Words)seconds << 16);
}

static inline Ints duplicate_shorts(Ints values) {
    return (Ints)make_pairs(values, values);
}

static inline void pairs_store_rows(uint8_t *rows, const Shorts pairs[4]) {
    for (int i = 0; i < 4; i++) {
        bytes_store(rows + 8 * i, (Ints)pairs[i] & 255);
        bytes_store(rows + 8 * (i + 4), (Ints)pairs[i] >> 16);
    }
}

static inline Floats floats_reduce_min_4(Floats a, Floats b, Floats c, Floats d) {
    Floats least = {a[0], b[0], c[0], d[0]};
    for (int i = 1; i < LANES; i++) least = floats_min((Floats){a[i], b[i], c[i], d[i]}, least);
    return least;
}

static inline void keep_greater_8(uint8_t *restrict kept, const uint8_t *restrict coverage) {
    for (int i = 0; i < 8; i++) kept[i] = coverage[i] > kept[i] ? coverage[i] : kept[i];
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

/// To the nearest. Each value must be within 2^22 of 0.
static inline Ints round_to_ints(Floats values) {
    const Floats shift = floats_broadcast(0x1.8p23f);
    return (Ints)(values + shift) - (Ints)shift;
}

/// 32 bits are quicker to broadcast than 16.
static inline UnsignedShorts pair_broadcast(int32_t pair) {
    return (UnsignedShorts)((Ints){0} + pair);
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
