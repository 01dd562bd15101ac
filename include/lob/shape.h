/// Solid shapes, for geometric queries and collision.
#ifndef LOB_SHAPE_H
#define LOB_SHAPE_H

#include <lob/mesh.h>

LOB_BEGIN_API

/// The most vertices of a hull. Any number of points may lie inside it.
#define LOB_MAX_HULL_VERTICES 4096

/// A half-space: solid behind the plane. `normal` has length 1.
typedef struct LobPlane {
    LobVec3 point, normal;
} LobPlane;

typedef struct LobBox {
    LobVec3 center, size;
    LobQuat rotation;
} LobBox;

/// Everything within `radius` of the segment from `a` to `b`.
typedef struct LobCapsule {
    LobVec3 a, b;
    double radius;
} LobCapsule;

/// A mesh's triangles in a bounding volume hierarchy. Reference-counted.
typedef struct LobMeshShape LobMeshShape;
/// A convex polyhedron, or a convex polygon. Reference-counted.
typedef struct LobHull LobHull;

typedef enum LobShapeKind {
    LOB_SHAPE_PLANE,
    LOB_SHAPE_SPHERE,
    LOB_SHAPE_BOX,
    LOB_SHAPE_CAPSULE,
    LOB_SHAPE_MESH,
    LOB_SHAPE_HULL
} LobShapeKind;

/// Passed by value. Whoever keeps a copy retains it and later releases it. Only meshes and hulls count references.
typedef struct LobShape {
    LobShapeKind kind;
    union {
        LobPlane plane;
        LobSphere sphere;
        LobBox box;
        LobCapsule capsule;
        LobMeshShape *mesh;
        LobHull *hull;
    };
} LobShape;

/// `direction` has length 1, and `max_distance` may be infinite.
typedef struct LobRay {
    LobVec3 origin, direction;
    double max_distance;
} LobRay;

typedef struct LobRayHit {
    LobVec3 point, normal;
    double distance;
} LobRayHit;

LobShape lob_shape_retain(LobShape shape);
void lob_shape_release(LobShape shape);
/// Infinite for a plane.
LobBounds lob_shape_bounds(const LobShape *shape);
/// The signed distance to the surface: negative inside a solid or behind a plane.
double lob_shape_distance(const LobShape *shape, LobVec3 point);
/// The nearest point of the surface.
LobVec3 lob_shape_closest(const LobShape *shape, LobVec3 point);
bool lob_shape_contains(const LobShape *shape, LobVec3 point);
bool lob_shape_overlaps(const LobShape *a, const LobShape *b);
/// Where the ray first meets the surface.
bool lob_shape_raycast(const LobShape *shape, LobRay ray, LobRayHit *hit);
/// Where the segment from `a` to `b`, ends included, first meets the surface. A zero-length segment never hits.
bool lob_shape_segment(const LobShape *shape, LobVec3 a, LobVec3 b, LobRayHit *hit);
bool lob_shape_equal(const LobShape *a, const LobShape *b);

/// Makes a shape of the mesh transformed by the 4 x 4 `matrix`, which may be NULL. Release the shape when done.
/// A closed mesh is a solid. An open mesh has no inside, and a hit's normal faces the ray.
bool lob_shape_from_mesh(const LobContext *context, LobMesh *mesh, const LobMatrix *matrix, LobShape *shape,
                         LobError *error);
/// The mesh, already transformed. It lives as long as the shape does.
LobMesh *lob_mesh_shape_mesh(const LobMeshShape *shape);

/// Makes the convex hull of the points. Release the shape when done. Points in one plane give a polygon, and points on
/// one line an error. Detail below about a millionth of the hull's size is taken for rounding, and dropped.
bool lob_shape_from_points(const LobContext *context, const LobVec3 *points, size_t count, LobShape *shape,
                           LobError *error);
/// The hull's faces, as convex polygons; a flat hull has two. It lives as long as the shape does.
LobMesh *lob_hull_mesh(const LobHull *hull);

LOB_END_API

#endif
