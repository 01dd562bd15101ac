#include "physics/state/validation.h"

#include "base/error.h"
#include "geometry/bounds.h"

bool valid_number(const char *name, double value, double min, LobError *error) {
    if (value >= min && value <= LOB_MAX_MAGNITUDE) return true;
    return error_set(error, "%s must be from %g to %g, not %g", name, min, LOB_MAX_MAGNITUDE, value);
}

bool valid_vector(const char *name, LobVec3 value, LobError *error) {
    if (fabs(value.x) <= LOB_MAX_MAGNITUDE && fabs(value.y) <= LOB_MAX_MAGNITUDE && fabs(value.z) <= LOB_MAX_MAGNITUDE)
        return true;
    return error_set(error, "%s must be within %g on each axis, not (%g, %g, %g)", name, LOB_MAX_MAGNITUDE, value.x,
                     value.y, value.z);
}

bool valid_material(const LobMaterial *material, LobError *error) {
    return valid_number("gravity_scale", material->gravity_scale, -LOB_MAX_MAGNITUDE, error) &&
           valid_number("drag", material->drag, 0, error) &&
           valid_number("quadratic_drag", material->quadratic_drag, 0, error) &&
           valid_number("brake", material->brake, 0, error) && valid_number("bounce", material->bounce, 0, error) &&
           valid_number("friction", material->friction, 0, error) &&
           valid_number("rest_speed", material->rest_speed, LOB_MIN_REST_SPEED, error);
}

LobFlight clamp_flight(LobFlight flight) {
    LobBounds limits = bounds_grown((LobBounds){0}, LOB_MAX_MAGNITUDE);
    return (LobFlight){bounds_clamp(limits, flight.position), bounds_clamp(limits, flight.velocity)};
}
