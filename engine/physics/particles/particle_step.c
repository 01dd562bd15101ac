#include "physics/particles/particle_step.h"

#include "physics/colliders/contacts.h"
#include "physics/particles/batch.h"
#include "physics/particles/particle_solver.h"

#include <stdatomic.h>
#include <string.h>

/// A smaller set is not worth waking a thread for.
enum { MIN_THREADED_PARTICLES = 4096 };
/// Drag times seconds, below which a bounce reaches full precision with fewer series terms and Newton steps.
#define LIGHT_DRAG 0.003

/// What the jobs share while one set moves through one slice.
typedef struct SetStep {
    CollisionProxy proxy;
    Columns columns;
    size_t count, job_size;
    int jobs;
    bool backward;
    bool has_sleepers;
    FlightBatch batch;
    BatchKernel *kernel; ///< NULL if every particle needs `solve_particle`.
    atomic_bool any_moving, any_asleep;
} SetStep;

// Planning the batch.

static bool is_vertical(LobVec3 v) {
    return v.x == 0 && v.z == 0;
}

/// The highest static, level plane, if the kernel can bounce particles off it; else NULL.
static const Collider *find_floor(const SetStep *step) {
    const LobWorld *world = step->proxy.world;
    const LazyTree *tree = &world->collider_trees[0];
    const Collider *floor = NULL;
    double height = -INFINITY;
    for (size_t i = tree->bvh.item_count; i < tree->count; i++) {
        const Collider *collider = collider_at(world, tree->slots[i]);
        const LobPlane *plane = &collider->plane;
        if (collider->shape.kind != LOB_SHAPE_PLANE || !lob_vec3_equal(plane->normal, lob_vec3(0, 1, 0))) continue;
        if (plane->point.y <= height) continue;
        height = plane->point.y;
        floor = collider;
    }
    const FlightBatch *batch = &step->batch;
    bool simple = batch->force.y < 0 && batch->drag * batch->duration <= PHI2_SERIES_LIMIT;
    return floor && simple && collider_material(&step->proxy, floor).friction == 0 ? floor : NULL;
}

static void set_floor(SetStep *step, const Collider *floor) {
    FlightBatch *batch = &step->batch;
    double z = batch->drag * batch->duration;
    batch->floor = floor->plane.point.y + shape_radius(step->proxy.shape);
    batch->material = collider_material(&step->proxy, floor);
    batch->terms = z == 0 ? 1 : z < LIGHT_DRAG ? 5 : PHI2_TERMS;
    batch->newton_steps = z == 0 ? 0 : z < LIGHT_DRAG ? 2 : 4;
}

static void add_box(FlightBatch *batch, LobBounds box) {
    LobBounds *last = &batch->boxes[MAX_EXCLUSIONS - 1];
    if (batch->box_count < MAX_EXCLUSIONS) batch->boxes[batch->box_count++] = box;
    else *last = bounds_union(*last, box);
}

/// False if there are too many planes, or one that spins.
static bool add_exclusion(FlightBatch *batch, const Collider *collider, double margin) {
    margin += 2 * SKIN * collider->tolerance + lob_vec3_length(collider->velocity) * batch->duration;
    if (collider->shape.kind != LOB_SHAPE_PLANE) {
        LobBounds box = {lob_vec3_add(collider->bounds.min, collider->offset),
                         lob_vec3_add(collider->bounds.max, collider->offset)};
        add_box(batch, bounds_grown(box, margin));
        return true;
    }
    if (batch->plane_count == MAX_EXCLUSIONS || is_spinning(collider)) return false;
    LobPlane plane = collider->plane;
    batch->planes[batch->plane_count++] =
        (LobPlane){lob_vec3_add_scaled(plane.point, plane.normal, margin), plane.normal};
    return true;
}

static bool find_exclusions(SetStep *step, const Collider *floor) {
    const LobWorld *world = step->proxy.world;
    FlightBatch *batch = &step->batch;
    // A path that turns back overshoots its end points by no more than this.
    double overshoot = (lob_vec3_length(batch->force) + batch->brake) * batch->duration * batch->duration / 2;
    double margin = shape_radius(step->proxy.shape) + overshoot;
    for (int tree_index = 0; tree_index <= TREE_MOVING; tree_index++) {
        const LazyTree *tree = &world->collider_trees[tree_index];
        if (tree->bvh.item_count > 0) add_box(batch, bounds_grown(tree->bvh.nodes->bounds, margin));
        for (size_t i = tree->bvh.item_count; i < tree->count; i++) {
            const Collider *collider = collider_at(world, tree->slots[i]);
            if (collider != floor && !add_exclusion(batch, collider, margin)) return false;
        }
    }
    return true;
}

static BatchKernel *kernel_for(const LobWorld *world) {
#ifdef __x86_64__
    if (!world->portable && __builtin_cpu_supports("avx2")) return batch_avx2;
#endif
    (void)world;
    return batch_portable;
}

