/// Arithmetic on four lanes, and the rows of a batch. The file that includes this defines `wide_max`, `wide_min`,
/// `wide_sqrt` and `lane_bits` afterwards.
#include "physics/solver/state/batch.h"

typedef int64_t Mask __attribute__((vector_size(sizeof(Wide))));
typedef float Narrow __attribute__((vector_size(BATCH_LANES * sizeof(float)), aligned(sizeof(float))));

#define HOT static inline __attribute__((always_inline))

/// These two give `b` if either is NaN.
HOT Wide wide_max(Wide a, Wide b);
HOT Wide wide_min(Wide a, Wide b);
HOT Wide wide_sqrt(Wide squares);
/// Bit i is set if lane i is.
HOT unsigned lane_bits(Mask mask);

// NOLINTBEGIN(bugprone-macro-parentheses): `member` is a name
/// One member of each of four records.
#define EACH_LANE(records, member)                                                                                     \
    ((Wide){(records)[0]->member, (records)[1]->member, (records)[2]->member, (records)[3]->member})
#define EACH_LANE3(records, member)                                                                                    \
    ((Wide3){EACH_LANE(records, member.x), EACH_LANE(records, member.y), EACH_LANE(records, member.z)})

// NOLINTEND(bugprone-macro-parentheses)

HOT Wide splat(double value) {
    return (Wide){value, value, value, value};
}

HOT Wide blend(Mask mask, Wide yes, Wide no) {
    return (Wide)((mask & (Mask)yes) | (~mask & (Mask)no));
}

HOT Wide masked(Mask mask, Wide value) {
    return (Wide)(mask & (Mask)value);
}

HOT Wide wide_abs(Wide value) {
    return wide_max(value, -value);
}

/// 0 for 0.
HOT Wide inverse(Wide value) {
    return masked(value > 0, 1 / wide_max(value, splat(DBL_MIN)));
}

