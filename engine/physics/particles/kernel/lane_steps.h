/// Flight and sliding that have no closed form, for a vector of particles, by one step of the classical Runge-Kutta
/// method. Included by batch_kernel.h.

/// The velocity that `slowing` acts against. With no gravity, that is all of it.
HOT LaneVec3 slowed_part(const FlightBatch *batch, LaneVec3 v) {
    return (LaneVec3){v.x, batch->dynamics.up.y == 0 && batch->dynamics.brake > 0 ? v.y : splat(0), v.z};
}

typedef struct LaneForces {
    const FlightBatch *batch;
    Mask slides;
    Lanes slowing;
    bool is_slowed; ///< In any lane.
} LaneForces;

HOT LaneForces forces_of(const FlightBatch *batch, Mask slides) {
    Lanes slowing = slowing_of(batch, slides);
    return (LaneForces){batch, slides, slowing, mask_bits(slowing > 0)};
}

/// The forces at one velocity.
typedef struct Stage {
    LaneVec3 acceleration;
    Lanes airspeed, rate; ///< Drag is their product.
    Lanes slowed_speed;   ///< Set if `is_slowed`.
} Stage;

HOT Stage stage_at(const LaneForces *forces, LaneVec3 v) {
    const Dynamics *dynamics = &forces->batch->dynamics;
    LaneVec3 air = {v.x - dynamics->wind.x, v.y - dynamics->wind.y, v.z - dynamics->wind.z};
    Lanes airspeed = lanes_sqrt(length2(air)), rate = dynamics->drag + dynamics->quadratic_drag * airspeed;
    LaneVec3 sum = add_scaled(splat_vector(dynamics->acceleration), air, -rate);
    sum.y = only(~forces->slides, sum.y);
    if (!forces->is_slowed) return (Stage){sum, airspeed, rate};
    LaneVec3 part = slowed_part(forces->batch, v);
    Lanes speed = lanes_sqrt(length2(part));
    sum = blend_vectors((forces->slowing > 0) & (speed > 0), add_scaled(sum, part, -forces->slowing / speed), sum);
    return (Stage){sum, airspeed, rate, speed};
}

/// One step of `h` seconds. `take_steps` sets the members after that.
typedef struct LaneStep {
    LaneForces forces;
    State from;
    LaneVec3 first; ///< The acceleration at the start.
    Lanes h;
    LaneVec3 second, third;
    LaneVec3 mean_delta_v, delta_v; ///< The velocity's change: on average over the step, and at its end.
    Lanes error;                    ///< Relative to the allowed error, so at most 1 is acceptable.
} LaneStep;

HOT void begin_step(LaneStep *step, const FlightBatch *batch, State from, Lanes floor, Lanes h) {
    step->forces = forces_of(batch, (from.position.y <= floor) & (from.velocity.y == 0));
    step->from = from;
    step->first = stage_at(&step->forces, from.velocity).acceleration;
    step->h = h;
}

/// The method's error is about h^5 / 200 times the fourth derivative of a resisting force. Each derivative multiplies
/// its size by how quickly it changes: through drag, and as `acceleration` turns the velocity that it opposes.
HOT Lanes error_from(Lanes size, Lanes speed, LaneVec3 acceleration, Lanes rate, Lanes h) {
    Lanes change2 = h * h * (length2(acceleration) / (speed * speed + FLUSH_SPEED) + 8 * rate * rate);
    return h * size * (change2 * change2) * (1.0 / 200 / PARTICLE_STEP_TOLERANCE);
}

HOT Lanes step_error(const LaneForces *forces, const Stage *middle, Lanes h) {
    Lanes drag = middle->rate * middle->airspeed;
    Lanes error = error_from(drag, middle->airspeed, middle->acceleration, middle->rate, h);
    if (!forces->is_slowed) return error;
    // Slowing damps a sideways velocity as drag does, the more so the lower the speed.
    Lanes rate = middle->rate + forces->slowing / middle->slowed_speed;
    LaneVec3 turning = slowed_part(forces->batch, middle->acceleration);
    return error + only((forces->slowing > 0) & (middle->slowed_speed > 0),
                        error_from(forces->slowing, middle->slowed_speed, turning, rate, h));
}

/// A stage must wait for the one before, so the steps take turns.
HOT void take_steps(LaneStep *steps, size_t count) {
    const Lanes one = splat(1);
    for (LaneStep *step = steps; step < steps + count; step++) {
        Stage second = stage_at(&step->forces, add_scaled(step->from.velocity, step->first, step->h / 2));
        step->second = second.acceleration;
        step->error = step_error(&step->forces, &second, step->h);
    }
    for (LaneStep *step = steps; step < steps + count; step++)
        step->third = stage_at(&step->forces, add_scaled(step->from.velocity, step->second, step->h / 2)).acceleration;
    for (LaneStep *step = steps; step < steps + count; step++) {
        LaneVec3 fourth = stage_at(&step->forces, add_scaled(step->from.velocity, step->third, step->h)).acceleration;
        LaneVec3 middles = add_scaled(step->second, step->third, one), early = add_scaled(step->first, middles, one);
        step->mean_delta_v = scaled(early, step->h * (1.0 / 6));
        step->delta_v = scaled(add_scaled(add_scaled(early, middles, one), fourth, one), step->h * (1.0 / 6));
    }
}

HOT State end_of_step(const LaneStep *step) {
    LaneVec3 v = step->from.velocity, end = add_scaled(v, step->delta_v, splat(1));
    return (State){add_scaled(step->from.position, add_scaled(v, step->mean_delta_v, splat(1)), step->h),
                   {flush_to_zero(end.x), flush_to_zero(end.y), flush_to_zero(end.z)}};
}

/// The lanes that may stop within the step, or have stopped and are pushed aside. The forces jump there.
HOT Mask is_at_a_stop(const LaneStep *step) {
    if (!step->forces.is_slowed) return (Mask){0};
    Lanes speed2 = length2(slowed_part(step->forces.batch, step->from.velocity));
    Lanes change2 = length2(slowed_part(step->forces.batch, step->first)) * step->h * step->h;
    return (step->forces.slowing > 0) & (speed2 * (STEP_TO_STOP_RATIO * STEP_TO_STOP_RATIO) < change2);
}

/// One coordinate during a step, as the quintic Hermite curve that matches both ends. Its argument runs from 0 to 1.
typedef struct Quintic {
    Lanes h, velocity, gain, higher[3];
} Quintic;

HOT Lanes component(LaneVec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

HOT Quintic quintic_of(const LaneStep *step, LaneVec3 last_acceleration, int axis) {
    Lanes first = component(step->first, axis), last = component(last_acceleration, axis);
    Quintic curve = {step->h, component(step->from.velocity, axis), first * step->h};
    Lanes excess[3] = {component(step->mean_delta_v, axis) - curve.gain / 2,
                       component(step->delta_v, axis) - curve.gain, (last - first) * step->h};
    for (int i = 0; i < 3; i++)
        curve.higher[i] =
            excess[0] * quintic_weights[i][0] + excess[1] * quintic_weights[i][1] + excess[2] * quintic_weights[i][2];
    return curve;
}

HOT Lanes quintic_travel(const Quintic *c, Lanes s) {
    return c->h * s * (c->velocity + s * (c->gain / 2 + s * (c->higher[0] + s * (c->higher[1] + s * c->higher[2]))));
}

HOT Lanes quintic_velocity(const Quintic *c, Lanes s) {
    return c->velocity + s * (c->gain + s * (3 * c->higher[0] + s * (4 * c->higher[1] + s * 5 * c->higher[2])));
}