static void plan_batch(SetStep *step, double duration) {
    const LobWorld *world = step->proxy.world;
    Dynamics dynamics = world_dynamics(world, step->proxy.material, lob_vec3(0, 0, 0));
    LobVec3 force = lob_vec3_add_scaled(dynamics.acceleration, dynamics.wind, dynamics.drag);
    step->batch =
        (FlightBatch){duration, dynamics.drag, dynamics.brake, force, drag_factors(dynamics.drag, duration), -INFINITY};
    bool brakes_straight = is_vertical(force) && is_vertical(dynamics.up) && dynamics.up.y != 0;
    if (dynamics.quadratic_drag > 0 || (dynamics.brake > 0 && !brakes_straight)) return;
    const Collider *floor = find_floor(step);
    if (floor) set_floor(step, floor);
    if (find_exclusions(step, floor)) step->kernel = kernel_for(world);
}

// Moving.

static bool stays_asleep(const SetStep *step, size_t i) {
    if (!step->has_sleepers || !step->columns.asleep[i]) return false;
    LobFlight flight = particle_at(&step->columns, i);
    return lob_vec3_is_zero(flight.velocity) &&
           !is_moving_collider_near(&step->proxy, flight.position, step->batch.duration);
}

/// Moves one particle with `solve_particle`. Returns whether it ends at rest.
static bool solve(SetStep *step, size_t i) {
    if (stays_asleep(step, i) || jobs_are_cancelled(step->proxy.world->context)) return true;
    LobFlight flight = particle_at(&step->columns, i);
    bool rests = solve_particle(&step->proxy, &flight, step->batch.duration);
    put_particle(&step->columns, i, flight);
    step->columns.asleep[i] = rests && lob_vec3_is_zero(flight.velocity);
    if (step->columns.asleep[i]) atomic_store_explicit(&step->any_asleep, true, memory_order_relaxed);
    return rests;
}

static bool batched_is_resting(const SetStep *step, size_t i) {
    const FlightBatch *batch = &step->batch;
    LobFlight flight = particle_at(&step->columns, i);
    return lob_vec3_is_zero(flight.velocity) && is_vertical(batch->force) &&
           (batch->force.y == 0 || flight.position.y == batch->floor);
}

static void move_batch(SetStep *step, size_t first, size_t count) {
    uint64_t skipped[MAX_BATCH_SIZE / 64];
    if (step->kernel) step->kernel(&step->batch, &step->columns, first, count, skipped);
    else memset(skipped, 0xff, sizeof skipped);
    bool rests = !atomic_load_explicit(&step->any_moving, memory_order_relaxed), rested = rests;
    for (size_t word = 0; word * 64 < count; word++)
        for (uint64_t bits = skipped[word]; bits != 0; bits &= bits - 1) {
            size_t i = word * 64 + (size_t)__builtin_ctzll(bits);
            if (i < count) rests &= solve(step, first + i);
        }
    for (size_t i = 0; rests && i < count; i++)
        rests = skipped[i / 64] >> i % 64 & 1 || batched_is_resting(step, first + i);
    if (rested && !rests) atomic_store_explicit(&step->any_moving, true, memory_order_relaxed);
}

static void move_job(void *data, int index) {
    SetStep *step = data;
    size_t first = (size_t)(step->backward ? step->jobs - 1 - index : index) * step->job_size;
    size_t end = first + step->job_size < step->count ? first + step->job_size : step->count;
    for (; first < end; first += MAX_BATCH_SIZE)
        move_batch(step, first, end - first < MAX_BATCH_SIZE ? end - first : MAX_BATCH_SIZE);
}

static void move_set(const LobWorld *world, ParticleSet *set, double duration) {
    bool disturbed = world->forces_changed || world->colliders_changed;
    if (set->count == 0 || (set->resting && !disturbed && world->collider_trees[TREE_MOVING].count == 0)) return;
    SetStep step = {
        {world, &set->def.material, sphere_body_shape(set->def.radius), 0, NULL_INDEX}, columns_of(set), set->count};
    if (set->has_sleepers && (disturbed || set->changed)) {
        memset(step.columns.asleep, 0, set->count);
        set->has_sleepers = false;
    }
    step.has_sleepers = set->has_sleepers;
    step.job_size =
        set->count < MIN_THREADED_PARTICLES ? set->count : (set->count / 64 / MAX_BATCH_SIZE + 1) * MAX_BATCH_SIZE;
    step.jobs = (int)((set->count + step.job_size - 1) / step.job_size);
    // Starting where the last slice ended finds much of a large set still in the cache.
    step.backward = set->backward = !set->backward;
    plan_batch(&step, duration);
    parallel_for(world->context, move_job, &step, step.jobs);
    set->resting = !step.any_moving;
    set->has_sleepers |= step.any_asleep;
    set->changed = false;
}

void move_particles(Slice *slice) {
    LobWorld *world = slice->world;
    EACH (ParticleSet, set, &world->particle_sets) {
        expire_particles(set, world->time + slice->duration);
        move_set(world, set, slice->duration);
    }
}
