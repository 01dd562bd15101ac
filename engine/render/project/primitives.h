/// Screen-space primitives: lines, triangles and discs, in pixels. The top left pixel's centre is (0.5, 0.5).
#ifndef RENDER_PROJECT_PRIMITIVES_H
#define RENDER_PROJECT_PRIMITIVES_H

#include "render/draw_list.h"

/// `reversed_z` is a depth that grows toward the eye: 1 / distance in a perspective view, and -distance in an
/// orthographic one, with distance taken along the view direction. It is linear in screen space along any line or face.
typedef struct ScreenPoint {
    double x, y, reversed_z;
} ScreenPoint;

/// The intensity of a dimmed line, as a fraction of its light.
#define DIMMED_INTENSITY 0.07f

typedef struct LineStyle {
    Argb color;
    float width;
    /// Consecutive lines of one layer are composited as one shape, so that they are not blended twice where they meet.
    uint32_t layer;
    uint8_t hidden; ///< A HiddenMode.
    bool is_graded; ///< The lines of the layer differ in colour.
    /// For a line on a silhouette, the side that its faces leave open: 1 for the right of its way from `a` to `b` on
    /// the screen, and -1 for the left. Else 0.
    int8_t open_side;
} LineStyle;

typedef struct LineEnd {
    float x, y, reversed_z;
    float intensity; ///< 0 to 1.
} LineEnd;

/// A line with round caps. Its ends have been clipped to the screen, plus a margin.
typedef struct ScreenLine {
    LineEnd a, b;
    LineStyle style;
} ScreenLine;

typedef struct ScreenVertex {
    ScreenPoint point;
    LobVec2 uv;
    double inverse_w; ///< For perspective correction: UV times this is linear in screen space. 1 if orthographic.
} ScreenVertex;

/// The corners are finite, but may lie far outside the screen.
typedef struct ScreenTriangle {
    ScreenVertex corners[3];
    Pass pass;
    Argb color;
    const Image *texture;
    float line_radius; ///< How far, in pixels, lines on this face extend from their centres. Scales the depth bias.
} ScreenTriangle;

typedef struct ScreenDisc {
    ScreenPoint center;
    double radius;
    Argb color, outline_color;
    float outline_width;
    bool has_dashed_ring; ///< Among the lines, in place of an outline.
} ScreenDisc;

#endif
