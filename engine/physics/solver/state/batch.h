/// A batch is up to four contacts that share no body, laid out so that one instruction works on all four.
#ifndef PHYSICS_SOLVER_STATE_BATCH_H
#define PHYSICS_SOLVER_STATE_BATCH_H

#include "physics/solver/state/group.h"

enum { BATCH_LANES = 4 };

typedef double Wide __attribute__((vector_size(BATCH_LANES * sizeof(double))));

typedef struct Wide3 {
    Wide x, y, z;
} Wide3;

/// Which parts a batch has.
typedef struct BatchLayout {
    uint8_t point_count; ///< The most in any lane.
    uint8_t side;
    bool turning; ///< Some body turns.
    bool friction, twist, rolling;
} BatchLayout;

typedef struct BatchPlan {
    ContactConstraint *contacts[BATCH_LANES];
    BatchLayout layout;
    uint8_t lane_count;
    bool foresees_impact;
    bool overlapping; ///< Some contact has an allowance to remove, or is yielding.
    size_t offset;    ///< Of its batch, in bytes.
} BatchPlan;

typedef struct BatchPoint {
    Wide separation, mass, impulse;
} BatchPoint;

/// The scaled moments that a unit impulse along one row has on the two bodies.
typedef struct Arms {
    Wide3 a;
    union {
        Wide3 b;
        struct {
            Wide surface_speed; ///< A collider's speed along the row.
            Wide max_impulse;   ///< For a point's row.
        };
    };
} Arms;

/// Friction acts at one point, the centre of pressure.
typedef struct BatchFriction {
    Wide3 tangents[2];
    Wide coefficient, mass, impulses[2];
} BatchFriction;

/// Resistance to turning about the normal, and to rolling.
typedef struct BatchTwist {
    Wide levers[4]; ///< The greatest twisting torque for each newton on each point.
    Wide mass, impulse;
    Wide rolling_arm, rolling_mass, rolling_impulses[2];
} BatchTwist;

/// The points are followed by the arms, the friction and the twist, as far as the layout has them. The arms are those
/// of the points, the two tangents, the twist and the two ways to roll.
typedef struct Batch {
    uint32_t a[BATCH_LANES], b[BATCH_LANES];
    float min_closing[BATCH_LANES]; ///< A slower approach is no impact.
    BatchLayout layout;
    Wide3 normal;
    BatchPoint points[];
} Batch;

/// One lane of a batch whose contacts have one point.
typedef struct Wall {
    const ContactConstraint *contact;
    BatchPoint *point;
    int lane;
} Wall;

static inline Batch *batch_at(const Zone *zone, size_t index) {
    return (Batch *)(zone->batches.items + zone->plans.items[index].offset);
}

static inline bool has_arms(BatchLayout layout) {
    return layout.turning || layout.side != SIDE_BODY;
}

static inline size_t arms_offset(BatchLayout layout) {
    return sizeof(Batch) + layout.point_count * sizeof(BatchPoint);
}

static inline size_t friction_offset(BatchLayout layout) {
    size_t rows = layout.point_count + 2U * layout.friction + layout.twist + 2U * layout.rolling;
    return arms_offset(layout) + (has_arms(layout) ? rows * sizeof(Arms) : 0);
}

static inline size_t batch_size(BatchLayout layout) {
    return friction_offset(layout) + layout.friction * sizeof(BatchFriction) + layout.twist * sizeof(BatchTwist);
}

#endif
