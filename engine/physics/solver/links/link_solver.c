#include "physics/solver/links/link_solver.h"

#include "physics/solver/links/row_solver.h"
#include "physics/solver/state/poses.h"
#include "physics/solver/state/softness.h"
#include "physics/state/link_geometry.h"

enum { MAX_NEWTON_STEPS = 8 };
/// Ratio. Newton's method stops when it changes the rows' curvatures by less.
#define NEWTON_TOLERANCE 1e-2
/// Ratio. Following curves takes a little more kinetic energy than tangents do, for the length of a substep.
#define MAX_AIMING_GAIN 1.02
/// Ratio to a link's span, or radians. A smaller error is mended by the next substep.
#define LINK_SLOP 1e-5
/// 1/s. That of an iterated row: see Softness.
#define LINK_SOFTNESS_RATE 30.0
/// 1/s. How quickly a link forgets a high force, which asks for more substeps.
#define PEAK_DECAY_RATE 2.0
/// A slice whose substeps were too long for its links multiplies their peak forces by this.
#define DIVERGED_FACTOR 2.0
/// Ratio to a link's span. An assembly that such a slice leaves with a wider gap is torn.
#define TORN_GAP 0.05
/// The most that a spring's stiffness, times its response and the square of a substep, may be in a direct solve.
#define MAX_DIRECT_STIFFNESS 16.0

static double slop_of(const LinkConstraint *link, const Row *row) {
    return row->law.freedom >= FREEDOM_SWING_X ? LINK_SLOP : LINK_SLOP * link->span;
}

static void find_frames(const LinkSystem *system, const LinkConstraint *link, Frame frames[2]) {
    for (int end = 0; end < 2; end++) frames[end] = system->frames[link->bodies[end]];
}

// Measuring.

static void add_up_impulses(const LinkSystem *system, const LinkConstraint *link, LobVec3 *impulse,
                            LobVec3 *angular_impulse) {
    *impulse = link->impulse, *angular_impulse = link->angular_impulse;
    EACH_IN (const Row, row, system->rows, link->rows) {
        if (row->law.freedom < FREEDOM_SWING_X) *impulse = lob_vec3_add_scaled(*impulse, row->force, row->total);
        else *angular_impulse = lob_vec3_add_scaled(*angular_impulse, row->couple, row->total);
    }
}

static void measure_link(const LinkSystem *system, LinkConstraint *link) {
    const Group *group = system->group;
    const Motion *a = &group->motions[link->bodies[0]], *b = &group->motions[link->bodies[1]];
    Frame frames[2];
    find_frames(system, link, frames);
    if (link + 2 < system->links + system->link_count) __builtin_prefetch(link[2].link->ends);
    LinkPose pose;
    pose_link(&pose, link->link, frames, link->angle);
    add_up_impulses(system, link, &link->impulse, &link->angular_impulse);
    EACH_IN (Row, row, system->rows, link->rows) {
        RowGeometry geometry = measure_row(&pose, row->law.freedom);
        row->last_value = row->value;
        row->value = geometry.value;
        row->total = 0;
        row->force = in_plane(group->slice->world, geometry.force);
        row->couple = geometry.couple;
        if (group->slice->world->def.flat && fabs(row->couple.z) < AXIS_EPSILON) row->couple = lob_vec3(0, 0, 0);
        row->response = (a->velocity.spare + b->velocity.spare) * lob_vec3_length2(row->force);
        for (int end = 0; end < 2; end++) {
            if (link->bodies[end] == group->count || !group->drives[link->bodies[end]].turns) continue;
            const SolverBody *body = &group->bodies[link->bodies[end]];
            LobVec3 lever = lob_vec3_sub(geometry.points[end], body->center);
            row->moments[end] = scaled_moment(body, lob_vec3_add(lob_vec3_cross(lever, row->force), row->couple));
            row->response += lob_vec3_length2(row->moments[end]);
        }
        if (link->broken || row->response == 0) row->response = row->impulse = 0;
    }
    if (link->has_axle) link->angle = pose.twist;
}

static void widen_limits(const LinkConstraint *link, Row *row) {
    double unstrained = row->value - row->strain;
    bool within = fabs(unstrained - clamped(unstrained, row->law.min, row->law.max)) < slop_of(link, row);
    row->min = within ? row->law.min : row->locked ? unstrained : lesser(row->law.min, unstrained);
    row->max = within ? row->law.max : row->locked ? unstrained : greater(row->law.max, unstrained);
}

