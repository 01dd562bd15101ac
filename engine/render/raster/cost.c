/// Estimates what each primitive costs to rasterise, and enforces the budget for a picture.
#include "base/error.h"
#include "render/raster/canvas_private.h"

#include <stdlib.h>

/// The fixed cost of a primitive, the overhead of each of its rows, and the cost of a textured pixel.
enum { PRIMITIVE_COST = 40, ROW_COST = 12, TEXEL_COST = 12 };
/// How many times more a graded line costs than a plain one.
enum { TINT_COST = 4 };

/// A picture that has spent this fraction of its budget has its whole cost estimated, so that a refusal comes early.
/// Cheaper pictures are spared projecting everything twice.
static const double ESTIMATE_THRESHOLD = 1.0 / 32;

/// Goes through the whole scene on a canvas that paints nothing. It stops once it is over budget.
static double estimate_cost(const Canvas *canvas) {
    Canvas estimate = {canvas->context,        canvas->kernels,        canvas->scale,      canvas->raster,
                       .fills = canvas->fills, .fonts = canvas->fonts, .is_estimate = true};
    canvas_clip(&estimate, NULL);
    LobError ignored;
    if (draw_3d_passes(&estimate, canvas->unestimated, canvas->view, &ignored))
        draw_overlay(&estimate, canvas->unestimated, canvas->view, &ignored);
    instance_renderer_destroy(estimate.instance_renderer);
    free(estimate.batch);
    return estimate.cost;
}

bool canvas_add_cost(Canvas *canvas, double cost, LobError *error) {
    canvas->cost += cost;
    // The budget of a very large picture grows, so that it can still be covered 64 times.
    double limit = greater(MAX_PICTURE_COST, 64.0 * canvas->raster.width * canvas->raster.height);
    if (canvas->unestimated && canvas->cost > ESTIMATE_THRESHOLD * limit && canvas->cost <= limit) {
        double estimate = estimate_cost(canvas);
        if (estimate > limit) canvas->cost = estimate;
        canvas->unestimated = NULL;
    }
    return canvas->cost <= limit ||
           error_set(error, "a picture may paint at most %.0f million pixels, counting each overlap", limit / 1e6);
}

double line_cost(const ScreenLine *line) {
    float across = fabsf(line->b.x - line->a.x), down = fabsf(line->b.y - line->a.y), width = line->style.width;
    double cost = PRIMITIVE_COST + (down + width) * (width + ROW_COST) + across * (width + 1);
    return line->style.is_graded ? TINT_COST * cost : cost;
}

double rect_cost(const Canvas *canvas, LobVec2 min, LobVec2 max) {
    double width = canvas->raster.width, height = canvas->raster.height;
    return PRIMITIVE_COST + (clamped(max.x, 0, width) - clamped(min.x, 0, width) + ROW_COST) *
                                (clamped(max.y, 0, height) - clamped(min.y, 0, height));
}

double triangle_cost(const Canvas *canvas, const ScreenTriangle *triangle) {
    ScreenPoint a = triangle->corners[0].point, b = triangle->corners[1].point, c = triangle->corners[2].point;
    LobVec2 min = {lesser(a.x, lesser(b.x, c.x)), lesser(a.y, lesser(b.y, c.y))};
    LobVec2 max = {greater(a.x, greater(b.x, c.x)), greater(a.y, greater(b.y, c.y))};
    double area = fabs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
    double rows = rect_cost(canvas, min, lob_vec2(min.x, max.y));
    return rows + lesser(area, rect_cost(canvas, min, max)) * (triangle->texture ? TEXEL_COST : 2);
}
