/// Culling, clipping and projection from eye space to the screen. In eye space the eye is at the origin, facing -Z.
#ifndef RENDER_PROJECT_PROJECTION_H
#define RENDER_PROJECT_PROJECTION_H

#include "render/camera.h"
#include "render/project/primitives.h"

typedef struct Projection {
    LobMatrix view; ///< From the world to eye space.
    bool is_ortho;
    double near, far;
    double scale; ///< Pixels per unit.
    double focal; ///< Focal length: pixels per metre, at one metre from the eye.
    LobVec2 center;
    LobVec2 side_normal_length; ///< The length of the normal (focal, center) of the frustum's side planes, in x and y.
} Projection;

Projection projection_from_view(const View *view, double scale);

/// `m` must be affine.
static inline LobVec3 transform_point(const LobMatrix *m, LobVec3 point) {
    return lob_vec3_add(lob_mat4_direction(m, point), lob_vec3(m->m[0][3], m->m[1][3], m->m[2][3]));
}

/// `lob_matrix_mul` for an affine `a`. It is inline and in place, since it is done for every mesh.
static inline void multiply_affine(const LobMatrix *a, const LobMatrix *b, LobMatrix *restrict product) {
    product->rows = product->columns = 4;
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 4; i++)
            product->m[row][i] = a->m[row][0] * b->m[0][i] + a->m[row][1] * b->m[1][i] + a->m[row][2] * b->m[2][i] +
                                 a->m[row][3] * b->m[3][i];
    for (int i = 0; i < 4; i++) product->m[3][i] = b->m[3][i];
}

/// A sphere that holds the image of `sphere` under an affine matrix. It is tight for a scale followed by a rotation.
static inline LobSphere transform_sphere(const LobMatrix *m, LobSphere sphere) {
    LobVec3 x = {m->m[0][0], m->m[1][0], m->m[2][0]}, y = {m->m[0][1], m->m[1][1], m->m[2][1]};
    LobVec3 z = {m->m[0][2], m->m[1][2], m->m[2][2]};
    // Gershgorin's bound on the eigenvalues of the columns' dot products.
    double longest = greater(lob_vec3_dot(x, x), greater(lob_vec3_dot(y, y), lob_vec3_dot(z, z)));
    double shear = fabs(lob_vec3_dot(x, y)) + fabs(lob_vec3_dot(y, z)) + fabs(lob_vec3_dot(z, x));
    return (LobSphere){transform_point(m, sphere.center), sphere.radius * sqrt(longest + shear)};
}

/// Whether the point lies between the near and far planes.
static inline bool is_in_depth_range(const Projection *projection, LobVec3 point) {
    return -point.z >= projection->near && -point.z <= projection->far;
}

/// The factor by which perspective scales sizes at `point`.
static inline double perspective_scale(const Projection *projection, LobVec3 point) {
    return projection->is_ortho ? 1 : -1 / point.z;
}

static inline ScreenPoint project_point(const Projection *projection, LobVec3 point) {
    double perspective = perspective_scale(projection, point), zoom = projection->focal * perspective;
    return (ScreenPoint){projection->center.x + point.x * zoom, projection->center.y - point.y * zoom,
                         projection->is_ortho ? point.z : perspective};
}

/// The screen displacement, in units and with Y up, of a small eye-space `step` from `point`.
static inline LobVec2 project_step(const Projection *projection, LobVec3 point, LobVec3 step) {
    double perspective = perspective_scale(projection, point), spread = projection->is_ortho ? 0 : step.z * perspective;
    LobVec2 projected = {step.x + point.x * spread, step.y + point.y * spread};
    return lob_vec2_scale(projected, projection->focal * perspective / projection->scale);
}

/// Conservative frustum test: false only if no part of the sphere comes within `margin` pixels of the screen.
bool sphere_may_be_visible(const Projection *projection, LobSphere sphere, double margin);
/// Clips a segment to the near and far planes. False if nothing is left.
bool clip_to_depth_range(const Projection *projection, LobVec3 *a, LobVec3 *b);
/// Clips and projects an eye-space segment into the ends of `line`, whose style and intensities must be set already.
/// False if none of it is visible.
bool project_line(const Projection *projection, LobVec3 a, LobVec3 b, ScreenLine *line);
/// Clips a screen-space segment into the ends of `line`, as `project_line` does, for a screen of `size` pixels.
bool clip_to_screen(ScreenPoint a, ScreenPoint b, LobVec2 size, ScreenLine *line);

typedef struct EyeVertex {
    LobVec3 point;
    LobVec2 uv;
} EyeVertex;

enum { MAX_CLIPPED_VERTICES = 6 };

/// Clips a triangle to the near and far planes, and projects the resulting convex polygon. Returns its vertex count.
int project_triangle(const Projection *projection, const EyeVertex triangle[3],
                     ScreenVertex corners[MAX_CLIPPED_VERTICES]);

/// The point on the line through `a` and `b` whose coordinate on `axis` is `limit`. It is computed from the end nearer
/// to `limit`, so that the other end may be as far away as a double allows.
LobVec3 intersect_axis_plane(LobVec3 a, LobVec3 b, int axis, double limit);

#endif
