#include "render/project/projector.h"

#include "base/elementary/real.h"
#include "base/error.h"
#include "base/sort.h"
#include "render/project/scales.h"

#include <stdlib.h>

/// An arrow's barbs: their greatest length as a fraction of the shaft, and their angle to the shaft in radians.
static const double MAX_BARB_FRACTION = 0.35, BARB_ANGLE = 0.42;

static void draw_pen_line(void *data, const ScreenLine *line) {
    Projector *projector = data;
    projector->draw_line(projector, line);
}

Pen projector_pen(Projector *projector) {
    Pen pen = {draw_pen_line, projector, projector->line_style, lob_vec2_scale(projector->projection.center, 2)};
    pen_set_dash(&pen, projector->dash, projector->projection.scale);
    return pen;
}

void emit_screen_line(Projector *projector, ScreenPoint a, ScreenPoint b) {
    ScreenLine line = {.a.intensity = 1, .b.intensity = 1, .style = projector->line_style};
    if (clip_to_screen(a, b, lob_vec2_scale(projector->projection.center, 2), &line))
        projector->draw_line(projector, &line);
}

static void emit_dashed_line(Projector *projector, LobVec3 a, LobVec3 b) {
    Pen plain = projector_pen(projector),
        pen = pen_fitted(&plain, projected_length(&projector->projection, a, b), false);
    pen_segment(&pen, &projector->projection, a, b, NULL);
}

void emit_line(Projector *projector, LobVec3 a, LobVec3 b) {
    ScreenLine line = {.a.intensity = 1, .b.intensity = 1, .style = projector->line_style};
    if (is_dashed(projector->dash)) emit_dashed_line(projector, a, b);
    else if (project_line(&projector->projection, a, b, &line)) projector->draw_line(projector, &line);
}

/// For a path that is dashed or graded.
static void project_path_with_pen(Projector *projector, const PathCommand *path) {
    const Projection *projection = &projector->projection;
    const Argb *colors = path->command.style.is_graded ? path_colors(path) : NULL;
    Pen pen = projector_pen(projector);
    LobVec3 from = transform_point(&projection->view, path->points[0]);
    for (size_t i = 1; i < path->count && !projector->failed; i++) {
        LobVec3 to = transform_point(&projection->view, path->points[i]);
        pen_segment(&pen, projection, from, to, colors ? colors + i - 1 : NULL);
        from = to;
    }
}

static void project_path(Projector *projector, const PathCommand *path) {
    if (path->count > 1 && (is_dashed(projector->dash) || path->command.style.is_graded)) {
        project_path_with_pen(projector, path);
        return;
    }
    LobVec3 from = transform_point(&projector->projection.view, path->points[0]);
    for (size_t i = path->count > 1; i < path->count && !projector->failed; i++) {
        LobVec3 to = transform_point(&projector->projection.view, path->points[i]);
        emit_line(projector, from, to);
        from = to;
    }
}

/// The head is built in screen space, so that it looks like an arrowhead from every direction.
static void project_arrow(Projector *projector, const PathCommand *arrow) {
    const Projection *projection = &projector->projection;
    LobVec3 from = transform_point(&projection->view, arrow->points[0]),
            to = transform_point(&projection->view, arrow->points[1]);
    emit_line(projector, from, to);
    if (!is_in_depth_range(projection, to) || !clip_to_depth_range(projection, &from, &to)) return;
    ScreenPoint tail = project_point(projection, from), tip = project_point(projection, to);
    LobVec2 back = {tail.x - tip.x, tail.y - tip.y};
    double fraction = lesser(barb_length(projector) / real_hypot(back.x, back.y), MAX_BARB_FRACTION);
    for (int side = -1; side <= 1; side += 2) {
        LobVec2 barb = lob_vec2_cmul(back, lob_vec2_polar(fraction, side * BARB_ANGLE));
        ScreenPoint end = {tip.x + barb.x, tip.y + barb.y,
                           tip.reversed_z + (tail.reversed_z - tip.reversed_z) * fraction};
        emit_screen_line(projector, tip, end);
    }
}

