/// What a camera sees, for culling.
#ifndef LOB_FRUSTUM_H
#define LOB_FRUSTUM_H

#include <lob/shape.h>

LOB_BEGIN_API

typedef struct LobFrustum {
    /// Left, right, bottom, top, near, far. Normals point out, so the frustum is what lies behind all six.
    LobPlane planes[6];
    /// Near, then far; each bottom left, bottom right, top right, top left.
    LobVec3 corners[8];
} LobFrustum;

/// From projection * view. False if that does not bound a finite volume.
bool lob_frustum_from_matrix(const LobMatrix *matrix, LobFrustum *frustum);
bool lob_frustum_contains(const LobFrustum *frustum, LobVec3 point);
/// Exact, beside the edges and corners too.
bool lob_frustum_overlaps(const LobFrustum *frustum, const LobShape *shape);

/// Quick: true only if the sphere is out of sight, but false for some that are, beside an edge.
static inline bool lob_frustum_culls(const LobFrustum *frustum, LobSphere sphere) {
    for (const LobPlane *plane = frustum->planes; plane < frustum->planes + 6; plane++)
        if (lob_vec3_dot(lob_vec3_sub(sphere.center, plane->point), plane->normal) > sphere.radius) return true;
    return false;
}

LOB_END_API

#endif
