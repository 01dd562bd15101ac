/// What the world looks like on the picture: strokes, facets and discs, measured in pixels. The centre of the top left
/// pixel is (0.5, 0.5).
#ifndef RENDER_PROJECT_PRIMITIVES_H
#define RENDER_PROJECT_PRIMITIVES_H

#include "render/draw_list.h"

/// `nearness` grows toward the eye, and is linear across the picture along any line or face.
typedef struct Spot {
    double x, y, nearness;
} Spot;

/// How much of a line's light is left when it is dimmed.
#define DIMMED_STRENGTH 0.07f

typedef struct Pen {
    Paint paint;
    float width;
    /// Neighbouring strokes of one layer are painted as one shape, so that they do not darken where they meet.
    uint32_t layer;
    Hidden hidden;
} Pen;

typedef struct StrokeEnd {
    float x, y, nearness;
    float strength; ///< 0 to 1.
} StrokeEnd;

/// A line with round ends, which lie in or near the picture.
typedef struct Stroke {
    StrokeEnd a, b;
    Pen pen;
} Stroke;

typedef struct FacetCorner {
    Spot spot;
    LobVec2 uv;
    double weight; ///< The nearness in a perspective view, otherwise 1: UVs times this are linear across the picture.
} FacetCorner;

/// A triangle. Its corners are finite, but may lie far outside the picture.
typedef struct Facet {
    FacetCorner corners[3];
    Pass pass;
    Paint paint;
    const Image *texture;
    float reach; ///< How far from their middle the lines that lie on it have ink.
} Facet;

typedef struct Disc {
    Spot center;
    double radius;
    Paint paint, rim_paint;
    float rim_width;
} Disc;

#endif
