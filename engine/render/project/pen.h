/// Cuts a line into dashes, and into pieces of one colour each. They come out as ordinary lines, clipped to the screen.
#ifndef RENDER_PROJECT_PEN_H
#define RENDER_PROJECT_PEN_H

#include "render/project/projection.h"

/// Lengths are in pixels.
typedef struct Pen {
    void (*draw)(void *data, const ScreenLine *line);
    void *data;
    LineStyle style;
    LobVec2 screen_size;
    double dash, gap; ///< Between the centres of the round caps. A gap of 0 is a solid line.
    double phase;     ///< How far the pen is from the start of the last dash.
} Pen;

/// Sets the pattern, for a line of the pen's width. `scale` is in pixels per unit.
void pen_set_dash(Pen *pen, Dash dash, double scale);
/// A pen whose pattern is stretched to fit a line of this length: it starts and ends with a dash, or if the line is
/// closed, has no seam. A line with no room for two dashes is solid.
Pen pen_fitted(const Pen *pen, double length, bool is_closed);

// Each of these goes on with the pattern where the last call left it. `colors` are those of the two ends, or NULL.

void pen_line(Pen *pen, ScreenPoint a, ScreenPoint b, const Argb *colors);
/// From `a` to `b` in eye space.
void pen_segment(Pen *pen, const Projection *projection, LobVec3 a, LobVec3 b, const Argb *colors);
/// Angles are in radians, from +X toward +Y.
void pen_arc(Pen *pen, ScreenPoint center, double radius, double from, double to);

/// The length on the screen of an eye-space segment. Infinite if the near or far plane cuts it.
double projected_length(const Projection *projection, LobVec3 a, LobVec3 b);

#endif
