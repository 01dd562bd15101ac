/// Numbers and vectors, LANES at a time. Define that before including this, and the functions that it declares after.
/// Every operation is correctly rounded, and no lane depends on another, so the width cannot change a result.
#include "physics/particles/kernel/batch.h"

#include <string.h>

typedef double Lanes __attribute__((vector_size(LANES * 8)));
typedef int64_t Mask __attribute__((vector_size(LANES * 8)));
typedef int32_t Indices __attribute__((vector_size(LANES * 4)));

#define HOT static inline __attribute__((always_inline))

HOT Lanes lanes_sqrt(Lanes squares);
/// As `lesser` and `greater`.
HOT Lanes lanes_min(Lanes a, Lanes b);
HOT Lanes lanes_max(Lanes a, Lanes b);
/// Bit i is set if lane i is.
HOT unsigned mask_bits(Mask mask);

HOT Mask mask_of(uint64_t bits) {
    Mask lane_bit;
    for (int lane = 0; lane < LANES; lane++) lane_bit[lane] = 1 << lane;
    return (lane_bit & (int64_t)bits) != 0;
}

HOT Lanes load(const double *values) {
    Lanes lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

HOT void store(double *values, Lanes lanes) {
    memcpy(values, &lanes, sizeof lanes);
}

HOT Lanes splat(double value) {
    return value - (Lanes){0};
}

HOT Lanes blend(Mask mask, Lanes yes, Lanes no) {
    return (Lanes)((mask & (Mask)yes) | (~mask & (Mask)no));
}

/// Zero in the lanes outside the mask.
HOT Lanes only(Mask mask, Lanes lanes) {
    return (Lanes)(mask & (Mask)lanes);
}

typedef struct LaneVec3 {
    Lanes x, y, z;
} LaneVec3;

HOT LaneVec3 splat_vector(LobVec3 v) {
    return (LaneVec3){splat(v.x), splat(v.y), splat(v.z)};
}

HOT LaneVec3 add_scaled(LaneVec3 a, LaneVec3 b, Lanes scale) {
    return (LaneVec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

HOT LaneVec3 scaled(LaneVec3 v, Lanes scale) {
    return (LaneVec3){v.x * scale, v.y * scale, v.z * scale};
}

HOT Lanes length2(LaneVec3 v) {
    return v.x * v.x + v.y * v.y + v.z * v.z;
}

HOT LaneVec3 blend_vectors(Mask mask, LaneVec3 yes, LaneVec3 no) {
    return (LaneVec3){blend(mask, yes.x, no.x), blend(mask, yes.y, no.y), blend(mask, yes.z, no.z)};
}

typedef struct State {
    LaneVec3 position, velocity;
} State;

HOT State blend_states(Mask mask, State yes, State no) {
    return (State){blend_vectors(mask, yes.position, no.position), blend_vectors(mask, yes.velocity, no.velocity)};
}

HOT State load_state(const Columns *c, size_t i) {
    return (State){{load(c->x + i), load(c->y + i), load(c->z + i)},
                   {load(c->vx + i), load(c->vy + i), load(c->vz + i)}};
}

HOT void store_y(const Columns *c, size_t i, State state) {
    store(c->y + i, state.position.y), store(c->vy + i, state.velocity.y);
}

HOT void store_state(const Columns *c, size_t i, State state) {
    store(c->x + i, state.position.x), store(c->y + i, state.position.y), store(c->z + i, state.position.z);
    store(c->vx + i, state.velocity.x), store(c->vy + i, state.velocity.y), store(c->vz + i, state.velocity.z);
}

/// Flushes tiny speeds to zero, before drag makes them subnormal and slow.
HOT Lanes flush_to_zero(Lanes speed) {
    return speed + FLUSH_SPEED - FLUSH_SPEED;
}
