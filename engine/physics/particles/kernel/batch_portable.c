/// The batch kernel with two lanes, which compilers turn into SSE2 or NEON.
#define LANES 2
#define KERNEL batch_portable
#include "physics/particles/kernel/batch_kernel.h"

HOT Lanes lanes_sqrt(Lanes squares) {
    return (Lanes){sqrt(squares[0]), sqrt(squares[1])};
}

HOT Lanes lanes_min(Lanes a, Lanes b) {
    return blend(a < b, a, b);
}

HOT Lanes lanes_max(Lanes a, Lanes b) {
    return blend(a > b, a, b);
}

HOT unsigned mask_bits(Mask mask) {
    return (unsigned)((mask[0] & 1) | (mask[1] & 2));
}
