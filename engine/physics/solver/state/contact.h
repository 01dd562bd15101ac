/// A contact between a body and a body or a collider, as the narrow phase finds it and as it is kept between slices.
/// Contacts differ in size, and lie end to end in an array of words.
#ifndef PHYSICS_SOLVER_STATE_CONTACT_H
#define PHYSICS_SOLVER_STATE_CONTACT_H

#include <lob/vector.h>

/// Single precision halves the memory that a large pile streams through. Both bodies see the same rounded values, so
/// momentum is still conserved.
typedef struct Float3 {
    float x, y, z;
} Float3;

static inline Float3 to_float3(LobVec3 v) {
    return (Float3){(float)v.x, (float)v.y, (float)v.z};
}

static inline LobVec3 from_float3(Float3 v) {
    return lob_vec3(v.x, v.y, v.z);
}

/// What is on the other side, in the order of solving. The last solved is the best satisfied.
typedef enum Side { SIDE_BODY, SIDE_MOVING, SIDE_STILL, SIDE_COUNT } Side;

typedef struct ContactPoint {
    Float3 offset; ///< From the centre of `a`.
    float separation, compression;
    float force;
} ContactPoint;

/// An overlap has two parts. The *compression* was made by the load that the contact carries, and pushes back like a
/// spring. The rest, the *allowance*, came from outside: a body was put there, or came in unseen. It exerts no force,
/// and is removed by moving the bodies apart, so that it gives them no speed.
typedef struct ContactConstraint {
    uint32_t a, b;  ///< Indices in the group. For a collider, `b` is its index in the world.
    uint32_t other; ///< The index in the world of `b`.
    uint8_t parts[2];
    uint8_t point_count;
    unsigned side : 2;
    bool turning : 1;  ///< Either body turns.
    bool touching : 1; ///< The two have touched, and not parted since.
    bool pressed : 1;  ///< It carries a load.
    bool yielding : 1; ///< A moving collider that has met more force than it takes to move the bodies: it crushes.
    Float3 normal;     ///< Points at `a`.
    Float3 friction_force, torque; ///< On `a`. The torque resists twisting and rolling.
    float friction;
    float rolling_arm; ///< The greatest rolling torque for each newton of load.
    float slop;        ///< See SLOP_RATIO.
    float allowance;   ///< The greatest of its points.
    float staleness;   ///< Metres that the bodies have moved since the points were measured.
    float lead;        ///< Seconds. A fast pair is measured where it will meet, this much later.
    ContactPoint points[];
} ContactConstraint;

static inline float allowance_at(const ContactPoint *point) {
    return -point->separation - point->compression;
}

typedef struct ContactStream {
    uint32_t *words;
    size_t count, capacity;
} ContactStream;

static inline uint32_t contact_words(int point_count) {
    return (uint32_t)((sizeof(ContactConstraint) + (size_t)point_count * sizeof(ContactPoint)) / sizeof(uint32_t));
}

static inline ContactConstraint *contact_at(const uint32_t *words, size_t offset) {
    return (ContactConstraint *)(words + offset);
}

/// The offset of the contact after the one at `offset`.
static inline uint32_t next_contact(const uint32_t *words, uint32_t offset) {
    return offset + contact_words(contact_at(words, offset)->point_count);
}

#endif
