/// What the parts of the SVG writer share. Everything is in units.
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
    const Raster *raster; ///< The same picture in pixels, whose depths tell what is hidden; NULL if nothing can be.
    double scale;         ///< Of the raster.

    Surface *surfaces; ///< Facets and discs, waiting to be put in order.
    size_t surface_count, surface_capacity;
    const Image **images; ///< Those written so far.
    size_t image_count, image_capacity;

    ScreenLine line; ///< Held back, in case the next one continues it.
    bool has_line;
    LineStyle group; ///< Of the open group of lines; its width is 0 if there is none.
} Svg;

/// Counts an element toward the limit; false if the writer has failed.
bool svg_count_element(Svg *svg);
/// Rounds to hundredths, and keeps within what viewers can read. Print it with "%.12g".
double svg_number(double value);
/// Writes the attribute, `fill` or `stroke`, and its opacity.
void svg_write_color(Svg *svg, const char *attribute, Paint color);
/// Writes `fill` and `stroke`, and ends the element.
void svg_end_shape(Svg *svg, Paint fill, Paint stroke, double width);
void svg_write_triangle(Svg *svg, const ScreenTriangle *triangle);

/// Surfaces from far to near, then the visible parts of lines.
bool svg_write_3d(Svg *svg, const DrawList *list);
/// Writes the labels, then the 2D layer.
void svg_write_overlay(Svg *svg, const DrawList *list, const View *view);

#endif
