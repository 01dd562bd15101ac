/// A mesh as a shape: its triangles in a BVH, and the queries on them.
#ifndef SHAPES_MESH_SHAPE_H
#define SHAPES_MESH_SHAPE_H

#include "geometry/bvh.h"
#include "geometry/closest.h"

/// Immutable, except for `references`.
struct LobMeshShape {
    const LobContext *context;
    size_t references;
    LobMesh *mesh; ///< In world space.
    /// In world space and in the mesh's order, leaving out zero-area triangles. There is at least one.
    Triangle *triangles;
    size_t triangle_count;
    Bvh bvh;       ///< Item i is triangles[i].
    bool closed;   ///< An even number of faces meet at every edge, so there is an inside.
    bool oriented; ///< Each edge is traversed by as many faces in one direction as in the other.
};

void mesh_shape_release(LobMeshShape *shape);
LobVec3 mesh_shape_closest(const LobMeshShape *shape, LobVec3 point);
/// Whether any of the surface is at most `distance` from the point.
bool mesh_shape_is_within(const LobMeshShape *shape, LobVec3 point, double distance);
/// False only if none of the surface is in the box.
bool mesh_shape_may_enter(const LobMeshShape *shape, LobBounds box);
/// Whether the point is inside a closed mesh. A point on the surface may give either answer.
bool mesh_shape_encloses(const LobMeshShape *shape, LobVec3 point);
bool mesh_shape_raycast(const LobMeshShape *shape, LobRay ray, LobRayHit *hit);

#endif
