/// Aiming by time, speed or height. Each flight time has one launch that hits the target. Aiming by speed or by height
/// looks for a time at which that launch's *residual*, its relative excess over what was asked, is zero. It steps
/// through the times, and searches each change of sign and each local minimum.
#include <lob/aim.h>

#include "base/elementary/real.h"
#include "motion/shooting_method.h"

enum { MAX_REFINEMENTS = 100 };

/// A residual this small counts as zero, so that a target at the very limit of range is in reach.
static const double RESIDUAL_TOLERANCE = 1e-11;
/// The largest residual that a result may have, when integration error prevents a smaller one.
static const double MAX_RESIDUAL = 1e-7;
/// An estimate whose residual is this small is refined to an exact shot.
static const double REFINE_RESIDUAL = 0.03;
/// Seconds.
static const double MIN_FLIGHT_TIME = 1e-9;
/// The ratio between successive trial times. The speed residual can have two local minima, the height residual only
/// one.
static const double SPEED_STRIDE = 1.2, HEIGHT_STRIDE = 2;

typedef struct Search Search;

typedef struct Sample {
    double time, residual;
    Shot shot;
} Sample;

typedef double Residual(Search *search, const Shot *shot);
typedef Sample Sampler(Search *search, double time);

struct Search {
    Shooter shooter;
    Residual *residual;
    LobAimArc arc;
    LobVec3 up;
    double gravity;
    double speed;         ///< The launch speed, or the upward speed that would reach the height with no drag.
    LobFlight ascent;     ///< A rising state, from which the apex is searched for.
    Sample earlier, last; ///< The two latest samples. A time of 0 means none yet.
    bool found;
    LobLaunch launch;
};

static Search search_of(const LobAim *aim, double max_speed, Residual *residual, LobAimArc arc) {
    LobVec3 pull = lob_vec3_add_scaled(aim->forces.acceleration, aim->forces.gravity, aim->forces.gravity_scale);
    return (Search){shooter_of(aim, max_speed), residual, arc, lob_vec3_normalized(lob_vec3_negate(pull)),
                    lob_vec3_length(pull)};
}

static Sample sample_shot(Search *search, double time) {
    Shot shot = shooter_estimate(&search->shooter, time);
    double residual = search->residual(search, &shot);
    if (fabs(residual) > REFINE_RESIDUAL) return (Sample){time, residual, shot};
    shooter_refine(&search->shooter, &shot);
    return (Sample){time, search->residual(search, &shot), shot};
}

/// The root between two samples, by false position with the Illinois rule: an end that is kept has its residual halved.
static Sample find_root(Search *search, Sampler *sample, Sample kept, Sample newest) {
    if (fabs(kept.residual) <= RESIDUAL_TOLERANCE) return kept;
    for (int i = 0; i < MAX_REFINEMENTS && fabs(newest.residual) > RESIDUAL_TOLERANCE; i++) {
        double time = newest.time + (kept.time - newest.time) * (newest.residual / (newest.residual - kept.residual));
        if (!((time - kept.time) * (time - newest.time) < 0)) break;
        Sample next = sample(search, time);
        if ((next.residual > 0) == (newest.residual > 0)) kept.residual /= 2;
        else kept = newest;
        newest = next;
    }
    return newest;
}

static bool is_positive(const Sample *sample) {
    return !(sample->residual <= RESIDUAL_TOLERANCE);
}

static bool is_finished(const Search *search) {
    return search->found && search->arc == LOB_AIM_LOW;
}

static bool accept(const Shot *shot, LobLaunch *launch) {
    if (!shot->hits || !(lob_vec3_length(shot->launch.velocity) <= LOB_MAX_AIM_SPEED * (1 + MAX_RESIDUAL)))
        return false;
    *launch = shot->launch;
    return true;
}

static void search_sign_change(Search *search, Sample before, Sample after) {
    if (is_finished(search)) return;
    Sample zero = find_root(search, sample_shot, before, after);
    if (fabs(zero.residual) <= MAX_RESIDUAL) search->found |= accept(&zero.shot, &search->launch);
}