static void warm_start(const LinkSystem *system, const LinkConstraint *link) {
    for (int end = 0; end < 2 && link->bodies[end] != system->group->count; end++) {
        Drive *drive = &system->group->drives[link->bodies[end]];
        double sign = end ? 1 : -1, inverse_mass = system->group->motions[link->bodies[end]].velocity.spare;
        EACH_IN (const Row, row, system->rows, link->rows) {
            drive->free_velocity =
                lob_vec3_add_scaled(drive->free_velocity, row->force, sign * inverse_mass * row->impulse);
            drive->free_spin = lob_vec3_add_scaled(drive->free_spin, row->moments[end], sign * row->impulse);
        }
    }
}

static void take_frames(const LinkSystem *system) {
    for (uint32_t i = 0; i < system->body_count; i++)
        system->frames[system->bodies[i]] = solver_frame(&system->group->bodies[system->bodies[i]]);
    if (system->body_count > 0) system->frames[system->group->count] = body_frame(NULL);
}

/// A spring is no stiffer than a substep can follow.
static double max_stiffness(const LinkSystem *system, const Assembly *assembly, const LinkConstraint *link,
                            const Row *row) {
    const Body *b = find_body(link->link->def.b);
    double sharing = greater(find_body(link->link->def.a)->link_count, b ? b->link_count : 0), h = system->group->h;
    return (assembly->direct ? MAX_DIRECT_STIFFNESS : 1 / sharing) / (row->response * h * h);
}

void start_links(LinkSystem *system) {
    take_frames(system);
    for (const Assembly *assembly = system->assemblies; assembly < assemblies_end(system); assembly++)
        EACH_IN (LinkConstraint, link, system->links, assembly->links) {
            measure_link(system, link);
            EACH_IN (Row, row, system->rows, link->rows) {
                if (row->response == 0) row->law.stiffness = 0;
                else {
                    row->impulse = link->link->row_forces[row->law.slot] * system->group->h / 2 *
                                   old_force_scale(system->group, &system->group->bodies[link->bodies[0]]);
                    if (row->law.stiffness > 0)
                        row->law.stiffness = lesser(row->law.stiffness, max_stiffness(system, assembly, link, row));
                }
                row->strain = link->link->strains[row->law.slot];
                widen_limits(link, row);
            }
            warm_start(system, link);
        }
}

/// So that a hinge can tell how many whole turns it has made, however fast it spins.
static void foresee_angle(const LinkSystem *system, LinkConstraint *link) {
    const Group *group = system->group;
    if (!link->has_axle) return;
    LobVec3 spin = group->bodies[link->bodies[0]].spin;
    if (link->bodies[1] != group->count) spin = lob_vec3_sub(spin, group->bodies[link->bodies[1]].spin);
    LobQuat axes = lob_quat_mul(system->frames[link->bodies[1]].rotation, link->link->axes[1]);
    link->angle += group->h * unrotate(axes, spin).z;
}

void update_links(LinkSystem *system) {
    take_frames(system);
    for (Assembly *assembly = system->assemblies; assembly < assemblies_end(system); assembly++) {
        assembly->factored = false;
        EACH_IN (LinkConstraint, link, system->links, assembly->links) {
            foresee_angle(system, link);
            measure_link(system, link);
            EACH_IN (Row, row, system->rows, link->rows) {
                if (!assembly->direct) row->strain = row->value - clamped(row->value, row->min, row->max);
                else {
                    row->strain = is_at_limit(row->regime) ? -row->compliance * row->impulse * system->group->h : 0;
                    widen_limits(link, row);
                }
            }
            warm_start(system, link);
        }
    }
}

// Solving.

static Softness softness_in(const LinkSystem *system, const Assembly *assembly, Half half) {
    if (half == HALF_SECOND) return (Softness){0, 1};
    return assembly->direct ? (Softness){1 / system->group->h, 1} : softness_of(LINK_SOFTNESS_RATE, system->group->h);
}

/// A spring acts with its mean force over the substep, whose work is exactly the energy that it gives up.
static void set_law(Row *row, Half half, double h, double bias_rate) {
    const RowLaw *law = &row->law;
    double below = row->min - row->value, above = row->max - row->value;
    row->min_speed = below * (below < 0 && !row->locked ? 1 / h : bias_rate);
    row->max_speed = above * (above > 0 && !row->locked ? 1 / h : bias_rate);
    if (half == HALF_FIRST) row->curvature = row->last_curvature;
    else row->last_curvature = row->curvature, row->curvature = 0;
    if (row->locked) return;
    double value = half == HALF_FIRST ? row->value : (row->value + row->last_value) / 2;
    row->preload = law->stiffness * (law->target - value) * h / 2;
    row->slope = (law->damping + (half == HALF_FIRST ? law->stiffness * h / 2 : 0)) * h / 2;
    row->max_drive = law->strength * h / 2;
}

