/// Filling a batch from its contacts, and writing it back to them. Included by kernels_body.h.

/// A lane's point that is missing is this far away, and has no mass.
#define FAR_AWAY 1e30
/// Seconds. In a lasting contact, a jump in speed that the forces could make in this time is no impact.
#define GENTLE_JUMP_TIME (1.0 / 30)

/// What a batch is made from. Empty lanes repeat the first.
typedef struct Sources {
    Pairing pairing;
    const ContactConstraint *contacts[BATCH_LANES];
    const SolverBody *a[BATCH_LANES], *b[BATCH_LANES]; ///< For a collider, `b` is `a`.
    Wide3 mobility_a[3], mobility_b[3];
    Wide3 apart;          ///< From the centre of `b` to that of `a`.
    Wide3 velocity, spin; ///< A collider's, at the centre of `a`.
} Sources;

static inline double lasting_closing_speed(const Group *group, uint32_t a) {
    return group->bodies[a].rest_speed + largest_component(group->drives[a].acceleration) * GENTLE_JUMP_TIME;
}

HOT void load_colliders(const Group *group, Sources *from) {
    for (int lane = 0; lane < BATCH_LANES; lane++) {
        const Collider *collider = collider_at(group->slice->world, from->contacts[lane]->b);
        LobVec3 velocity = collider_velocity_at(collider, from->a[lane]->center, group->pose_time);
        from->velocity.x[lane] = velocity.x, from->velocity.y[lane] = velocity.y, from->velocity.z[lane] = velocity.z;
        from->spin.x[lane] = collider->spin.x, from->spin.y[lane] = collider->spin.y,
        from->spin.z[lane] = collider->spin.z;
    }
}

HOT void load_sources(const Group *group, const Zone *zone, const BatchPlan *plan, Batch *batch, Sources *from) {
    for (int lane = 0; lane < BATCH_LANES; lane++) {
        bool used = lane < plan->lane_count, paired = from->pairing != BODY_AND_COLLIDER;
        const ContactConstraint *contact = from->contacts[lane] = plan->contacts[used ? lane : 0];
        from->a[lane] = &group->bodies[contact->a];
        from->b[lane] = &group->bodies[paired ? contact->b : contact->a];
        batch->a[lane] = used ? contact->a : zone->nobody;
        batch->b[lane] = used && paired ? contact->b : zone->nobody;
        batch->min_closing[lane] = !used || contact->yielding ? INFINITY
                                   : contact->touching        ? (float)lasting_closing_speed(group, contact->a)
                                                              : from->a[lane]->rest_speed;
    }
    for (int i = 0; i < 3 && from->pairing != LINEAR_PAIR; i++) {
        from->mobility_a[i] = EACH_LANE3(from->a, mobility.axes[i]);
        if (from->pairing == TURNING_PAIR) from->mobility_b[i] = EACH_LANE3(from->b, mobility.axes[i]);
    }
    from->apart = from->velocity = from->spin = (Wide3){{0}};
    if (plan->layout.side == SIDE_MOVING) load_colliders(group, from);
    if (from->pairing != TURNING_PAIR) return;
    from->apart = sub3(EACH_LANE3(from->a, center), EACH_LANE3(from->b, center));
    Wide lead = EACH_LANE(from->contacts, lead);
    if (lane_bits(lead > 0))
        from->apart =
            add_scaled3(from->apart, sub3(EACH_LANE3(from->a, velocity), EACH_LANE3(from->b, velocity)), lead);
}

HOT Wide3 scaled_by(const Wide3 *mobility, Wide3 moment) {
    return (Wide3){dot3(mobility[0], moment), dot3(mobility[1], moment), dot3(mobility[2], moment)};
}

/// For a row whose unit impulse has these moments about the two centres. `linear` is a collider's speed along it, but
/// for its spin.
HOT void set_moments(const Sources *from, Arms *arms, Wide3 about_a, Wide3 about_b, Wide linear) {
    arms->a = scaled_by(from->mobility_a, about_a);
    if (from->pairing == TURNING_PAIR) arms->b = scaled_by(from->mobility_b, about_b);
    else arms->surface_speed = linear + dot3(from->spin, about_a);
}

