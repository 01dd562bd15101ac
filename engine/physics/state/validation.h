/// Keeps a world's numbers within LOB_MAX_MAGNITUDE. Each check fails with an error that names the value.
#ifndef PHYSICS_STATE_VALIDATION_H
#define PHYSICS_STATE_VALIDATION_H

#include <lob/world.h>

/// Accepts `min` to LOB_MAX_MAGNITUDE.
bool valid_number(const char *name, double value, double min, LobError *error);
/// Accepts components from -LOB_MAX_MAGNITUDE to LOB_MAX_MAGNITUDE.
bool valid_vector(const char *name, LobVec3 value, LobError *error);
bool valid_material(const LobMaterial *material, LobError *error);

/// Clamps each component of the position and the velocity to what `valid_vector` accepts.
LobFlight clamp_flight(LobFlight flight);

#endif
