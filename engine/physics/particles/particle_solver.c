#include "physics/particles/particle_solver.h"

#include "physics/impacts/trajectory.h"
#include "physics/solver/block_solver.h"

enum { SUBSTEP_RATE = 240, ROUNDS = 8 };

/// Returns the collider that holds it, if any does.
static const Collider *hold_off(const Traveller *traveller, const Touches *near, double h, LobVec3 *velocity) {
    Grip grips[MAX_TOUCHES];
    const Collider *holder = NULL;
    Wedge wedge = {.count = 0};
    for (int i = 0; i < near->count; i++) {
        grips[i] = (Grip){near->touches[i].gap.normal, .distance = greater(near->touches[i].gap.distance, 0)};
        wedge_add(&wedge, &grips[i], near->touches[i].collider);
    }
    for (int round = near->count > 1 ? ROUNDS : 1; round > 0; round--)
        for (int i = 0; i < near->count; i++) {
            const Collider *collider = near->touches[i].collider;
            LobVec3 relative = lob_vec3_sub(*velocity, collider->velocity);
            double friction = surface_of(traveller, collider).friction;
            *velocity = lob_vec3_add(*velocity, grip_solve(&grips[i], relative, friction, rigid(h)));
            if (grips[i].push > 0) holder = collider;
        }
    if (near->count > 1) *velocity = wedge_solve(&wedge, *velocity, h);
    return holder;
}

static LobVec3 bounce_off(const Traveller *traveller, const Touches *near, double unrest, LobVec3 velocity) {
    for (const Touch *touch = near->touches; touch < near->touches + near->count; touch++) {
        LobVec3 relative = lob_vec3_sub(velocity, touch->collider->velocity);
        double closing = -lob_vec3_dot(relative, touch->gap.normal);
        if (closing <= unrest) continue;
        relative = after_impact(surface_of(traveller, touch->collider), relative, touch->gap.normal, closing);
        velocity = lob_vec3_add(relative, touch->collider->velocity);
    }
    return velocity;
}

/// The rest of the slice for a particle in a corner or on a curve: as in a crowd, but with no memory.
static bool jostle(const Traveller *traveller, LobFlight *flight, double time, double end) {
    Dynamics dynamics = world_dynamics(traveller->world, traveller->material, lob_vec3(0, 0, 0));
    int substeps = (int)ceil((end - time) * SUBSTEP_RATE - 1e-3);
    double h = (end - time) / greater(substeps, 1), first_speed = lob_vec3_length(flight->velocity);
    const Collider *holder = NULL;
    for (int i = 0; i < substeps; i++) {
        Touches near;
        find_touches(traveller, flight->position, time + i * h, CONTACT_MARGIN, &near);
        if (near.inside && escape(traveller, &flight->position, time + i * h))
            find_touches(traveller, flight->position, time + i * h, CONTACT_MARGIN, &near);
        LobVec3 velocity = bounce_off(traveller, &near, 4 * h * lob_vec3_length(dynamics.push), flight->velocity);
        flight->velocity = dynamics_kick(&dynamics, velocity, h);
        holder = hold_off(traveller, &near, h, &flight->velocity);
        *flight = glide(&(Glide){traveller, time + i * h, h, dynamics.push}, *flight);
    }
    if (!holder) return false;
    double slip = lob_vec3_distance(flight->velocity, holder->velocity);
    bool gathers_speed = !is_moving(holder) && slip > greater(first_speed, 1e-4);
    if (slip > traveller->material->rest_speed || gathers_speed) return false;
    flight->velocity = holder->velocity;
    return true;
}

bool solve_particle(const Traveller *traveller, LobFlight *flight, double duration) {
    Mover mover;
    mover_start(&mover, traveller, lob_vec3(0, 0, 0), *flight, NO_FOOTING);
    while (mover.time < duration) {
        mover_plan(&mover, duration);
        if (mover.crowded) break;
        mover_meet(&mover, duration, NULL, NULL);
    }
    bool rests = mover.crowded ? jostle(traveller, &mover.flight, mover.time, duration) : mover_rests(&mover);
    *flight = within_limits(mover.flight);
    return rests;
}
