/// The body of a BatchKernel, compiled once for each vector width. Define LANES and KERNEL before including it, and
/// the functions that it declares after. Every operation is correctly rounded, so the width cannot change a result.
#include "physics/particles/batch.h"

#include <string.h>

typedef double Lanes __attribute__((vector_size(LANES * 8)));
typedef int64_t Mask __attribute__((vector_size(LANES * 8)));

typedef int32_t Cells __attribute__((vector_size(LANES * 4)));

enum { WORD_BITS = 64 };

#define HOT static inline __attribute__((always_inline))

HOT Lanes lanes_sqrt(Lanes squares);
/// As `lesser` and `greater`.
HOT Lanes lanes_min(Lanes a, Lanes b);
HOT Lanes lanes_max(Lanes a, Lanes b);
/// Bit i is set if lane i is.
HOT unsigned mask_bits(Mask mask);

HOT Lanes load(const double *values) {
    Lanes lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

HOT void store(double *values, Lanes lanes) {
    memcpy(values, &lanes, sizeof lanes);
}

HOT Lanes splat(double value) {
    return value - (Lanes){0};
}

HOT Lanes blend(Mask mask, Lanes yes, Lanes no) {
    return (Lanes)((mask & (Mask)yes) | (~mask & (Mask)no));
}

/// Flushes tiny speeds to zero, before drag makes them subnormal and slow.
HOT Lanes flush_to_zero(Lanes speed) {
    return speed + FLUSH_SPEED - FLUSH_SPEED;
}

typedef struct LaneVec3 {
    Lanes x, y, z;
} LaneVec3;

typedef struct State {
    LaneVec3 position, velocity;
} State;

HOT Lanes next_position(const FlightBatch *batch, Lanes position, Lanes velocity, double force) {
    return position + (velocity * batch->factors.velocity + force * batch->factors.position);
}

HOT Lanes next_velocity(const FlightBatch *batch, Lanes velocity, double force) {
    return flush_to_zero(velocity * (1 - batch->drag * batch->factors.velocity) + force * batch->factors.velocity);
}

/// Applies the brake to x and z. Returns the lanes that stop under drag, which need a logarithm and so
/// `solve_particle`.
HOT Mask brake(const FlightBatch *batch, const State *from, State *to) {
    Lanes vx = from->velocity.x, vz = from->velocity.z, speed = lanes_sqrt(vx * vx + vz * vz), none = splat(0);
    Lanes later = next_velocity(batch, speed, -batch->brake), inverse = blend(speed > 0, 1 / speed, none);
    Mask stops = later <= STOP_TOLERANCE * batch->brake * batch->factors.velocity;
    Lanes reach =
        blend(stops, speed * (0.5 / batch->brake), next_position(batch, none, speed, -batch->brake) * inverse);
    to->position.x = from->position.x + vx * reach;
    to->position.z = from->position.z + vz * reach;
    to->velocity.x = blend(stops, none, vx * (later * inverse));
    to->velocity.z = blend(stops, none, vz * (later * inverse));
    return stops & (speed * batch->drag > 0);
}

HOT Mask is_behind(const LobPlane *plane, LaneVec3 p) {
    return p.x * plane->normal.x + p.y * plane->normal.y + p.z * plane->normal.z <
           lob_vec3_dot(plane->point, plane->normal);
}

HOT Mask spans(Lanes from, Lanes to, double min, double max) {
    return ((from >= min) | (to >= min)) & ((from <= max) | (to <= max));
}

HOT Mask spans_box(LaneVec3 from, LaneVec3 to, const LobBounds *box) {
    return spans(from.x, to.x, box->min.x, box->max.x) & spans(from.y, to.y, box->min.y, box->max.y) &
           spans(from.z, to.z, box->min.z, box->max.z);
}

#include "physics/particles/batch_tiles.h"

HOT Mask meets_exclusion(const FlightBatch *batch, LaneVec3 from, LaneVec3 to) {
    Mask meets = {0};
    for (int i = 0; i < batch->plane_count; i++)
        meets |= is_behind(&batch->planes[i], from) | is_behind(&batch->planes[i], to);
    for (const LobBounds *box = batch->boxes; box < batch->boxes + batch->box_count; box++)
        meets |= spans_box(from, to, box);
    return meets;
}

/// Whether a bounce off the floor may carry the particle into an exclusion zone.
HOT Mask rebounds_into_exclusion(const FlightBatch *batch, const State *from, LaneVec3 to) {
    Lanes speed = blend(from->velocity.y < 0, -from->velocity.y, from->velocity.y) - batch->force.y * batch->duration;
    LaneVec3 low = from->position, high = from->position;
    low.y = splat(batch->floor);
    high.y = from->position.y + speed * (batch->duration * greater(batch->material.bounce, 1));
    return spans_box(low, (LaneVec3){to.x, high.y, to.z}, &batch->tiled_bounds) |
           meets_exclusion(batch, low, (LaneVec3){to.x, high.y, to.z}) |
           meets_exclusion(batch, high, (LaneVec3){to.x, low.y, to.z});
}

typedef struct Outcome {
    unsigned skipped, landing; ///< A bit for each lane. A landing particle keeps its y and vy, for `bounce`.
} Outcome;

/// A bit for each of `count` particles, as for `meet_tiles`.
HOT uint64_t meet_any_tiles(const FlightBatch *batch, const Columns *c, size_t first, size_t count) {
    uint64_t bits = 0;
    for (int i = 0; i < batch->tile_zone_count; i++) bits |= meet_tiles(batch, &batch->tile_zones[i], c, first, count);
    return bits;
}

/// The lanes of the low bits, if they are within the bounds of some map. A move beyond a map counts as on its border.
HOT Mask is_among_tiles(const FlightBatch *batch, uint64_t bits, LaneVec3 from, LaneVec3 to) {
    Mask lane_bit;
    for (int lane = 0; lane < LANES; lane++) lane_bit[lane] = 1 << lane;
    return ((lane_bit & (int64_t)bits) != 0) & spans_box(from, to, &batch->tiled_bounds);
}

/// Moves one vector of particles. `plain` promises no brake and no exclusion zones. `tile_bits` is from
/// `meet_any_tiles`.
HOT Outcome fly(const FlightBatch *batch, const Columns *c, size_t i, uint64_t tile_bits, bool plain) {
    State from = {{load(c->x + i), load(c->y + i), load(c->z + i)},
                  {load(c->vx + i), load(c->vy + i), load(c->vz + i)}};
    LaneVec3 p = from.position, v = from.velocity;
    LobVec3 force = batch->force;
    State to = {
        {next_position(batch, p.x, v.x, force.x), next_position(batch, p.y, v.y, force.y),
         next_position(batch, p.z, v.z, force.z)},
        {next_velocity(batch, v.x, force.x), next_velocity(batch, v.y, force.y), next_velocity(batch, v.z, force.z)}};
    Mask skipped = p.y < batch->floor, below = to.position.y < batch->floor;
    Mask landing = below & ((p.y != batch->floor) | (v.y != 0));
    to.position.y = blend(below, p.y, to.position.y);
    to.velocity.y = blend(below, v.y, to.velocity.y);
    if (!plain && batch->brake > 0) skipped |= brake(batch, &from, &to);
    if (!plain && has_exclusions(batch)) {
        skipped |= meets_exclusion(batch, p, to.position);
        if (tile_bits % (1 << LANES)) skipped |= is_among_tiles(batch, tile_bits, p, to.position);
        if (mask_bits(landing)) skipped |= landing & rebounds_into_exclusion(batch, &from, to.position);
    }
    unsigned skipped_bits = mask_bits(skipped);
    if (skipped_bits) {
        to.position = (LaneVec3){blend(skipped, p.x, to.position.x), blend(skipped, p.y, to.position.y),
                                 blend(skipped, p.z, to.position.z)};
        to.velocity = (LaneVec3){blend(skipped, v.x, to.velocity.x), blend(skipped, v.y, to.velocity.y),
                                 blend(skipped, v.z, to.velocity.z)};
    }
    store(c->x + i, to.position.x), store(c->y + i, to.position.y), store(c->z + i, to.position.z);
    store(c->vx + i, to.velocity.x), store(c->vy + i, to.velocity.y), store(c->vz + i, to.velocity.z);
    return (Outcome){skipped_bits, mask_bits(landing) & ~skipped_bits};
}

/// `fly` for the last few particles, which do not fill a vector.
static Outcome fly_tail(const FlightBatch *batch, const Columns *columns, size_t first, size_t count) {
    double spare[COMPONENTS][LANES] = {{0}};
    Columns few = {spare[0], spare[1], spare[2], spare[3], spare[4], spare[5]};
    for (size_t i = 0; i < count; i++) put_particle(&few, i, particle_at(columns, first + i));
    Outcome outcome = fly(batch, &few, 0, meet_any_tiles(batch, &few, 0, LANES), false);
    for (size_t i = 0; i < count; i++) put_particle(columns, first + i, particle_at(&few, i));
    unsigned real = (1U << count) - 1;
    return (Outcome){outcome.skipped & real, outcome.landing & real};
}

// Bounces.

/// Particles that land within `time`. Heights are above the floor.
typedef struct Landings {
    double height[MAX_BATCH_SIZE + LANES], speed[MAX_BATCH_SIZE + LANES], time[MAX_BATCH_SIZE + LANES];
    uint32_t index[MAX_BATCH_SIZE];
    size_t count;
} Landings;

typedef struct Fall {
    Lanes height, speed;
} Fall;

HOT Fall fall_for(const FlightBatch *batch, Fall fall, Lanes t) {
    Lanes z = t * -batch->drag, phi2 = splat(phi2_series[PHI2_TERMS - batch->terms]);
    for (int i = PHI2_TERMS - batch->terms + 1; i < PHI2_TERMS; i++) phi2 = phi2 * z + phi2_series[i];
    Lanes gain = (batch->force.y - fall.speed * batch->drag) * t;
    return (Fall){fall.height + t * (fall.speed + gain * phi2), fall.speed + gain * (1 + z * phi2)};
}

/// Solves the parabola with no drag, then refines by Newton's method.
HOT Lanes landing_time(const FlightBatch *batch, Fall fall) {
    Lanes pull = fall.speed * batch->drag - batch->force.y;
    Lanes root = lanes_sqrt(fall.speed * fall.speed + 2 * pull * fall.height);
    Mask falling = fall.speed < 0;
    Lanes t = blend(falling, 2 * fall.height, root + fall.speed) / blend(falling, root - fall.speed, pull);
    for (int i = 0; i < batch->newton_steps; i++) {
        Fall there = fall_for(batch, fall, t);
        t = blend(there.speed < 0, t - there.height / there.speed, t);
    }
    return t;
}

/// Solves one bounce in each lane. It stores the state at the end of the slice; or, if another bounce will follow, the
/// state just after this one and the time remaining.
HOT void bounce_once(const FlightBatch *batch, Landings *all, size_t i) {
    Fall fall = {load(all->height + i), load(all->speed + i)};
    Lanes t = landing_time(batch, fall), none = splat(0);
    Lanes rebound = fall_for(batch, fall, t).speed * -batch->material.bounce, left = load(all->time + i) - t;
    rebound = blend(rebound > LOB_MAX_MAGNITUDE, splat(LOB_MAX_MAGNITUDE), rebound);
    left = blend(left > 0, left, none);
    Fall end = fall_for(batch, (Fall){none, rebound}, left);
    Mask bounces = rebound >= batch->material.rest_speed, again = bounces & (end.height < 0);
    store(all->height + i, blend(bounces & ~again, end.height, none));
    store(all->speed + i, blend(again, rebound, blend(bounces, end.speed, none)));
    store(all->time + i, blend(again, left, none));
}

static void bounce(const FlightBatch *batch, const Columns *columns, size_t first, Landings *all) {
    enum { MAX_BOUNCES = 512 };
    for (int round = 1; all->count > 0; round++) {
        store(all->height + all->count, splat(1));
        store(all->speed + all->count, splat(0));
        store(all->time + all->count, splat(0));
        for (size_t i = 0; i < all->count; i += LANES) bounce_once(batch, all, i);
        size_t kept = 0;
        for (size_t i = 0; i < all->count; i++) {
            columns->y[first + all->index[i]] = batch->floor + all->height[i];
            columns->vy[first + all->index[i]] = all->speed[i];
            bool again = all->time[i] > 0 && round < MAX_BOUNCES;
            all->height[kept] = 0, all->speed[kept] = all->speed[i], all->time[kept] = all->time[i];
            all->index[kept] = all->index[i];
            kept += again;
        }
        all->count = kept;
    }
}

HOT void fly_all(const FlightBatch *shared, const Columns *columns, size_t first, size_t count, uint64_t *skipped,
                 uint64_t *landing, bool plain) {
    // Local copies, so that the compiler knows that no store to a particle can alias them.
    const FlightBatch batch = *shared;
    const Columns local = *columns;
    for (size_t word = 0; word * 64 < count; word++) {
        size_t start = first + word * 64, length = count - word * 64 < 64 ? count - word * 64 : 64, i = 0;
        uint64_t skipped_bits = 0, landing_bits = 0;
        uint64_t tile_bits = plain ? 0 : meet_any_tiles(shared, columns, start, length - length % LANES);
        for (; i + LANES <= length; i += LANES) {
            Outcome outcome = fly(&batch, &local, start + i, tile_bits >> i, plain);
            skipped_bits |= (uint64_t)outcome.skipped << i;
            landing_bits |= (uint64_t)outcome.landing << i;
        }
        Outcome last = i < length ? fly_tail(shared, columns, start + i, length - i) : (Outcome){0};
        skipped[word] = skipped_bits | (uint64_t)last.skipped << i % 64;
        landing[word] = landing_bits | (uint64_t)last.landing << i % 64;
    }
}

void KERNEL(const FlightBatch *batch, const Columns *columns, size_t first, size_t count, uint64_t *skipped) {
    uint64_t landing[MAX_BATCH_SIZE / 64];
    if (batch->brake == 0 && !has_exclusions(batch)) fly_all(batch, columns, first, count, skipped, landing, true);
    else fly_all(batch, columns, first, count, skipped, landing, false);
    Landings all;
    all.count = 0;
    for (uint32_t word = 0; (size_t)word * 64 < count; word++)
        for (uint64_t bits = landing[word]; bits != 0; bits &= bits - 1) {
            uint32_t index = word * 64 + (uint32_t)__builtin_ctzll(bits);
            all.height[all.count] = columns->y[first + index] - batch->floor;
            all.speed[all.count] = columns->vy[first + index];
            all.time[all.count] = batch->duration;
            all.index[all.count++] = index;
        }
    bounce(batch, columns, first, &all);
}
