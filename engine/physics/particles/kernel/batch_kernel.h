/// The body of a BatchKernel, compiled once for each vector width. Define LANES and KERNEL before including it, and
/// the functions that lanes.h declares after.
#include "physics/flight/runge_kutta.h"
#include "physics/particles/kernel/lanes.h"

enum { WORD_BITS = 64 };

#include "physics/particles/kernel/lane_arcs.h"

#include "physics/particles/kernel/lane_steps.h"

#include "physics/particles/kernel/batch_rounds.h"

/// Up to WORD_BITS particles, with a bit for each.
typedef struct Word {
    size_t first, count;
    uint64_t skipped, queued;
    double floors[WORD_BITS];
} Word;

HOT Indices cell_index(const PieceGrid *grid, int axis, Lanes coordinate) {
    Lanes along = (coordinate - lob_vec3_component(grid->corner, axis)) * grid->inverse_size;
    return __builtin_convertvector(lanes_min(lanes_max(along, splat(0)), splat(grid->counts[axis] - 1)), Indices);
}

/// As `is_surveyed`.
HOT Mask are_surveyed(const Movement *movement, State state) {
    LaneVec3 p = state.position;
    LobVec3 min = movement->region.min, max = movement->region.max;
    return (p.x >= min.x) & (p.x <= max.x) & (p.y >= min.y) & (p.y <= max.y) & (p.z >= min.z) & (p.z <= max.z) &
           (length2(state.velocity) <= movement->max_speed * movement->max_speed);
}

/// Finds each particle's floor, and skips those that may meet anything else.
static void look_around(const Surroundings *around, const Columns *columns, Word *restrict word) {
    const PieceGrid *grid = &around->grid;
    uint64_t near = 0, unknown = 0;
    for (size_t i = 0; i < word->count; i += LANES) {
        State state = load_state(columns, word->first + i);
        LaneVec3 p = state.position;
        Indices cells = (cell_index(grid, 2, p.z) * grid->counts[1] + cell_index(grid, 1, p.y)) * grid->counts[0] +
                        cell_index(grid, 0, p.x);
        Lanes floor, top;
        for (int lane = 0; lane < LANES; lane++)
            floor[lane] = around->cells[cells[lane]].floor, top[lane] = around->cells[cells[lane]].top;
        store(word->floors + i, floor);
        Lanes lowest = p.y + lanes_min(state.velocity.y, splat(0)) * around->movement.duration;
        Mask known = are_surveyed(&around->movement, state);
        unknown |= (uint64_t)mask_bits(~known) << i;
        near |= (uint64_t)mask_bits(known & ((lowest <= top) | (p.y < floor - around->tolerance))) << i;
    }
    word->skipped = unknown;
    for (; near != 0; near &= near - 1) {
        size_t i = (size_t)__builtin_ctzll(near), index = word->first + i;
        if (columns->flags[index] || !is_unobstructed(around, particle_at(columns, index), &word->floors[i]))
            word->skipped |= (uint64_t)1 << i;
    }
}

/// What the batch lets a loop leave out. Each value gets code of its own.
typedef enum Detail {
    DETAIL_PLAIN,  ///< As DETAIL_ONLY_Y, and X and Z are left to drift.
    DETAIL_ONLY_Y, ///< See batch_rounds.h.
    DETAIL_FULL,
} Detail;

HOT Lanes floors_at(const FlightBatch *batch, const Word *word, size_t i, Detail detail) {
    bool has_grid = detail != DETAIL_PLAIN && batch->surroundings.cells;
    return has_grid ? load(word->floors + i) : splat(batch->surroundings.only_floor);
}

/// Tries the whole slice as one step of integration.
HOT void integrate_word(const FlightBatch *batch, const Columns *columns, const Word *word, LaneStep *steps) {
    for (size_t i = 0; i < word->count; i += LANES)
        begin_step(&steps[i / LANES], batch, load_state(columns, word->first + i),
                   floors_at(batch, word, i, DETAIL_FULL), splat(batch->duration));
    take_steps(steps, word->count / LANES);
}

/// Returns the lanes that need more than the step.
HOT Mask step_through_slice(const LaneStep *step, Lanes floor, State *to) {
    *to = end_of_step(step);
    return ~(step->error <= 1) | (to->position.y < floor) | is_at_a_stop(step);
}

/// Returns the lanes that land.
HOT Mask glide_through_slice(const FlightBatch *batch, State from, Lanes floor, State *to, Detail detail) {
    LaneFactors factors = {splat(batch->factors.velocity), splat(batch->factors.position)};
    *to = glide(batch, factors, from);
    Mask sinks = to->position.y < floor, slides = sinks & (from.position.y <= floor) & (from.velocity.y == 0);
    to->position.y = blend(sinks, lanes_max(from.position.y, floor), to->position.y);
    to->velocity.y = blend(sinks, from.velocity.y, to->velocity.y);
    if (detail == DETAIL_FULL && batch->integrates_landings)
        return sinks & ~(slides & (slowing_of(batch, slides) == 0));
    if (detail != DETAIL_PLAIN && (batch->dynamics.brake > 0 || (detail == DETAIL_FULL && mask_bits(slides))))
        slow_down(batch, factors, from, slowing_of(batch, slides), to);
    return sinks & ~slides;
}

