/// Moves particles: by drift where that will do, and else each by the full solver.
#include "physics/particles/batch.h"
#include "physics/particles/particle_solver.h"
#include "physics/state/slice.h"

#include <stdatomic.h>
#include <string.h>

/// Fewer than so many are not worth waking a thread for.
enum { FEWEST_FOR_THREADS = 4096 };

/// One set's slice.
typedef struct Flock {
    Traveller traveller;
    Columns columns;
    size_t count, job_size;
    int jobs;
    bool backward;
    bool has_sleepers;
    Drift drift;
    DriftKernel *kernel; ///< NULL if none can drift.
    atomic_bool restless, sleeps;
} Flock;

// Planning the drift.

static bool is_vertical(LobVec3 v) {
    return v.x == 0 && v.z == 0;
}

static const Collider *find_floor(const Flock *flock) {
    const LobWorld *world = flock->traveller.world;
    const Catalog *catalog = &world->collider_catalogs[0];
    const Collider *floor = NULL;
    double height = -INFINITY;
    for (size_t i = catalog->tree.item_count; i < catalog->count; i++) {
        const Collider *collider = collider_at(world, catalog->slots[i]);
        const LobPlane *plane = &collider->def.shape.plane;
        if (collider->def.shape.kind != LOB_SHAPE_PLANE || !lob_vec3_equal(plane->normal, lob_vec3(0, 1, 0))) continue;
        if (plane->point.y + collider->offset.y <= height) continue;
        height = plane->point.y + collider->offset.y;
        floor = collider;
    }
    const Drift *drift = &flock->drift;
    bool simple = drift->force.y < 0 && drift->drag * drift->duration <= PHI2_SERIES_REACH;
    return floor && simple && surface_of(&flock->traveller, floor).friction == 0 ? floor : NULL;
}

static void lay_floor(Flock *flock, const Collider *floor) {
    Drift *drift = &flock->drift;
    double z = drift->drag * drift->duration;
    drift->floor = floor->def.shape.plane.point.y + floor->offset.y + form_radius(flock->traveller.form);
    drift->surface = surface_of(&flock->traveller, floor);
    drift->terms = z == 0 ? 1 : z < 0.003 ? 5 : PHI2_TERMS;
    drift->corrections = z == 0 ? 0 : z < 0.003 ? 2 : 4;
}

static void add_box(Drift *drift, LobBounds box) {
    LobBounds *last = &drift->boxes[MAX_HAZARDS - 1];
    if (drift->box_count < MAX_HAZARDS) drift->boxes[drift->box_count++] = box;
    else *last = bounds_join(*last, box);
}

/// False if there is no room for it.
static bool add_hazard(Drift *drift, const Collider *collider, double margin) {
    margin += 2 * SKIN * collider->slack + lob_vec3_length(collider->velocity) * drift->duration;
    if (collider->def.shape.kind != LOB_SHAPE_PLANE) {
        LobBounds box = {lob_vec3_add(collider->bounds.min, collider->offset),
                         lob_vec3_add(collider->bounds.max, collider->offset)};
        add_box(drift, bounds_grown(box, margin));
        return true;
    }
    if (drift->plane_count == MAX_HAZARDS) return false;
    LobPlane plane = collider->def.shape.plane;
    plane.point = lob_vec3_add_scaled(lob_vec3_add(plane.point, collider->offset), plane.normal, margin);
    drift->planes[drift->plane_count++] = plane;
    return true;
}

static bool find_hazards(Flock *flock, const Collider *floor) {
    const LobWorld *world = flock->traveller.world;
    Drift *drift = &flock->drift;
    // A path that turns back goes no farther than this past its end.
    double overshoot = (lob_vec3_length(drift->force) + drift->brake) * drift->duration * drift->duration / 2;
    double margin = form_radius(flock->traveller.form) + overshoot;
    for (int filing = 0; filing <= FILED_MOVING; filing++) {
        const Catalog *catalog = &world->collider_catalogs[filing];
        if (catalog->tree.item_count > 0) add_box(drift, bounds_grown(catalog->tree.nodes->bounds, margin));
        for (size_t i = catalog->tree.item_count; i < catalog->count; i++) {
            const Collider *collider = collider_at(world, catalog->slots[i]);
            if (collider != floor && !add_hazard(drift, collider, margin)) return false;
        }
    }
    return true;
}

static DriftKernel *kernel_for(const LobWorld *world) {
#ifdef __x86_64__
    if (!world->portable && __builtin_cpu_supports("avx2")) return drift_avx2;
#endif
    (void)world;
    return drift_portable;
}

