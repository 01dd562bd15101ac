/// Seeded random numbers.
#include "base/splitmix.h"

LobRandom lob_random_seeded(uint64_t seed) {
    return (LobRandom){splitmix_mix(seed)};
}

uint64_t lob_random_bits(LobRandom *random) {
    return splitmix_next(random);
}

static inline double unit(LobRandom *random) {
    return (double)(splitmix_next(random) >> 11) * 0x1p-53;
}

double lob_random_unit(LobRandom *random) {
    return unit(random);
}

double lob_random_uniform(LobRandom *random, double min, double max) {
    double t = unit(random);
    return min == max ? min : min * (1 - t) + max * t; // max - min could overflow
}

uint64_t lob_random_up_to(LobRandom *random, uint64_t max) {
    uint64_t mask = max == 0 ? 0 : UINT64_MAX >> __builtin_clzll(max);
    for (;;) {
        uint64_t candidate = splitmix_next(random) & mask;
        if (candidate <= max) return candidate;
    }
}
