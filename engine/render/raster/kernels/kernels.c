#include "render/raster/kernels/kernels.h"

const Kernels KERNEL(kernels) = {KERNEL(cover_line),      KERNEL(cover_splats),       KERNEL(composite),
                                 KERNEL(composite_tints), KERNEL(rasterize_triangle), KERNEL(cull_instances),
                                 KERNEL(add_instances),   KERNEL(add_dots),           KERNEL(add_coverage)};
