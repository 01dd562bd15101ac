/// What the world looks like on the picture: strokes, facets and discs, measured in pixels. The centre of the top left
/// pixel is (0.5, 0.5).
#ifndef RENDER_PROJECT_PRIMITIVES_H
#define RENDER_PROJECT_PRIMITIVES_H

#include "render/draw_list.h"

/// `nearness` grows toward the eye, and is linear across the picture along any line or face.
typedef struct ScreenPoint {
    double x, y, reversed_z;
} ScreenPoint;

/// How much of a line's light is left when it is dimmed.
#define DIMMED_INTENSITY 0.07f

typedef struct LineStyle {
    Paint color;
    float width;
    /// Neighbouring strokes of one layer are painted as one shape, so that they do not darken where they meet.
    uint32_t layer;
    HiddenMode hidden;
} LineStyle;

typedef struct LineEnd {
    float x, y, reversed_z;
    float intensity; ///< 0 to 1.
} LineEnd;

/// A line with round ends, which lie in or near the picture.
typedef struct ScreenLine {
    LineEnd a, b;
    LineStyle style;
} ScreenLine;

typedef struct ScreenVertex {
    ScreenPoint point;
    LobVec2 uv;
    double
        inverse_w; ///< The nearness in a perspective view, otherwise 1: UVs times this are linear across the picture.
} ScreenVertex;

/// A triangle. Its corners are finite, but may lie far outside the picture.
typedef struct ScreenTriangle {
    ScreenVertex corners[3];
    Pass pass;
    Paint color;
    const Image *texture;
    float line_radius; ///< How far from their middle the lines that lie on it have ink.
} ScreenTriangle;

typedef struct ScreenDisc {
    ScreenPoint center;
    double radius;
    Paint color, outline_color;
    float outline_width;
} ScreenDisc;

#endif
