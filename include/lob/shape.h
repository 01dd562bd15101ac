/// Solid shapes, for geometric queries and collision.
#ifndef LOB_SHAPE_H
#define LOB_SHAPE_H

#include <lob/mesh.h>

LOB_BEGIN_API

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

typedef enum LobShapeKind {
    LOB_SHAPE_PLANE,
    LOB_SHAPE_SPHERE,
    LOB_SHAPE_BOX,
    LOB_SHAPE_CAPSULE,
    LOB_SHAPE_MESH
} LobShapeKind;

/// Passed by value. Whoever keeps a copy retains it and later releases it. Only a mesh shape counts references.
typedef struct LobShape {
    LobShapeKind kind;
    union {
        LobPlane plane;
        LobSphere sphere;
        LobBox box;
        LobCapsule capsule;
        LobMeshShape *mesh;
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

LOB_END_API

#endif