/// A golden-section search for a residual at or below zero. Near a minimum the residual is almost convex, so the search
/// gives up when the middle is high compared with how much the sides rise.
static void search_minimum(Search *search, Sample left, Sample middle, Sample right) {
    for (int i = 0; i < MAX_REFINEMENTS && is_positive(&middle); i++) {
        if (!(middle.residual < 4 * (real_max(left.residual, right.residual) - middle.residual))) return;
        bool rightward = right.time - middle.time > middle.time - left.time;
        Sample *far = rightward ? &right : &left, *near = rightward ? &left : &right;
        Sample next = sample_shot(search, middle.time + 0.381966 * (far->time - middle.time));
        if (next.residual < middle.residual) *near = middle, middle = next;
        else *far = next;
    }
    if (is_positive(&middle)) return;
    search_sign_change(search, left, middle);
    search_sign_change(search, middle, right);
}

static void step_to(Search *search, double time) {
    Sample earlier = search->earlier, last = search->last, next = sample_shot(search, time);
    if (last.time > 0 && is_positive(&last) != is_positive(&next)) search_sign_change(search, last, next);
    else if (earlier.time > 0 && is_positive(&last) && last.residual < earlier.residual &&
             last.residual <= next.residual)
        search_minimum(search, earlier, last, next);
    search->earlier = last;
    search->last = next;
}

static bool finish_search(const Search *search, LobLaunch *launch) {
    if (!search->found || search->launch.time > search->shooter.max_time) return false;
    *launch = search->launch;
    return true;
}

static bool should_continue(const Search *search) {
    return !is_finished(search) && search->earlier.time <= search->shooter.max_time && isfinite(search->last.residual);
}

bool lob_aim_by_time(const LobAim *aim, double time, LobLaunch *launch) {
    Shooter shooter = shooter_of(aim, LOB_MAX_AIM_SPEED);
    if (time > shooter.max_time) return false;
    Shot shot = shooter_estimate(&shooter, time);
    shooter_refine(&shooter, &shot);
    return accept(&shot, launch);
}

// By speed.

/// A speed-limited shot also counts the extra speed that would close its miss, at the marginal rate.
static double speed_residual(Search *search, const Shot *shot) {
    const Shooter *shooter = &search->shooter;
    double cost = 1 / shot->launch.time + shooter->forces.drag + shooter->forces.quadratic_drag * shooter->max_speed;
    double lacking = shot->speed_limited ? cost * lob_vec3_length(shot->miss) : 0;
    return (lob_vec3_length(shot->launch.velocity) + lacking) / search->speed - 1;
}

/// A lower bound on the flight time: as if the shot, the wind, the target and gravity all helped fully.
static double earliest_time(const Search *search) {
    const Shooter *shooter = &search->shooter;
    double closing =
        search->speed + 2 * lob_vec3_length(shooter->forces.wind) + lob_vec3_length(shooter->target_velocity);
    double distance = lob_vec3_length(shooter->offset);
    return 2 * distance / (closing + sqrt(closing * closing + 2 * search->gravity * distance));
}

/// A sphere that bounds every possible shot. Drag only ever brings two flights' velocities closer, so every shot stays
/// within `radius` of `drop`, a body released at the wind's velocity. The radius grows no faster than `spread`.
typedef struct Envelope {
    double time, radius, spread;
    LobFlight drop;
} Envelope;

static void grow_envelope(Envelope *envelope, const LobForces *forces, double time) {
    double dt = time - envelope->time;
    LobFlight drop = lob_flight_advance(forces, envelope->drop, dt);
    double fall = lob_vec3_distance(drop.position, lob_vec3_add_scaled(envelope->drop.position, forces->wind, dt));
    double fading = real_exp(-forces->drag * dt - forces->quadratic_drag * fall / 2);
    *envelope = (Envelope){time, envelope->radius + envelope->spread * dt, envelope->spread * fading, drop};
}

/// Whether every shot has fallen below the target for good.
static bool has_passed(const Envelope *envelope, const Search *search) {
    const Shooter *shooter = &search->shooter;
    LobVec3 target = lob_vec3_add_scaled(shooter->offset, shooter->target_velocity, envelope->time);
    return lob_vec3_dot(lob_vec3_sub(target, envelope->drop.position), search->up) > envelope->radius &&
           lob_vec3_dot(lob_vec3_sub(shooter->target_velocity, envelope->drop.velocity), search->up) > envelope->spread;
}

