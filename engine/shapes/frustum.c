/// View frusta, and their exact overlap tests.
#include "shapes/hull.h"
#include "shapes/polytope.h"

#include <lob/frustum.h>

/// The corner indices of each side, in order round the side.
static const int SIDES[6][4] = {{0, 4, 7, 3}, {1, 2, 6, 5}, {0, 1, 5, 4}, {3, 7, 6, 2}, {0, 3, 2, 1}, {4, 5, 6, 7}};

/// Unprojects the corners of the clip cube. Returns the sign of w inside the frustum, or 0 if the volume is unbounded:
/// w changes sign, or a corner is beyond the coordinate limit.
static double find_corners(const LobMatrix *inverse, LobVec3 corners[8]) {
    double sign = copysign(1, inverse->m[3][3]);
    for (int i = 0; i < 8; i++) {
        LobVec3 clip = {(i + 1) & 2 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        corners[i] = lob_mat4_point(inverse, clip);
        if (!(lob_mat4_homogeneous(inverse, clip).w * sign > 0) || !is_within_coordinate_limit(corners[i])) return 0;
    }
    return sign;
}

/// The planes' normals come from the matrix's rows, by the Gribb-Hartmann method.
bool lob_frustum_from_matrix(const LobMatrix *matrix, LobFrustum *frustum) {
    LobMatrix inverse;
    double sign = lob_matrix_inverse(matrix, &inverse) ? find_corners(&inverse, frustum->corners) : 0;
    if (sign == 0) return false;
    LobVec3 w = {matrix->m[3][0], matrix->m[3][1], matrix->m[3][2]};
    for (int side = 0; side < 6; side++) {
        const double *row = matrix->m[side / 2];
        LobVec3 out = lob_vec3_sub(lob_vec3_scale(lob_vec3(row[0], row[1], row[2]), side % 2 ? 1 : -1), w);
        frustum->planes[side] =
            (LobPlane){frustum->corners[SIDES[side][0]], lob_vec3_normalized(lob_vec3_scale(out, sign))};
        if (lob_vec3_is_zero(out) || !lob_vec3_is_finite(out)) return false;
    }
    return true;
}

bool lob_frustum_contains(const LobFrustum *frustum, LobVec3 point) {
    return !lob_frustum_culls(frustum, (LobSphere){point, 0});
}

static bool overlaps_capsule(const LobFrustum *frustum, LobCapsule capsule) {
    Segment core = {capsule.a, capsule.b};
    LobSphere bounding_sphere = {lob_vec3_lerp(core.a, core.b, 0.5),
                                 lob_vec3_distance(core.a, core.b) / 2 + capsule.radius};
    if (lob_frustum_culls(frustum, bounding_sphere)) return false;
    if (lob_frustum_contains(frustum, core.a)) return true;
    for (int i = 0; i < 12; i++) {
        const int *side = SIDES[i / 2];
        Triangle half = {frustum->corners[side[0]], frustum->corners[side[1 + i % 2]],
                         frustum->corners[side[2 + i % 2]]};
        if (pair_distance(closest_segment_triangle(core, &half)) <= capsule.radius) return true;
    }
    return false;
}

/// Lists all twelve edges, since none need be parallel when the near plane is oblique.
static Polytope polytope_of_frustum(const LobFrustum *frustum) {
    Polytope polytope = {8, 6, 12};
    const LobVec3 *corners = frustum->corners;
    for (int i = 0; i < 8; i++) {
        polytope.corners[i] = corners[i];
        polytope.edges[i] = lob_vec3_sub(corners[(i & 4) + (i + 1) % 4], corners[i]);
    }
    for (int i = 0; i < 4; i++) polytope.edges[8 + i] = lob_vec3_sub(corners[i + 4], corners[i]);
    for (int i = 0; i < 6; i++) polytope.normals[i] = frustum->planes[i].normal;
    return polytope;
}

bool lob_frustum_overlaps(const LobFrustum *frustum, const LobShape *shape) {
    if (shape->kind == LOB_SHAPE_SPHERE || shape->kind == LOB_SHAPE_CAPSULE)
        return overlaps_capsule(frustum, shape_as_capsule(shape));
    Polytope polytope = polytope_of_frustum(frustum);
    return polytope_overlaps(&polytope, hull_as_mesh(shape));
}
