/// A substep is a leapfrog: impacts, half a kick, a solve, a drift, half a kick, and a relax. So a body that nothing
/// touches follows its parabola exactly, and a swing keeps its energy.
#include "physics/solver/substeps.h"

#include "base/processor.h"
#include "physics/solver/contacts/kernels.h"
#include "physics/solver/contacts/narrow_phase.h"
#include "physics/solver/contacts/schedule.h"
#include "physics/solver/contacts/wedges.h"
#include "physics/solver/links/link_correction.h"
#include "physics/solver/links/link_solver.h"

/// Rounds of impacts in one substep, and iterations of the correction of positions.
enum { MAX_IMPACT_ROUNDS = 8, TRACKED_CORRECTIONS = 8, UNTRACKED_CORRECTIONS = 1 };

/// Seconds of this substep for which the body takes part. One that joins late waits where it joined.
static double time_for(const Group *group, const Drive *drive) {
    return drive->start_time == 0 ? group->h
                                  : clamped((group->substep + 1) * group->h - drive->start_time, 0, group->h);
}

/// The Magnus force turns the air velocity and does no work, as does this Cayley rotation.
static LobVec3 bend(LobVec3 air, LobVec3 turn) {
    LobVec3 half = lob_vec3_scale(turn, 0.5),
            across = lob_vec3_cross(half, lob_vec3_add(air, lob_vec3_cross(half, air)));
    return lob_vec3_add_scaled(air, across, 2 / (1 + lob_vec3_length2(half)));
}

static void apply_forces(const Group *group, const SolverBody *body, Drive *drive, double time) {
    const LobBodyDef *def = &body->body->def;
    const LobWorld *world = group->slice->world;
    Dynamics dynamics = world_dynamics(world, &def->material, def->acceleration);
    if (world->attractors.count > 0)
        dynamics.acceleration =
            lob_vec3_add(dynamics.acceleration,
                         attraction_at(world, lob_vec3_add(body->center, drive->travel), group->h).acceleration);
    dynamics.acceleration = lob_vec3_scale(dynamics.acceleration, 1 / body->heft);
    drive->free_velocity = dynamics_kick(&dynamics, drive->free_velocity, time);
    if (def->magnus != 0) {
        LobVec3 spin = body->turns ? basis_apply(&body->mobility, drive->free_spin) : about_plane(world, def->spin);
        LobVec3 air = lob_vec3_sub(drive->free_velocity, dynamics.wind);
        drive->free_velocity = lob_vec3_add(dynamics.wind, bend(air, lob_vec3_scale(spin, def->magnus * time)));
    }
    LobVec3 rate = lob_vec3_add_scaled(scaled_moment(body, def->torque), drive->free_spin, -def->spin_drag);
    if (body->turns)
        drive->free_spin = lob_vec3_add_scaled(drive->free_spin, rate, drag_factors(def->spin_drag, time).velocity);
}

static void kick(Group *group, Zone *zone) {
    for (uint32_t i = zone->first; i < zone->end; i++) {
        Motion *motion = &group->motions[i];
        Drive *drive = &group->drives[i];
        LobVec3 warm = lob_vec3_sub(motion->velocity.v, drive->free_velocity), warm_spin = {0, 0, 0};
        double time = time_for(group, drive) / 2;
        drive->touched |= lob_vec3_length2(warm) > 0;
        drive->free_velocity = motion->velocity.v;
        if (drive->turns) {
            warm_spin = lob_vec3_sub(motion->spin.v, drive->free_spin);
            drive->free_spin = motion->spin.v;
        }
        if (drive->plain) drive->free_velocity = lob_vec3_add_scaled(drive->free_velocity, drive->acceleration, time);
        else apply_forces(group, &group->bodies[i], drive, time);
        motion->velocity.v = lob_vec3_add(drive->free_velocity, warm);
        if (drive->turns) motion->spin.v = lob_vec3_add(drive->free_spin, warm_spin);
    }
}

static void drift(Group *group, Zone *zone) {
    for (uint32_t i = zone->first; i < zone->end; i++) {
        Motion *motion = &group->motions[i];
        Drive *drive = &group->drives[i];
        double time = time_for(group, drive);
        motion->shift.v = lob_vec3_scale(motion->velocity.v, time);
        drive->travel = lob_vec3_add(drive->travel, motion->shift.v);
        if (!drive->turns) continue;
        motion->turn.v = lob_vec3_scale(motion->spin.v, time);
        drive->turned = lob_vec3_add(drive->turned, motion->turn.v);
    }
}