void begin_half(const LinkSystem *system, Half half) {
    for (const Assembly *assembly = system->assemblies; assembly < assemblies_end(system); assembly++) {
        double bias_rate = softness_in(system, assembly, half).bias_rate;
        EACH_IN (Row, row, system->rows, assembly->rows) set_law(row, half, system->group->h, bias_rate);
    }
}

static void solve_assembly(const LinkSystem *system, Assembly *assembly, Half half) {
    if (assembly->direct) solve_rows(system, assembly, regularity_in(system, assembly), half == HALF_FIRST);
    else iterate_rows(system, assembly, softness_in(system, assembly, half).mass_scale);
}

void preview_links(const LinkSystem *system, Half half) {
    for (Assembly *assembly = system->assemblies; assembly < assemblies_end(system); assembly++)
        solve_assembly(system, assembly, half);
}

/// Measures the rows where the present velocities would take the bodies. Returns the greatest change in a curvature,
/// and sets `largest` to the greatest curvature; both in slops a substep.
static double update_curvatures(const LinkSystem *system, const Assembly *assembly, double *largest) {
    const Group *group = system->group;
    double h = group->h, change = 0;
    EACH_IN (const uint32_t, index, system->bodies, assembly->bodies) {
        const SolverBody *body = &group->bodies[*index];
        const Motion *motion = &group->motions[*index];
        system->frames[*index] = frame_about(body, lob_vec3_add_scaled(body->center, motion->velocity.v, h),
                                             rotation_after(group, body, lob_vec3_scale(motion->spin.v, h)));
    }
    *largest = 0;
    EACH_IN (const LinkConstraint, link, system->links, assembly->links) {
        Frame frames[2];
        find_frames(system, link, frames);
        LinkPose pose;
        pose_link(&pose, link->link, frames, link->angle);
        EACH_IN (Row, row, system->rows, link->rows) {
            if (row->response == 0) continue;
            double speed = link_row_speed(&group->motions[link->bodies[0]], &group->motions[link->bodies[1]], row);
            double bend = measure_row(&pose, row->law.freedom).value - row->value - speed * h;
            if (row->law.freedom == FREEDOM_TWIST) bend = remainder(bend, 2 * LOB_PI);
            change = greater(change, fabs(bend - row->curvature * h) / slop_of(link, row));
            *largest = greater(*largest, fabs(bend) / slop_of(link, row));
            row->curvature = bend / h;
        }
    }
    return change;
}

static double kinetic_energy_of(const LinkSystem *system, const Assembly *assembly) {
    double energy = 0;
    EACH_IN (const uint32_t, index, system->bodies, assembly->bodies)
        energy += kinetic_energy(&system->group->motions[*index]);
    return energy;
}

/// Keeps the bodies to the tangents of their constraints, with no regard to errors. That cannot add energy.
static void aim_along_tangents(const LinkSystem *system, Assembly *assembly) {
    EACH_IN (Row, row, system->rows, assembly->rows) {
        set_law(row, HALF_FIRST, system->group->h, 0);
        row->curvature = 0;
    }
    solve_rows(system, assembly, regularity_in(system, assembly), false);
}

/// Newton's method, with the Jacobian of the substep's start. False if it does not converge.
static bool aim_along_curves(const LinkSystem *system, Assembly *assembly) {
    EACH_IN (Row, row, system->rows, assembly->rows) set_law(row, HALF_FIRST, system->group->h, 1 / system->group->h);
    solve_assembly(system, assembly, HALF_FIRST);
    double last_change = INFINITY, largest;
    for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
        double change = update_curvatures(system, assembly, &largest);
        if (!(change < last_change) && !(change <= 1)) return false;
        solve_assembly(system, assembly, HALF_FIRST);
        if (change < NEWTON_TOLERANCE * (1 + largest)) break;
        last_change = change;
    }
    return true;
}

/// If the bodies turn too fast to be aimed along their curves, they keep to the tangents, and the error is removed at
/// the end of the slice.
static void aim(const LinkSystem *system, Assembly *assembly) {
    aim_along_tangents(system, assembly);
    double most = kinetic_energy_of(system, assembly) * MAX_AIMING_GAIN;
    EACH_IN (const LinkConstraint, link, system->links, assembly->links) {
        const Motion *a = &system->group->motions[link->bodies[0]], *b = &system->group->motions[link->bodies[1]];
        double speed = 10 * LINK_SLOP * link->span / system->group->h;
        most += speed * speed * (1 / a->velocity.spare + (b->velocity.spare > 0 ? 1 / b->velocity.spare : 0));
    }
    if (aim_along_curves(system, assembly) && kinetic_energy_of(system, assembly) <= most) return;
    assembly->diverged = true;
    aim_along_tangents(system, assembly);
}

