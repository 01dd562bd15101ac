/// Flight, and sliding on a level floor, for a vector of particles: in closed form, or by one step of integration.
/// `slowing` is the brake, plus the friction in the lanes that slide. Included by batch_kernel.h.

typedef struct LaneFactors {
    Lanes velocity, position; ///< As in DragFactors.
} LaneFactors;

HOT LaneFactors factors_at(const FlightBatch *batch, Lanes t) {
    Lanes z = t * -batch->dynamics.drag, phi2 = splat(phi2_series[PHI2_TERMS - batch->terms]);
    for (int i = PHI2_TERMS - batch->terms + 1; i < PHI2_TERMS; i++) phi2 = phi2 * z + phi2_series[i];
    return (LaneFactors){t * (1 + z * phi2), t * t * phi2};
}

HOT Lanes next_position(LaneFactors factors, Lanes position, Lanes velocity, Lanes force) {
    return position + (velocity * factors.velocity + force * factors.position);
}

HOT Lanes next_velocity(const FlightBatch *batch, LaneFactors factors, Lanes velocity, Lanes force) {
    return flush_to_zero(velocity * (1 - batch->dynamics.drag * factors.velocity) + force * factors.velocity);
}

/// With nothing to slow it but linear drag.
HOT State glide(const FlightBatch *batch, LaneFactors factors, State from) {
    LaneVec3 p = from.position, v = from.velocity, force = splat_vector(batch->force);
    return (State){{next_position(factors, p.x, v.x, force.x), next_position(factors, p.y, v.y, force.y),
                    next_position(factors, p.z, v.z, force.z)},
                   {next_velocity(batch, factors, v.x, force.x), next_velocity(batch, factors, v.y, force.y),
                    next_velocity(batch, factors, v.z, force.z)}};
}

/// The distance to a stop, over the speed. With x as drag's share of the deceleration at the start, it is speed over
/// deceleration, times the sum of x^n / ((n + 1) (n + 2)).
HOT Lanes stopping_reach(const FlightBatch *batch, Lanes speed, Lanes slowing) {
    Lanes time = speed / (slowing + batch->dynamics.drag * speed), x = batch->dynamics.drag * time, sum = {0};
    for (int n = batch->terms; n-- > 0;) sum = sum * x + 1.0 / ((n + 1) * (n + 2));
    return time * sum;
}

/// Corrects a `glide` along X and Z for `slowing`, where there is any. No force may act sideways.
HOT void slow_down(const FlightBatch *batch, LaneFactors factors, State from, Lanes slowing, State *to) {
    Lanes vx = from.velocity.x, vz = from.velocity.z, speed = lanes_sqrt(vx * vx + vz * vz);
    Mask slows = (slowing > 0) & (speed > 0);
    if (!mask_bits(slows)) return;
    Lanes later = next_velocity(batch, factors, speed, -slowing), inverse = 1 / speed;
    Lanes reach = next_position(factors, splat(0), speed, -slowing) * inverse;
    Mask stops = later <= STOP_TOLERANCE * slowing * factors.velocity;
    if (mask_bits(stops & slows)) reach = blend(stops, stopping_reach(batch, speed, slowing), reach);
    to->position.x = blend(slows, from.position.x + vx * reach, to->position.x);
    to->position.z = blend(slows, from.position.z + vz * reach, to->position.z);
    to->velocity.x = blend(slows, only(~stops, vx * (later * inverse)), to->velocity.x);
    to->velocity.z = blend(slows, only(~stops, vz * (later * inverse)), to->velocity.z);
}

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

HOT LaneVec3 acceleration_at(const LaneForces *forces, LaneVec3 v) {
    const Dynamics *dynamics = &forces->batch->dynamics;
    LaneVec3 air = {v.x - dynamics->wind.x, v.y - dynamics->wind.y, v.z - dynamics->wind.z};
    Lanes rate = dynamics->drag + dynamics->quadratic_drag * lanes_sqrt(length2(air));
    LaneVec3 sum = add_scaled(splat_vector(dynamics->acceleration), air, -rate);
    sum.y = only(~forces->slides, sum.y);
    if (!forces->is_slowed) return sum;
    LaneVec3 part = slowed_part(forces->batch, v);
    Lanes speed = lanes_sqrt(length2(part));
    return blend_vectors((forces->slowing > 0) & (speed > 0), add_scaled(sum, part, -forces->slowing / speed), sum);
}

/// One step of `h` seconds, by Dormand and Prince's method.
typedef struct LaneStep {
    LaneForces forces;
    LaneVec3 velocity;
    Lanes h;
    LaneVec3 accelerations[DORMAND_PRINCE_STAGES];
    LaneVec3 mean_delta_v, delta_v; ///< As in RungeKuttaStep.
} LaneStep;

HOT LaneVec3 lanes_weighted_sum(const LaneVec3 *terms, const double *weights, int count, Lanes scale) {
    LaneVec3 sum = {terms[0].x * weights[0], terms[0].y * weights[0], terms[0].z * weights[0]};
#pragma GCC unroll 8
    for (int i = 1; i < count; i++)
        if (weights[i] != 0) sum = add_scaled(sum, terms[i], splat(weights[i]));
    return (LaneVec3){sum.x * scale, sum.y * scale, sum.z * scale};
}

/// Completes steps that have their first acceleration. A stage must wait for the one before, so the steps take turns.
HOT void integrate_steps(LaneStep *steps, int count) {
    enum { LAST = DORMAND_PRINCE_STAGES - 1 };
#pragma GCC unroll 8
    for (int i = 1; i <= LAST; i++) {
        for (LaneStep *step = steps; step < steps + count; step++) {
            LaneVec3 delta = lanes_weighted_sum(step->accelerations, dormand_prince_weights[i], i, step->h);
            step->accelerations[i] = acceleration_at(&step->forces, add_scaled(step->velocity, delta, splat(1)));
            if (i == 1) step->mean_delta_v = (LaneVec3){0};
            else if (i == LAST) step->delta_v = delta;
            else step->mean_delta_v = add_scaled(step->mean_delta_v, delta, splat(dormand_prince_weights[LAST][i]));
        }
    }
}

/// The square of the error, relative to the allowed error, so at most 1 is acceptable. To save a root, the
/// allowance is a little less than a body's.
HOT Lanes squared_error(const LaneStep *step) {
    LaneVec3 error = lanes_weighted_sum(step->accelerations, dormand_prince_errors, DORMAND_PRINCE_STAGES, step->h);
    return length2(error) / (INTEGRATION_TOLERANCE * INTEGRATION_TOLERANCE * (1 + length2(step->velocity)));
}

/// One coordinate during a step, as the quintic Hermite curve that matches both ends. Its argument runs from 0 to 1.
typedef struct Quintic {
    Lanes h, velocity, gain, higher[3];
} Quintic;

HOT Lanes component(LaneVec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

HOT Quintic quintic_of(const LaneStep *step, int axis) {
    Lanes first = component(step->accelerations[0], axis),
          last = component(step->accelerations[DORMAND_PRINCE_STAGES - 1], axis);
    Quintic curve = {step->h, component(step->velocity, axis), first * step->h};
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
