/// What the files that trace a picture share. Coordinates are in units.
#ifndef EXPORT_PLOTTER_TRACER_H
#define EXPORT_PLOTTER_TRACER_H

#include "export/plotter/plot.h"
#include "export/visibility/surfaces.h"

typedef LIST(LobVec2) Points;

typedef struct Tracer {
    Projector projector; ///< Its `failed` is the tracer's.
    Arena *arena;
    PenLines *lines;
    const View *view;
    Page page;
    Surfaces scene;
    Surfaces covers; ///< The opaque fills of the 2D layer. The depth of each is its `level`.
    double level;    ///< The number of the 2D command being traced, from 1. It is 0 for all that is under them.
    Intervals scene_parts, uncovered_parts;
    Points outline;
} Tracer;

/// Adds the parts of a line that are in the frame and under no cover.
void trace_line(Tracer *tracer, LobVec2 a, LobVec2 b, Argb color);
/// Sets `tracer->outline` to the corners of a polygon that a pen cannot tell from the box.
void outline_box(Tracer *tracer, RoundedBox box);
/// A shape is outlined in its line's colour, or else in its fill's. Clear if it has neither, or if it is only a mask in
/// the background's colour.
Argb outline_color(const Tracer *tracer, Argb line, double width, Argb fill);
/// Rounds a graded line's colour, or each shade of it would want a pen of its own.
Argb pen_color(Argb color, bool is_graded);

void add_covers(Tracer *tracer, const DrawList *list);
/// Traces the labels, then the 2D layer.
void trace_overlay(Tracer *tracer, const DrawList *list);

#endif
