#include "physics/flight/spinning.h"

#include "physics/flight/rotation.h"
#include "physics/flight/runge_kutta.h"

/// Past this many arcs with no impact, the motion counts as unsolvable.
enum { MAX_ARCS = 512 };

/// The motions that a face resists with a force of constant size, and so brings to a stop.
typedef enum Resisted { SLIP, ROLL, PIVOT, RESISTED_COUNT } Resisted;

typedef struct Ball {
    const Dynamics *dynamics;
    const SpinForces *spin;
    bool moving[RESISTED_COUNT]; ///< As the arc starts.
} Ball;

/// With `face` as the face's velocity. It is linear, so accelerations and a zero `face` give the rate of change.
static LobVec3 resisted_motion(const Ball *ball, Resisted which, const LobVec3 *state, LobVec3 face) {
    LobVec3 normal = ball->dynamics->normal, along = project_on_plane(lob_vec3_sub(state[LINEAR], face), normal);
    if (which == PIVOT) return lob_vec3_scale(normal, ball->spin->radius * lob_vec3_dot(state[ANGULAR], normal));
    return which == ROLL ? along : lob_vec3_add(along, surface_velocity(ball->spin, state[ANGULAR], normal));
}

/// `force`, with a resistance of this size against the motion; or against `force` itself, if that motion has stopped.
static LobVec3 resist(const Ball *ball, Resisted which, const LobVec3 *state, LobVec3 force, double size) {
    if (!ball->moving[which]) return shortened(force, size);
    LobVec3 motion = resisted_motion(ball, which, state, ball->dynamics->face_velocity);
    return lob_vec3_add_scaled(force, lob_vec3_normalized(motion), -size);
}

/// Rolling resistance needs grip, so it takes no more than friction can give.
static void roll(const Ball *ball, const LobVec3 *state, LobVec3 friction, double load, LobVec3 *rates) {
    LobVec3 normal = ball->dynamics->normal;
    LobVec3 resisted =
        resist(ball, ROLL, state, lob_vec3_add(rates[LINEAR], friction), ball->spin->rolling_friction * load);
    LobVec3 needed = lob_vec3_sub(resisted, rates[LINEAR]);
    rates[LINEAR] = lob_vec3_sub(resisted, shortened(needed, (ball->dynamics->friction + RELATIVE_EPSILON) * load));
    if (ball->spin->radius == 0) return;
    rates[ANGULAR] = lob_vec3_add_scaled(lob_vec3_scale(normal, lob_vec3_dot(rates[ANGULAR], normal)),
                                         lob_vec3_cross(normal, rates[LINEAR]), 1 / ball->spin->radius);
}

static void press_on_face(const Ball *ball, const LobVec3 *state, LobVec3 *rates) {
    const SpinForces *spin = ball->spin;
    LobVec3 normal = ball->dynamics->normal, zero = {0, 0, 0};
    double load = -lob_vec3_dot(rates[LINEAR], normal), ratio = slip_ratio(spin);
    if (load <= 0) return;
    rates[LINEAR] = project_on_plane(rates[LINEAR], normal);
    LobVec3 slip_rate = resisted_motion(ball, SLIP, rates, zero);
    LobVec3 left = resist(ball, SLIP, state, slip_rate, (ball->dynamics->friction + RELATIVE_EPSILON) * load * ratio);
    LobVec3 friction = lob_vec3_scale(lob_vec3_sub(left, slip_rate), 1 / ratio);
    if (!ball->moving[SLIP] && lob_vec3_is_zero(left)) roll(ball, state, friction, load, rates);
    else {
        rates[LINEAR] = lob_vec3_add(rates[LINEAR], friction);
        rates[ANGULAR] = lob_vec3_add(rates[ANGULAR], spin_from_friction(spin, friction, normal));
    }
    if (spin->radius == 0) return;
    LobVec3 pivot =
        resist(ball, PIVOT, state, resisted_motion(ball, PIVOT, rates, zero), spin->rolling_friction * load * ratio);
    rates[ANGULAR] = lob_vec3_add_scaled(project_on_plane(rates[ANGULAR], normal), pivot, 1 / spin->radius);
}

