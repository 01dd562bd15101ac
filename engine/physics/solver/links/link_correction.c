#include "physics/solver/links/link_correction.h"

#include "physics/solver/links/link_solver.h"
#include "physics/solver/links/row_solver.h"
#include "physics/solver/state/poses.h"

/// Radians in one slice.
#define MAX_CORRECTION_ANGLE 0.7
/// 1/s. The share of its span by which a rod or a rope catches up.
#define CATCH_UP_RATE 3.0
/// The most by which reeling changes a swing's speed in one slice.
#define MAX_REEL_RATIO 2.0

/// An error that was left from earlier slices, when something was in the way, is made up at a steady speed.
static double wanted_change(const LinkSystem *system, const LinkConstraint *link, const Row *row, double error) {
    if (row->law.freedom != FREEDOM_DISTANCE || link->link->torn) return -error;
    double most =
        greater(fabs(error) - link->link->lag, 0) + CATCH_UP_RATE * link->span * system->group->slice->duration;
    link->link->lag = fabs(error);
    return -clamped(error, -most, most);
}

void aim_link_correction(const LinkSystem *system) {
    for (uint32_t i = 0; i < system->link_count; i++)
        EACH_IN (Row, row, system->rows, system->links[i].rows) {
            double unstrained = row->value - row->strain,
                   error = unstrained - clamped(unstrained, row->law.min, row->law.max);
            double change = wanted_change(system, &system->links[i], row, error);
            row->min_speed = row->locked || error < 0 ? change : row->law.min - unstrained;
            row->max_speed = row->locked || error > 0 ? change : row->law.max - unstrained;
            row->impulse = row->preload = row->slope = row->max_drive = row->curvature = 0;
        }
}

void settle_for_link_correction(const LinkSystem *system) {
    for (const Assembly *assembly = system->assemblies; assembly < assemblies_end(system); assembly++) {
        if (!assembly->direct) continue;
        EACH_IN (const LinkConstraint, link, system->links, assembly->links)
            EACH_IN (Row, row, system->rows, link->rows) {
                double got = link_row_speed(&system->group->motions[link->bodies[0]],
                                            &system->group->motions[link->bodies[1]], row);
                if (row->min_speed > 0) row->min_speed = clamped(got, 0, row->min_speed);
                if (row->max_speed < 0) row->max_speed = clamped(got, row->max_speed, 0);
                if (row->locked)
                    row->min_speed = row->max_speed =
                        fabs(row->min_speed) < fabs(row->max_speed) ? row->min_speed : row->max_speed;
            }
    }
}

/// A loop that cannot close, such as a chain too short for its anchors, would zigzag if it were corrected in full.
static double damping_of(const LinkSystem *system, const Assembly *assembly) {
    double worst = 0;
    EACH_IN (const LinkConstraint, link, system->links, assembly->links)
        EACH_IN (const Row, row, system->rows, link->rows)
            if (row->law.freedom < FREEDOM_SWING_X)
                worst = greater(worst, greater(row->min_speed, -row->max_speed) / link->span);
    return lesser(4 * worst, 1);
}

void correct_links(const LinkSystem *system) {
    for (Assembly *assembly = system->assemblies; assembly < assemblies_end(system); assembly++) {
        if (!assembly->direct) iterate_rows(system, assembly, 1);
        else
            solve_rows(system, assembly,
                       regularity_in(system, assembly) + (assembly->looped ? damping_of(system, assembly) : 0), true);
    }
}

/// The farthest that the correction turns a body, or a rod or a rope.
static double largest_turn(const LinkSystem *system, const Assembly *assembly) {
    const Group *group = system->group;
    double angle = 0;
    EACH_IN (const uint32_t, index, system->bodies, assembly->bodies)
        angle = greater(angle, magnitude(basis_apply(&group->bodies[*index].mobility, group->motions[*index].spin.v)));
    EACH_IN (const LinkConstraint, link, system->links, assembly->links) {
        const Row *row = &system->rows[link->rows.first];
        if (!assembly->torn || link->rows.count == 0 || row->law.freedom != FREEDOM_DISTANCE) continue;
        LobVec3 shift =
            lob_vec3_sub(group->motions[link->bodies[0]].velocity.v, group->motions[link->bodies[1]].velocity.v);
        angle = greater(angle, magnitude(project_on_plane(shift, row->force)) / greater(row->value, link->span));
    }
    return angle;
}

void limit_link_correction(const LinkSystem *system) {
    for (const Assembly *assembly = system->assemblies; assembly < assemblies_end(system); assembly++) {
        double scale = MAX_CORRECTION_ANGLE / greater(largest_turn(system, assembly), MAX_CORRECTION_ANGLE);
        EACH_IN (const uint32_t, index, system->bodies, assembly->bodies) {
            Motion *motion = &system->group->motions[*index];
            motion->spin.v = lob_vec3_scale(motion->spin.v, scale);
            // A body that has only been put far away still comes straight home.
            if (assembly->torn) motion->velocity.v = lob_vec3_scale(motion->velocity.v, scale);
        }
    }
}

void finish_link_correction(const LinkSystem *system) {
    const Group *group = system->group;
    for (uint32_t i = 0; i < system->link_count; i++) {
        const LinkConstraint *link = &system->links[i];
        const Row *row = &system->rows[link->rows.first];
        if (link->rows.count == 0 || row->law.freedom != FREEDOM_DISTANCE) continue;
        Frame frames[2] = {solver_frame(&group->bodies[link->bodies[0]]), body_frame(NULL)};
        if (link->bodies[1] != group->count) frames[1] = solver_frame(&group->bodies[link->bodies[1]]);
        LinkPose pose;
        pose_link(&pose, link->link, frames, 0);
        RowGeometry now = measure_row(&pose, FREEDOM_DISTANCE);
        link->link->lag = greater(link->link->lag - fabs(now.value - row->value), 0);
        if (!link->link->reeled || fabs(now.value - row->value) < RELATIVE_EPSILON * link->span) continue;
        Padded *a = &group->motions[link->bodies[0]].velocity, *b = &group->motions[link->bodies[1]].velocity;
        double gain = clamped(row->value / now.value, 1 / MAX_REEL_RATIO, MAX_REEL_RATIO) - 1;
        LobVec3 impulse =
            lob_vec3_scale(project_on_plane(lob_vec3_sub(a->v, b->v), now.force), gain / (a->spare + b->spare));
        a->v = lob_vec3_add_scaled(a->v, impulse, a->spare);
        b->v = lob_vec3_add_scaled(b->v, impulse, -b->spare);
    }
}
