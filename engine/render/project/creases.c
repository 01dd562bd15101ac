/// Picks the edges that a style's `crease` draws. Angles are those of the mesh as it is placed, stretched or not.
#include "base/elementary/real.h"
#include "mesh/hinges.h"
#include "render/project/instance.h"

/// Of a cosine. Rounding neither makes a crease of a flat edge, nor turns an edge-on face toward the eye.
static const double COSINE_TOLERANCE = 1e-9;

/// The determinant of what is left of a 4x4 matrix without one row and one column.
static double minor_of(const LobMatrix *m, int row, int column) {
    LobVec3 rows[3];
    for (int i = 0; i < 3; i++) {
        const double *kept = m->m[i + (i >= row)];
        rows[i] = lob_vec3(kept[column <= 0], kept[1 + (column <= 1)], kept[2 + (column <= 2)]);
    }
    return lob_vec3_dot(rows[0], lob_vec3_cross(rows[1], rows[2]));
}

/// The cofactors transform planes as the inverse transpose does, but for a factor, and exist for a flattened mesh too.
static LobMatrix cofactors_of(const LobMatrix *m) {
    LobMatrix cofactors = *m;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            cofactors.m[row][column] = ((row + column) % 2 ? -1 : 1) * minor_of(m, row, column);
    return cofactors;
}

/// In eye space, with a normal of length 1. `side` is -1 to turn the plane over, and else 1.
static FacePlane eye_plane(const LobMatrix *cofactors, FacePlane plane, double side) {
    double sums[4];
    for (int i = 0; i < 4; i++) {
        const double *row = cofactors->m[i];
        sums[i] = lob_vec3_dot(lob_vec3(row[0], row[1], row[2]), plane.normal) + row[3] * plane.offset;
    }
    LobVec3 normal = {sums[0], sums[1], sums[2]};
    double length = lob_vec3_length(normal), factor = length > 0 ? side / length : 0;
    return (FacePlane){lob_vec3_scale(normal, factor), sums[3] * factor};
}

/// `distance` is roughly that from the eye to the face.
static bool faces_eye(const Projection *projection, FacePlane plane, double distance) {
    return (projection->is_ortho ? plane.normal.z : plane.offset / distance) > COSINE_TOLERANCE;
}

size_t find_creases(const Projection *projection, const Instance *instance, DrawnEdge *edges) {
    const MeshHinges *found = mesh_hinges(instance->mesh);
    LobMatrix cofactors = cofactors_of(&instance->to_eye);
    LobSphere bounds = instance->mesh->bounding_sphere;
    double distance = lob_vec3_length(lob_mat4_point(&instance->to_eye, bounds.center)) + projection->near;
    // The angle has been rounded to a float, perhaps down.
    double max_cosine = real_cos(real_min(nextafterf(instance->style->crease, INFINITY), LOB_PI)) - COSINE_TOLERANCE;
    size_t count = 0;
    for (const Hinge *hinge = found->hinges; hinge < found->hinges + found->count; hinge++) {
        if (hinge->kind == HINGE_BORDER) {
            edges[count++] = (DrawnEdge){hinge->ends};
            continue;
        }
        FacePlane a = eye_plane(&cofactors, found->planes[hinge->faces[0]], 1);
        FacePlane b = eye_plane(&cofactors, found->planes[hinge->faces[1]], hinge->kind == HINGE_FLIPPED ? -1 : 1);
        bool is_crease = lob_vec3_dot(a.normal, b.normal) < max_cosine;
        // The first face runs from the edge's start to its end, so seen from its front it lies to the left.
        int open_side = faces_eye(projection, a, distance) - faces_eye(projection, b, distance);
        if (is_crease || open_side != 0) edges[count++] = (DrawnEdge){hinge->ends, !is_crease, (int8_t)open_side};
    }
    return count;
}
