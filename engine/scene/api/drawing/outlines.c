/// Dashed and many-coloured lines of the 2D layer. They do not depend on the viewpoint, so they are cut up at once, and
/// enter the draw list as plain paths.
#include "base/elementary/real.h"
#include "render/project/pen.h"
#include "scene/api/drawing/drawing.h"

enum { MAX_RUN_POINTS = 64 };
/// Lines are kept over this many times the screen's width and height, since a paused window may grow.
static const double SCREEN_GROWTH = 2;

/// Gathers a pen's lines into runs that are unbroken and of one colour.
typedef struct Outline {
    lua_State *L;
    Style style; ///< Of the run.
    LobVec3 points[MAX_RUN_POINTS];
    size_t count;
} Outline;

static void end_run(Outline *outline) {
    if (outline->count == 0) return;
    add_path(outline->L, COMMAND_SCREEN_PATH, &outline->style, outline->points, outline->count);
    outline->style.joins_previous = true;
    outline->count = 0;
}

static void add_to_run(void *data, const ScreenLine *line) {
    Outline *outline = data;
    LobVec3 from = {line->a.x, line->a.y}, to = {line->b.x, line->b.y};
    bool runs_on = outline->count > 0 && outline->count < MAX_RUN_POINTS && line->style.color == outline->style.color &&
                   lob_vec3_equal(from, outline->points[outline->count - 1]);
    if (!runs_on) {
        end_run(outline);
        outline->style.color = line->style.color;
        outline->points[outline->count++] = from;
    }
    outline->points[outline->count++] = to;
}

static Pen begin_outline(lua_State *L, Outline *outline, const Style *style, bool is_graded) {
    *outline = (Outline){L, {.width = style->width, .is_graded = is_graded}};
    const SceneState *state = state_of(L);
    LobVec2 size = {greater(state->input.size.x, state->config.size.x),
                    greater(state->input.size.y, state->config.size.y)};
    Pen pen = {add_to_run, outline, {style->color, style->width}, lob_vec2_scale(size, SCREEN_GROWTH)};
    pen_set_dash(&pen, style->dash, 1);
    return pen;
}

static ScreenPoint screen_point(LobVec3 point) {
    return (ScreenPoint){point.x, point.y};
}

void add_screen_line(lua_State *L, const Path *path, const Style *style) {
    if (style->width == 0) return;
    Outline outline;
    Pen pen = begin_outline(L, &outline, style, path->colors);
    if (path->count == 1 && path->colors) pen.style.color = path->colors[0];
    if (path->count == 1) pen_line(&pen, screen_point(path->points[0]), screen_point(path->points[0]), NULL);
    for (size_t i = 0; i + 1 < path->count; i++)
        pen_line(&pen, screen_point(path->points[i]), screen_point(path->points[i + 1]),
                 path->colors ? path->colors + i : NULL);
    end_run(&outline);
}

/// Each side is fitted by itself, so that every corner has a dash.
void add_dashed_polygon(lua_State *L, const LobVec3 *corners, size_t count, const Style *style) {
    Outline outline;
    Pen pen = begin_outline(L, &outline, style, false);
    for (size_t i = 0; i < count; i++) {
        LobVec3 from = corners[i], to = corners[(i + 1) % count];
        Pen side = pen_fitted(&pen, lob_vec3_distance(from, to), false);
        pen_line(&side, screen_point(from), screen_point(to), NULL);
    }
    end_run(&outline);
}

void add_dashed_box(lua_State *L, RoundedBox box, const Style *style) {
    static const LobVec2 SIGNS[4] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    LobVec2 inner = {box.half.x - box.radius, box.half.y - box.radius};
    LobVec3 centers[4]; // of the corners' arcs
    for (int i = 0; i < 4; i++)
        centers[i] = lob_vec3(box.center.x + SIGNS[i].x * inner.x, box.center.y + SIGNS[i].y * inner.y, 0);
    if (box.radius == 0) {
        add_dashed_polygon(L, centers, 4, style);
        return;
    }
    Outline outline;
    Pen plain = begin_outline(L, &outline, style, false);
    Pen pen = pen_fitted(&plain, 4 * (inner.x + inner.y) + 2 * LOB_PI * box.radius, true);
    for (int i = 0; i < 4; i++) {
        double angle = (i + 1) * LOB_PI / 2;
        LobVec3 outward = {box.radius * real_cos(angle), box.radius * real_sin(angle)};
        pen_arc(&pen, screen_point(centers[i]), box.radius, i * LOB_PI / 2, angle);
        pen_line(&pen, screen_point(lob_vec3_add(centers[i], outward)),
                 screen_point(lob_vec3_add(centers[(i + 1) % 4], outward)), NULL);
    }
    end_run(&outline);
}
