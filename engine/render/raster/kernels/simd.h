/// SIMD vectors and their operations. Each operation is exact or correctly rounded, so its forms for each instruction
/// set agree bit for bit.
#ifndef RENDER_RASTER_KERNELS_SIMD_H
#define RENDER_RASTER_KERNELS_SIMD_H

#include <math.h>
#include <stdint.h>
#include <string.h>

// A vector of Shorts holds a *pair* in each lane of Ints, the first in the low half. PAIRED_INDICES gives that lane.
// clang-format off
#ifdef __AVX2__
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

/// To the nearest. Each value must be within 2^22 of 0.
static inline Ints round_to_ints(Floats values) {
    const Floats shift = floats_broadcast(0x1.8p23f);
    return (Ints)(values + shift) - (Ints)shift;
}

/// Each lane of `yes` where `mask`, the result of a comparison, is true; otherwise that of `no`.
static inline Floats floats_select(Ints mask, Floats yes, Floats no) {
    return (Floats)((mask & (Ints)yes) | (~mask & (Ints)no));
}

#ifdef __AVX2__
#include "render/raster/kernels/simd_avx2.h"
#else
#include "render/raster/kernels/simd_four.h"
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
