/// Where a node of a scene graph puts its mesh.
#ifndef MESH_FILES_IO_PLACEMENT_H
#define MESH_FILES_IO_PLACEMENT_H

#include "mesh/files/io/input.h"

typedef struct Placement {
    LobMatrix matrix;
    LobVec3 normal_rows[3]; ///< The inverse transpose, times a positive number. A singular matrix has these too.
    bool mirrored;          ///< Faces must then be reversed.
} Placement;

static inline Placement placement_of(LobMatrix matrix) {
    Placement placement = {matrix};
    LobVec3 rows[3], *cofactors = placement.normal_rows;
    for (int i = 0; i < 3; i++) rows[i] = lob_vec3(matrix.m[i][0], matrix.m[i][1], matrix.m[i][2]);
    for (int i = 0; i < 3; i++) cofactors[i] = lob_vec3_cross(rows[(i + 1) % 3], rows[(i + 2) % 3]);
    placement.mirrored = lob_vec3_dot(rows[0], cofactors[0]) < 0;
    for (int i = 0; placement.mirrored && i < 3; i++) cofactors[i] = lob_vec3_negate(cofactors[i]);
    return placement;
}

static inline LobVec3 placed_normal(const Placement *placement, LobVec3 normal) {
    const LobVec3 *rows = placement->normal_rows;
    return usable_normal(
        lob_vec3(lob_vec3_dot(rows[0], normal), lob_vec3_dot(rows[1], normal), lob_vec3_dot(rows[2], normal)));
}

#endif
