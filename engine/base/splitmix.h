/// The generator behind LobRandom, inline for the callers that draw one number a call. It is SplitMix64: a counter
/// passed through a bijective mixer.
#ifndef BASE_SPLITMIX_H
#define BASE_SPLITMIX_H

#include <lob/base.h>

static inline uint64_t splitmix_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint64_t splitmix_next(LobRandom *random) {
    random->state += 0x9e3779b97f4a7c15U;
    return splitmix_mix(random->state);
}

#endif
