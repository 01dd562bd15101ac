/// The body of a DriftKernel, which is compiled once for each width of vector. Define LANES and KERNEL first, and
/// `roots` and `mask_bits` after. Every operation is correctly rounded, so the width cannot change a result.
#include "physics/particles/batch.h"

#include <string.h>

typedef double Lanes __attribute__((vector_size(LANES * 8)));
typedef int64_t Mask __attribute__((vector_size(LANES * 8)));

#define HOT static inline __attribute__((always_inline))

HOT Lanes roots(Lanes squares);
/// Bit i tells of lane i.
HOT unsigned mask_bits(Mask mask);

HOT Lanes load(const double *values) {
    Lanes lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

HOT void store(double *values, Lanes lanes) {
    memcpy(values, &lanes, sizeof lanes);
}

HOT Lanes every(double value) {
    return value - (Lanes){0};
}

HOT Lanes pick(Mask mask, Lanes yes, Lanes no) {
    return (Lanes)((mask & (Mask)yes) | (~mask & (Mask)no));
}

/// Rounds away speeds that drag has left so small that arithmetic on them would soon be slow.
HOT Lanes flushed(Lanes speed) {
    return speed + 1e-100 - 1e-100;
}

typedef struct Triple {
    Lanes x, y, z;
} Triple;

typedef struct State {
    Triple position, velocity;
} State;

HOT Lanes moved(const Drift *drift, Lanes position, Lanes velocity, double force) {
    return position + (velocity * drift->gains.velocity + force * drift->gains.position);
}

HOT Lanes sped(const Drift *drift, Lanes velocity, double force) {
    return flushed(velocity * (1 - drift->drag * drift->gains.velocity) + force * drift->gains.velocity);
}

/// Returns those that stop against drag, which takes a logarithm.
HOT Mask brake(const Drift *drift, const State *from, State *to) {
    Lanes vx = from->velocity.x, vz = from->velocity.z, speed = roots(vx * vx + vz * vz), none = every(0);
    Lanes later = sped(drift, speed, -drift->brake), inverse = pick(speed > 0, 1 / speed, none);
    Mask stops = later <= 1e-9 * drift->brake * drift->gains.velocity;
    Lanes reach = pick(stops, speed * (0.5 / drift->brake), moved(drift, none, speed, -drift->brake) * inverse);
    to->position.x = from->position.x + vx * reach;
    to->position.z = from->position.z + vz * reach;
    to->velocity.x = pick(stops, none, vx * (later * inverse));
    to->velocity.z = pick(stops, none, vz * (later * inverse));
    return stops & (speed * drift->drag > 0);
}

HOT Mask is_behind(const LobPlane *plane, Triple p) {
    return p.x * plane->normal.x + p.y * plane->normal.y + p.z * plane->normal.z <
           lob_vec3_dot(plane->point, plane->normal);
}

HOT Mask spans(Lanes from, Lanes to, double min, double max) {
    return ((from >= min) | (to >= min)) & ((from <= max) | (to <= max));
}

HOT Mask meets_hazard(const Drift *drift, Triple from, Triple to) {
    Mask meets = {0};
    for (int i = 0; i < drift->plane_count; i++)
        meets |= is_behind(&drift->planes[i], from) | is_behind(&drift->planes[i], to);
    for (const LobBounds *box = drift->boxes; box < drift->boxes + drift->box_count; box++)
        meets |= spans(from.x, to.x, box->min.x, box->max.x) & spans(from.y, to.y, box->min.y, box->max.y) &
                 spans(from.z, to.z, box->min.z, box->max.z);
    return meets;
}

/// Whether a bounce off the floor may carry the particle into a hazard.
HOT Mask rebounds_into_hazard(const Drift *drift, const State *from, Triple to) {
    Lanes speed = pick(from->velocity.y < 0, -from->velocity.y, from->velocity.y) - drift->force.y * drift->duration;
    Triple low = from->position, high = from->position;
    low.y = every(drift->floor);
    high.y = from->position.y + speed * (drift->duration * greater(drift->surface.bounce, 1));
    return meets_hazard(drift, low, (Triple){to.x, high.y, to.z}) |
           meets_hazard(drift, high, (Triple){to.x, low.y, to.z});
}

typedef struct Outcome {
    unsigned left, landing; ///< Those that land keep their y and vy, for `bounce`.
} Outcome;

HOT Outcome fly(const Drift *drift, const Columns *c, size_t i, bool plain) {
    State from = {{load(c->x + i), load(c->y + i), load(c->z + i)},
                  {load(c->vx + i), load(c->vy + i), load(c->vz + i)}};
    Triple p = from.position, v = from.velocity;
    LobVec3 force = drift->force;
    State to = {{moved(drift, p.x, v.x, force.x), moved(drift, p.y, v.y, force.y), moved(drift, p.z, v.z, force.z)},
                {sped(drift, v.x, force.x), sped(drift, v.y, force.y), sped(drift, v.z, force.z)}};
    Mask left = p.y < drift->floor, below = to.position.y < drift->floor;
    Mask landing = below & ((p.y != drift->floor) | (v.y != 0));
    to.position.y = pick(below, p.y, to.position.y);
    to.velocity.y = pick(below, v.y, to.velocity.y);
    if (!plain && drift->brake > 0) left |= brake(drift, &from, &to);
    if (!plain && drift->plane_count + drift->box_count > 0) {
        left |= meets_hazard(drift, p, to.position);
        if (mask_bits(landing)) left |= landing & rebounds_into_hazard(drift, &from, to.position);
    }
    unsigned left_bits = mask_bits(left);
    if (left_bits) {
        to.position =
            (Triple){pick(left, p.x, to.position.x), pick(left, p.y, to.position.y), pick(left, p.z, to.position.z)};
        to.velocity =
            (Triple){pick(left, v.x, to.velocity.x), pick(left, v.y, to.velocity.y), pick(left, v.z, to.velocity.z)};
    }
    store(c->x + i, to.position.x), store(c->y + i, to.position.y), store(c->z + i, to.position.z);
    store(c->vx + i, to.velocity.x), store(c->vy + i, to.velocity.y), store(c->vz + i, to.velocity.z);
    return (Outcome){left_bits, mask_bits(landing) & ~left_bits};
}

/// For the last few, which do not fill a vector.
static Outcome fly_few(const Drift *drift, const Columns *columns, size_t first, size_t count) {
    double spare[COMPONENTS][LANES] = {{0}};
    Columns few = {spare[0], spare[1], spare[2], spare[3], spare[4], spare[5]};
    for (size_t i = 0; i < count; i++) put_particle(&few, i, particle_at(columns, first + i));
    Outcome outcome = fly(drift, &few, 0, false);
    for (size_t i = 0; i < count; i++) put_particle(columns, first + i, particle_at(&few, i));
    unsigned real = (1U << count) - 1;
    return (Outcome){outcome.left & real, outcome.landing & real};
}

// Bounces.

/// Particles that land within `time`. Heights are above the floor.
typedef struct Landings {
    double height[DRIFT_BATCH + LANES], speed[DRIFT_BATCH + LANES], time[DRIFT_BATCH + LANES];
    uint32_t index[DRIFT_BATCH];
    size_t count;
} Landings;

typedef struct Fall {
    Lanes height, speed;
} Fall;

HOT Fall fall_for(const Drift *drift, Fall fall, Lanes t) {
    Lanes z = t * -drift->drag, phi2 = every(phi2_series[PHI2_TERMS - drift->terms]);
    for (int i = PHI2_TERMS - drift->terms + 1; i < PHI2_TERMS; i++) phi2 = phi2 * z + phi2_series[i];
    Lanes gain = (drift->force.y - fall.speed * drift->drag) * t;
    return (Fall){fall.height + t * (fall.speed + gain * phi2), fall.speed + gain * (1 + z * phi2)};
}

/// From a parabola's answer, by Newton's method.
HOT Lanes landing_time(const Drift *drift, Fall fall) {
    Lanes pull = fall.speed * drift->drag - drift->force.y;
    Lanes root = roots(fall.speed * fall.speed + 2 * pull * fall.height);
    Mask falling = fall.speed < 0;
    Lanes t = pick(falling, 2 * fall.height, root + fall.speed) / pick(falling, root - fall.speed, pull);
    for (int i = 0; i < drift->corrections; i++) {
        Fall there = fall_for(drift, fall, t);
        t = pick(there.speed < 0, t - there.height / there.speed, t);
    }
    return t;
}

/// One bounce each. It leaves the state at the end of the slice, or the state at the bounce and a time above 0 if there
/// is another to come.
HOT void bounce_once(const Drift *drift, Landings *all, size_t i) {
    Fall fall = {load(all->height + i), load(all->speed + i)};
    Lanes t = landing_time(drift, fall), none = every(0);
    Lanes rebound = fall_for(drift, fall, t).speed * -drift->surface.bounce, left = load(all->time + i) - t;
    rebound = pick(rebound > LOB_MAX_MAGNITUDE, every(LOB_MAX_MAGNITUDE), rebound);
    left = pick(left > 0, left, none);
    Fall end = fall_for(drift, (Fall){none, rebound}, left);
    Mask bounces = rebound >= drift->surface.rest_speed, again = bounces & (end.height < 0);
    store(all->height + i, pick(bounces & ~again, end.height, none));
    store(all->speed + i, pick(again, rebound, pick(bounces, end.speed, none)));
    store(all->time + i, pick(again, left, none));
}

static void bounce(const Drift *drift, const Columns *columns, size_t first, Landings *all) {
    enum { MAX_BOUNCES = 512 };
    for (int round = 1; all->count > 0; round++) {
        store(all->height + all->count, every(1));
        store(all->speed + all->count, every(0));
        store(all->time + all->count, every(0));
        for (size_t i = 0; i < all->count; i += LANES) bounce_once(drift, all, i);
        size_t kept = 0;
        for (size_t i = 0; i < all->count; i++) {
            columns->y[first + all->index[i]] = drift->floor + all->height[i];
            columns->vy[first + all->index[i]] = all->speed[i];
            bool again = all->time[i] > 0 && round < MAX_BOUNCES;
            all->height[kept] = 0, all->speed[kept] = all->speed[i], all->time[kept] = all->time[i];
            all->index[kept] = all->index[i];
            kept += again;
        }
        all->count = kept;
    }
}

HOT void fly_all(const Drift *shared, const Columns *columns, size_t first, size_t count, uint64_t *left,
                 uint64_t *landing, bool plain) {
    // Copies, which the compiler knows that no store to a particle can change.
    const Drift drift = *shared;
    const Columns local = *columns;
    for (size_t word = 0; word * 64 < count; word++) {
        size_t start = first + word * 64, length = count - word * 64 < 64 ? count - word * 64 : 64, i = 0;
        uint64_t left_bits = 0, landing_bits = 0;
        for (; i + LANES <= length; i += LANES) {
            Outcome outcome = fly(&drift, &local, start + i, plain);
            left_bits |= (uint64_t)outcome.left << i;
            landing_bits |= (uint64_t)outcome.landing << i;
        }
        Outcome last = i < length ? fly_few(shared, columns, start + i, length - i) : (Outcome){0};
        left[word] = left_bits | (uint64_t)last.left << i % 64;
        landing[word] = landing_bits | (uint64_t)last.landing << i % 64;
    }
}

void KERNEL(const Drift *drift, const Columns *columns, size_t first, size_t count, uint64_t *left) {
    uint64_t landing[DRIFT_BATCH / 64];
    if (drift->brake == 0 && drift->plane_count + drift->box_count == 0)
        fly_all(drift, columns, first, count, left, landing, true);
    else fly_all(drift, columns, first, count, left, landing, false);
    Landings all;
    all.count = 0;
    for (uint32_t word = 0; (size_t)word * 64 < count; word++)
        for (uint64_t bits = landing[word]; bits != 0; bits &= bits - 1) {
            uint32_t index = word * 64 + (uint32_t)__builtin_ctzll(bits);
            all.height[all.count] = columns->y[first + index] - drift->floor;
            all.speed[all.count] = columns->vy[first + index];
            all.time[all.count] = drift->duration;
            all.index[all.count++] = index;
        }
    bounce(drift, columns, first, &all);
}
