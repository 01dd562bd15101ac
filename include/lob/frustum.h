/// View frusta: the volume that a camera sees, for culling.
#ifndef LOB_FRUSTUM_H
#define LOB_FRUSTUM_H

#include <lob/shape.h>

LOB_BEGIN_API

typedef struct LobFrustum {
    /// Left, right, bottom, top, near, far. Normals point out, so the frustum is what lies behind all six.
    LobPlane planes[6];
    /// The four near corners, then the four far ones: bottom left, bottom right, top right, top left.
    LobVec3 corners[8];
} LobFrustum;

/// `matrix` is projection * view. False if it does not bound a finite volume.
bool lob_frustum_from_matrix(const LobMatrix *matrix, LobFrustum *frustum);
bool lob_frustum_contains(const LobFrustum *frustum, LobVec3 point);
/// An exact test, even near the frustum's edges and corners.
bool lob_frustum_overlaps(const LobFrustum *frustum, const LobShape *shape);

/// A fast, conservative test. True means that the sphere is outside. A sphere that is outside but near one of the
/// frustum's edges may give false.
static inline bool lob_frustum_culls(const LobFrustum *frustum, LobSphere sphere) {
    for (const LobPlane *plane = frustum->planes; plane < frustum->planes + 6; plane++)
        if (lob_vec3_dot(lob_vec3_sub(sphere.center, plane->point), plane->normal) > sphere.radius) return true;
    return false;
}

LOB_END_API

#endif
