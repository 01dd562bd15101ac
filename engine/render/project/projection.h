/// From eye space, where the eye is at the origin and looks along -Z, to the picture: culling, clipping, projection.
#ifndef RENDER_PROJECT_PROJECTION_H
#define RENDER_PROJECT_PROJECTION_H

#include "render/camera.h"
#include "render/project/primitives.h"

typedef struct Projection {
    LobMatrix view; ///< From the world to eye space.
    bool is_ortho;
    double near, far;
    double scale; ///< Pixels a unit.
    double focal; ///< Pixels a metre, one metre ahead.
    LobVec2 center;
    LobVec2 side_normal_length; ///< The lengths of the side planes' normals (focal, center), across and down.
} Projection;

Projection projection_from_view(const View *view, double scale);

/// For an affine matrix.
static inline LobVec3 transform_point(const LobMatrix *m, LobVec3 point) {
    return lob_vec3_add(lob_mat4_direction(m, point), lob_vec3(m->m[0][3], m->m[1][3], m->m[2][3]));
}

static inline bool is_in_depth_range(const Projection *projection, LobVec3 point) {
    return -point.z >= projection->near && -point.z <= projection->far;
}

/// What perspective does to sizes at that point.
static inline double perspective_scale(const Projection *projection, LobVec3 point) {
    return projection->is_ortho ? 1 : -1 / point.z;
}

static inline ScreenPoint project_point(const Projection *projection, LobVec3 point) {
    double perspective = perspective_scale(projection, point), zoom = projection->focal * perspective;
    return (ScreenPoint){projection->center.x + point.x * zoom, projection->center.y - point.y * zoom,
                         projection->is_ortho ? point.z : perspective};
}

/// False only if no part of the sphere comes within `margin` pixels of the picture.
bool sphere_may_be_visible(const Projection *projection, LobSphere sphere, double margin);
/// Cuts a segment to what lies between the near and far planes; false if that is nothing.
bool clip_to_depth_range(const Projection *projection, LobVec3 *a, LobVec3 *b);
/// Sets the ends of a stroke that has its pen and strengths; false if it cannot be seen.
bool project_line(const Projection *projection, LobVec3 a, LobVec3 b, ScreenLine *line);
/// The same from two spots anywhere, for a picture of that size.
bool clip_to_screen(ScreenPoint a, ScreenPoint b, LobVec2 size, ScreenLine *line);

typedef struct EyeVertex {
    LobVec3 point;
    LobVec2 uv;
} EyeVertex;

enum { MAX_CLIPPED_VERTICES = 6 };

/// Projects the convex part of a triangle that lies between the near and far planes, and counts its corners.
int project_triangle(const Projection *projection, const EyeVertex triangle[3],
                     ScreenVertex corners[MAX_CLIPPED_VERTICES]);

/// The point of the line through `a` and `b` whose coordinate on `axis` is `limit`. It is measured from the end that
/// is nearer to there, so the other may be as far away as a double allows.
LobVec3 intersect_axis_plane(LobVec3 a, LobVec3 b, int axis, double limit);

#endif