static void accelerate(const void *forces, LobVec3 position, const LobVec3 *state, LobVec3 *rates) {
    const Ball *ball = forces;
    LobVec3 air = lob_vec3_sub(state[LINEAR], ball->dynamics->wind);
    rates[LINEAR] = lob_vec3_add_scaled(smooth_force(ball->dynamics, state[LINEAR]),
                                        lob_vec3_cross(state[ANGULAR], air), ball->spin->magnus);
    if (ball->dynamics->field)
        rates[LINEAR] =
            lob_vec3_add(rates[LINEAR], ball->dynamics->field(ball->dynamics->source, position).acceleration);
    rates[ANGULAR] = lob_vec3_add_scaled(ball->spin->acceleration, state[ANGULAR], -ball->spin->drag);
    if (ball->dynamics->sliding) press_on_face(ball, state, rates);
}

static bool can_stop(const Ball *ball, Resisted which) {
    if (which == SLIP) return ball->dynamics->friction > 0;
    return ball->spin->rolling_friction > 0 && (which == PIVOT || (!ball->moving[SLIP] && can_stop(ball, SLIP)));
}

/// Removes what rounding has left of a motion that has stopped.
static void stop(const Ball *ball, Resisted which, LobVec3 *state) {
    LobVec3 normal = ball->dynamics->normal, face = ball->dynamics->face_velocity;
    if (which == PIVOT) state[ANGULAR] = project_on_plane(state[ANGULAR], normal);
    else if (which == ROLL || ball->spin->radius == 0) state[LINEAR] = face;
    if (which == PIVOT || ball->spin->radius == 0) return;
    state[ANGULAR] =
        lob_vec3_add_scaled(lob_vec3_scale(normal, lob_vec3_dot(state[ANGULAR], normal)),
                            lob_vec3_cross(normal, lob_vec3_sub(state[LINEAR], face)), 1 / ball->spin->radius);
}

/// Seconds until each motion would stop at its present rate, and the least of them.
static double find_stops(const Ball *ball, const LobVec3 *state, const LobVec3 *rates, double *stops) {
    double first = INFINITY;
    for (Resisted i = 0; i < RESISTED_COUNT; i++) {
        stops[i] = INFINITY;
        if (!ball->moving[i] || !can_stop(ball, i)) continue;
        stops[i] = factor_to_stop(resisted_motion(ball, i, state, ball->dynamics->face_velocity),
                                  resisted_motion(ball, i, rates, lob_vec3(0, 0, 0)));
        first = lesser(first, stops[i]);
    }
    return first;
}

static void extrapolate(const LobVec3 *state, const LobVec3 *rates, double t, LobVec3 *later) {
    for (int k = LINEAR; k <= ANGULAR; k++) later[k] = lob_vec3_add_scaled(state[k], rates[k], t);
}

static bool rates_stay_constant(const Ball *ball, LobVec3 position, const LobVec3 *state, const LobVec3 *rates,
                                double t) {
    LobVec3 later[2], actual[2];
    extrapolate(state, rates, t, later);
    position = lob_vec3_add_scaled(position, lob_vec3_add(state[LINEAR], later[LINEAR]), t / 2);
    accelerate(ball, position, later, actual);
    double scale = magnitude(ball->dynamics->acceleration) + magnitude(rates[LINEAR]);
    double spin_scale = magnitude(rates[ANGULAR]) + scale * ball->spin->radius * ball->spin->mobility;
    return lob_vec3_distance(actual[LINEAR], rates[LINEAR]) <= NEGLIGIBLE_RATIO * scale &&
           lob_vec3_distance(actual[ANGULAR], rates[ANGULAR]) <= NEGLIGIBLE_RATIO * spin_scale;
}

