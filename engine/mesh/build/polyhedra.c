#include "mesh/build/polyhedra.h"

#include "base/elementary/real.h"
#include "geometry/closest.h"
#include "mesh/build/grid.h"

/// Adds `count` directions evenly spaced about Y at height `y`, starting `offset` steps from +Z.
static void add_ring(Directions *directions, int count, double y, double offset) {
    for (int i = 0; i < count; i++) {
        LobVec2 around = lob_vec2_scale(unit_circle_point(2 * LOB_PI * (i + offset) / count), sqrt(1 - y * y));
        directions->at[directions->count++] = lob_vec3(around.y, y, around.x);
    }
}

/// Adds a ring, and its reflection through the origin.
static void add_opposite_rings(Directions *directions, int count, double y, double offset) {
    add_ring(directions, count, y, offset);
    add_ring(directions, count, -y, offset + count / 2.0);
}

void solid_directions(LobSolid solid, Directions *vertices, Directions *normals) {
    if (solid == LOB_TETRAHEDRON) {
        add_ring(vertices, 1, 1, 0);
        add_ring(vertices, 3, -1.0 / 3, 0);
        for (int i = 0; i < 4; i++) normals->at[normals->count++] = lob_vec3_negate(vertices->at[i]);
    } else if (solid == LOB_OCTAHEDRON) {
        add_opposite_rings(vertices, 1, 1, 0);
        add_ring(vertices, 4, 0, 0);
        add_opposite_rings(normals, 4, 1 / sqrt(3), 0.5);
    } else {
        Directions *twelve = solid == LOB_ICOSAHEDRON ? vertices : normals,
                   *twenty = twelve == vertices ? normals : vertices;
        add_opposite_rings(twelve, 1, 1, 0);
        add_opposite_rings(twelve, 5, 1 / sqrt(5), 0);
        add_opposite_rings(twenty, 5, sqrt((5 + 2 * sqrt(5)) / 15), 0.5);
        add_opposite_rings(twenty, 5, sqrt((5 - 2 * sqrt(5)) / 15), 0.5);
    }
}

Directions solid_face(const Directions *vertices, LobVec3 normal) {
    double farthest = 0;
    for (int i = 0; i < vertices->count; i++) farthest = real_max(farthest, lob_vec3_dot(vertices->at[i], normal));
    Directions face = {0};
    for (int i = 0; i < vertices->count; i++) {
        LobVec3 vertex = vertices->at[i];
        if (lob_vec3_dot(vertex, normal) < farthest * 0.99) continue;
        int slot = face.count++;
        for (; slot > 1 && lob_vec3_dot(normal, triangle_cross(&(Triangle){face.at[0], face.at[slot - 1], vertex})) < 0;
             slot--)
            face.at[slot] = face.at[slot - 1];
        face.at[slot] = vertex;
    }
    return face;
}

/// The face's UVs are a regular polygon centred in the texture, with the first corner at the top.
static void add_flat_face(MeshDraft *draft, const Directions *face, LobVec3 normal, double radius) {
    for (int i = 0; i < face->count; i++) {
        LobVec2 around = unit_circle_point(2 * LOB_PI * i / face->count), uv = {0.5 - around.y / 2, 0.5 + around.x / 2};
        draft_add_corner(draft, (LobCorner){draft_add_vertex(draft, lob_vec3_scale(face->at[i], radius)), normal, uv});
    }
    draft_close_face(draft);
}

LobMesh *lob_mesh_solid(const LobContext *context, LobSolid solid, double radius, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft_check_size(&draft, "radius", radius);
    Directions vertices = {0}, normals = {0};
    solid_directions(solid, &vertices, &normals);
    for (int i = 0; i < normals.count; i++) {
        Directions face = solid_face(&vertices, normals.at[i]);
        add_flat_face(&draft, &face, normals.at[i], radius);
    }
    return draft_finish(&draft);
}
