/// Impacts. Each contact is answered alone and before the forces act, with impulses that are not kept for warm
/// starting. Each step of the answer is a projection, so none can add energy. Included by kernels_body.h.

enum { MAX_PROJECTIONS = 16 };
/// Ratio. A projection ends when a round changes its impulses by less. A large pile needs no more than the coarse one.
#define FINE_PROJECTION 1e-6
#define COARSE_PROJECTION 0.1
/// A livelier bounce is likely to be passed on within the substep. A tracked group can afford to pass on any impact.
#define LIVELY_BOUNCE 0.5

/// Finds the least impulses that leave no point closing faster than `allowed`, and applies them.
HOT void project_points(Bodies *bodies, Batch *batch, Mask struck, const Wide *allowed, double tolerance,
                        Wide *impulses) {
    int count = points_in(batch, bodies->pairing);
    const Arms *arms = arms_of(batch);
    for (int i = 0; i < count; i++) impulses[i] = splat(0);
    for (int round = 0; round < MAX_PROJECTIONS; round++) {
        Wide changed = splat(0), total = splat(0);
        for (int i = 0; i < count; i++) {
            Wide speed = row_speed(bodies, &arms[i], dot3(relative_velocity(bodies), batch->normal), 1);
            Wide impulse =
                masked(struck, wide_max(impulses[i] - batch->points[i].mass * (speed + allowed[i]), splat(0)));
            bodies->impulse = add_scaled3(bodies->impulse, batch->normal, impulse - impulses[i]);
            apply_moment(bodies, &arms[i], impulse - impulses[i]);
            changed += wide_abs(impulse - impulses[i]);
            total += impulses[i] = impulse;
        }
        if (count == 1 || !lane_bits(changed > tolerance * total)) return;
    }
}

static void report_hit(const Group *group, Zone *zone, const ContactConstraint *contact, int point, double closing,
                       double gap) {
    const LobWorld *world = group->slice->world;
    uint32_t ends[] = {contact->a, contact->side == SIDE_BODY ? contact->b : contact->a};
    double delay = lesser(greater(gap, 0) / closing, group->h), time = group->substep * group->h + delay;
    LobVec3 centers[2], positions[2], normal = lob_vec3_normalized(from_float3(contact->normal));
    for (int end = 0; end < 2; end++) {
        const SolverBody *body = &group->bodies[ends[end]];
        const Drive *drive = &group->drives[ends[end]];
        centers[end] =
            lob_vec3_add_scaled(lob_vec3_add(body->center, drive->travel), group->motions[ends[end]].velocity.v, delay);
        positions[end] = frame_about(body, centers[end], body->rotation).origin;
        time = greater(time, drive->start_time);
    }
    Separation where = {.normal = normal,
                        .point = lob_vec3_add(centers[0], from_float3(contact->points[point].offset))};
    const Body *a = group->bodies[ends[0]].body;
    zone->hits.items[zone->hits.count++] =
        contact->side == SIDE_BODY
            ? make_pair_hit(world, a, group->bodies[ends[1]].body, positions, &where, time, closing)
            : (LobHit){{id_of(world, a)},
                       other_collider(world, collider_at(world, contact->b)),
                       time,
                       where.point,
                       normal,
                       positions[0],
                       closing};
}

/// Reports the impact if it is a hit. Returns the share of the closing speed that comes back.
static double begin_impact(const Group *group, Zone *zone, ContactConstraint *contact, Batch *batch, int lane,
                           int point, double closing) {
    const SolverBody *a = &group->bodies[contact->a];
    const LobMaterial *material = &a->body->def.material;
    ContactMaterial surface =
        contact->side == SIDE_BODY
            ? pair_material(material, &group->bodies[contact->b].body->def.material)
            : collider_material(&(CollisionProxy){.material = material}, collider_at(group->slice->world, contact->b));
    double bounce = rebound_speed(surface, closing) / closing, load = 0;
    for (int i = 0; i < contact->point_count; i++) load += batch->points[i].impulse[lane];
    if (!contact->touching || (bounce > 0 && load == 0) || contact->side == SIDE_MOVING)
        report_hit(group, zone, contact, point, closing, batch->points[point].separation[lane]);
    contact->touching = true;
    batch->min_closing[lane] = (float)lasting_closing_speed(group, contact->a);
    group->drives[contact->a].touched = true;
    if (contact->side == SIDE_BODY) group->drives[contact->b].touched = true;
    zone->lively |= bounce > LIVELY_BOUNCE || group->tracked;
    return bounce;
}

