#include "physics/particles/kernel/batch_plan.h"

#include "base/processor.h"

/// Drag times seconds, below which a bounce reaches full precision with fewer series terms and Newton steps.
#define LIGHT_DRAG 0.003

/// A set's region and speed are judged from about MAX_SAMPLES of it. The few that lie beyond go to `solve_particle`.
enum { MAX_SAMPLES = 512 };
/// The region is widened by this share of its size.
static const double REGION_SLACK = 0.06;
/// The speed allowed for is FASTEST_SLACK times the fastest sample's, but at most MEAN_SPEED_RATIO times the mean.
static const double FASTEST_SLACK = 1.1, MEAN_SPEED_RATIO = 4;

static void sample_set(Movement *movement, const ParticleSet *set) {
    Columns columns = columns_of(set);
    LobBounds region = bounds_empty();
    double fastest = 0, sum = 0, moving = 0;
    size_t stride = set->count / MAX_SAMPLES | 1; // odd, so that it does not keep to one column of an emission grid
    for (size_t i = (set->count - 1) % stride; i < set->count; i += stride) {
        LobFlight flight = drifted(&set->drift, particle_at(&columns, i));
        double speed = magnitude(flight.velocity);
        region = bounds_with_point(region, flight.position);
        fastest = greater(fastest, speed);
        sum += speed, moving += speed > 0;
    }
    LobVec3 slack = lob_vec3_scale(lob_vec3_sub(region.max, region.min), REGION_SLACK);
    movement->region = (LobBounds){lob_vec3_sub(region.min, slack), lob_vec3_add(region.max, slack)};
    movement->max_speed = lesser(FASTEST_SLACK * fastest, MEAN_SPEED_RATIO * sum / greater(moving, 1));
}

/// Drag shortens a move, and bends it only toward the wind.
static double overshoot_of(const Dynamics *dynamics, double max_speed, double duration) {
    double wind = magnitude(dynamics->wind), pull = magnitude(dynamics->acceleration) + dynamics->brake;
    double rate = dynamics->drag + dynamics->quadratic_drag * (max_speed + wind + pull * duration);
    return pull * duration * duration / 2 + wind * duration * lesser(rate * duration / 2, 1);
}

static void choose_methods(FlightBatch *batch) {
    const Dynamics *dynamics = &batch->dynamics;
    double z = dynamics->drag * batch->duration;
    batch->terms = z == 0 ? 1 : z < LIGHT_DRAG ? 5 : PHI2_TERMS;
    batch->newton_steps = z == 0 ? 0 : z < LIGHT_DRAG ? 2 : 4;
    bool has_series = z <= PHI2_SERIES_LIMIT, slows_straight = has_series && is_vertical(batch->force);
    bool brakes_straight = dynamics->brake == 0 || (slows_straight && dynamics->up.y != 0);
    batch->integrates_flight = dynamics->quadratic_drag > 0 || !brakes_straight;
    batch->integrates_landings =
        batch->integrates_flight || !has_series || (batch->surroundings.material.friction > 0 && !slows_straight);
    batch->drifts = !batch->integrates_landings && !batch->reports && !batch->surroundings.cells &&
                    dynamics->brake == 0 && batch->surroundings.material.friction == 0;
}

BatchKernel *plan_batch(FlightBatch *batch, Arena *arena, const CollisionProxy *proxy, const ParticleSet *set,
                        double duration) {
    Dynamics dynamics = world_dynamics(proxy->world, proxy->material, lob_vec3(0, 0, 0));
    *batch = (FlightBatch){duration, dynamics, smooth_force(&dynamics, lob_vec3(0, 0, 0)),
                           drag_factors(dynamics.drag, duration)};
    if (proxy->world->unbatched || (dynamics.brake > 0 && !is_vertical(dynamics.up))) return NULL;
    // The floor must bear one weight, whatever a sliding particle's speed.
    bool presses = batch->force.y < 0 && (dynamics.quadratic_drag == 0 || dynamics.wind.y == 0) &&
                   (dynamics.brake == 0 || dynamics.up.y != 0);
    Surroundings *surroundings = &batch->surroundings;
    Movement *movement = &surroundings->movement;
    *movement = (Movement){.duration = duration, .lands = presses && !set->def.vanish};
    surroundings->radius = set->def.radius;
    if (!survey_bare_world(surroundings, proxy)) {
        sample_set(movement, set);
        movement->overshoot = overshoot_of(&dynamics, movement->max_speed, duration);
        if (!survey_region(surroundings, arena, proxy, set->count)) return NULL;
    }
    batch->reports = set->def.hits && (surroundings->cells || surroundings->only_floor > -INFINITY);
    choose_methods(batch);
    batch->hops = surroundings->cells && !set->def.hits && !set->def.vanish && dynamics.brake == 0 &&
                  dynamics.quadratic_drag == 0 && dynamics.drag * duration <= PHI2_SERIES_LIMIT;
    return proxy->world->portable ? batch_portable : FASTEST(batch_avx2, batch_portable);
}
