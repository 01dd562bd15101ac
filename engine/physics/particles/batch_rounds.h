/// Particles that one closed form does not carry through the slice. They wait in a queue, and each round takes all of
/// them through one bounce or one step of integration. Included by batch_kernel.h.

/// A particle that needs more rounds goes to `solve_particle`.
enum { MAX_ROUNDS = 512, QUEUE_SIZE = MAX_BATCH_SIZE + LANES };

typedef struct Queue {
    double state[COMPONENTS][QUEUE_SIZE];
    double floor[QUEUE_SIZE];
    double left[QUEUE_SIZE]; ///< Seconds of the slice. 0 when it is done, and negative if it needs `solve_particle`.
    double step[QUEUE_SIZE]; ///< Seconds to integrate next.
    uint32_t index[QUEUE_SIZE];
    size_t count;
} Queue;

HOT Columns queue_columns(Queue *queue) {
    return (Columns){queue->state[0], queue->state[1], queue->state[2],
                     queue->state[3], queue->state[4], queue->state[5]};
}

HOT Mask is_sliding(State state, Lanes floor) {
    return (state.position.y == floor) & (state.velocity.y == 0);
}

HOT Lanes slowing_of(const FlightBatch *batch, Mask slides) {
    return batch->dynamics.brake + only(slides, splat(batch->surroundings.material.friction * -batch->force.y));
}

/// When a parabola from this height comes down to 0.
HOT Lanes time_to_land(Lanes height, Lanes speed, Lanes pull) {
    Lanes root = lanes_sqrt(lanes_max(speed * speed + 2 * pull * height, splat(0)));
    Mask falling = speed < 0;
    return blend(falling, 2 * height, root + speed) / blend(falling, root - speed, pull);
}

/// As `velocity_after_impact`. A hop too low to tell from rounding is none.
HOT LaneVec3 rebound(const FlightBatch *batch, LaneVec3 v) {
    const ContactMaterial *material = &batch->surroundings.material;
    Lanes closing = lanes_max(-v.y, splat(0));
    v.y = lanes_min(closing * material->bounce, splat(LOB_MAX_MAGNITUDE));
    v.y = only((v.y >= material->rest_speed) & (v.y * v.y >= 8 * -batch->force.y * batch->surroundings.tolerance), v.y);
    if (material->friction == 0) return v;
    Lanes speed = lanes_sqrt(v.x * v.x + v.z * v.z), loss = material->friction * (1 + material->bounce) * closing;
    Lanes kept = only(speed > loss, 1 - loss / speed);
    return (LaneVec3){v.x * kept, v.y, v.z * kept};
}

HOT State glide_and_slow(const FlightBatch *batch, State from, Mask slides, Lanes t) {
    LaneFactors factors = factors_at(batch, t);
    State to = glide(batch, factors, from);
    if (batch->dynamics.brake > 0 || (batch->surroundings.material.friction > 0 && mask_bits(slides)))
        slow_down(batch, factors, from, slowing_of(batch, slides), &to);
    return to;
}

/// Solves the parabola with no drag, then refines by Newton's method.
HOT Lanes landing_time(const FlightBatch *batch, Lanes height, Lanes speed) {
    Lanes force = splat(batch->force.y), t = time_to_land(height, speed, speed * batch->dynamics.drag - force);
    for (int i = 0; i < batch->newton_steps; i++) {
        LaneFactors factors = factors_at(batch, t);
        Lanes falling = next_velocity(batch, factors, speed, force);
        t = blend(falling < 0, t - next_position(factors, height, speed, force) / falling, t);
    }
    return t;
}

/// Each lane is known to land. It goes on to the end of the slice, unless it would land again.
HOT void bounce_once(const FlightBatch *batch, Queue *queue, size_t i) {
    Columns columns = queue_columns(queue);
    State state = load_state(&columns, i);
    Lanes floor = load(queue->floor + i), left = load(queue->left + i);
    Lanes t = lanes_min(landing_time(batch, state.position.y - floor, state.velocity.y), left);
    state = glide_and_slow(batch, state, (Mask){0}, t);
    state.position.y = floor;
    state.velocity = rebound(batch, state.velocity);
    Mask slides = state.velocity.y == 0;
    State end = glide_and_slow(batch, state, slides, left - t);
    end.position.y = blend(slides, floor, end.position.y);
    end.velocity.y = only(~slides, end.velocity.y);
    Mask again = end.position.y < floor;
    store_state(&columns, i, blend_states(again, state, end));
    store(queue->left + i, only(again, left - t));
}

/// The lanes that may stop within the step, or have stopped and are pushed aside. The forces jump there.
HOT Mask is_at_a_stop(const LaneForces *forces, LaneVec3 v, LaneVec3 acceleration, Lanes h) {
    Lanes speed2 = length2(slowed_part(forces->batch, v)), change2 = length2(slowed_part(forces->batch, acceleration));
    return (forces->slowing > 0) & (speed2 * (STEP_TO_STOP_RATIO * STEP_TO_STOP_RATIO) < change2 * h * h);
}

