/// Surfaces of revolution: a 2D profile rotated about the Y axis.
#ifndef MESH_BUILD_REVOLUTION_H
#define MESH_BUILD_REVOLUTION_H

#include "mesh/build/grid.h"

/// In `position` and `normal`, x is radial and y is along the axis. `v` is the texture coordinate.
/// The outside of the surface is on the right when following the profile from row to row.
typedef struct ProfilePoint {
    LobVec2 position, normal;
    double v;
} ProfilePoint;

typedef ProfilePoint ProfileFunction(const void *data, int row);

typedef struct Revolution {
    ProfileFunction *profile;
    const void *data;
    int slices;
    double start, length; ///< Of the angle about Y, in radians from -X toward +Z.
} Revolution;

/// A GridFunction over a Revolution: columns are slices, and rows are the profile's points.
GridPoint revolution_point(const void *data, int column, int row);
/// A ProfileFunction over an array of ProfilePoint.
ProfilePoint profile_from_array(const void *points, int row);
/// The unit normal on the right of the segment from `a` to `b`.
LobVec2 profile_normal(LobVec2 a, LobVec2 b);

/// Adds a full turn of a profile that has `rows + 1` points.
void draft_add_revolution(MeshDraft *draft, ProfileFunction *profile, const void *data, int slices, int rows);
/// Starts a draft, and checks the arguments that the cylinder, the cone and the capsule share.
MeshDraft start_round_draft(const LobContext *context, double radius, double height, int slices, LobError *error);

#endif
