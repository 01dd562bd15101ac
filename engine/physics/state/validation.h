/// Keeps a world's numbers within LOB_MAX_MAGNITUDE. Each check fails with an error that names the value.
#ifndef PHYSICS_STATE_VALIDATION_H
#define PHYSICS_STATE_VALIDATION_H

#include <lob/world.h>

/// Accepts `min` to LOB_MAX_MAGNITUDE.
bool valid_number(const char *name, double value, double min, LobError *error);
/// Accepts components from -LOB_MAX_MAGNITUDE to LOB_MAX_MAGNITUDE.
bool valid_vector(const char *name, LobVec3 value, LobError *error);
/// Accepts any finite quaternion.
bool valid_quat(const char *name, LobQuat value, LobError *error);
/// Accepts a shape whose numbers are those of a valid vector. `owner` is, for instance, "a collider".
bool valid_shape(const char *owner, const LobShape *shape, LobError *error);
bool valid_material(const LobMaterial *material, LobError *error);
bool valid_filter(LobFilter filter, LobError *error);

/// These clamp each component to what `valid_vector` accepts.
LobVec3 clamp_vector(LobVec3 v);
LobFlight clamp_flight(LobFlight flight);

#endif
