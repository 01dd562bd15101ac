/// A convex hull as a shape: its vertices and flat faces, and the searches that collision makes of them.
#ifndef SHAPES_HULL_H
#define SHAPES_HULL_H

#include "geometry/convex/polyhedron.h"
#include "shapes/mesh_shape.h"

/// A convex polygon. Its vertices are `corners[first]` onward, counter-clockwise as seen from outside.
typedef struct HullFace {
    LobPlane plane;
    uint32_t first, count;
} HullFace;

#define HULL_NO_FACE UINT32_MAX

/// An edge that leaves a vertex: where it ends, and the face on its left. A diagonal of a face has HULL_NO_FACE.
typedef struct HullLink {
    uint32_t vertex, face;
} HullLink;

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
    HullLink *links;
    uint32_t *link_starts;    ///< Vertex i has the links from link_starts[i] up to link_starts[i + 1], diagonals last.
    uint32_t climb_starts[8]; ///< The farthest vertex toward each octant.
    size_t bytes;             ///< Of the one allocation that holds this and its arrays.
};

static inline bool hull_is_polygon(const LobHull *hull) {
    return hull->face_count == 2;
}

static inline LobVec3 hull_corner(const LobHull *hull, const HullFace *face, uint32_t corner) {
    return hull->vertices[hull->corners[face->first + corner]];
}

/// The surface of a hull, and any other shape itself.
static inline const LobShape *hull_as_mesh(const LobShape *shape) {
    return shape->kind == LOB_SHAPE_HULL ? &shape->hull->surface : shape;
}

bool hull_of_polyhedron(const LobContext *context, const Polyhedron *polyhedron, LobShape *shape, LobError *error);
/// A step of `hull_of_polyhedron`.
void hull_find_climb_starts(LobHull *hull);
void hull_release(LobHull *hull);

/// Whether both have the same vertices, in any order.
bool hull_equal(const LobHull *a, const LobHull *b);
bool hull_contains(const LobHull *hull, LobVec3 point);
/// The plane that stands on an edge of a polygon and faces out. Its normal is as long as the edge.
LobPlane hull_polygon_side(const LobHull *hull, uint32_t edge);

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
