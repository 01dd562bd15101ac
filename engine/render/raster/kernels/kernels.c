#include "render/raster/kernels/kernels.h"

const Kernels KERNEL(kernels) = {KERNEL(cover_line), KERNEL(composite),    KERNEL(composite_tints),
                                 KERNEL(splat_dots), KERNEL(splat_meshes), KERNEL(add_coverage)};
