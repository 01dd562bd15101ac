/// Modelling: meshes made from solids, points and fields, and their sections. Each returns NULL on failure.
#ifndef LOB_MODELLING_H
#define LOB_MODELLING_H

#include <lob/shape.h>

LOB_BEGIN_API

// Booleans. Each operand is closed and faces outward. Its separate parts may overlap, but none passes through itself.
// The result is closed, and has no faces if nothing is left. Each flat region of it is one face, with seams to its
// holes.

LobMesh *lob_mesh_union(const LobContext *context, const LobMesh *a, const LobMesh *b, LobError *error);
LobMesh *lob_mesh_subtract(const LobContext *context, const LobMesh *a, const LobMesh *b, LobError *error);
LobMesh *lob_mesh_intersect(const LobContext *context, const LobMesh *a, const LobMesh *b, LobError *error);

/// As `lob_shape_from_points`, but with no limit on the vertices other than a mesh's own.
LobMesh *lob_mesh_hull(const LobContext *context, const LobVec3 *points, size_t count, LobError *error);
/// Catmull-Clark subdivision, `times` over. Each gives a quad for each corner.
LobMesh *lob_mesh_smooth(const LobContext *context, const LobMesh *mesh, int times, LobError *error);
/// The meshes have the same faces. The result has the UVs and smoothing of `a`.
LobMesh *lob_mesh_lerp(const LobContext *context, const LobMesh *a, const LobMesh *b, double t, LobError *error);

#define LOB_MAX_GRID_POINTS 30000000

/// Evenly spaced points that span the bounds: `cells + 1` along each axis.
typedef struct LobGrid {
    LobBounds bounds;
    int cells[3];
} LobGrid;

/// The closed surface of the region where a field is negative, cut off at the bounds. It may have no faces. There is a
/// sample for each point, in rows along X and layers across Z.
LobMesh *lob_mesh_isosurface(const LobContext *context, LobGrid grid, const double *samples, LobError *error);

/// A closed loop does not repeat its first point. Only an open mesh gives loops that are not closed.
typedef struct LobLoop {
    const LobVec3 *points;
    size_t count;
    bool closed;
} LobLoop;

typedef struct LobSection {
    const LobLoop *loops;
    size_t loop_count;
} LobSection;

/// Seen from in front of the plane, outer loops run counter-clockwise and holes clockwise. A face that lies in the
/// plane counts if the solid is behind it.
LobSection *lob_mesh_slice(const LobContext *context, const LobMesh *mesh, LobPlane plane, LobError *error);
/// NULL is ignored.
void lob_section_destroy(LobSection *section);

LOB_END_API

#endif
