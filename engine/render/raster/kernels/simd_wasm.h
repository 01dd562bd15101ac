/// The part of simd_four.h that is for WebAssembly's vector instructions.
#ifndef RENDER_RASTER_KERNELS_SIMD_WASM_H
#define RENDER_RASTER_KERNELS_SIMD_WASM_H

#include <wasm_simd128.h>

/// WebAssembly's own conversion saturates, which takes x86 eight instructions.
static inline Ints to_ints(Floats values) {
    return round_to_ints((Floats)wasm_f32x4_trunc((v128_t)values));
}

static inline Floats floats_min(Floats a, Floats b) {
    return (Floats)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}

static inline Floats floats_max(Floats a, Floats b) {
    return (Floats)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}

static inline Floats floats_sqrt(Floats a) {
    return (Floats)wasm_f32x4_sqrt((v128_t)a);
}

static inline Ints bytes_load(const uint8_t *bytes) {
    return wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(bytes)));
}

static inline v128_t to_bytes(Ints values) {
    v128_t words = wasm_i16x8_narrow_i32x4(values, values);
    return wasm_u8x16_narrow_i16x8(words, words);
}

static inline void bytes_store(uint8_t *bytes, Ints values) {
    wasm_v128_store32_lane(bytes, to_bytes(values), 0);
}

static inline void bytes_keep_greater(uint8_t *bytes, Ints values) {
    wasm_v128_store32_lane(bytes, wasm_u8x16_max(to_bytes(values), wasm_v128_load32_zero(bytes)), 0);
}

static inline unsigned lane_bits(Ints mask) {
    return wasm_i32x4_bitmask(mask);
}

/// With one thread and no guard pages, writing the other lanes back is as good as not touching them.
static inline void store_masked(void *values, Ints mask, Ints lanes) {
    wasm_v128_store(values, wasm_v128_bitselect(lanes, wasm_v128_load(values), mask));
}

static inline Shorts shorts_min(Shorts a, Shorts b) {
    return (Shorts)wasm_i16x8_min((v128_t)a, (v128_t)b);
}

static inline Shorts shorts_max(Shorts a, Shorts b) {
    return (Shorts)wasm_i16x8_max((v128_t)a, (v128_t)b);
}

static inline Ints ints_min(Ints a, Ints b) {
    return wasm_i32x4_min(a, b);
}

static inline Ints ints_max(Ints a, Ints b) {
    return wasm_i32x4_max(a, b);
}

static inline void keep_greater_8(uint8_t *kept, const uint8_t *coverage) {
    wasm_v128_store64_lane(kept, wasm_u8x16_max(wasm_v128_load64_zero(kept), wasm_v128_load64_zero(coverage)), 0);
}

static inline void add_saturating_8(uint8_t *sums, const uint8_t *coverage) {
    wasm_v128_store64_lane(sums, wasm_u8x16_add_sat(wasm_v128_load64_zero(sums), wasm_v128_load64_zero(coverage)), 0);
}

#endif