static void plan_drift(Flock *flock, double duration) {
    const LobWorld *world = flock->traveller.world;
    Dynamics dynamics = world_dynamics(world, flock->traveller.material, lob_vec3(0, 0, 0));
    LobVec3 force = lob_vec3_add_scaled(dynamics.push, dynamics.wind, dynamics.drag);
    flock->drift =
        (Drift){duration, dynamics.drag, dynamics.brake, force, gains_after(dynamics.drag, duration), -INFINITY};
    bool brakes_straight = is_vertical(force) && is_vertical(dynamics.up) && dynamics.up.y != 0;
    if (dynamics.quadratic_drag > 0 || (dynamics.brake > 0 && !brakes_straight)) return;
    const Collider *floor = find_floor(flock);
    if (floor) lay_floor(flock, floor);
    if (find_hazards(flock, floor)) flock->kernel = kernel_for(world);
}

// Moving.

static bool sleeps_on(const Flock *flock, size_t i) {
    if (!flock->has_sleepers || !flock->columns.asleep[i]) return false;
    LobFlight flight = particle_at(&flock->columns, i);
    return lob_vec3_is_zero(flight.velocity) &&
           !is_mover_near(&flock->traveller, flight.position, flock->drift.duration);
}

/// Returns whether it rests.
static bool solve(Flock *flock, size_t i) {
    if (sleeps_on(flock, i) || jobs_are_cancelled(flock->traveller.world->context)) return true;
    LobFlight flight = particle_at(&flock->columns, i);
    bool rests = solve_particle(&flock->traveller, &flight, flock->drift.duration);
    put_particle(&flock->columns, i, flight);
    flock->columns.asleep[i] = rests && lob_vec3_is_zero(flight.velocity);
    if (flock->columns.asleep[i]) atomic_store_explicit(&flock->sleeps, true, memory_order_relaxed);
    return rests;
}

static bool drifter_rests(const Flock *flock, size_t i) {
    const Drift *drift = &flock->drift;
    LobFlight flight = particle_at(&flock->columns, i);
    return lob_vec3_is_zero(flight.velocity) && is_vertical(drift->force) &&
           (drift->force.y == 0 || flight.position.y == drift->floor);
}

static void move_batch(Flock *flock, size_t first, size_t count) {
    uint64_t left[DRIFT_BATCH / 64];
    if (flock->kernel) flock->kernel(&flock->drift, &flock->columns, first, count, left);
    else memset(left, 0xff, sizeof left);
    bool rests = !atomic_load_explicit(&flock->restless, memory_order_relaxed), rested = rests;
    for (size_t word = 0; word * 64 < count; word++)
        for (uint64_t bits = left[word]; bits != 0; bits &= bits - 1) {
            size_t i = word * 64 + (size_t)__builtin_ctzll(bits);
            if (i < count) rests &= solve(flock, first + i);
        }
    for (size_t i = 0; rests && i < count; i++) rests = left[i / 64] >> i % 64 & 1 || drifter_rests(flock, first + i);
    if (rested && !rests) atomic_store_explicit(&flock->restless, true, memory_order_relaxed);
}

static void move_job(void *data, int index) {
    Flock *flock = data;
    size_t first = (size_t)(flock->backward ? flock->jobs - 1 - index : index) * flock->job_size;
    size_t end = first + flock->job_size < flock->count ? first + flock->job_size : flock->count;
    for (; first < end; first += DRIFT_BATCH)
        move_batch(flock, first, end - first < DRIFT_BATCH ? end - first : DRIFT_BATCH);
}

static void move_set(const LobWorld *world, ParticleSet *set, double duration) {
    bool disturbed = world->forces_changed || world->scenery_changed;
    if (set->count == 0 || (set->resting && !disturbed && world->collider_catalogs[FILED_MOVING].count == 0)) return;
    Flock flock = {{world, &set->def.material, sphere_form(set->def.radius), 0, NONE}, columns_of(set), set->count};
    if (set->has_sleepers && (disturbed || set->changed)) {
        memset(flock.columns.asleep, 0, set->count);
        set->has_sleepers = false;
    }
    flock.has_sleepers = set->has_sleepers;
    flock.job_size = set->count < FEWEST_FOR_THREADS ? set->count : (set->count / 64 / DRIFT_BATCH + 1) * DRIFT_BATCH;
    flock.jobs = (int)((set->count + flock.job_size - 1) / flock.job_size);
    // Starting where the last slice ended finds much of a large set still in the cache.
    flock.backward = set->backward = !set->backward;
    plan_drift(&flock, duration);
    parallel_for(world->context, move_job, &flock, flock.jobs);
    set->resting = !flock.restless;
    set->has_sleepers |= flock.sleeps;
    set->changed = false;
}

void move_particles(Slice *slice) {
    LobWorld *world = slice->world;
    EACH (ParticleSet, set, &world->particle_sets) {
        expire_particles(set, world->time + slice->duration);
        move_set(world, set, slice->duration);
    }
}
