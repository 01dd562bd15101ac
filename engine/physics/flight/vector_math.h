/// Vector operations that all of the physics uses.
#ifndef PHYSICS_FLIGHT_VECTOR_MATH_H
#define PHYSICS_FLIGHT_VECTOR_MATH_H

#include "base/numbers.h"

#include <lob/vector.h>

/// The length, for vectors whose squares neither overflow nor matter if they underflow.
static inline double magnitude(LobVec3 v) {
    return sqrt(lob_vec3_length2(v));
}

/// `v` without its Z.
static inline LobVec3 flattened(LobVec3 v) {
    return lob_vec3(v.x, v.y, 0);
}

/// The part of `v` at right angles to `axis`, which is a unit vector or zero.
static inline LobVec3 project_on_plane(LobVec3 v, LobVec3 axis) {
    return lob_vec3_add_scaled(v, axis, -lob_vec3_dot(v, axis));
}

/// `v`, shortened by `amount` but never reversed.
static inline LobVec3 shortened(LobVec3 v, double amount) {
    double length = magnitude(v);
    return lob_vec3_scale(v, length > amount ? 1 - amount / length : 0);
}

/// `scale` times the sum of terms[i] * weights[i].
static inline LobVec3 weighted_sum(const LobVec3 *terms, const double *weights, int count, double scale) {
    LobVec3 sum = {0, 0, 0};
    for (int i = 0; i < count; i++) sum = lob_vec3_add_scaled(sum, terms[i], weights[i]);
    return lob_vec3_scale(sum, scale);
}

/// The largest absolute value of any component: the maximum norm.
static inline double largest_component(LobVec3 v) {
    return greater(fabs(v.x), greater(fabs(v.y), fabs(v.z)));
}

static inline double smallest_component(LobVec3 v) {
    return lesser(v.x, lesser(v.y, v.z));
}

#endif
