/// Flight, and sliding on a level floor, for a vector of particles, in closed form.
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

HOT Lanes slowing_of(const FlightBatch *batch, Mask slides) {
    return batch->dynamics.brake + only(slides, splat(batch->surroundings.material.friction * -batch->force.y));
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
