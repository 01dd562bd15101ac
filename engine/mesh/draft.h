/// A mesh in the making, in scratch memory. The first failure sticks and turns later calls into nothing, so a builder
/// adds all it has and hears how it went from `draft_finish`.
#ifndef MESH_DRAFT_H
#define MESH_DRAFT_H

#include "base/error.h"
#include "mesh/mesh.h"

#include <lob/mesh_builders.h>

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

#endif
