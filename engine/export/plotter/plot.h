/// The steps from a draw list to a pen's strokes, in order. Coordinates are in millimetres on the page.
#ifndef EXPORT_PLOTTER_PLOT_H
#define EXPORT_PLOTTER_PLOT_H

#include "base/arena.h"
#include "export/plotter/paper.h"
#include "render/camera.h"
#include "render/draw_list.h"

enum { MAX_PLOT_LINES = 5000000 };
/// In millimetres. Points and lines that are closer than this are the same to a pen.
#define PEN_TOLERANCE 0.005

/// A dot has both ends the same.
typedef struct PenLine {
    LobVec2 ends[2];
    Argb color;
} PenLine;

typedef LIST(PenLine) PenLines;

/// A polyline, drawn without lifting the pen.
typedef struct Stroke {
    LobVec2 *points;
    size_t count;
} Stroke;

typedef LIST(Stroke) Strokes;

/// Adds all that shows within the picture's frame, in the order in which it was drawn.
bool trace_picture(Arena *arena, const DrawList *list, const View *view, Page page, PenLines *lines, LobError *error);

// These fail only if the arena does.

/// Where lines lie along each other, only the last keeps that part. A dot on the end of a line goes too.
PenLines remove_overlaps(Arena *arena, PenLines lines, Page page);
/// Joins lines that share ends, as straight on as can be.
Strokes join_lines(Arena *arena, const PenLine *lines, size_t count);
/// From the top left corner, takes the nearest stroke each time. An open one may be reversed, and a closed one may
/// start anywhere.
Strokes order_strokes(Arena *arena, Strokes strokes);

#endif
