/// The part of simd.h that is for AVX2. Its comments hold for every form of an operation.
#ifndef RENDER_RASTER_KERNELS_SIMD_AVX2_H
#define RENDER_RASTER_KERNELS_SIMD_AVX2_H

#include <immintrin.h>

/// Rounds toward zero. Each value must be within 2^22 of 0.
static inline Ints to_ints(Floats values) {
    return __builtin_convertvector(values, Ints);
}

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

#endif