HOT void set_arms(const Sources *from, Arms *arms, Wide3 offset, Wide3 direction) {
    if (from->pairing == LINEAR_PAIR) return;
    set_moments(from, arms, cross3(offset, direction), cross3(add3(offset, from->apart), direction),
                dot3(from->velocity, direction));
}

/// What the spins add to the speed along one row from a unit impulse along another.
HOT Wide coupling(Pairing pairing, const Arms *first, const Arms *second) {
    if (pairing == LINEAR_PAIR) return splat(0);
    return pairing == TURNING_PAIR ? dot3(first->a, second->a) + dot3(first->b, second->b) : dot3(first->a, second->a);
}

/// The least effective mass in any direction between two rows. One mass for both keeps friction against the slip.
HOT Wide disc_mass(Pairing pairing, const Arms *arms, Wide linear) {
    Wide first = coupling(pairing, &arms[0], &arms[0]), second = coupling(pairing, &arms[1], &arms[1]);
    Wide mixed = coupling(pairing, &arms[0], &arms[1]), half = (first - second) / 2;
    return inverse(linear + (first + second) / 2 + wide_sqrt(half * half + mixed * mixed));
}

/// The points' mean, weighted by their loads and a little by how near they are to touching.
HOT Wide3 center_of_pressure(const Sources *from, const Batch *batch, const Wide3 *offsets, Wide load) {
    int count = batch->layout.point_count;
    if (count == 1) return offsets[0];
    Wide least = batch->points[0].separation, total = splat(0), per_load = inverse(load);
    for (int i = 1; i < count; i++) least = wide_min(least, batch->points[i].separation);
    Wide per_slop = inverse(SLOP_RATIO * wide_min(EACH_LANE(from->a, size), EACH_LANE(from->b, size)));
    Wide3 sum = {{0}};
    for (int i = 0; i < count; i++) {
        Wide gap = (batch->points[i].separation - least) * per_slop;
        Wide weight = batch->points[i].impulse * per_load + 0.1 / (1 + gap * gap);
        sum = add_scaled3(sum, offsets[i], weight);
        total += weight;
    }
    return scale3(sum, 1 / total);
}

HOT void prepare_twist(const Sources *from, Batch *batch, Bodies *warm, const Wide3 *offsets, Wide3 center, Wide time) {
    const BatchFriction *friction = friction_of(batch);
    BatchTwist *twist = twist_of(batch);
    Arms *arms = arms_of(batch) + batch->layout.point_count + 2;
    Wide3 torque = EACH_LANE3(from->contacts, torque);
    twist->rolling_arm = EACH_LANE(from->contacts, rolling_arm);
    for (int i = 0; i < batch->layout.point_count; i++) {
        Wide3 lever = sub3(offsets[i], center);
        twist->levers[i] = friction->coefficient * wide_sqrt(dot3(lever, lever)) + twist->rolling_arm;
    }
    set_moments(from, arms, batch->normal, batch->normal, splat(0));
    twist->mass = inverse(coupling(from->pairing, arms, arms));
    twist->impulse = dot3(torque, batch->normal) * time;
    apply_moment(warm, arms++, twist->impulse);
    if (!batch->layout.rolling) return;
    for (int i = 0; i < 2; i++) {
        set_moments(from, &arms[i], friction->tangents[i], friction->tangents[i], splat(0));
        twist->rolling_impulses[i] = dot3(torque, friction->tangents[i]) * time;
        apply_moment(warm, &arms[i], twist->rolling_impulses[i]);
    }
    twist->rolling_mass = disc_mass(from->pairing, arms, splat(0));
}

