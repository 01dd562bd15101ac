/// Tracks which bodies enter sensors and which are inside them. A body that leaves and comes back within one slice
/// counts as having stayed.
#ifndef PHYSICS_SLICE_SENSORS_H
#define PHYSICS_SLICE_SENSORS_H

#include "physics/slice/slice.h"

bool has_sensors(const LobWorld *world);
/// Records the sensors that a body enters in the first `span` seconds of an arc that starts at `time`.
void find_sensor_entries(Slice *slice, const Body *body, const Arc *arc, double time, double span);
/// Call once the bodies have moved. Adds a hit for each entry, and records which bodies are now inside.
void update_sensors(Slice *slice);
/// Forgets which bodies are known to be inside its mesh.
void note_sensor_reshaped(LobWorld *world, const Collider *sensor);

/// Binary search: the index of the first of the world's sensor overlaps that does not sort before `overlap`.
size_t find_sensor_overlap(const LobWorld *world, SensorOverlap overlap);

#endif
