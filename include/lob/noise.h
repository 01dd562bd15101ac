/// Smooth randomness.
#ifndef LOB_NOISE_H
#define LOB_NOISE_H

#include <lob/vector.h>

LOB_BEGIN_API

/// Gradient noise from -1 to 1, with features about one unit wide. It depends only on the seed and the finite point.
double lob_noise(uint64_t seed, LobVec3 point);

LOB_END_API

#endif
