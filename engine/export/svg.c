/// The document, its attributes, textures, and the labels and 2D layer.
#include "export/svg_writer.h"

#include "base/context.h"
#include "base/error.h"
#include "base/output.h"
#include "export/pictures.h"
#include "render/assets/image_files.h"
#include "render/project/overlay.h"
#include "render/raster/canvas_private.h"

#include <stdlib.h>

bool svg_count_element(Svg *svg) {
    if (!svg->projector.failed && ++svg->elements > MAX_SVG_ELEMENTS)
        svg->projector.failed =
            !error_set(svg->projector.error, "an SVG may have at most %d elements", MAX_SVG_ELEMENTS);
    return !svg->projector.failed;
}

double svg_number(double value) {
    return round(clamped(value, -1e30, 1e30) * 100) / 100 + 0.0;
}

void svg_write_color(Svg *svg, const char *attribute, Paint color) {
    if (argb_alpha(color) == 0) fprintf(svg->file, " %s=\"none\"", attribute);
    else fprintf(svg->file, " %s=\"#%06x\"", attribute, color & 0xffffff);
    if (argb_alpha(color) % 255 != 0) fprintf(svg->file, " %s-opacity=\"%.3g\"", attribute, argb_alpha(color) / 255.0);
}

void svg_end_shape(Svg *svg, Paint fill, Paint stroke, double width) {
    svg_write_color(svg, "fill", fill);
    if (width > 0) svg_write_color(svg, "stroke", stroke);
    if (width > 0) fprintf(svg->file, " stroke-width=\"%.4g\"", width);
    fputs("/>\n", svg->file);
}

static void write_base64(FILE *file, const unsigned char *bytes, size_t length) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < length; i += 3) {
        uint32_t bits = 0;
        for (size_t j = 0; j < 3; j++) bits = bits << 8 | (i + j < length ? bytes[i + j] : 0);
        for (size_t j = 0; j < 4; j++) fputc(i + j <= length ? DIGITS[bits >> (18 - 6 * j) & 63] : '=', file);
    }
}

/// The number of the image's pattern, which is written on first use.
static size_t image_pattern(Svg *svg, const Image *image) {
    for (size_t i = 0; i < svg->image_count; i++)
        if (svg->images[i]->pixels == image->pixels) return i;
    size_t length;
    unsigned char *png = image_encode(image, &length);
    if (png && memory_reserve(NULL, &svg->images, &svg->image_capacity, svg->image_count + 1, sizeof image)) {
        fprintf(svg->file,
                "<pattern id=\"image%zu\" patternUnits=\"userSpaceOnUse\" width=\"%d\" height=\"%d\">"
                "<image width=\"%d\" height=\"%d\"%s xlink:href=\"data:image/png;base64,",
                svg->image_count, image->width, image->height, image->width, image->height,
                image_is_pixel_art(image) ? " image-rendering=\"optimizeSpeed\"" : "");
        write_base64(svg->file, png, length);
        fputs("\"/></pattern>\n", svg->file);
        svg->images[svg->image_count++] = image;
    } else svg->projector.failed = !error_no_memory(svg->projector.error);
    free(png);
    return svg->image_count - 1;
}

/// Writes a pattern that lays the texture on the facet, named for the present element. False if its UVs have no area.
static bool write_texture_mapping(Svg *svg, const ScreenTriangle *triangle) {
    LobVec2 texels[3], points[3];
    for (int i = 0; i < 3; i++) {
        ScreenVertex corner = triangle->corners[i];
        texels[i] = lob_vec2(corner.uv.x * triangle->texture->width, (1 - corner.uv.y) * triangle->texture->height);
        points[i] = lob_vec2(corner.point.x, corner.point.y);
    }
    LobMatrix map;
    if (!lob_mat3_between(texels, points, &map) || !lob_matrix_is_finite(&map)) return false;
    size_t pattern = image_pattern(svg, triangle->texture);
    fprintf(svg->file,
            "<pattern id=\"map%zu\" xlink:href=\"#image%zu\" patternTransform=\"matrix(%g %g %g %g %g %g)\"/>\n",
            svg->elements, pattern, map.m[0][0], map.m[1][0], map.m[0][1], map.m[1][1], map.m[0][2], map.m[1][2]);
    return true;
}

void svg_write_triangle(Svg *svg, const ScreenTriangle *triangle) {
    if (!svg_count_element(svg)) return;
    bool is_textured = triangle->texture && write_texture_mapping(svg, triangle);
    fputs("<polygon points=\"", svg->file);
    for (int i = 0; i < 3; i++)
        fprintf(svg->file, "%.12g,%.12g%c", svg_number(triangle->corners[i].point.x),
                svg_number(triangle->corners[i].point.y), i < 2 ? ' ' : '"');
    // Smoothed borders would leave a seam between neighbours.
    if (triangle->pass != PASS_SCREEN) fputs(" shape-rendering=\"crispEdges\"", svg->file);
    if (is_textured)
        fprintf(svg->file, " fill=\"url(#map%zu)\" opacity=\"%.3g\"/>\n", svg->elements,
                argb_alpha(triangle->color) / 255.0);
    else
        svg_end_shape(
            svg, triangle->texture ? image_sample(triangle->texture, triangle->corners[0].uv) : triangle->color, 0, 0);
}

