/// Frames, and how a free rigid body turns.
#ifndef PHYSICS_FLIGHT_ROTATION_H
#define PHYSICS_FLIGHT_ROTATION_H

#include "physics/flight/vector_math.h"

#include <lob/quat.h>

/// Three axes. Those of a rotation are its matrix's columns.
typedef struct Basis {
    LobVec3 axes[3];
} Basis;

static inline Basis basis_of(LobQuat q) {
    double xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z, xy = 2 * q.x * q.y, xz = 2 * q.x * q.z;
    double yz = 2 * q.y * q.z, wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
    return (Basis){{{1 - yy - zz, xy + wz, xz - wy}, {xy - wz, 1 - xx - zz, yz + wx}, {xz + wy, yz - wx, 1 - xx - yy}}};
}

/// The sum of the axes, each times its component of `v`.
static inline LobVec3 basis_apply(const Basis *basis, LobVec3 v) {
    return lob_vec3_add_scaled(lob_vec3_add_scaled(lob_vec3_scale(basis->axes[0], v.x), basis->axes[1], v.y),
                               basis->axes[2], v.z);
}

/// The dot product of `v` with each axis.
static inline LobVec3 basis_project(const Basis *basis, LobVec3 v) {
    return lob_vec3(lob_vec3_dot(basis->axes[0], v), lob_vec3_dot(basis->axes[1], v), lob_vec3_dot(basis->axes[2], v));
}

/// The half extents, along X, Y and Z, of a box with these axes and half sizes.
static inline LobVec3 turned_extent(const Basis *basis, LobVec3 half) {
    Basis sizes = {{lob_vec3_abs(basis->axes[0]), lob_vec3_abs(basis->axes[1]), lob_vec3_abs(basis->axes[2])}};
    return basis_apply(&sizes, half);
}

static inline bool is_unturned(LobQuat q) {
    return q.x == 0 && q.y == 0 && q.z == 0;
}

static inline bool same_quat(LobQuat a, LobQuat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline LobVec3 unrotate(LobQuat q, LobVec3 v) {
    return lob_quat_rotate(lob_quat_conjugate(q), v);
}

/// A rotation, and then a translation.
typedef struct Frame {
    LobVec3 origin;
    LobQuat rotation;
} Frame;

static inline LobVec3 frame_to_world(const Frame *frame, LobVec3 point) {
    return lob_vec3_add(frame->origin, lob_quat_rotate(frame->rotation, point));
}

static inline LobVec3 frame_to_local(const Frame *frame, LobVec3 point) {
    return unrotate(frame->rotation, lob_vec3_sub(point, frame->origin));
}

/// `rotation`, turned further about `turn` by its length.
LobQuat turned(LobQuat rotation, LobVec3 turn);
/// The shortest `turn` that takes `from` to `to`.
LobVec3 turn_between(LobQuat from, LobQuat to);

typedef struct Inertia {
    LobQuat axes;    ///< Turns the body's X, Y and Z to its principal axes.
    LobVec3 moments; ///< kg m².
} Inertia;

static inline bool is_isotropic(const Inertia *inertia) {
    return inertia->moments.x == inertia->moments.y && inertia->moments.y == inertia->moments.z;
}

/// These convert between a spin and an angular momentum, both in world space.
LobVec3 momentum_of_spin(const Inertia *inertia, LobQuat rotation, LobVec3 spin);
LobVec3 spin_of_momentum(const Inertia *inertia, LobQuat rotation, LobVec3 momentum);

/// The rotation after a tumble with no torque. `action` is the angular momentum times the seconds, which is all that
/// the result depends on. `tolerance` is in radians.
LobQuat tumble(const Inertia *inertia, LobQuat rotation, LobVec3 action, double tolerance);

#endif
