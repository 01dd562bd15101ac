/// From eye space, where the eye is at the origin and looks along -Z, to the picture: culling, clipping, projection.
#ifndef RENDER_PROJECT_PROJECTION_H
#define RENDER_PROJECT_PROJECTION_H

#include "render/camera.h"
#include "render/project/primitives.h"

typedef struct Lens {
    LobMatrix view; ///< From the world to eye space.
    bool is_ortho;
    double near, far;
    double scale; ///< Pixels a unit.
    double focal; ///< Pixels a metre, one metre ahead.
    LobVec2 center;
    LobVec2 slant; ///< The lengths of the side planes' normals (focal, center), across and down.
} Lens;

Lens lens_of(const View *view, double scale);

/// For an affine matrix.
static inline LobVec3 moved_point(const LobMatrix *m, LobVec3 point) {
    return lob_vec3_add(lob_mat4_direction(m, point), lob_vec3(m->m[0][3], m->m[1][3], m->m[2][3]));
}

static inline bool lens_spans(const Lens *lens, LobVec3 point) {
    return -point.z >= lens->near && -point.z <= lens->far;
}

/// What perspective does to sizes at that point.
static inline double lens_shrink(const Lens *lens, LobVec3 point) {
    return lens->is_ortho ? 1 : -1 / point.z;
}

static inline Spot lens_project(const Lens *lens, LobVec3 point) {
    double shrink = lens_shrink(lens, point), zoom = lens->focal * shrink;
    return (Spot){lens->center.x + point.x * zoom, lens->center.y - point.y * zoom, lens->is_ortho ? point.z : shrink};
}

/// False only if no part of the sphere comes within `margin` pixels of the picture.
bool lens_sees(const Lens *lens, LobSphere sphere, double margin);
/// Cuts a segment to what lies between the near and far planes; false if that is nothing.
bool lens_clip(const Lens *lens, LobVec3 *a, LobVec3 *b);
/// Sets the ends of a stroke that has its pen and strengths; false if it cannot be seen.
bool lens_stroke(const Lens *lens, LobVec3 a, LobVec3 b, Stroke *stroke);
/// The same from two spots anywhere, for a picture of that size.
bool stroke_between(Spot a, Spot b, LobVec2 size, Stroke *stroke);

typedef struct EyeCorner {
    LobVec3 point;
    LobVec2 uv;
} EyeCorner;

enum { MAX_CLIPPED_CORNERS = 6 };

/// Projects the convex part of a triangle that lies between the near and far planes, and counts its corners.
int lens_polygon(const Lens *lens, const EyeCorner triangle[3], FacetCorner corners[MAX_CLIPPED_CORNERS]);

/// The point of the line through `a` and `b` whose coordinate on `axis` is `limit`. It is measured from the end that
/// is nearer to there, so the other may be as far away as a double allows.
LobVec3 line_crossing(LobVec3 a, LobVec3 b, int axis, double limit);

#endif
