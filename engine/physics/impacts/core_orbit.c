#include "physics/impacts/core_orbit.h"

#include "base/elementary/real.h"

/// Ratio to a core's stiffness. Other attractors with less than this pull evenly across it, to 1e-6 an orbit.
#define MAX_TIDAL_RATIO 1e-7

typedef struct Oscillator {
    LobVec3 center;   ///< Where the forces balance.
    double stiffness; ///< 1/s^2.
    double decay;     ///< Of the amplitude, in 1/s.
} Oscillator;

static const LobAttractorDef *core_at(const LobWorld *world, LobVec3 position) {
    EACH (const Attractor, attractor, &world->attractors) {
        const LobAttractorDef *def = &attractor->def;
        if (def->strength > 0 && lob_vec3_distance(in_plane(world, def->position), position) < def->radius) return def;
    }
    return NULL;
}

/// False if other forces matter, or drag is close to stopping the swing.
static bool find_oscillator(const Trajectory *trajectory, const LobAttractorDef *core, Oscillator *oscillator) {
    const LobWorld *world = trajectory->proxy.world;
    Dynamics dynamics = world_dynamics(world, trajectory->proxy.material, trajectory->acceleration);
    Pull pull = attraction_at(world, trajectory->flight.position, 0);
    double stiffness = core->strength / (core->radius * core->radius * core->radius);
    LobVec3 at_rest = lob_vec3_add(pull.acceleration, smooth_force(&dynamics, lob_vec3(0, 0, 0)));
    *oscillator = (Oscillator){lob_vec3_add_scaled(trajectory->flight.position, at_rest, 1 / stiffness), stiffness,
                               dynamics.drag / 2};
    return !trajectory->spins && dynamics.quadratic_drag == 0 && dynamics.brake == 0 &&
           pull.stiffness <= stiffness * (1 + MAX_TIDAL_RATIO) && dynamics.drag * dynamics.drag < stiffness;
}

/// The farthest that its energy can take it from the centre.
static double amplitude_of(const Oscillator *oscillator, LobFlight flight) {
    return sqrt(lob_vec3_length2(lob_vec3_sub(flight.position, oscillator->center)) +
                lob_vec3_length2(flight.velocity) / oscillator->stiffness);
}

static LobFlight oscillate(const Oscillator *oscillator, LobFlight start, double seconds) {
    double decay = oscillator->decay, rate = sqrt(oscillator->stiffness - decay * decay),
           fade = real_exp(-decay * seconds);
    SinCos phase = real_sincos(rate * seconds);
    double cosine = fade * phase.cos, sine = fade * phase.sin / rate;
    LobVec3 offset = lob_vec3_sub(start.position, oscillator->center);
    return (LobFlight){lob_vec3_add_scaled(lob_vec3_add_scaled(oscillator->center, offset, cosine + decay * sine),
                                           start.velocity, sine),
                       lob_vec3_add_scaled(lob_vec3_scale(start.velocity, cosine - decay * sine), offset,
                                           -oscillator->stiffness * sine)};
}

void advance_in_core(Trajectory *trajectory, double end) {
    const LobWorld *world = trajectory->proxy.world;
    const LobAttractorDef *core = core_at(world, trajectory->flight.position);
    Oscillator oscillator;
    if (!core || !find_oscillator(trajectory, core, &oscillator)) return;
    double amplitude = amplitude_of(&oscillator, trajectory->flight);
    if (!(lob_vec3_distance(oscillator.center, in_plane(world, core->position)) + amplitude < core->radius)) return;
    ColliderQuery query = query_around(&trajectory->proxy, oscillator.center, trajectory->time, amplitude);
    query.duration = end - trajectory->time;
    query.tree_mask |= QUERY_SENSORS;
    if (may_reach_collider(&query)) return;
    trajectory->flight = oscillate(&oscillator, trajectory->flight, query.duration);
    trajectory->support = NO_SUPPORT;
    trajectory->time = end;
}