static bool exceeds(LobVec3 impulse, double limit, double seconds) {
    return limit > 0 && magnitude(impulse) > limit * seconds;
}

/// Counts the half's impulses. If they would overload the link, it breaks and takes them back.
static bool breaks(const LinkSystem *system, LinkConstraint *link) {
    const LobLinkDef *def = &link->link->def;
    double square = 0;
    EACH_IN (Row, row, system->rows, link->rows) {
        row->total += row->impulse;
        if (row->law.freedom < FREEDOM_SWING_X) square += row->impulse * row->impulse;
    }
    link->squared_impulses += square;
    if (link->broken || !link->breakable) return false;
    LobVec3 impulse, angular_impulse;
    add_up_impulses(system, link, &impulse, &angular_impulse);
    double seconds = system->group->slice->duration;
    link->broken = exceeds(impulse, def->break_force, seconds) || exceeds(angular_impulse, def->break_torque, seconds);
    if (!link->broken) return false;
    EACH_IN (Row, row, system->rows, link->rows) {
        apply_to_row(&system->group->motions[link->bodies[0]], &system->group->motions[link->bodies[1]], row,
                     -row->impulse);
        row->response = 0;
    }
    return true;
}

void solve_links(const LinkSystem *system, Half half) {
    for (Assembly *assembly = system->assemblies; assembly < assemblies_end(system); assembly++) {
        if (assembly->direct && half == HALF_FIRST) aim(system, assembly);
        else solve_assembly(system, assembly, half);
        bool broke = false;
        EACH_IN (LinkConstraint, link, system->links, assembly->links) broke |= breaks(system, link);
        if (!broke) continue;
        assembly->factored = false;
        solve_assembly(system, assembly, half);
    }
}

static double widest_gap(const LinkSystem *system, const Assembly *assembly) {
    double widest = 0;
    EACH_IN (const LinkConstraint, link, system->links, assembly->links)
        EACH_IN (const Row, row, system->rows, link->rows)
            if (row->law.freedom < FREEDOM_SWING_X && row->response > 0)
                widest =
                    greater(widest, fabs(row->value - clamped(row->value, row->law.min, row->law.max)) / link->span);
    return widest;
}

/// At absurd speeds the solver may overflow. Then the load reads as zero.
static LobVec3 load_of(LobVec3 impulse, double duration) {
    LobVec3 load = lob_vec3_scale(impulse, 1 / duration);
    return lob_vec3_is_finite(load) ? load : lob_vec3(0, 0, 0);
}

/// Returns whether the link has an error to be removed.
static bool store_link(const LinkSystem *system, const Assembly *assembly, const LinkConstraint *link) {
    Group *group = system->group;
    Link *record = link->link;
    double duration = group->slice->duration,
           force = sqrt(link->squared_impulses / (2 * group->substeps)) * 2 / group->h;
    add_up_impulses(system, link, &record->force, &record->torque);
    record->force = load_of(record->force, duration);
    record->torque = load_of(record->torque, duration);
    if (isfinite(link->angle)) record->angle = link->angle;
    record->peak_force = greater(force * (assembly->diverged ? DIVERGED_FACTOR : 1),
                                 record->peak_force / (1 + PEAK_DECAY_RATE * duration));
    record->torn = assembly->torn;
    record->broken = link->broken;
    group->slice->has_broken_links |= link->broken;
    bool has_error = false;
    for (int slot = 0; slot < MAX_LINK_ROWS; slot++) record->row_forces[slot] = record->strains[slot] = 0;
    EACH_IN (const Row, row, system->rows, link->rows) {
        if (row->response == 0) continue;
        record->row_forces[row->law.slot] = (float)clamped(row->impulse * 2 / group->h, -FLT_MAX, FLT_MAX);
        record->strains[row->law.slot] = (float)clamped(row->strain, -FLT_MAX, FLT_MAX);
        has_error |= row->min != row->law.min || row->max != row->law.max;
        group->bodies[link->bodies[0]].restless |= row->regime == REGIME_DRIVEN && row->law.speed != 0;
    }
    return has_error;
}

bool store_links(const LinkSystem *system) {
    bool has_errors = false;
    for (Assembly *assembly = system->assemblies; assembly < assemblies_end(system); assembly++) {
        double gap = widest_gap(system, assembly);
        bool was_torn = system->links[assembly->links.first].link->torn;
        assembly->torn =
            (assembly->diverged && gap > TORN_GAP) || (was_torn && gap > TORN_GAP / 10 && !assembly->looped);
        EACH_IN (const LinkConstraint, link, system->links, assembly->links)
            has_errors |= store_link(system, assembly, link);
    }
    return has_errors;
}