/// Goes back along the step to the floor, and bounces. `*t` is the step's length, and gets the time of landing.
HOT State land_within_step(const FlightBatch *batch, State from, LaneVec3 a, const LaneStep *step, Lanes floor,
                           Lanes *t) {
    enum { NEWTON_STEPS = 3 };
    LaneVec3 v = from.velocity;
    Quintic x = quintic_of(*t, v.x, a.x, step->mean_delta_v.x, step->delta_v.x, step->last_acceleration.x),
            y = quintic_of(*t, v.y, a.y, step->mean_delta_v.y, step->delta_v.y, step->last_acceleration.y),
            z = quintic_of(*t, v.z, a.z, step->mean_delta_v.z, step->delta_v.z, step->last_acceleration.z);
    Lanes height = from.position.y - floor, s = lanes_min(time_to_land(height, v.y, -a.y) / *t, splat(1));
    for (int i = 0; i < NEWTON_STEPS; i++) {
        Lanes falling = quintic_velocity(&y, s);
        s = blend(falling < 0, lanes_min(s - (height + quintic_travel(&y, s)) / (falling * *t), splat(1)), s);
    }
    *t *= s;
    return (State){
        {from.position.x + quintic_travel(&x, s), floor, from.position.z + quintic_travel(&z, s)},
        rebound(batch, (LaneVec3){quintic_velocity(&x, s), quintic_velocity(&y, s), quintic_velocity(&z, s)})};
}

HOT void integrate_once(const FlightBatch *batch, Queue *queue, size_t i) {
    const double past_landing = 1.05;
    Columns columns = queue_columns(queue);
    State from = load_state(&columns, i);
    Lanes floor = load(queue->floor + i), left = load(queue->left + i), planned = load(queue->step + i);
    LaneForces forces = {batch, is_sliding(from, floor)};
    forces.slowing = slowing_of(batch, forces.slides);
    forces.is_slowed = mask_bits(forces.slowing > 0);
    LaneVec3 v = from.velocity, a = acceleration_at(&forces, v);
    Lanes h = lanes_min(planned, left), height = from.position.y - floor;
    Mask nears = (height + h * (v.y + a.y * h / 2) < 0) & ~forces.slides;
    if (mask_bits(nears)) h = blend(nears, lanes_min(time_to_land(height, v.y, -a.y) * past_landing, h), h);

    LaneStep step = integrate_step(&forces, v, a, h);
    LaneVec3 end = add_scaled(v, step.delta_v, splat(1));
    State to = {add_scaled(from.position, add_scaled(v, step.mean_delta_v, splat(1)), h),
                {flush_to_zero(end.x), flush_to_zero(end.y), flush_to_zero(end.z)}};
    Mask accepted = step.squared_error <= 1, lands = accepted & ~forces.slides & (to.position.y <= floor);
    Lanes t = h;
    if (mask_bits(lands)) to = blend_states(lands, land_within_step(batch, from, a, &step, floor, &t), to);
    left -= only(accepted, blend(lands, t, h));
    if (mask_bits(left > 0)) {
        Lanes growth = 0.9 / lanes_sqrt(lanes_sqrt(lanes_sqrt(step.squared_error)));
        planned = blend(lands, planned, h * lanes_min(lanes_max(growth, splat(0.1)), splat(4)));
        store(queue->step + i, planned);
    }
    Mask fails = (left > 0) & (planned < MIN_FINE_STEP);
    if (forces.is_slowed) fails |= is_at_a_stop(&forces, v, a, h);
    store_state(&columns, i, blend_states(accepted, to, from));
    store(queue->left + i, blend(fails, splat(-1), left));
}

HOT void copy_queued(Queue *queue, size_t to, size_t from) {
    for (int i = 0; i < COMPONENTS; i++) queue->state[i][to] = queue->state[i][from];
    queue->floor[to] = queue->floor[from];
    queue->left[to] = queue->left[from];
    queue->step[to] = queue->step[from];
    queue->index[to] = queue->index[from];
}

/// Writes back each particle that gets to the end of the slice, and marks the others as skipped.
static void run_rounds(const FlightBatch *shared, Queue *queue, const Columns *columns, uint64_t *skipped) {
    const FlightBatch batch = *shared; // so that no store can alias it
    const Columns queued = queue_columns(queue);
    for (int round = 1; queue->count > 0; round++) {
        for (size_t i = queue->count; i % LANES != 0; i++) copy_queued(queue, i, 0);
        if (batch.integrates_landings)
            for (size_t i = 0; i < queue->count; i += LANES) integrate_once(&batch, queue, i);
        else
            for (size_t i = 0; i < queue->count; i += LANES) bounce_once(&batch, queue, i);
        size_t kept = 0;
        for (size_t i = 0; i < queue->count; i++) {
            uint32_t index = queue->index[i];
            if (queue->left[i] == 0) put_particle(columns, index, particle_at(&queued, i));
            else if (queue->left[i] > 0 && round < MAX_ROUNDS) copy_queued(queue, kept++, i);
            else skipped[index / WORD_BITS] |= (uint64_t)1 << index % WORD_BITS;
        }
        queue->count = kept;
    }
}
