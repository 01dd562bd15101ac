#include "export/svg/writer.h"

#include "base/context.h"
#include "base/error.h"
#include "export/encoding/base64.h"
#include "render/assets/image_files.h"

#include <stdlib.h>

bool svg_count_element(Svg *svg) {
    if (!svg->failed && ++svg->elements > MAX_SVG_ELEMENTS)
        svg->failed = !error_set(svg->error, "an SVG may have at most %d elements", MAX_SVG_ELEMENTS);
    return !svg->failed;
}

double svg_number(double value) {
    return round(clamped(value, -1e30, 1e30) * 100) / 100 + 0.0;
}

void svg_write_color(Svg *svg, const char *attribute, Argb color) {
    if (argb_alpha(color) == 0) fprintf(svg->file, " %s=\"none\"", attribute);
    else fprintf(svg->file, " %s=\"#%06x\"", attribute, color & 0xffffff);
    if (argb_alpha(color) % 255 != 0) fprintf(svg->file, " %s-opacity=\"%.3g\"", attribute, argb_alpha(color) / 255.0);
}

void svg_end_shape(Svg *svg, Argb fill, Argb stroke, double width) {
    svg_write_color(svg, "fill", fill);
    if (width > 0) svg_write_color(svg, "stroke", stroke);
    if (width > 0) fprintf(svg->file, " stroke-width=\"%.4g\"", width);
    fputs("/>\n", svg->file);
}

void svg_write_points(Svg *svg, const LobVec2 *points, int count) {
    for (int i = 0; i < count; i++)
        fprintf(svg->file, "%s%.12g,%.12g", i > 0 ? " " : "", svg_number(points[i].x), svg_number(points[i].y));
}

/// The number of the image's <pattern>, which is written on first use.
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
    } else svg->failed = !error_no_memory(svg->error);
    free(png);
    return svg->image_count - 1;
}

Paint svg_define_paint(Svg *svg, const ScreenTriangle *triangle) {
    if (!triangle->texture) return (Paint){triangle->color};
    LobVec2 texels[3], points[3];
    for (int i = 0; i < 3; i++) {
        ScreenVertex corner = triangle->corners[i];
        texels[i] = lob_vec2(corner.uv.x * triangle->texture->width, (1 - corner.uv.y) * triangle->texture->height);
        points[i] = lob_vec2(corner.point.x, corner.point.y);
    }
    LobMatrix map;
    if (!lob_mat3_between(texels, points, &map) || !lob_matrix_is_finite(&map) || !svg_count_element(svg))
        return (Paint){image_sample(triangle->texture, triangle->corners[0].uv)};
    size_t pattern = image_pattern(svg, triangle->texture);
    fprintf(svg->file,
            "<pattern id=\"map%zu\" xlink:href=\"#image%zu\" patternTransform=\"matrix(%.9g %.9g %.9g %.9g %.9g "
            "%.9g)\"/>\n",
            svg->elements, pattern, map.m[0][0], map.m[1][0], map.m[0][1], map.m[1][1], map.m[0][2], map.m[1][2]);
    return (Paint){triangle->color, svg->elements};
}

void svg_end_painted(Svg *svg, Paint paint) {
    if (paint.pattern == 0) svg_end_shape(svg, paint.color, 0, 0);
    else
        fprintf(svg->file, " fill=\"url(#map%zu)\" opacity=\"%.3g\"/>\n", paint.pattern,
                argb_alpha(paint.color) / 255.0);
}
