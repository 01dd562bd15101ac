/// The icosphere builder: each face of an icosahedron is cut into a triangular lattice and projected onto the sphere.
#include "mesh/build/polyhedra.h"
#include "mesh/draft.h"

/// The unit vector through the point that is `i` steps toward the face's second corner and `j` toward its third.
static LobVec3 lattice_point(const Directions *face, int steps, int i, int j) {
    LobVec3 sum = lob_vec3_add(lob_vec3_scale(face->at[1], i), lob_vec3_scale(face->at[2], j));
    return lob_vec3_normalized(lob_vec3_add_scaled(sum, face->at[0], steps - i - j));
}

/// A triangle that crosses the UV seam gets u slightly outside 0 to 1. A pole gets the u of the triangle's centre.
static void add_sphere_triangle(MeshDraft *draft, const LobVec3 normals[3], double radius) {
    LobVec3 origin = {0};
    double middle = lob_sphere_uv(origin, lob_vec3_add(lob_vec3_add(normals[0], normals[1]), normals[2])).x;
    for (int i = 0; i < 3; i++) {
        LobVec2 uv = lob_sphere_uv(origin, normals[i]);
        uv.x = normals[i].x == 0 && normals[i].z == 0 ? middle : uv.x + round(middle - uv.x);
        draft_add_corner(draft,
                         (LobCorner){draft_add_vertex(draft, lob_vec3_scale(normals[i], radius)), normals[i], uv});
    }
    draft_close_face(draft);
}

static void add_subdivided_face(MeshDraft *draft, const Directions *face, int steps, double radius) {
    for (int j = 0; j < steps; j++) {
        for (int i = 0; i + j < steps; i++) {
            LobVec3 right = lattice_point(face, steps, i + 1, j), above = lattice_point(face, steps, i, j + 1);
            add_sphere_triangle(draft, (LobVec3[]){lattice_point(face, steps, i, j), right, above}, radius);
            if (i + j + 1 < steps)
                add_sphere_triangle(draft, (LobVec3[]){right, lattice_point(face, steps, i + 1, j + 1), above}, radius);
        }
    }
}

LobMesh *lob_mesh_icosphere(const LobContext *context, double radius, int detail, LobError *error) {
    MeshDraft draft = draft_start(context, error);
    draft_check_size(&draft, "radius", radius);
    draft_check_count(&draft, "detail", detail, 0);
    draft_check_triangles(&draft, 20 * (detail + 1.0) * (detail + 1.0));
    Directions vertices = {0}, normals = {0};
    solid_directions(LOB_ICOSAHEDRON, &vertices, &normals);
    for (int i = 0; i < normals.count && !draft.failed; i++) {
        Directions face = solid_face(&vertices, normals.at[i]);
        add_subdivided_face(&draft, &face, detail + 1, radius);
    }
    return draft_finish(&draft);
}
