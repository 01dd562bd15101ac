/// A mesh in the making, in scratch memory. The first failure sticks and turns later calls into nothing, so a builder
/// adds all it has and hears how it went from `draft_finish`.
#ifndef MESH_DRAFT_H
#define MESH_DRAFT_H

#include "base/error.h"

#include <lob/mesh_builders.h>

/// Vertices weld within this share of the largest coordinate: enough for sin(2 pi), and for a few turns and moves.
#define WELD_TOLERANCE 1e-13

/// One block of `bytes`, with the arrays after this header.
struct LobMesh {
    LobMeshData data;
    const LobContext *context;
    size_t references, bytes;
    bool closed;   ///< An even number of faces meet at every edge.
    bool oriented; ///< As many run along each edge one way as the other.
};

typedef struct MeshDraft {
    const LobContext *context;
    LobContext scratch;
    LobError *error;
    bool failed;
    /// Welds nothing, so that vertices keep their numbers.
    bool keep_vertices;
    /// Takes normals only as labels: corners at one vertex with equal ones get the mean of their faces' normals.
    /// Otherwise a normal is kept, and a zero one becomes its face's.
    bool smooth;
    LobVec3 *vertices;
    LobCorner *corners;
    uint32_t *face_starts;
    size_t vertex_count, corner_count, face_count;
    size_t vertex_capacity, corner_capacity, face_capacity;
} MeshDraft;

/// Whether that many triangles are within the limit.
bool mesh_fits(double triangles, LobError *error);

MeshDraft draft_start(const LobContext *context, LobError *error);
/// Frees the draft. NULL if anything failed.
LobMesh *draft_finish(MeshDraft *draft);

/// These return whether the draft is still good.
bool draft_fail(MeshDraft *draft, const char *format, ...) PRINTF_LIKE(2);
/// Fails it for lack of memory unless `ok`.
bool draft_check_memory(MeshDraft *draft, bool ok);
/// Refuses at once a mesh that would be too large.
bool draft_check_triangles(MeshDraft *draft, double triangles);
bool draft_check_size(MeshDraft *draft, const char *name, double size);
bool draft_check_count(MeshDraft *draft, const char *name, long long count, int min);
bool draft_check_point(MeshDraft *draft, LobVec3 point);
bool draft_check_corners(MeshDraft *draft, size_t count);

/// Returns its number.
uint32_t draft_add_vertex(MeshDraft *draft, LobVec3 position);
void draft_add_corner(MeshDraft *draft, LobCorner corner);
/// Makes a face of the corners added since the last one.
void draft_close_face(MeshDraft *draft);
void draft_add_face(MeshDraft *draft, const LobCorner *corners, size_t count);

/// Cosine and sine, exact at the quarter turns.
LobVec2 unit_circle_point(double angle);
/// Whether the 4 x 4 turns a mesh inside out, so that its faces have to be reversed.
bool matrix_mirrors(const LobMatrix *matrix);

typedef struct GridPoint {
    LobVec3 position, normal;
    LobVec2 uv;
} GridPoint;

typedef GridPoint GridFunction(const void *data, int column, int row);

/// Quads between the points from (0, 0) to (columns, rows). From the front, columns run right and rows up.
void draft_add_grid(MeshDraft *draft, int columns, int rows, GridFunction *point_at, const void *data);
/// A flat face that closes the first or the last row of a grid whose columns go all the way round.
void draft_add_cap(MeshDraft *draft, int columns, int row, GridFunction *point_at, const void *data);

// Steps of `draft_finish`. Each is false when memory is short.

/// Joins vertices that differ only by rounding, and drops the corners and faces that collapse.
bool draft_weld(MeshDraft *draft);
/// Cuts a face, whose corners start at `first`, into `count - 2` triangles. It may be concave.
bool triangulate(const LobContext *scratch, const LobMeshData *data, uint32_t first, uint32_t count,
                 LobTriangle *triangles);
/// Out of the front of a face. Its length is twice the area.
LobVec3 face_cross(const LobMeshData *data, uint32_t first, uint32_t count);
/// A mesh like `counts`, with zeroed arrays of its own.
LobMesh *mesh_allocate(const LobContext *context, LobMeshData counts);
/// A copy that takes its memory from `context`, and shares nothing with `mesh`.
LobMesh *mesh_copy(const LobContext *context, const LobMesh *mesh, LobError *error);

#endif
