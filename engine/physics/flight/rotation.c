#include "physics/flight/rotation.h"

enum { MAX_ORDER = 18, MAX_TUMBLE_STEPS = 64 };
/// Radians in one Taylor step.
#define MAX_STEP_ANGLE 0.5

LobQuat turned(LobQuat rotation, LobVec3 turn) {
    if (lob_vec3_is_zero(turn)) return rotation;
    return lob_quat_normalized(lob_quat_mul(lob_quat_axis_angle(turn, lob_vec3_length(turn)), rotation));
}

LobVec3 turn_between(LobQuat from, LobQuat to) {
    LobVec3 axis;
    double angle = lob_quat_to_axis_angle(lob_quat_mul(to, lob_quat_conjugate(from)), &axis);
    return same_quat(from, to) ? lob_vec3(0, 0, 0) : lob_vec3_scale(axis, angle);
}

/// For a quaternion whose length is about 1.
static LobQuat renormalized(LobQuat q) {
    double scale = 1 / sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (LobQuat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

static LobQuat principal_axes(const Inertia *inertia, LobQuat rotation) {
    return is_unturned(inertia->axes) ? rotation : lob_quat_mul(rotation, inertia->axes);
}

static LobVec3 divided(LobVec3 a, LobVec3 b) {
    return lob_vec3(a.x / b.x, a.y / b.y, a.z / b.z);
}

LobVec3 momentum_of_spin(const Inertia *inertia, LobQuat rotation, LobVec3 spin) {
    if (is_isotropic(inertia)) return lob_vec3_mul(spin, inertia->moments);
    LobQuat axes = principal_axes(inertia, rotation);
    return lob_quat_rotate(axes, lob_vec3_mul(unrotate(axes, spin), inertia->moments));
}

LobVec3 spin_of_momentum(const Inertia *inertia, LobQuat rotation, LobVec3 momentum) {
    if (is_isotropic(inertia)) return divided(momentum, inertia->moments);
    LobQuat axes = principal_axes(inertia, rotation);
    return lob_quat_rotate(axes, divided(unrotate(axes, momentum), inertia->moments));
}

/// Sums the Taylor series of Euler's equations and of the quaternion's over one step, in the principal frame. `spin` is
/// in radians a step. False if the series does not reach the tolerance.
static bool taylor_step(LobVec3 moments, LobVec3 spin, double tolerance, LobQuat *turn) {
    LobVec3 coupling = divided(lob_vec3(moments.y - moments.z, moments.z - moments.x, moments.x - moments.y), moments);
    LobVec3 spins[MAX_ORDER + 1], vectors[MAX_ORDER + 1];
    double scalars[MAX_ORDER + 1];
    spins[0] = spin, vectors[0] = lob_vec3(0, 0, 0), scalars[0] = 1;
    *turn = lob_quat_identity();
    for (int n = 0; n < MAX_ORDER; n++) {
        LobVec3 products = {0, 0, 0}, vector = {0, 0, 0};
        double scalar = 0, share = 1.0 / (n + 1);
        for (int k = 0; k <= n; k++) {
            LobVec3 a = spins[k], b = spins[n - k];
            products = lob_vec3_add(products, lob_vec3(a.y * b.z, a.z * b.x, a.x * b.y));
            vector = lob_vec3_add(vector, lob_vec3_add_scaled(lob_vec3_cross(vectors[k], b), b, scalars[k]));
            scalar -= lob_vec3_dot(vectors[k], b);
        }
        spins[n + 1] = lob_vec3_scale(lob_vec3_mul(coupling, products), share);
        vectors[n + 1] = vector = lob_vec3_scale(vector, share / 2);
        scalars[n + 1] = scalar *= share / 2;
        *turn = (LobQuat){turn->x + vector.x, turn->y + vector.y, turn->z + vector.z, turn->w + scalar};
        double next =
            largest_component(spins[n + 1]) + (largest_component(vector) + fabs(scalar)) * largest_component(spin);
        if (next * share < tolerance) return true;
    }
    return false;
}

LobQuat tumble(const Inertia *inertia, LobQuat rotation, LobVec3 action, double tolerance) {
    if (lob_vec3_is_zero(action)) return rotation;
    if (is_isotropic(inertia)) return turned(rotation, divided(action, inertia->moments));
    double left = 1, step = 1;
    for (int i = 0; i < MAX_TUMBLE_STEPS; i++) {
        LobQuat axes = principal_axes(inertia, rotation), turn;
        LobVec3 spin = divided(unrotate(axes, action), inertia->moments);
        step = lesser(lesser(step, left), MAX_STEP_ANGLE / largest_component(spin));
        if (!taylor_step(inertia->moments, lob_vec3_scale(spin, step), tolerance, &turn)) {
            step /= 2;
            continue;
        }
        axes = lob_quat_mul(axes, turn);
        if (!is_unturned(inertia->axes)) axes = lob_quat_mul(axes, lob_quat_conjugate(inertia->axes));
        rotation = renormalized(axes);
        if ((left -= step) <= 0) return rotation;
        step *= 2;
    }
    // Too fast to follow. A turn about the angular momentum keeps both it and the energy.
    LobVec3 axis = lob_vec3_normalized(action);
    return turned(rotation,
                  lob_vec3_scale(axis, left * lob_vec3_dot(spin_of_momentum(inertia, rotation, action), axis)));
}