static bool project_disc(const Projection *projection, const DiscCommand *command, ScreenDisc *disc) {
    const Style *style = &command->command.style;
    LobSphere sphere = {transform_point(&projection->view, command->sphere.center), command->sphere.radius};
    if (!is_in_depth_range(projection, sphere.center) || !sphere_may_be_visible(projection, sphere, 1)) return false;
    *disc = (ScreenDisc){project_point(projection, sphere.center),
                         sphere.radius * projection->focal * perspective_scale(projection, sphere.center), style->fill,
                         style->color, (float)(style->width * projection->scale)};
    return disc->radius > 0 && isfinite(disc->center.x + disc->center.y + disc->radius);
}

/// A disc's dashed outline is drawn with the lines. Like a solid one, it lies just inside the disc.
static void project_dashed_ring(Projector *projector, const DiscCommand *command) {
    ScreenDisc disc;
    if (!project_disc(&projector->projection, command, &disc)) return;
    projector->line_style.width = (float)lesser(disc.outline_width, disc.radius);
    double radius = disc.radius - projector->line_style.width / 2;
    Pen plain = projector_pen(projector), pen = pen_fitted(&plain, 2 * LOB_PI * radius, true);
    pen_arc(&pen, disc.center, radius, 0, 2 * LOB_PI);
}

void set_line_style(Projector *projector, const Style *style) {
    bool shares_layer = style->color == projector->line_style.color && argb_is_opaque(style->color) &&
                        !style->is_graded && !projector->line_style.is_graded;
    float width = (float)(style->width * projector->projection.scale);
    projector->line_style =
        (LineStyle){style->color, width, projector->line_style.layer + !shares_layer, style->hidden, style->is_graded};
    projector->dash = style->dash;
}

static void project_command(Projector *projector, const Command *command, Pass pass, Argb background) {
    set_line_style(projector, &command->style);
    switch (command->kind) {
    case COMMAND_PATH: project_path(projector, (const PathCommand *)command); break;
    case COMMAND_ARROW: project_arrow(projector, (const PathCommand *)command); break;
    case COMMAND_GRID: project_grid(projector, (const GridCommand *)command); break;
    case COMMAND_SCALE: project_scale(projector, (const ScaleCommand *)command); break;
    case COMMAND_DISC: project_dashed_ring(projector, (const DiscCommand *)command); break;
    case COMMAND_MESH:
        project_mesh(projector, &((const MeshCommand *)command)->placed, &command->style, pass, background);
        break;
    case COMMAND_BALL: project_ball(projector, (const BallCommand *)command, pass, background); break;
    case COMMAND_TILES: project_tiles(projector, (const TilesCommand *)command, pass, background); break;
    default: project_instances(projector, (const InstancesCommand *)command, pass, background);
    }
}

typedef struct SortedDisc {
    ScreenDisc disc;
    size_t order;
} SortedDisc;

static int farthest_first(const void *first, const void *second) {
    const SortedDisc *a = first, *b = second;
    if (a->disc.center.reversed_z != b->disc.center.reversed_z)
        return a->disc.center.reversed_z < b->disc.center.reversed_z ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static bool project_discs(Projector *projector, const DrawList *list) {
    SortedDisc *discs = malloc(list->count * sizeof *discs);
    if (!discs) return error_no_memory(projector->error);
    size_t count = 0;
    for (const Command *command = NULL; (command = draw_list_next(list, command, PASS_DISCS));) {
        discs[count].order = count;
        if (!project_disc(&projector->projection, (const DiscCommand *)command, &discs[count].disc)) continue;
        discs[count].disc.has_dashed_ring = is_dashed(command->style.dash) && discs[count].disc.outline_width > 0;
        if (discs[count].disc.has_dashed_ring) discs[count].disc.outline_width = 0;
        count++;
    }
    stable_sort(discs, count, sizeof *discs, farthest_first);
    for (size_t i = 0; i < count && !projector->failed; i++) projector->draw_disc(projector, &discs[i].disc);
    free(discs);
    return !projector->failed;
}

bool project_pass(Projector *projector, const DrawList *list, Pass pass) {
    if (!(list->passes & pass)) return true;
    if (pass == PASS_DISCS) return project_discs(projector, list);
    Argb background = argb_with_alpha(argb_from_color(list->background), 255);
    for (const Command *command = NULL; !projector->failed && (command = draw_list_next(list, command, pass));)
        project_command(projector, command, pass, background);
    free(projector->ball_meshes);
    projector->ball_meshes = NULL;
    return !projector->failed;
}
