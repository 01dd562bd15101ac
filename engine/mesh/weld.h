/// Merges vertices that differ only by rounding. A spatial hash makes it linear in the number of vertices.
#ifndef MESH_WELD_H
#define MESH_WELD_H

#include "mesh/draft.h"

/// The distance within which vertices weld, relative to the largest coordinate. It covers the rounding error of sin(2
/// pi), and of a few rotations and translations.
#define WELD_TOLERANCE 1e-13

/// That distance for the points within these bounds. It is never 0.
double weld_tolerance(LobBounds bounds);
/// Keeps the first of the points that are within `tolerance` of each other on every axis, at the start of `points`, and
/// writes each point's new index to `numbers`. Returns how many are kept, or 0 when out of memory.
size_t weld_points(const LobContext *scratch, LobVec3 *points, size_t count, double tolerance, uint32_t *numbers);
/// A step of `draft_finish`. Also drops the corners and faces that collapse. False when out of memory.
bool draft_weld(MeshDraft *draft);

#endif
