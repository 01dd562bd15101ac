#include "motion/shooting_method.h"

#include "base/elementary/real.h"
#include "physics/flight/arc.h"

enum { MAX_CORRECTIONS = 60, MAX_HALVINGS = 8 };

/// Relative to a shot's size: the miss to aim for, the largest miss that is a hit, and the finite-difference step.
static const double TARGET_MISS = 1e-12, MAX_MISS = 1e-9, JACOBIAN_STEP = 1e-5;
/// The miss allowed to an estimate, relative to its reach or to the drag length, 1 / quadratic_drag.
static const double ESTIMATE_MISS = 0.003;

static double max_time(const LobForces *forces) {
    if (forces->quadratic_drag == 0) return LOB_MAX_AIM_TIME;
    double pull = lob_vec3_length(lob_flight_acceleration(forces, forces->wind));
    return real_min(LOB_MAX_AIM_TIME, LOB_MAX_AIM_SETTLINGS / (forces->drag + sqrt(forces->quadratic_drag * pull)));
}

Shooter shooter_of(const LobAim *aim, double max_speed) {
    Shooter shooter = {aim->forces, lob_vec3_sub(aim->to, aim->from), aim->target_velocity, max_speed,
                       .inverse_jacobian = lob_matrix_identity(3)};
    shooter.forces.brake = 0;
    shooter.max_time = max_time(&shooter.forces);
    return shooter;
}

static LobVec3 target_at(const Shooter *shooter, double time) {
    return lob_vec3_add_scaled(shooter->offset, shooter->target_velocity, time);
}

/// Flies one trial shot. With no gravity, an air speed u covers log(1 + k u g) / k, where k is the quadratic drag and g
/// is the velocity factor under linear drag alone.
static Shot fire(const Shooter *shooter, LobVec3 reach, double time) {
    double k = shooter->forces.quadratic_drag, factor = drag_factors(shooter->forces.drag, time).velocity;
    double drag_lengths = k * lob_vec3_length(reach), max_drag_lengths = real_log1p(k * shooter->max_speed * factor);
    bool speed_limited = drag_lengths > max_drag_lengths;
    if (speed_limited) {
        reach = lob_vec3_scale(reach, max_drag_lengths / drag_lengths);
        drag_lengths = max_drag_lengths;
    }
    double boost = drag_lengths > 0 ? real_expm1(drag_lengths) / drag_lengths : 1;
    LobFlight start = {.velocity = lob_vec3_add_scaled(shooter->forces.wind, reach, boost / factor)};
    LobVec3 end = lob_flight_advance(&shooter->forces, start, time).position;
    return (Shot){{start.velocity, time}, reach, lob_vec3_sub(target_at(shooter, time), end), speed_limited};
}

/// Recomputes the Jacobian by finite differences. Each difference shortens the reach, to stay within `max_speed`.
static void update_jacobian(Shooter *shooter, const Shot *shot, double step) {
    LobMatrix jacobian = {3, 3};
    for (int axis = 0; axis < 3; axis++) {
        double change = lob_vec3_component(shot->reach, axis) > 0 ? -step : step;
        LobVec3 reach = lob_vec3_add_scaled(shot->reach, lob_vec3(axis == 0, axis == 1, axis == 2), change);
        LobVec3 moved = lob_vec3_sub(shot->miss, fire(shooter, reach, shot->launch.time).miss);
        for (int row = 0; row < 3; row++) jacobian.m[row][axis] = lob_vec3_component(moved, row) / change;
    }
    if (!lob_matrix_inverse(&jacobian, &shooter->inverse_jacobian)) shooter->inverse_jacobian = lob_matrix_identity(3);
}

/// Applies a `share` of the Newton step, and keeps the result if the miss falls below `ratio` of what it was.
static bool try_correction(const Shooter *shooter, Shot *shot, double share, double ratio) {
    LobVec3 change = lob_mat4_direction(&shooter->inverse_jacobian, shot->miss);
    Shot next = fire(shooter, lob_vec3_add_scaled(shot->reach, change, share), shot->launch.time);
    if (!(lob_vec3_length(next.miss) < ratio * lob_vec3_length(shot->miss))) return false;
    *shot = next;
    return true;
}

/// One step of Newton's method with backtracking. It reuses the old Jacobian while that converges fast. False if
/// nothing improves the shot.
static bool newton_step(Shooter *shooter, Shot *shot, double size) {
    if (try_correction(shooter, shot, 1, 0.1)) return true;
    update_jacobian(shooter, shot, JACOBIAN_STEP * size);
    for (int i = 0; i < MAX_HALVINGS; i++)
        if (try_correction(shooter, shot, ldexp(1, -i), 1 - ldexp(0.1, -i))) return true;
    return false;
}

/// Whether the shot falls short at `max_speed`, so that aiming better would gain little.
static bool is_hopeless(const Shooter *shooter, const Shot *shot) {
    return shot->speed_limited &&
           lob_vec3_angle(lob_mat4_direction(&shooter->inverse_jacobian, shot->miss), shot->reach) < 0.3;
}

static double size_of(const Shooter *shooter, const Shot *shot) {
    return lob_vec3_length(target_at(shooter, shot->launch.time)) + lob_vec3_length(shot->reach) +
           lob_vec3_length(shooter->forces.wind) * shot->launch.time;
}

static void correct(Shooter *shooter, Shot *shot, double wanted_miss) {
    LobVec3 first_reach = shot->reach;
    double size = size_of(shooter, shot);
    wanted_miss = real_max(wanted_miss, TARGET_MISS * size);
    for (int i = 0; i < MAX_CORRECTIONS && lob_vec3_length(shot->miss) > wanted_miss; i++)
        if (is_hopeless(shooter, shot) || !newton_step(shooter, shot, size)) break;
    shot->hits = isfinite(size) && lob_vec3_length(shot->miss) <= MAX_MISS * size;
    shooter->bias =
        shot->speed_limited ? lob_vec3(0, 0, 0) : lob_vec3_add(shooter->bias, lob_vec3_sub(shot->reach, first_reach));
}

Shot shooter_estimate(Shooter *shooter, double time) {
    LobFlight drop = lob_flight_advance(&shooter->forces, (LobFlight){.velocity = shooter->forces.wind}, time);
    LobVec3 guess = lob_vec3_sub(target_at(shooter, time), drop.position);
    Shot shot = fire(shooter, lob_vec3_add(guess, shooter->bias), time);
    double k = shooter->forces.quadratic_drag, reach = lob_vec3_length(shot.reach);
    correct(shooter, &shot, k > 0 ? ESTIMATE_MISS * reach / (1 + k * reach) : 0);
    return shot;
}

void shooter_refine(Shooter *shooter, Shot *shot) {
    correct(shooter, shot, 0);
}
