/// The SVG writer's state, and the elements and attributes that its files share. Coordinates are in units.
#ifndef EXPORT_SVG_WRITER_H
#define EXPORT_SVG_WRITER_H

#include "render/project/projector.h"
#include "render/raster/raster.h"

#include <stdio.h>

enum { MAX_SVG_ELEMENTS = 5000000 };

typedef struct Surface Surface;

typedef struct Svg {
    Projector projector;
    FILE *file; ///< NULL while lines are only counted.
    size_t elements;
    const Raster *raster; ///< The rasterised picture, for depth tests; NULL if nothing can be hidden.
    double scale;         ///< The raster's pixels per unit.

    Surface *surfaces; ///< Triangles and discs, waiting to be sorted by depth.
    size_t surface_count, surface_capacity;
    const Image **images; ///< The textures written so far.
    size_t image_count, image_capacity;

    ScreenLine line; ///< Not yet written, in case the next line continues it.
    bool has_line;
    LineStyle group; ///< The style of the open <g> of lines; its width is 0 if none is open.
} Svg;

/// Counts an element toward MAX_SVG_ELEMENTS. False if the writer has failed, now or earlier.
bool svg_count_element(Svg *svg);
/// Rounds to hundredths, and clamps to what viewers can read. Print the result with "%.12g".
double svg_number(double value);
/// Writes a colour and its opacity. `attribute` is "fill" or "stroke".
void svg_write_color(Svg *svg, const char *attribute, Argb color);
/// Writes `fill` and `stroke`, and ends the element.
void svg_end_shape(Svg *svg, Argb fill, Argb stroke, double width);
void svg_write_triangle(Svg *svg, const ScreenTriangle *triangle);

/// Writes the surfaces from far to near, then the visible parts of lines.
bool svg_write_3d(Svg *svg, const DrawList *list);
/// Writes the labels, then the 2D layer.
void svg_write_overlay(Svg *svg, const DrawList *list, const View *view);

#endif
