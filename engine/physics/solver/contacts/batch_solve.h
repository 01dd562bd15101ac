/// One iteration on a batch: sequential impulses with soft constraints, as in Erin Catto's Soft Step. Included by
/// kernels_body.h.

/// 1/s. See Softness.
#define CONTACT_RATE 12.0
/// 1/s. The share of an allowance between bodies that is removed, and the most in sizes of the smaller body.
#define RECOVERY_RATE 30.0

/// Ratio to the slop. A hard contact's overlap is removed down to this.
#define HARD_SLOP_RATIO 1e-6

/// A body that does not turn is held out of a collider with no spring.
static inline bool is_hard(BatchLayout layout) {
    return layout.side != SIDE_BODY && !layout.turning;
}

/// How much of an overlap in the contact's allowance is to be removed at the end of this slice.
static inline double removable_overlap(const Group *group, const ContactConstraint *contact, double overlap) {
    if (contact->yielding) return 0;
    if (contact->side != SIDE_BODY && !contact->turning) return overlap > contact->slop * HARD_SLOP_RATIO ? overlap : 0;
    if (contact->allowance <= contact->slop) return 0;
    double excess = greater(overlap - contact->slop / 2, 0), duration = group->slice->duration;
    return contact->side != SIDE_BODY ? excess : lesser(excess, contact->slop / SLOP_RATIO) * RECOVERY_RATE * duration;
}

typedef enum Sweep { SWEEP_SOLVE, SWEEP_RELAX, SWEEP_CORRECT } Sweep;

/// What the batches of one sweep share.
typedef struct SweepSettings {
    Motion *motions;
    double h, inverse_h;
    double elapsed; ///< Seconds since the separations were measured.
    Softness softness;
} SweepSettings;

/// Adds to each separation what the last substep has made of it.
HOT void update_separations(const SweepSettings *settings, Batch *batch, Pairing pairing) {
    const Motion *motions = settings->motions;
    Bodies moved = {pairing};
    Wide3 shift = gather(&motions->shift, batch->a, NULL);
    if (pairing != BODY_AND_COLLIDER) shift = sub3(shift, gather(&motions->shift, batch->b, NULL));
    if (pairing != LINEAR_PAIR) moved.spin_a = gather(&motions->turn, batch->a, NULL);
    if (pairing == TURNING_PAIR) moved.spin_b = gather(&motions->turn, batch->b, NULL);
    Wide linear = dot3(shift, batch->normal);
    for (int i = 0; i < points_in(batch, pairing); i++)
        batch->points[i].separation += row_speed(&moved, &arms_of(batch)[i], linear, settings->elapsed);
}

/// Returns whether a relax foresees an impact.
HOT bool solve_points(const SweepSettings *settings, Bodies *bodies, Batch *batch, Sweep sweep, bool backward) {
    Softness softness =
        bodies->pairing == BODY_AND_COLLIDER && is_hard(batch->layout) ? (Softness){0, 1} : settings->softness;
    const Arms *arms = arms_of(batch);
    Wide opening = dot3(relative_velocity(bodies), batch->normal), mobility = inverse_mass(bodies), zero = splat(0);
    Wide added = zero, min_closing = __builtin_convertvector(*(const Narrow *)batch->min_closing, Wide);
    Mask foreseen = {0};
    for (int step = 0, count = points_in(batch, bodies->pairing); step < count; step++) {
        int i = backward ? count - 1 - step : step;
        BatchPoint *point = &batch->points[i];
        Wide speed = row_speed(bodies, &arms[i], opening, sweep != SWEEP_CORRECT), gap = point->separation, impulse;
        if (sweep == SWEEP_SOLVE) {
            Mask apart = gap > 0;
            Wide allowed = gap * blend(apart, splat(settings->inverse_h), splat(softness.bias_rate));
            impulse =
                (point->impulse - point->mass * (speed + allowed)) * blend(apart, splat(1), splat(softness.mass_scale));
        } else if (sweep == SWEEP_RELAX) {
            // What is about to touch is left for the next substep, where it may bounce.
            Wide allowed = wide_max(gap, zero) * settings->inverse_h;
            impulse = masked(point->impulse > 0, point->impulse - point->mass * (speed + allowed));
            foreseen |= (-speed > min_closing) & (-speed > 0.8 * allowed);
        } else impulse = point->impulse - point->mass * (speed + gap);
        impulse = wide_max(impulse, zero);
        if (sweep != SWEEP_CORRECT && bodies->pairing == BODY_AND_COLLIDER && batch->layout.side == SIDE_MOVING)
            impulse = wide_min(impulse, arms[i].max_impulse);
        Wide change = impulse - point->impulse;
        point->impulse = impulse;
        apply_moment(bodies, &arms[i], change);
        opening += change * mobility;
        added += change;
    }
    bodies->impulse = add_scaled3(bodies->impulse, batch->normal, added);
    return lane_bits(foreseen) != 0;
}

