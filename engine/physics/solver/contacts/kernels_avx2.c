/// The contact kernels for x86-64 processors found at run time to have AVX2.
#include "physics/solver/contacts/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#define KERNELS avx2_contact_kernels
#include "physics/solver/contacts/kernels_body.h"

HOT Wide wide_max(Wide a, Wide b) {
    return _mm256_max_pd(a, b);
}

HOT Wide wide_min(Wide a, Wide b) {
    return _mm256_min_pd(a, b);
}

HOT Wide wide_sqrt(Wide squares) {
    return _mm256_sqrt_pd(squares);
}

HOT unsigned lane_bits(Mask mask) {
    return (unsigned)_mm256_movemask_pd((Wide)mask);
}

#ifdef __clang__
#pragma clang attribute pop
#endif

#endif
