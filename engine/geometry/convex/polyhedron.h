/// Convex polyhedra with polygon faces, in scratch memory: the hull of points, and prisms.
#ifndef GEOMETRY_CONVEX_POLYHEDRON_H
#define GEOMETRY_CONVEX_POLYHEDRON_H

#include <lob/mesh.h>

/// A polygon has two opposite faces. All zeros is empty.
typedef struct Polyhedron {
    LobVec3 *vertices;
    uint32_t *corners;     ///< Indices into `vertices`, counter-clockwise as seen from outside.
    uint32_t *face_starts; ///< Face i has the corners from face_starts[i] up to face_starts[i + 1].
    /// Edges inside faces that are not quite flat. With these the surface is convex.
    LobEdge *diagonals;
    size_t vertex_count, corner_count, face_count, diagonal_count;
} Polyhedron;

// Free the polyhedron after either of these, even if it fails.

/// The convex hull. Fails if the points are not finite, do not span a plane, or give over `limit` vertices.
bool polyhedron_of_points(const LobContext *scratch, const LobVec3 *points, size_t count, size_t limit,
                          Polyhedron *polyhedron, LobError *error);
/// `outline` is convex, and counter-clockwise about Z. False when out of memory.
bool polyhedron_of_prism(const LobContext *scratch, const LobVec3 *outline, size_t count, double half_depth,
                         Polyhedron *polyhedron);
void polyhedron_free(const LobContext *scratch, Polyhedron *polyhedron);

static inline void polyhedron_add_corner(Polyhedron *polyhedron, size_t vertex) {
    polyhedron->corners[polyhedron->corner_count++] = (uint32_t)vertex;
}

/// Makes a face of the corners added since the previous face.
static inline void polyhedron_close_face(Polyhedron *polyhedron) {
    polyhedron->face_starts[++polyhedron->face_count] = (uint32_t)polyhedron->corner_count;
}

#endif