HOT Wide3 add3(Wide3 a, Wide3 b) {
    return (Wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}

HOT Wide3 sub3(Wide3 a, Wide3 b) {
    return (Wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

HOT Wide3 scale3(Wide3 v, Wide s) {
    return (Wide3){v.x * s, v.y * s, v.z * s};
}

HOT Wide3 add_scaled3(Wide3 a, Wide3 b, Wide s) {
    return add3(a, scale3(b, s));
}

HOT Wide dot3(Wide3 a, Wide3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HOT Wide3 cross3(Wide3 a, Wide3 b) {
    return (Wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HOT LobVec3 lane_of(Wide3 v, int lane) {
    return lob_vec3(v.x[lane], v.y[lane], v.z[lane]);
}

// Bodies.

typedef double Quad __attribute__((vector_size(sizeof(Wide)), may_alias));

HOT void transpose(Wide *rows) {
    Wide even01 = __builtin_shufflevector(rows[0], rows[1], 0, 4, 2, 6),
         odd01 = __builtin_shufflevector(rows[0], rows[1], 1, 5, 3, 7);
    Wide even23 = __builtin_shufflevector(rows[2], rows[3], 0, 4, 2, 6),
         odd23 = __builtin_shufflevector(rows[2], rows[3], 1, 5, 3, 7);
    rows[0] = __builtin_shufflevector(even01, even23, 0, 1, 4, 5);
    rows[1] = __builtin_shufflevector(odd01, odd23, 0, 1, 4, 5);
    rows[2] = __builtin_shufflevector(even01, even23, 2, 3, 6, 7);
    rows[3] = __builtin_shufflevector(odd01, odd23, 2, 3, 6, 7);
}

/// `first` is a member of the first Motion, and this loads that member of those at `indices`.
HOT Wide3 gather(const Padded *first, const uint32_t *indices, Wide *spare) {
    Wide rows[BATCH_LANES];
    for (int i = 0; i < BATCH_LANES; i++) rows[i] = *(const Quad *)((const char *)first + indices[i] * sizeof(Motion));
    transpose(rows);
    if (spare) *spare = rows[3];
    return (Wide3){rows[0], rows[1], rows[2]};
}

HOT void scatter(Padded *first, const uint32_t *indices, Wide3 v, Wide spare) {
    Wide rows[] = {v.x, v.y, v.z, spare};
    transpose(rows);
    for (int i = 0; i < BATCH_LANES; i++) *(Quad *)((char *)first + indices[i] * sizeof(Motion)) = rows[i];
}

/// The kernels are specialised for these, by passing a constant to a function that is always inlined.
typedef enum Pairing { LINEAR_PAIR, TURNING_PAIR, BODY_AND_COLLIDER } Pairing;

HOT Pairing pairing_of(BatchLayout layout) {
    return layout.side != SIDE_BODY ? BODY_AND_COLLIDER : layout.turning ? TURNING_PAIR : LINEAR_PAIR;
}

/// A batch's bodies. Impulses change the spins at once, and the velocities when they are stored.
typedef struct Bodies {
    Pairing pairing;
    Wide3 velocity_a, velocity_b, spin_a, spin_b;
    Wide inverse_mass_a, inverse_mass_b;
    Wide3 impulse;
} Bodies;

HOT Bodies load_bodies(const Motion *motions, const Batch *batch, Pairing pairing) {
    Bodies bodies = {pairing};
    bodies.velocity_a = gather(&motions->velocity, batch->a, &bodies.inverse_mass_a);
    if (pairing != BODY_AND_COLLIDER) bodies.velocity_b = gather(&motions->velocity, batch->b, &bodies.inverse_mass_b);
    if (pairing != LINEAR_PAIR) bodies.spin_a = gather(&motions->spin, batch->a, NULL);
    if (pairing == TURNING_PAIR) bodies.spin_b = gather(&motions->spin, batch->b, NULL);
    return bodies;
}

HOT void store_bodies(Motion *motions, const Batch *batch, const Bodies *bodies) {
    scatter(&motions->velocity, batch->a, add_scaled3(bodies->velocity_a, bodies->impulse, bodies->inverse_mass_a),
            bodies->inverse_mass_a);
    if (bodies->pairing != BODY_AND_COLLIDER)
        scatter(&motions->velocity, batch->b, add_scaled3(bodies->velocity_b, bodies->impulse, -bodies->inverse_mass_b),
                bodies->inverse_mass_b);
    if (bodies->pairing != LINEAR_PAIR) scatter(&motions->spin, batch->a, bodies->spin_a, splat(0));
    if (bodies->pairing == TURNING_PAIR) scatter(&motions->spin, batch->b, bodies->spin_b, splat(0));
}

HOT Wide inverse_mass(const Bodies *bodies) {
    return bodies->pairing == BODY_AND_COLLIDER ? bodies->inverse_mass_a
                                                : bodies->inverse_mass_a + bodies->inverse_mass_b;
}

/// Of the centres, with the impulse so far.
HOT Wide3 relative_velocity(const Bodies *bodies) {
    Wide3 relative =
        bodies->pairing == BODY_AND_COLLIDER ? bodies->velocity_a : sub3(bodies->velocity_a, bodies->velocity_b);
    return add_scaled3(relative, bodies->impulse, inverse_mass(bodies));
}

// Rows.

HOT Arms *arms_of(Batch *batch) {
    return (Arms *)((char *)batch + arms_offset(batch->layout));
}

HOT BatchFriction *friction_of(Batch *batch) {
    return (BatchFriction *)((char *)batch + friction_offset(batch->layout));
}

HOT BatchTwist *twist_of(Batch *batch) {
    return (BatchTwist *)(friction_of(batch) + 1);
}

HOT int points_in(const Batch *batch, Pairing pairing) {
    return pairing == LINEAR_PAIR ? 1 : batch->layout.point_count;
}

/// The speed along a row, given that of the centres. `clock` is 0 for a collider that is to count as still.
HOT Wide row_speed(const Bodies *bodies, const Arms *arms, Wide linear, double clock) {
    if (bodies->pairing == LINEAR_PAIR) return linear;
    Wide other = bodies->pairing == TURNING_PAIR ? dot3(arms->b, bodies->spin_b) : arms->surface_speed * clock;
    return linear + (dot3(arms->a, bodies->spin_a) - other);
}

HOT void apply_moment(Bodies *bodies, const Arms *arms, Wide impulse) {
    if (bodies->pairing != LINEAR_PAIR) bodies->spin_a = add_scaled3(bodies->spin_a, arms->a, impulse);
    if (bodies->pairing == TURNING_PAIR) bodies->spin_b = sub3(bodies->spin_b, scale3(arms->b, impulse));
}

/// Solves two rows at right angles with one `mass`, keeping the total of their `impulses` within `limit`. Writes what
/// is added to each.
HOT void solve_in_disc(const Wide *speeds, Wide mass, Wide limit, Wide *impulses, Wide *added) {
    Wide first = impulses[0] - mass * speeds[0], second = impulses[1] - mass * speeds[1];
    Wide square = first * first + second * second;
    Mask slips = square > limit * limit;
    if (lane_bits(slips)) {
        Wide scale = blend(slips, limit / wide_sqrt(wide_max(square, splat(DBL_MIN))), splat(1));
        first *= scale, second *= scale;
    }
    added[0] = first - impulses[0], added[1] = second - impulses[1];
    impulses[0] = first, impulses[1] = second;
}

/// One iteration of sliding friction. `impulses` are the two accumulated.
HOT void solve_sliding(Bodies *bodies, Batch *batch, Wide load, Wide *impulses) {
    const BatchFriction *friction = friction_of(batch);
    const Arms *arms = arms_of(batch) + batch->layout.point_count;
    Wide3 relative = relative_velocity(bodies);
    Wide speeds[2], added[2];
    for (int i = 0; i < 2; i++) speeds[i] = row_speed(bodies, &arms[i], dot3(relative, friction->tangents[i]), 1);
    solve_in_disc(speeds, friction->mass, friction->coefficient * load, impulses, added);
    for (int i = 0; i < 2; i++) {
        bodies->impulse = add_scaled3(bodies->impulse, friction->tangents[i], added[i]);
        apply_moment(bodies, &arms[i], added[i]);
    }
}

/// Adds `sign` times the change in `bodies` since `before` to the free velocities.
HOT void change_free_motion(Drive *drives, const Batch *batch, const Bodies *bodies, const Bodies *before,
                            double sign) {
    Wide3 of_a = scale3(bodies->impulse, bodies->inverse_mass_a * sign),
          of_b = scale3(bodies->impulse, bodies->inverse_mass_b * -sign);
    Wide3 spin_a = scale3(sub3(bodies->spin_a, before->spin_a), splat(sign)),
          spin_b = scale3(sub3(bodies->spin_b, before->spin_b), splat(sign));
    for (int lane = 0; lane < BATCH_LANES; lane++) {
        Drive *a = &drives[batch->a[lane]], *b = &drives[batch->b[lane]];
        a->free_velocity = lob_vec3_add(a->free_velocity, lane_of(of_a, lane));
        if (bodies->pairing != BODY_AND_COLLIDER)
            b->free_velocity = lob_vec3_add(b->free_velocity, lane_of(of_b, lane));
        if (batch->layout.turning) a->free_spin = lob_vec3_add(a->free_spin, lane_of(spin_a, lane));
        if (bodies->pairing == TURNING_PAIR) b->free_spin = lob_vec3_add(b->free_spin, lane_of(spin_b, lane));
    }
}

/// Calls an always-inlined function, with the batch's pairing as a constant last argument.
#define SPECIALISED(layout, function, ...)                                                                             \
    (pairing_of(layout) == LINEAR_PAIR    ? function(__VA_ARGS__, LINEAR_PAIR)                                         \
     : pairing_of(layout) == TURNING_PAIR ? function(__VA_ARGS__, TURNING_PAIR)                                        \
                                          : function(__VA_ARGS__, BODY_AND_COLLIDER))