/// What is not valid in XML becomes U+FFFD, as it does on the canvas.
static void write_escaped(FILE *file, TextLine line) {
    while (line.length > 0) {
        const char *start = line.text;
        uint32_t code_point = take_code_point(&line);
        if (code_point == '<') fputs("&lt;", file);
        else if (code_point == '>') fputs("&gt;", file);
        else if (code_point == '&') fputs("&amp;", file);
        else if (code_point == 0xfffd) fputs("&#xfffd;", file);
        else fwrite(start, 1, line.text - start, file);
    }
}

static void write_text(Svg *svg, const TextCommand *command, const View *view) {
    static const char *const FONTS[] = {"\"sans-serif\"", "\"sans-serif\" font-weight=\"bold\"", "\"monospace\""};
    static const char *const ANCHORS[] = {"start", "middle", "end"};
    TextOptions text_options = command->text_options;
    TextCursor cursor = text_cursor_new(command, view);
    while (text_next_line(&cursor) && svg_count_element(svg)) {
        fprintf(svg->file, "<text x=\"%.12g\" y=\"%.12g\" font-size=\"%.4g\" font-family=%s text-anchor=\"%s\"",
                svg_number(cursor.position.x), svg_number(cursor.position.y + text_options.size * BASELINE),
                text_options.size, FONTS[text_options.typeface], ANCHORS[(int)(2 * text_options.anchor.x)]);
        svg_write_color(svg, "fill", command->command.style.color);
        fputs(" xml:space=\"preserve\">", svg->file);
        write_escaped(svg->file, cursor.line);
        fputs("</text>\n", svg->file);
    }
}

static void write_outline(Svg *svg, const LobVec3 *points, size_t count, const Style *style, bool is_closed) {
    fprintf(svg->file, "<%s points=\"", is_closed ? "polygon" : "polyline");
    for (size_t i = 0; i < count + (count == 1); i++)
        fprintf(svg->file, "%s%.12g,%.12g", i > 0 ? " " : "", svg_number(points[i % count].x),
                svg_number(points[i % count].y));
    fputc('"', svg->file);
    svg_end_shape(svg, is_closed ? style->fill : 0, style->color, style->width);
}

static void write_box(Svg *svg, const BoxCommand *command) {
    RoundedBox box = command->box;
    const Style *style = &command->command.style;
    if (box.radius == box.half.x && box.radius == box.half.y)
        fprintf(svg->file, "<circle cx=\"%.12g\" cy=\"%.12g\" r=\"%.12g\"", svg_number(box.center.x),
                svg_number(box.center.y), svg_number(box.radius));
    else
        fprintf(svg->file,
                "<rect x=\"%.12g\" y=\"%.12g\" width=\"%.12g\" height=\"%.12g\" rx=\"%.12g\" stroke-linejoin=\"miter\"",
                svg_number(box.center.x - box.half.x), svg_number(box.center.y - box.half.y),
                svg_number(2 * box.half.x), svg_number(2 * box.half.y), svg_number(box.radius));
    svg_end_shape(svg, style->fill, style->color, style->width);
}

static void write_triangle(Svg *svg, const TriangleCommand *command) {
    ScreenTriangle triangle = triangle_from_command(command, 1);
    svg_write_triangle(svg, &triangle);
    Style outline = command->command.style;
    outline.fill = 0;
    LobVec3 points[3];
    for (int i = 0; i < 3; i++) points[i] = lob_vec3(command->points[i].x, command->points[i].y, 0);
    if (outline.width > 0) write_outline(svg, points, 3, &outline, true);
}

static void write_command(Svg *svg, const Command *command, const View *view) {
    const PathCommand *path = (const PathCommand *)command;
    switch (command->kind) {
    case COMMAND_SCREEN_PATH: write_outline(svg, path->points, path->count, &command->style, false); break;
    case COMMAND_SCREEN_POLYGON: write_outline(svg, path->points, path->count, &command->style, true); break;
    case COMMAND_SCREEN_BOX: write_box(svg, (const BoxCommand *)command); break;
    case COMMAND_SCREEN_TRIANGLE: write_triangle(svg, (const TriangleCommand *)command); break;
    default: write_text(svg, (const TextCommand *)command, view);
    }
}

static bool write_document(Svg *svg, const DrawList *list, const View *view) {
    fprintf(svg->file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%g\" "
            "height=\"%g\" viewBox=\"0 0 %g %g\" stroke-linecap=\"round\" stroke-linejoin=\"round\" "
            "fill-rule=\"evenodd\">\n<rect width=\"%g\" height=\"%g\"",
            view->size.x, view->size.y, view->size.x, view->size.y, view->size.x, view->size.y);
    svg_end_shape(svg, argb_with_alpha(argb_from_color(list->background), 255), 0, 0);
    if (!svg_write_3d(svg, list)) return false;
    for (Pass pass = PASS_LABELS; pass <= PASS_SCREEN; pass *= 2)
        for (const Command *command = NULL; (command = draw_list_next(list, command, pass)) && svg_count_element(svg);)
            write_command(svg, command, view);
    fputs("</svg>\n", svg->file);
    return !svg->projector.failed;
}

/// Leaves the picture's depths in the canvas.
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