HOT void solve_twist(Bodies *bodies, Batch *batch) {
    BatchTwist *twist = twist_of(batch);
    const Arms *arms = arms_of(batch) + batch->layout.point_count + 2;
    Wide limit = splat(0);
    for (int i = 0; i < batch->layout.point_count; i++) limit += twist->levers[i] * batch->points[i].impulse;
    Wide impulse =
        wide_min(wide_max(twist->impulse - twist->mass * row_speed(bodies, arms, splat(0), 1), -limit), limit);
    apply_moment(bodies, arms, impulse - twist->impulse);
    twist->impulse = impulse;
}

HOT void solve_rolling(Bodies *bodies, Batch *batch, Wide load) {
    BatchTwist *twist = twist_of(batch);
    const Arms *arms = arms_of(batch) + batch->layout.point_count + 3;
    Wide speeds[] = {row_speed(bodies, &arms[0], splat(0), 1), row_speed(bodies, &arms[1], splat(0), 1)}, added[2];
    solve_in_disc(speeds, twist->rolling_mass, twist->rolling_arm * load, twist->rolling_impulses, added);
    for (int i = 0; i < 2; i++) apply_moment(bodies, &arms[i], added[i]);
}

HOT void solve_friction(Bodies *bodies, Batch *batch) {
    Wide load = batch->points[0].impulse;
    for (int i = 1; i < points_in(batch, bodies->pairing); i++) load += batch->points[i].impulse;
    bool twists = bodies->pairing != LINEAR_PAIR && batch->layout.twist;
    if (twists) solve_twist(bodies, batch);
    if (twists && batch->layout.rolling) solve_rolling(bodies, batch, load);
    solve_sliding(bodies, batch, load, friction_of(batch)->impulses);
    if (twists) solve_twist(bodies, batch);
}

HOT bool is_idle(Batch *batch) {
    Wide load = batch->layout.friction
                    ? wide_abs(friction_of(batch)->impulses[0]) + wide_abs(friction_of(batch)->impulses[1])
                    : splat(0);
    if (batch->layout.twist) load += wide_abs(twist_of(batch)->impulse);
    for (int i = 0; i < batch->layout.point_count; i++) load += batch->points[i].impulse;
    return !batch->layout.rolling && lane_bits(load > 0) == 0;
}

/// Going through the rows in one order alone makes a contact's stiffness lopsided, and a tall stack flutter. Going
/// there and back is symmetric Gauss-Seidel.
HOT bool sweep_batch(const SweepSettings *settings, Batch *batch, Sweep sweep, Pairing pairing) {
    if (sweep == SWEEP_RELAX && settings->elapsed > 0) update_separations(settings, batch, pairing);
    Bodies bodies = load_bodies(settings->motions, batch, pairing);
    bool symmetric =
        pairing != LINEAR_PAIR && batch->layout.turning && (batch->layout.point_count > 1 || batch->layout.friction);
    bool was_idle = pairing != LINEAR_PAIR && is_idle(batch),
         foresees_impact = solve_points(settings, &bodies, batch, sweep, false);
    if (was_idle && is_idle(batch)) return foresees_impact;
    if (sweep != SWEEP_CORRECT && batch->layout.friction) solve_friction(&bodies, batch);
    if (symmetric) solve_points(settings, &bodies, batch, sweep, true);
    store_bodies(settings->motions, batch, &bodies);
    return foresees_impact;
}

/// Asks for the bodies of the next batch, and for the indices of the one after.
HOT void fetch_next(const Motion *motions, const Batch *next, const Batch *after) {
    __builtin_prefetch(after);
    for (int lane = 0; lane < BATCH_LANES; lane++) {
        __builtin_prefetch(&motions[next->a[lane]].velocity), __builtin_prefetch(&motions[next->b[lane]].velocity);
        if (next->layout.turning)
            __builtin_prefetch(&motions[next->a[lane]].spin), __builtin_prefetch(&motions[next->b[lane]].spin);
    }
}

HOT void sweep_batches(const Group *group, const Zone *zone, Sweep sweep, double elapsed) {
    SweepSettings settings = {group->motions, group->h, 1 / group->h, elapsed, softness_of(CONTACT_RATE, group->h)};
    for (size_t i = 0; i < zone->plans.count; i++) {
        BatchPlan *plan = &zone->plans.items[i];
        if (i + 2 < zone->plans.count) fetch_next(group->motions, batch_at(zone, i + 1), batch_at(zone, i + 2));
        bool foresees_impact = SPECIALISED(plan->layout, sweep_batch, &settings, batch_at(zone, i), sweep);
        if (sweep == SWEEP_RELAX) plan->foresees_impact = foresees_impact;
    }
}

static void solve_batches(Group *group, Zone *zone) {
    sweep_batches(group, zone, SWEEP_SOLVE, 0);
}

static void relax_batches(Group *group, Zone *zone) {
    sweep_batches(group, zone, SWEEP_RELAX, group->tracked ? 0 : group->h);
}

static void correct_batches(Group *group, Zone *zone) {
    sweep_batches(group, zone, SWEEP_CORRECT, 0);
}

static void follow_batches(Group *group, Zone *zone) {
    SweepSettings settings = {group->motions, .elapsed = group->h};
    for (size_t i = 0; i < zone->plans.count; i++)
        SPECIALISED(zone->plans.items[i].layout, update_separations, &settings, batch_at(zone, i));
}
