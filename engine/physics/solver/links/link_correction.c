#include "physics/solver/links/link_correction.h"

#include "physics/solver/links/link_solver.h"
#include "physics/solver/links/row_solver.h"
#include "physics/solver/state/poses.h"

/// Radians in one slice.
#define MAX_CORRECTION_ANGLE 0.7
/// The most by which reeling changes a swing's speed in one slice.
#define MAX_REEL_RATIO 2.0

void aim_link_correction(const LinkSystem *system) {
    for (uint32_t i = 0; i < system->row_count; i++) {
        Row *row = &system->rows[i];
        double unstrained = row->value - row->strain;
        row->min_speed = row->law.min - unstrained;
        row->max_speed = row->law.max - unstrained;
        row->impulse = row->preload = row->slope = row->max_drive = row->curvature = 0;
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
                       regularity_of(assembly) + (assembly->looped ? damping_of(system, assembly) : 0), true);
    }
}

void limit_link_correction(const LinkSystem *system) {
    const Group *group = system->group;
    for (const Assembly *assembly = system->assemblies; assembly < assemblies_end(system); assembly++) {
        double angle = 0;
        EACH_IN (const uint32_t, index, system->bodies, assembly->bodies)
            angle =
                greater(angle, magnitude(basis_apply(&group->bodies[*index].mobility, group->motions[*index].spin.v)));
        if (angle <= MAX_CORRECTION_ANGLE) continue;
        // What is scaled back is the motion about the centres, so a body that was put far away still comes home.
        EACH_IN (const uint32_t, index, system->bodies, assembly->bodies)
            group->motions[*index].spin.v = lob_vec3_scale(group->motions[*index].spin.v, MAX_CORRECTION_ANGLE / angle);
    }
}

void conserve_reeled_momentum(const LinkSystem *system) {
    const Group *group = system->group;
    for (uint32_t i = 0; i < system->link_count; i++) {
        const LinkConstraint *link = &system->links[i];
        const Row *row = &system->rows[link->rows.first];
        if (!link->link->reeled || link->rows.count == 0 || row->law.freedom != FREEDOM_DISTANCE) continue;
        Frame frames[2] = {solver_frame(&group->bodies[link->bodies[0]]), body_frame(NULL)};
        if (link->bodies[1] != group->count) frames[1] = solver_frame(&group->bodies[link->bodies[1]]);
        LinkPose pose = link_pose(link->link, frames, 0);
        RowGeometry now = measure_row(&pose, FREEDOM_DISTANCE);
        if (fabs(now.value - row->value) < RELATIVE_EPSILON * link->span) continue;
        Padded *a = &group->motions[link->bodies[0]].velocity, *b = &group->motions[link->bodies[1]].velocity;
        double gain = clamped(row->value / now.value, 1 / MAX_REEL_RATIO, MAX_REEL_RATIO) - 1;
        LobVec3 impulse =
            lob_vec3_scale(project_on_plane(lob_vec3_sub(a->v, b->v), now.force), gain / (a->spare + b->spare));
        a->v = lob_vec3_add_scaled(a->v, impulse, a->spare);
        b->v = lob_vec3_add_scaled(b->v, impulse, -b->spare);
    }
}
