/// Seeded random numbers.
#include <lob/base.h>

// SplitMix64: a counter passed through a bijective mixer.
static uint64_t mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

LobRandom lob_random_seeded(uint64_t seed) {
    return (LobRandom){mix(seed)};
}

uint64_t lob_random_bits(LobRandom *random) {
    random->state += 0x9e3779b97f4a7c15U;
    return mix(random->state);
}

double lob_random_unit(LobRandom *random) {
    return (double)(lob_random_bits(random) >> 11) * 0x1p-53;
}

double lob_random_uniform(LobRandom *random, double min, double max) {
    double t = lob_random_unit(random);
    return min == max ? min : min * (1 - t) + max * t; // max - min could overflow
}

uint64_t lob_random_up_to(LobRandom *random, uint64_t max) {
    uint64_t mask = max == 0 ? 0 : UINT64_MAX >> __builtin_clzll(max);
    for (;;) {
        uint64_t candidate = lob_random_bits(random) & mask;
        if (candidate <= max) return candidate;
    }
}