HOT void prepare_friction(const Sources *from, Batch *batch, Bodies *warm, const Wide3 *offsets, Wide load, Wide time) {
    BatchFriction *friction = friction_of(batch);
    Arms *arms = arms_of(batch) + batch->layout.point_count;
    Wide3 n = batch->normal, center = center_of_pressure(from, batch, offsets, load);
    // In a flat world, the first tangent is in the plane.
    Mask upright = wide_abs(n.z) < 0.9;
    Wide3 across = {masked(upright, -n.y), blend(upright, n.x, -n.z), masked(~upright, n.y)};
    friction->tangents[0] = scale3(across, inverse(wide_sqrt(dot3(across, across))));
    friction->tangents[1] = cross3(n, friction->tangents[0]);
    friction->coefficient = EACH_LANE(from->contacts, friction);
    Wide3 force = EACH_LANE3(from->contacts, friction_force);
    for (int i = 0; i < 2; i++) {
        set_arms(from, &arms[i], center, friction->tangents[i]);
        friction->impulses[i] = dot3(force, friction->tangents[i]) * time;
        warm->impulse = add_scaled3(warm->impulse, friction->tangents[i], friction->impulses[i]);
        apply_moment(warm, &arms[i], friction->impulses[i]);
    }
    friction->mass = disc_mass(from->pairing, arms, inverse_mass(warm));
    if (from->pairing != LINEAR_PAIR && batch->layout.twist) prepare_twist(from, batch, warm, offsets, center, time);
}

HOT void prepare_batch(Group *group, const Zone *zone, BatchPlan *plan, Batch *batch, Pairing pairing) {
    Sources from;
    from.pairing = pairing;
    batch->layout = plan->layout;
    load_sources(group, zone, plan, batch, &from);
    batch->normal = EACH_LANE3(from.contacts, normal);
    const Bodies before = load_bodies(group->motions, batch, pairing);
    Bodies warm = before;
    Wide opening = dot3(relative_velocity(&before), batch->normal), slowest = splat(INFINITY), load = splat(0);
    Wide point_counts = masked(before.inverse_mass_a > 0, EACH_LANE(from.contacts, point_count));
    Arms *arms = arms_of(batch);
    Wide3 offsets[MAX_MANIFOLD_POINTS];
    int count = points_in(batch, pairing);
    for (int i = 0; i < count; i++) {
        const ContactPoint *points[BATCH_LANES];
        for (int lane = 0; lane < BATCH_LANES; lane++)
            points[lane] = &from.contacts[lane]->points[i < from.contacts[lane]->point_count ? i : 0];
        Mask used = point_counts > i;
        Wide separation = EACH_LANE(points, separation);
        offsets[i] = EACH_LANE3(points, offset);
        set_arms(&from, &arms[i], offsets[i], batch->normal);
        if (plan->layout.side == SIDE_MOVING)
            arms[i].max_impulse =
                EACH_LANE(from.a, crush_mass) * (EACH_LANE(from.a, island_speed) + wide_abs(arms[i].surface_speed));
        batch->points[i] =
            (BatchPoint){blend(used, wide_max(separation, splat(0)) - EACH_LANE(points, compression), splat(FAR_AWAY)),
                         masked(used, inverse(inverse_mass(&warm) + coupling(pairing, &arms[i], &arms[i]))),
                         masked(used, EACH_LANE(points, force))};
        slowest = wide_min(slowest, row_speed(&before, &arms[i], opening, 1));
    }
    // A body that has just been thrown off starts cold, so that its flight is untouched.
    Wide min_closing = __builtin_convertvector(*(const Narrow *)batch->min_closing, Wide);
    plan->foresees_impact = lane_bits(-slowest > min_closing) != 0;
    Wide time = masked((point_counts > 0) & (slowest < min_closing), splat(group->h / 2));
    for (int i = 0; i < count; i++) {
        load += batch->points[i].impulse *= time;
        apply_moment(&warm, &arms[i], batch->points[i].impulse);
    }
    warm.impulse = scale3(batch->normal, load);
    if (plan->layout.friction) prepare_friction(&from, batch, &warm, offsets, load, time);
    if (lane_bits(load > 0) || plan->layout.friction) change_free_motion(group->drives, batch, &warm, &before, -1);
}

