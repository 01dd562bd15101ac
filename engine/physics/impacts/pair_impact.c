#include "physics/impacts/pair_impact.h"

static double mass_of(const Trajectory *trajectory) {
    return body_at(trajectory->proxy.world, trajectory->proxy.body)->def.mass;
}

/// The change in velocity from a unit impulse along `direction`. The support absorbs any part that points into it.
static LobVec3 velocity_response(const Trajectory *trajectory, LobVec3 direction) {
    const SupportFace *support = &trajectory->support;
    bool supported = support->collider != NULL_INDEX && lob_vec3_dot(direction, support->normal) < 0;
    return lob_vec3_scale(supported ? project_on_plane(direction, support->normal) : direction,
                          1 / mass_of(trajectory));
}

static void apply_impulse(Trajectory *a, Trajectory *b, LobVec3 direction, double impulse) {
    a->flight.velocity = lob_vec3_add_scaled(a->flight.velocity, velocity_response(a, direction), impulse);
    b->flight.velocity =
        lob_vec3_add_scaled(b->flight.velocity, velocity_response(b, lob_vec3_negate(direction)), impulse);
}

/// The change in the centres' relative speed along `direction` from a unit impulse.
static double inverse_effective_mass(const Trajectory *a, const Trajectory *b, LobVec3 direction) {
    return lob_vec3_dot(lob_vec3_sub(velocity_response(a, direction), velocity_response(b, lob_vec3_negate(direction))),
                        direction);
}

// In these three, `normal` points at the body from what it touches.

static LobVec3 contact_velocity(const Trajectory *trajectory, LobVec3 normal) {
    if (!is_ball(trajectory)) return trajectory->flight.velocity;
    return lob_vec3_add(trajectory->flight.velocity,
                        surface_velocity(&trajectory->spin_forces, trajectory->spin, normal));
}

/// What spin adds to the inverse effective mass for friction.
static double spin_response(const Trajectory *trajectory) {
    return is_ball(trajectory) ? (slip_ratio(&trajectory->spin_forces) - 1) / mass_of(trajectory) : 0;
}

static void spin_up(Trajectory *trajectory, LobVec3 impulse, LobVec3 normal) {
    if (!is_ball(trajectory)) return;
    LobVec3 change = spin_from_friction(&trajectory->spin_forces, impulse, normal);
    trajectory->spin = lob_vec3_add_scaled(trajectory->spin, change, 1 / mass_of(trajectory));
}

bool resolve_pair_impact(Trajectory *a, Trajectory *b, LobVec3 normal, double closing) {
    ContactMaterial material = pair_material(a->proxy.material, b->proxy.material);
    double inverse_mass = inverse_effective_mass(a, b, normal);
    if (inverse_mass * greater(mass_of(a), mass_of(b)) < MIN_INVERSE_MASS_RATIO) return false;
    apply_impulse(a, b, normal, (closing + rebound_speed(material, closing)) / inverse_mass);
    LobVec3 back = lob_vec3_negate(normal);
    LobVec3 slip = project_on_plane(lob_vec3_sub(contact_velocity(b, back), contact_velocity(a, normal)), normal);
    double speed = lob_vec3_length(slip);
    if (material.friction == 0 || speed < NEGLIGIBLE_RATIO * closing) return true;
    LobVec3 direction = lob_vec3_scale(slip, 1 / speed);
    double impulse = lesser(material.friction * (1 + material.bounce) * closing / inverse_mass,
                            speed / (inverse_effective_mass(a, b, direction) + spin_response(a) + spin_response(b)));
    apply_impulse(a, b, direction, impulse);
    spin_up(a, lob_vec3_scale(direction, impulse), normal);
    spin_up(b, lob_vec3_scale(direction, -impulse), back);
    return true;
}
