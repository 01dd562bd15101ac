/// A convex hull as a shape: its vertices and flat faces, and the searches that collision makes of them.
#ifndef SHAPES_HULL_H
#define SHAPES_HULL_H

#include "shapes/mesh_shape.h"

/// A convex polygon. Its vertices are `corners[first]` onward, counter-clockwise as seen from outside.
typedef struct HullFace {
    LobPlane plane;
    uint32_t first, count;
} HullFace;

/// Immutable, except for `references`. The hull of points in one plane is a polygon, with two opposite faces.
struct LobHull {
    const LobContext *context;
    size_t references;
    LobShape surface; ///< The same faces as a mesh shape.
    LobVec3 *vertices;
    HullFace *faces;
    uint32_t *corners; ///< Indices into `vertices`.
    size_t vertex_count, face_count, corner_count;
    LobVec3 center;      ///< The centroid.
    double inner_radius; ///< From `center` to the nearest face.
};

/// A vertex that lies farthest along `direction`, which may have any length.
LobVec3 hull_support(const LobHull *hull, LobVec3 direction);
/// Of the faces at that vertex, the one whose normal is nearest to `direction`.
const HullFace *hull_support_face(const LobHull *hull, LobVec3 direction);
/// The face that the point is farthest in front of. For a point inside, that is the nearest face.
const HullFace *hull_nearest_face(const LobHull *hull, LobVec3 point);

/// The hull of a mesh that is convex, to within the rounding of a model file. Any other mesh gives an error that points
/// to `hull`.
bool hull_of_convex_mesh(const LobContext *context, const LobMeshShape *mesh, LobShape *hull, LobError *error);

#endif
