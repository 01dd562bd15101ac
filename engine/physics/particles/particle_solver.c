#include "physics/particles/particle_solver.h"

#include "physics/colliders/block_solver.h"
#include "physics/colliders/depenetration.h"
#include "physics/colliders/move_and_slide.h"
#include "physics/impacts/trajectory.h"
#include "physics/state/validation.h"

enum { SUBSTEP_RATE = 240, ROUNDS = 8 };

/// Solves the contacts for one substep. Returns one that pushes on the particle, or NULL.
static const Contact *solve_contacts(const CollisionProxy *proxy, const ContactList *near, double h,
                                     LobVec3 *velocity) {
    const Contact *support = NULL;
    BlockSolver solver;
    for (solver.count = 0; solver.count < near->count; solver.count++) {
        const Contact *contact = &near->contacts[solver.count];
        solver.contacts[solver.count] = (WallContact){contact->separation.normal, contact->velocity,
                                                      .distance = greater(contact->separation.distance, 0),
                                                      .friction = collider_material(proxy, contact->collider).friction};
    }
    for (int round = near->count > 1 ? ROUNDS : 1; round > 0; round--)
        for (int i = 0; i < near->count; i++) {
            *velocity = solve_wall_contact(&solver.contacts[i], *velocity, h);
            if (solver.contacts[i].normal_impulse > 0) support = &near->contacts[i];
        }
    if (near->count > 1) *velocity = block_solver_solve(&solver, *velocity, h);
    return support;
}

static LobVec3 resolve_bounces(const CollisionProxy *proxy, const ContactList *near, double min_speed,
                               LobVec3 velocity) {
    for (const Contact *contact = near->contacts; contact < near->contacts + near->count; contact++) {
        LobVec3 relative = lob_vec3_sub(velocity, contact->velocity);
        double closing = -lob_vec3_dot(relative, contact->separation.normal);
        if (closing <= min_speed) continue;
        relative = velocity_after_impact(collider_material(proxy, contact->collider), relative,
                                         contact->separation.normal, closing);
        velocity = lob_vec3_add(relative, contact->velocity);
    }
    return velocity;
}

/// Substeps a particle in a corner or on a curve from `time` to `end`, with no warm starting. Returns whether it ends
/// at rest.
static bool run_substeps(const CollisionProxy *proxy, LobFlight *flight, double time, double end) {
    Dynamics dynamics = world_dynamics(proxy->world, proxy->material, lob_vec3(0, 0, 0));
    int substeps = (int)ceil((end - time) * SUBSTEP_RATE - SUBSTEP_COUNT_TOLERANCE);
    double h = (end - time) / greater(substeps, 1), first_speed = lob_vec3_length(flight->velocity);
    const Contact *support = NULL;
    ContactList near;
    for (int i = 0; i < substeps; i++) {
        find_contacts(proxy, flight->position, time + i * h, CONTACT_MARGIN, &near);
        if (near.inside && depenetrate(proxy, &flight->position, time + i * h))
            find_contacts(proxy, flight->position, time + i * h, CONTACT_MARGIN, &near);
        LobVec3 velocity =
            resolve_bounces(proxy, &near, 4 * h * lob_vec3_length(dynamics.acceleration), flight->velocity);
        flight->velocity = dynamics_kick(&dynamics, velocity, h);
        support = solve_contacts(proxy, &near, h, &flight->velocity);
        *flight = move_and_slide(&(SlideMove){proxy, time + i * h, h, dynamics.acceleration, .bounces = true}, *flight);
    }
    if (!support) return false;
    double slip = lob_vec3_distance(flight->velocity, support->velocity);
    bool gathers_speed = !is_moving(support->collider) && slip > greater(first_speed, MAX_CREEP_SPEED);
    if (slip > proxy->material->rest_speed || gathers_speed) return false;
    flight->velocity = support->velocity;
    return true;
}

bool solve_particle(const CollisionProxy *proxy, LobFlight *flight, double duration) {
    Trajectory trajectory;
    trajectory_init(&trajectory, proxy, lob_vec3(0, 0, 0), *flight, NO_SUPPORT);
    while (trajectory.time < duration) {
        trajectory_plan(&trajectory, duration);
        if (trajectory.unsolvable) break;
        trajectory_handle_event(&trajectory, duration, NULL, NULL);
    }
    bool rests = trajectory.unsolvable ? run_substeps(proxy, &trajectory.flight, trajectory.time, duration)
                                       : trajectory_is_resting(&trajectory);
    *flight = clamp_flight(flight_in_plane(proxy->world, trajectory.flight));
    return rests;
}
