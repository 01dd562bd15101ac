#include "export/svg.h"

#include "base/output.h"
#include "export/svg_writer.h"
#include "render/raster/canvas_private.h"

#include <stdlib.h>

static bool write_document(Svg *svg, const DrawList *list, const View *view) {
    fprintf(svg->file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%g\" "
            "height=\"%g\" viewBox=\"0 0 %g %g\" stroke-linecap=\"round\" stroke-linejoin=\"round\" "
            "fill-rule=\"evenodd\">\n<rect width=\"%g\" height=\"%g\"",
            view->size.x, view->size.y, view->size.x, view->size.y, view->size.x, view->size.y);
    svg_end_shape(svg, argb_with_alpha(argb_from_color(list->background), 255), 0, 0);
    if (!svg_write_3d(svg, list)) return false;
    svg_write_overlay(svg, list, view);
    fputs("</svg>\n", svg->file);
    return !svg->projector.failed;
}

/// Draws the scene on the canvas, to fill its depth buffers.
static bool render_depths(Canvas *canvas, const DrawList *list, const View *view, LobError *error) {
    if (!canvas->raster.pixels && !canvas_resize(canvas, (int)ceil(view->size.x), (int)ceil(view->size.y), 1, error))
        return false;
    return canvas_draw_scene(canvas, list, view, error);
}

bool export_svg(Canvas *canvas, const DrawList *list, const View *view, const char *path, LobError *error) {
    OutputFile output;
    bool has_depth = list->passes & (PASS_OPAQUE | PASS_DIMMING | PASS_DISCS);
    if ((has_depth && !render_depths(canvas, list, view, error)) || !output_open(&output, path, error)) return false;
    Svg svg = {{projection_from_view(view, 1), .error = error},
               output.file,
               .raster = has_depth ? &canvas->raster : NULL,
               .scale = canvas->scale};
    bool ok = write_document(&svg, list, view);
    free(svg.surfaces);
    free(svg.images);
    if (!ok) output_abandon(&output);
    return ok && output_commit(&output, error);
}