HOT void answer_impacts(Bodies *bodies, Batch *batch, Mask struck, const Mask *hitting, Wide bounce,
                        const Group *group) {
    double tolerance = group->tracked || lane_bits(bounce > 0) ? FINE_PROJECTION : COARSE_PROJECTION;
    int count = points_in(batch, bodies->pairing);
    // What does not bounce is only slowed, so that it arrives as the substep ends.
    Wide arriving[MAX_MANIFOLD_POINTS], allowed[MAX_MANIFOLD_POINTS], impulses[MAX_MANIFOLD_POINTS], load = splat(0);
    for (int i = 0; i < count; i++) {
        arriving[i] = wide_max(batch->points[i].separation, splat(0)) * (1 / group->h);
        allowed[i] = masked(~(hitting[i] & (bounce > 0)), arriving[i]);
    }
    project_points(bodies, batch, struck, allowed, tolerance, impulses);
    for (int i = 0; i < count; i++) {
        bodies->impulse = add_scaled3(bodies->impulse, batch->normal, bounce * impulses[i]);
        apply_moment(bodies, &arms_of(batch)[i], bounce * impulses[i]);
        load += (1 + bounce) * impulses[i];
    }
    if (!batch->layout.friction) return;
    Wide sliding[2] = {{0}};
    for (int round = 0; round < (bodies->pairing == LINEAR_PAIR ? 1 : 2); round++)
        solve_sliding(bodies, batch, load, sliding);
    if (bodies->pairing != LINEAR_PAIR) project_points(bodies, batch, struck, arriving, tolerance, impulses);
}

HOT void impact_batch(Group *group, Zone *zone, const BatchPlan *plan, Batch *batch, Pairing pairing) {
    const Bodies before = load_bodies(group->motions, batch, pairing);
    Wide opening = dot3(relative_velocity(&before), batch->normal), closing = splat(0), fastest = splat(0);
    Wide min_closing = __builtin_convertvector(*(const Narrow *)batch->min_closing, Wide);
    Mask hitting[MAX_MANIFOLD_POINTS];
    for (int i = 0; i < points_in(batch, pairing); i++) {
        Wide speed = -row_speed(&before, &arms_of(batch)[i], opening, 1);
        hitting[i] = (speed > min_closing) & (batch->points[i].separation < (speed + group->gain) * group->h);
        Mask faster = hitting[i] & (speed > closing);
        closing = blend(faster, speed, closing);
        fastest = blend(faster, splat(i), fastest);
    }
    unsigned lanes = lane_bits(closing > 0);
    if (lanes == 0) return;
    Wide bounce = splat(0);
    for (; lanes != 0; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        bounce[lane] = begin_impact(group, zone, plan->contacts[lane], batch, lane, (int)fastest[lane], closing[lane]);
    }
    Bodies bodies = before;
    answer_impacts(&bodies, batch, closing > 0, hitting, bounce, group);
    store_bodies(group->motions, batch, &bodies);
    change_free_motion(group->drives, batch, &bodies, &before, 1);
}

static void find_impacts(Group *group, Zone *zone) {
    for (size_t i = zone->done; i < zone->plans.count; i++) {
        if (!group->looks_everywhere && !zone->plans.items[i].foresees_impact) continue;
        Batch *batch = batch_at(zone, i);
        zone->done = i;
        if (!HAS_ROOM(zone, zone->hits, BATCH_LANES)) return;
        SPECIALISED(batch->layout, impact_batch, group, zone, &zone->plans.items[i], batch);
    }
}
