/// What the kernels share. The files of this folder are built once for each instruction set, and `KERNEL` gives each
/// build's functions names of their own.
#ifndef RENDER_RASTER_KERNELS_KERNELS_H
#define RENDER_RASTER_KERNELS_KERNELS_H

#include "render/raster/instances.h"
#include "render/raster/kernels/simd.h"

#ifdef FOR_AVX2
#define KERNEL(name) avx2_##name
#else
#define KERNEL(name) portable_##name
#endif

/// Always inlined, so that a constant argument yields a loop without the test for it.
#define SPECIALIZED static inline __attribute__((always_inline))

// The members of `Kernels`, which raster.h describes.

void KERNEL(cover_line)(Band *band, const ScreenLine *source);
void KERNEL(composite)(Band *band, Argb color);
void KERNEL(composite_tints)(Band *band);
void KERNEL(rasterize_triangle)(const Band *band, const ScreenTriangle *triangle);
void KERNEL(add_coverage)(uint8_t *sums, const uint8_t *coverage, size_t count);
void KERNEL(cover_splats)(Band *band, const Projection *projection, const Splat *splats, const uint16_t *indices,
                          int count, LineStyle *layer);
void KERNEL(cull_instances)(const MeshInstances *meshes, size_t first, int count, CulledChunk *kept);
void KERNEL(add_instances)(Band *band, const MeshInstances *meshes, const CulledChunk *chunks, int chunk_count);
void KERNEL(add_dots)(const Dots *dots, AccumulationBuffer *buffer, size_t first, int count);

/// `raster_visibility` for LANES consecutive pixels, starting at `index` in the depth buffers.
static inline Floats visibility_lanes(const Raster *raster, size_t index, Floats reversed_z, HiddenMode hidden) {
    Floats shown = floats_broadcast(1);
    if (raster->dimming_z)
        shown = floats_select(floats_load(raster->dimming_z + index) > reversed_z,
                              floats_broadcast(intensity_behind_dimming(hidden)), shown);
    if (raster->opaque_z)
        shown = floats_select(floats_load(raster->opaque_z + index) > reversed_z,
                              floats_broadcast(intensity_behind_opaque(hidden)), shown);
    return shown;
}

/// The same for quads that lie apart.
static inline Floats visibility_quads(const Raster *raster, const size_t indices[QUADS], Floats reversed_z,
                                      HiddenMode hidden) {
    Floats shown = floats_broadcast(1);
    if (raster->dimming_z)
        shown = floats_select((Floats)quads_load(raster->dimming_z, indices) > reversed_z,
                              floats_broadcast(intensity_behind_dimming(hidden)), shown);
    if (raster->opaque_z)
        shown = floats_select((Floats)quads_load(raster->opaque_z, indices) > reversed_z,
                              floats_broadcast(intensity_behind_opaque(hidden)), shown);
    return shown;
}

#endif
