/// The part of simd.h that is for four lanes, in plain vector expressions. Compilers turn them into SSE2 or NEON.
#ifndef RENDER_RASTER_KERNELS_SIMD_FOUR_H
#define RENDER_RASTER_KERNELS_SIMD_FOUR_H

// The compiler for WebAssembly makes slow code of these.
#ifdef __wasm_simd128__
#include "render/raster/kernels/simd_wasm.h"
#else

static inline Ints to_ints(Floats values) {
    return __builtin_convertvector(values, Ints);
}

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

typedef uint8_t EightBytes __attribute__((vector_size(8)));

static inline Ints ints_min(Ints a, Ints b) {
    return b ^ ((a ^ b) & (a < b));
}

static inline Ints ints_max(Ints a, Ints b) {
    return b ^ ((a ^ b) & (a > b));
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

static inline Shorts shorts_abs(Shorts a) {
    return shorts_max(a, (Shorts) - (UnsignedShorts)a);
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

#endif
