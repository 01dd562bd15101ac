/// Restitution and friction between two things, and what they do to an impact.
#ifndef PHYSICS_COLLIDERS_CONTACT_MATERIAL_H
#define PHYSICS_COLLIDERS_CONTACT_MATERIAL_H

#include "physics/flight/vector_math.h"

#include <lob/world.h>

/// The combined values for one contact.
typedef struct ContactMaterial {
    double bounce, friction, rest_speed;
} ContactMaterial;

/// Two bodies use the mean of their values.
static inline ContactMaterial pair_material(const LobMaterial *a, const LobMaterial *b) {
    return (ContactMaterial){(a->bounce + b->bounce) / 2, (a->friction + b->friction) / 2,
                             (a->rest_speed + b->rest_speed) / 2};
}

/// The speed at which the two part after an impact; 0 if that would be below `rest_speed`.
static inline double rebound_speed(ContactMaterial material, double closing) {
    double rebound = lesser(material.bounce * closing, LOB_MAX_MAGNITUDE);
    return rebound < material.rest_speed ? 0 : rebound;
}

/// The relative velocity after an impact.
static inline LobVec3 velocity_after_impact(ContactMaterial material, LobVec3 relative, LobVec3 normal,
                                            double closing) {
    LobVec3 sliding =
        shortened(project_on_plane(relative, normal), material.friction * (1 + material.bounce) * closing);
    return lob_vec3_add_scaled(sliding, normal, rebound_speed(material, closing));
}

#endif