typedef struct Stepper {
    Group *group;
    const ContactKernels *kernels;
    LinkSystem links;
} Stepper;

static const ContactKernels *kernels_for(const LobWorld *world) {
    if (world->portable) return &portable_contact_kernels;
    return FASTEST(&avx2_contact_kernels, &portable_contact_kernels);
}

static void prepare_contacts(const Stepper *stepper) {
    IN_ZONES(stepper->group, retire_contacts, find_zone_contacts, list_zone_contacts, plan_batches,
             stepper->kernels->prepare, list_wedges);
    IN_SEAMS(stepper->group, list_seam_contacts, plan_batches, stepper->kernels->prepare);
}

static bool has_contacts(const Group *group) {
    for (int i = 0; i < group->zone_count; i++)
        if (group->zones[i].contacts.count > 0) return true;
    return false;
}

static void answer_impacts(const Stepper *stepper) {
    Group *group = stepper->group;
    bool lively = has_contacts(group);
    for (int round = 0; round < MAX_IMPACT_ROUNDS && lively; round++) {
        group->looks_everywhere = group->tracked || round > 0;
        IN_SEAMS(group, stepper->kernels->impacts);
        IN_ZONES(group, stepper->kernels->impacts);
        lively = false;
        for (Zone *zone = group->zones; zone < zones_end(group); zone++) lively |= zone->lively, zone->lively = false;
    }
}

/// `sweep` is one iteration on the contacts. Those with colliders come last of them, and links last of all.
static void solve_half(const Stepper *stepper, Half half, Stage *sweep) {
    Group *group = stepper->group;
    IN_ZONES(group, kick);
    if (group->slice->out_of_memory) return;
    begin_half(&stepper->links, half);
    if (has_contacts(group)) {
        preview_links(&stepper->links, half);
        IN_SEAMS(group, sweep);
        IN_ZONES(group, sweep, half == HALF_FIRST ? solve_wedges : relax_wedges);
    }
    solve_links(&stepper->links, half);
}

/// The contacts' forces and compressions are stored, so that the next ones can take them over.
static void track(Stepper *stepper) {
    Group *group = stepper->group;
    IN_SEAMS(group, stepper->kernels->follow, stepper->kernels->store);
    IN_ZONES(group, stepper->kernels->follow, stepper->kernels->store, update_poses);
    group->pose_time = (group->substep + 1) * group->h;
    prepare_contacts(stepper);
    if (!group->slice->out_of_memory) update_links(&stepper->links);
}

static void correct_positions(const Stepper *stepper) {
    Group *group = stepper->group;
    const ContactKernels *kernels = stepper->kernels;
    bool has_link_errors = store_links(&stepper->links), overlapping = false;
    for (const Zone *zone = group->zones; zone < zones_end(group); zone++) overlapping |= zone->overlapping;
    if (!has_link_errors && !overlapping) return;
    IN_ZONES(group, begin_correction, kernels->aim_correction);
    IN_SEAMS(group, kernels->aim_correction);
    aim_link_correction(&stepper->links);
    int count = group->tracked ? TRACKED_CORRECTIONS : UNTRACKED_CORRECTIONS;
    for (int i = 0; i < count; i++) {
        if (i == 1) settle_for_link_correction(&stepper->links);
        correct_links(&stepper->links);
        if (i == 0 || i == count - 1) limit_link_correction(&stepper->links);
        IN_SEAMS(group, kernels->correct);
        IN_ZONES(group, kernels->correct);
    }
    IN_ZONES(group, end_correction);
    finish_link_correction(&stepper->links);
}

void run_substeps(Group *group) {
    Slice *slice = group->slice;
    Stepper stepper = {group, kernels_for(slice->world)};
    find_assemblies(&stepper.links, group);
    prepare_contacts(&stepper);
    if (!slice->out_of_memory) start_links(&stepper.links);
    for (; group->substep < group->substeps && !slice->out_of_memory; group->substep++) {
        answer_impacts(&stepper);
        solve_half(&stepper, HALF_FIRST, stepper.kernels->solve);
        IN_ZONES(group, drift);
        if (group->tracked) track(&stepper);
        solve_half(&stepper, HALF_SECOND, stepper.kernels->relax);
    }
    IN_SEAMS(group, stepper.kernels->store);
    IN_ZONES(group, stepper.kernels->store, group->tracked ? NULL : update_poses);
    if (!slice->out_of_memory) correct_positions(&stepper);
    for (uint32_t i = 0; i < stepper.links.link_count; i++) stepper.links.links[i].link->reeled = false;
}