static void prepare_batches(Group *group, Zone *zone) {
    for (size_t i = 0; i < zone->plans.count; i++)
        SPECIALISED(zone->plans.items[i].layout, prepare_batch, group, zone, &zone->plans.items[i], batch_at(zone, i));
}

static void store_batch(const Group *group, Zone *zone, BatchPlan *plan, Batch *batch) {
    BatchLayout layout = batch->layout;
    Wide per_second = splat(2 / group->h), load = splat(0), least = splat(FAR_AWAY), forces[MAX_MANIFOLD_POINTS];
    Mask capped = {0};
    for (int i = 0; i < layout.point_count; i++) {
        load += batch->points[i].impulse;
        least = wide_min(least, batch->points[i].separation);
        forces[i] = wide_min(batch->points[i].impulse * per_second, splat(FLT_MAX / 8));
        if (layout.side == SIDE_MOVING) capped |= batch->points[i].impulse >= 0.9 * arms_of(batch)[i].max_impulse;
    }
    Wide3 force = {{0}}, torque = {{0}};
    for (int i = 0; layout.friction && i < 2; i++) {
        const BatchFriction *friction = friction_of(batch);
        force = add_scaled3(force, friction->tangents[i], friction->impulses[i] * per_second);
        if (layout.rolling)
            torque = add_scaled3(torque, friction->tangents[i], twist_of(batch)->rolling_impulses[i] * per_second);
    }
    if (layout.twist) torque = add_scaled3(torque, batch->normal, twist_of(batch)->impulse * per_second);
    for (int lane = 0; lane < plan->lane_count; lane++) {
        ContactConstraint *contact = plan->contacts[lane];
        for (int i = 0; i < contact->point_count; i++) {
            ContactPoint *point = &contact->points[i];
            float compression = is_hard(layout) ? 0 : (float)greater(-batch->points[i].separation[lane], 0);
            point->separation = (float)(batch->points[i].separation[lane] - greater(allowance_at(point), 0));
            point->compression = compression;
            point->force = (float)forces[i][lane];
        }
        contact->friction_force = to_float3(lane_of(force, lane));
        contact->torque = to_float3(lane_of(torque, lane));
        contact->pressed = load[lane] > 0;
        contact->touching =
            contact->pressed || (contact->touching && least[lane] < 2 * contact->slop + contact->allowance);
        contact->yielding =
            contact->pressed && (capped[lane] || (contact->yielding && contact->allowance > contact->slop));
        bool overlapping = removable_overlap(group, contact, contact->allowance) > 0;
        zone->overlapping |= overlapping;
        plan->overlapping |= overlapping || contact->yielding;
    }
}

static void store_batches(Group *group, Zone *zone) {
    zone->overlapping = false;
    for (size_t i = 0; i < zone->plans.count; i++) store_batch(group, zone, &zone->plans.items[i], batch_at(zone, i));
}

static void aim_correction(Group *group, Zone *zone) {
    for (size_t i = 0; i < zone->plans.count; i++) {
        const BatchPlan *plan = &zone->plans.items[i];
        Batch *batch = batch_at(zone, i);
        for (int k = 0; k < plan->layout.point_count; k++) {
            BatchPoint *point = &batch->points[k];
            point->separation = wide_max(point->separation, splat(0));
            point->impulse = splat(0);
        }
        for (int lane = 0; plan->overlapping && lane < plan->lane_count; lane++) {
            const ContactConstraint *contact = plan->contacts[lane];
            for (int k = 0; k < contact->point_count; k++) {
                double overlap = lesser(allowance_at(&contact->points[k]), contact->allowance);
                batch->points[k].separation[lane] -=
                    contact->yielding ? -FAR_AWAY : removable_overlap(group, contact, overlap);
            }
        }
    }
}