/// Moves the particles that one closed form or one step carries through the slice, and marks the others as queued.
HOT void fly(const FlightBatch *batch, const Columns *columns, Word *word, Detail detail) {
    const Surroundings *around = &batch->surroundings;
    bool has_grid = detail != DETAIL_PLAIN && around->cells;
    uint64_t skipped_bits = has_grid ? word->skipped : 0, queued_bits = 0;
    bool integrates = detail == DETAIL_FULL && batch->integrates_flight;
    LaneStep steps[WORD_BITS / LANES];
    if (integrates) integrate_word(batch, columns, word, steps);
    for (size_t i = 0; i < word->count; i += LANES) {
        State from = load_state(columns, word->first + i), to;
        Lanes floor = floors_at(batch, word, i, detail);
        Mask skipped = has_grid ? mask_of(word->skipped >> i) : from.position.y < floor - around->tolerance;
        Mask queued = integrates ? step_through_slice(&steps[i / LANES], floor, &to)
                                 : glide_through_slice(batch, from, floor, &to, detail);
        if (detail == DETAIL_FULL) to = blend_states(queued, from, to);
        if (detail == DETAIL_FULL && batch->reports) skipped |= queued;
        if (mask_bits(skipped)) {
            to = blend_states(skipped, from, to);
            skipped_bits |= (uint64_t)mask_bits(skipped) << i;
        }
        if (detail == DETAIL_PLAIN) store_y(columns, word->first + i, to);
        else store_state(columns, word->first + i, to);
        queued_bits = queued_bits >> LANES | (uint64_t)mask_bits(queued) << (WORD_BITS - LANES);
    }
    word->skipped = skipped_bits;
    word->queued = queued_bits >> (WORD_BITS - word->count) & ~skipped_bits;
}

HOT void enqueue(const FlightBatch *batch, const Columns *columns, const Word *word, Queue *queue, Detail detail) {
    bool has_grid = detail != DETAIL_PLAIN && batch->surroundings.cells;
    const Columns queued = queue_columns(queue);
    size_t place = queue->count;
    for (uint64_t bits = word->queued; bits != 0; bits &= bits - 1, place++) {
        size_t i = (size_t)__builtin_ctzll(bits);
        double floor = has_grid ? word->floors[i] : batch->surroundings.only_floor;
        copy_particle(&queued, place, columns, word->first + i, detail != DETAIL_FULL);
        queued.y[place] = greater(queued.y[place], floor);
        queue->floor[place] = floor;
        queue->left[place] = queue->step[place] = batch->duration;
        queue->index[place] = (uint32_t)(word->first + i);
    }
    queue->count = place;
}

HOT void move_words(const FlightBatch *shared, Columns columns, size_t count, uint64_t *skipped, Detail detail) {
    const FlightBatch batch = *shared; // so that no store can alias it
    Queue queue;
    queue.count = 0;
    for (size_t first = 0; first < count; first += WORD_BITS) {
        Word word;
        word.first = first, word.count = count - first < WORD_BITS ? count - first : WORD_BITS, word.skipped = 0;
        if (detail != DETAIL_PLAIN && batch.surroundings.cells) look_around(&shared->surroundings, &columns, &word);
        fly(&batch, &columns, &word, detail);
        enqueue(&batch, &columns, &word, &queue, detail);
        skipped[first / WORD_BITS] = word.skipped;
    }
    run_rounds(&batch, &queue, &columns, skipped, detail != DETAIL_FULL);
}

/// `count` is a multiple of LANES.
static void move_vectors(const FlightBatch *batch, Columns columns, size_t count, uint64_t *skipped) {
    if (batch->drifts) move_words(batch, columns, count, skipped, DETAIL_PLAIN);
    else if (batch->integrates_landings || batch->reports || batch->surroundings.material.friction > 0)
        move_words(batch, columns, count, skipped, DETAIL_FULL);
    else move_words(batch, columns, count, skipped, DETAIL_ONLY_Y);
}

/// The last few particles do not fill a vector, so they are moved in a copy, with the last one repeated.
void KERNEL(const FlightBatch *batch, const Columns *columns, size_t first, size_t count, uint64_t *skipped) {
    size_t rest = count % LANES, whole = count - rest;
    memset(skipped, 0, MAX_BATCH_SIZE / 8);
    move_vectors(batch, columns_from(*columns, first), whole, skipped);
    if (rest == 0) return;
    double spare[COMPONENTS][LANES];
    uint8_t flags[LANES];
    Columns few = {spare[0], spare[1], spare[2], spare[3], spare[4], spare[5], flags};
    for (size_t i = 0; i < LANES; i++) {
        size_t source = first + whole + (i < rest ? i : rest - 1);
        put_particle(&few, i, particle_at(columns, source));
        flags[i] = columns->flags[source];
    }
    uint64_t bits;
    move_vectors(batch, few, LANES, &bits);
    for (size_t i = 0; i < rest; i++) put_particle(columns, first + whole + i, particle_at(&few, i));
    skipped[whole / WORD_BITS] |= bits % (1U << rest) << whole % WORD_BITS;
}