bool lob_aim_by_speed(const LobAim *aim, double speed, LobAimArc arc, LobLaunch *launch) {
    if (speed > LOB_MAX_AIM_SPEED) return false;
    Envelope envelope = {.spread = speed + lob_vec3_length(aim->forces.wind), .drop.velocity = aim->forces.wind};
    Search search = search_of(aim, 4 * envelope.spread, speed_residual, arc);
    search.speed = speed;
    double time = real_max(earliest_time(&search) / (SPEED_STRIDE * SPEED_STRIDE), MIN_FLIGHT_TIME);
    for (bool passed = time > search.shooter.max_time; !passed && should_continue(&search); time *= SPEED_STRIDE) {
        passed = has_passed(&envelope, &search); // one step late, to bracket a last minimum
        step_to(&search, time);
        grow_envelope(&envelope, &search.shooter.forces, time);
    }
    return finish_search(&search, launch);
}

// By height.

static LobFlight climb(const Search *search, double time) {
    return lob_flight_advance(&search->shooter.forces, search->ascent, time);
}

/// Here the residual is the remaining upward speed, scaled down because the height error goes with its square.
static Sample sample_climb(Search *search, double time) {
    return (Sample){time, 1e-5 * lob_vec3_dot(climb(search, time).velocity, search->up)};
}

static double apex_height(Search *search, LobVec3 velocity) {
    LobFlight next = {.velocity = velocity};
    double slowing = -lob_vec3_dot(lob_flight_acceleration(&search->shooter.forces, velocity), search->up);
    double stride = real_max(lob_vec3_dot(velocity, search->up) / slowing, MIN_FLIGHT_TIME);
    stride = real_min(stride, search->shooter.max_time) / 2;
    do {
        search->ascent = next;
        stride *= 2;
        next = climb(search, stride);
    } while (lob_vec3_dot(next.velocity, search->up) > 0 && stride < search->shooter.max_time);
    Sample apex = find_root(search, sample_climb, sample_climb(search, 0), sample_climb(search, stride));
    return lob_vec3_dot(climb(search, apex.time).position, search->up);
}

/// The upward speed that would reach the same apex with no drag. For a downward launch, its own upward speed.
static double equivalent_speed(Search *search, LobVec3 velocity) {
    double upward = lob_vec3_dot(velocity, search->up);
    return upward > 0 ? sqrt(2 * search->gravity * real_max(apex_height(search, velocity), 0)) : upward;
}

static double height_residual(Search *search, const Shot *shot) {
    return (equivalent_speed(search, shot->launch.velocity) - search->speed) / (1 + search->speed);
}

/// False with no gravity, or in an updraught that outweighs it.
static bool can_fall(const Search *search) {
    LobVec3 wind = search->shooter.forces.wind;
    LobVec3 drifting = lob_vec3_add_scaled(wind, search->up, -lob_vec3_dot(wind, search->up));
    return lob_vec3_dot(lob_flight_acceleration(&search->shooter.forces, drifting), search->up) < 0;
}

static bool is_past_minimum(const Search *search) {
    return search->earlier.time > 0 && !search->earlier.shot.speed_limited && is_positive(&search->earlier) &&
           search->last.residual > search->earlier.residual;
}

static bool search_heights(Search search, double time, LobLaunch *launch) {
    if (time > search.shooter.max_time) return false;
    for (; should_continue(&search) && !is_past_minimum(&search); time *= HEIGHT_STRIDE) step_to(&search, time);
    return finish_search(&search, launch);
}

bool lob_aim_by_height(const LobAim *aim, double height, LobAimArc arc, LobLaunch *launch) {
    Search search = search_of(aim, LOB_MAX_AIM_SPEED, height_residual, arc);
    if (!can_fall(&search)) return false;
    search.speed = sqrt(2 * search.gravity * height);
    double earliest = real_max(lob_vec3_length(search.shooter.offset) / LOB_MAX_AIM_SPEED, MIN_FLIGHT_TIME);
    // The high arc nearly always lasts longer than this, and the faster shots before it are costly to integrate.
    double likely = search.speed / search.gravity / 4;
    return (arc == LOB_AIM_HIGH && likely > earliest && search_heights(search, likely, launch)) ||
           search_heights(search, earliest, launch);
}

LobJump lob_jump(double height, double time_to_apex) {
    double speed = 2 * height / time_to_apex;
    return (LobJump){speed, speed / time_to_apex};
}