static bool solve_coupled(Ball *ball, double limit, Arc *arcs) {
    const Dynamics *dynamics = ball->dynamics;
    LobVec3 state[] = {arcs[LINEAR].velocity, arcs[ANGULAR].velocity}, rates[2], last[2];
    double speed = magnitude(state[LINEAR]) + ball->spin->radius * magnitude(state[ANGULAR]), stops[RESISTED_COUNT];
    for (Resisted i = 0; i < RESISTED_COUNT; i++)
        ball->moving[i] = dynamics->sliding && magnitude(resisted_motion(ball, i, state, dynamics->face_velocity)) >
                                                   NEGLIGIBLE_RATIO * speed;
    accelerate(ball, arcs[LINEAR].position, state, rates);
    for (int k = LINEAR; k <= ANGULAR; k++) arcs[k].acceleration = rates[k];
    double first_stop = find_stops(ball, state, rates, stops), duration = lesser(limit, first_stop);
    if (duration > 2 * MIN_FINE_STEP && !rates_stay_constant(ball, arcs[LINEAR].position, state, rates, duration / 2)) {
        double rate = dynamics_rate(dynamics, state[LINEAR], rates[LINEAR]) + ball->spin->drag +
                      fabs(ball->spin->magnus) * magnitude(state[ANGULAR]);
        double h = lesser(lesser(limit, rate > 0 ? 1 / rate : INFINITY), STEP_TO_STOP_RATIO * first_stop);
        if (integrate_arcs(&(Integrand){accelerate, ball, 2, INTEGRATION_TOLERANCE}, arcs, h,
                           dynamics->field ? MIN_FIELD_STEP : MIN_FINE_STEP))
            return true;
        // The forces change too quickly just before a stop, and just after one.
        duration = lesser(duration, MIN_COARSE_STEP / 100);
        if (!dynamics->sliding || rate * duration > 1e-3) return false;
    }
    extrapolate(state, rates, duration, last);
    for (Resisted i = 0; i < RESISTED_COUNT; i++) {
        if (!dynamics->sliding || stops[i] > duration * (1 + STOP_TOLERANCE)) continue;
        stop(ball, i, last);
    }
    for (int k = LINEAR; k <= ANGULAR; k++) arcs[k].duration = duration, arcs[k].last_velocity = last[k];
    return true;
}

static bool is_coupled(const Dynamics *dynamics, const SpinForces *spin_forces, LobVec3 spin) {
    if (spin_forces->magnus != 0 && !(lob_vec3_is_zero(spin) && lob_vec3_is_zero(spin_forces->acceleration)))
        return true;
    return dynamics->sliding && spin_forces->radius > 0 && dynamics->friction + spin_forces->rolling_friction > 0;
}

bool spinning_arc_begin(const Dynamics *dynamics, const SpinForces *spin_forces, LobFlight start, LobVec3 spin,
                        double limit, int count, Arc arcs[2]) {
    arcs[ANGULAR] = (Arc){.velocity = spin};
    if (is_coupled(dynamics, spin_forces, spin)) {
        arcs[LINEAR] = (Arc){start.position, start.velocity};
        return dynamics->brake == 0 && count < MAX_ARCS + (dynamics->field ? FIELD_ARCS : 0) &&
               solve_coupled(&(Ball){dynamics, spin_forces}, limit, arcs);
    }
    Arc *angular = &arcs[ANGULAR];
    arcs[LINEAR] = arc_begin(dynamics, start, limit, count);
    angular->acceleration = lob_vec3_add_scaled(spin_forces->acceleration, spin, -spin_forces->drag);
    angular->drag = spin_forces->drag;
    angular->duration = arcs[LINEAR].duration;
    angular->last_velocity =
        lob_vec3_add_scaled(spin, angular->acceleration, drag_factors(angular->drag, angular->duration).velocity);
    return true;
}

/// The first two terms of the Magnus expansion. The second is zero while the spin keeps its axis.
LobQuat rotation_along(const Arc *angular, LobQuat rotation, double t) {
    LobFlight end = arc_at(angular, t);
    return turned(rotation,
                  lob_vec3_add_scaled(end.position, lob_vec3_cross(end.velocity, angular->velocity), t * t / 12));
}
