/// The files of this folder are built once for each kind of processor.
#ifndef RENDER_RASTER_KERNELS_KERNELS_H
#define RENDER_RASTER_KERNELS_KERNELS_H

#include "render/raster/instances.h"
#include "render/raster/kernels/simd.h"

#ifdef FOR_AVX2
#define KERNEL(name) avx2_##name
#else
#define KERNEL(name) portable_##name
#endif

void KERNEL(stamp_dots)(const Swarm *swarm, Sheet *sheet, size_t first, int count);
void KERNEL(stamp_meshes)(const Swarm *swarm, Sheet *sheet, size_t first, int count);

/// `raster_visibility`, for the pixels from `place` on.
static inline Floats visibility(const Raster *raster, size_t place, Floats nearness, Hidden hidden) {
    Floats shown = floats_of(1);
    if (raster->veils)
        shown =
            floats_pick(floats_load(raster->veils + place) > nearness, floats_of(strength_behind_veil(hidden)), shown);
    if (raster->solids)
        shown = floats_pick(floats_load(raster->solids + place) > nearness, floats_of(strength_behind_solid(hidden)),
                            shown);
    return shown;
}

#endif
