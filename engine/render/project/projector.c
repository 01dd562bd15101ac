#include "render/project/projector.h"

#include "base/error.h"

#include <stdlib.h>

/// An arrow's barbs: their length in units at width 0, the most of the shaft they may take, and their angle to it.
static const double BARB_LENGTH = 8, BARB_SHARE = 0.35, BARB_ANGLE = 0.42;

void project_segment(Projector *projector, LobVec3 a, LobVec3 b) {
    Stroke stroke = {.a.strength = 1, .b.strength = 1, .pen = projector->pen};
    if (lens_stroke(&projector->lens, a, b, &stroke)) projector->take_stroke(projector, &stroke);
}

static void project_path(Projector *projector, const PathCommand *path) {
    LobVec3 from = moved_point(&projector->lens.view, path->points[0]);
    for (size_t i = path->count > 1; i < path->count && !projector->failed; i++) {
        LobVec3 to = moved_point(&projector->lens.view, path->points[i]);
        project_segment(projector, from, to);
        from = to;
    }
}

/// The head is made on the picture, so that it reads as one from every side.
static void project_arrow(Projector *projector, const PathCommand *arrow) {
    const Lens *lens = &projector->lens;
    LobVec3 from = moved_point(&lens->view, arrow->points[0]), to = moved_point(&lens->view, arrow->points[1]);
    project_segment(projector, from, to);
    if (!lens_spans(lens, to) || !lens_clip(lens, &from, &to)) return;
    Spot tail = lens_project(lens, from), tip = lens_project(lens, to);
    LobVec2 back = {tail.x - tip.x, tail.y - tip.y};
    double share = lesser((BARB_LENGTH * lens->scale + 2 * projector->pen.width) / hypot(back.x, back.y), BARB_SHARE);
    for (int side = -1; side <= 1; side += 2) {
        LobVec2 barb = lob_vec2_cmul(back, lob_vec2_polar(share, side * BARB_ANGLE));
        Spot end = {tip.x + barb.x, tip.y + barb.y, tip.nearness + (tail.nearness - tip.nearness) * share};
        Stroke stroke = {.a.strength = 1, .b.strength = 1, .pen = projector->pen};
        if (stroke_between(tip, end, lob_vec2_scale(lens->center, 2), &stroke))
            projector->take_stroke(projector, &stroke);
    }
}

/// Opaque lines of one colour may share a layer; others must show through each other.
static void take_up_pen(Projector *projector, const Style *style) {
    bool joins = style->color == projector->pen.paint && paint_is_opaque(style->color);
    float width = (float)(style->width * projector->lens.scale);
    projector->pen = (Pen){style->color, width, projector->pen.layer + !joins, style->hidden};
}

static void project_command(Projector *projector, const Command *command, Pass pass, Paint background) {
    take_up_pen(projector, &command->style);
    switch (command->kind) {
    case COMMAND_PATH: project_path(projector, (const PathCommand *)command); break;
    case COMMAND_ARROW: project_arrow(projector, (const PathCommand *)command); break;
    case COMMAND_GRID: project_grid(projector, (const GridCommand *)command); break;
    case COMMAND_MESH: project_mesh(projector, (const MeshCommand *)command, pass, background); break;
    default: project_swarm(projector, (const SwarmCommand *)command, pass, background);
    }
}

typedef struct RankedDisc {
    Disc disc;
    size_t order;
} RankedDisc;

static int farthest_first(const void *first, const void *second) {
    const RankedDisc *a = first, *b = second;
    if (a->disc.center.nearness != b->disc.center.nearness)
        return a->disc.center.nearness < b->disc.center.nearness ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static bool find_disc(const Lens *lens, const DiscCommand *command, Disc *disc) {
    const Style *style = &command->command.style;
    LobSphere sphere = {moved_point(&lens->view, command->sphere.center), command->sphere.radius};
    if (!lens_spans(lens, sphere.center) || !lens_sees(lens, sphere, 1)) return false;
    *disc = (Disc){lens_project(lens, sphere.center), sphere.radius * lens->focal * lens_shrink(lens, sphere.center),
                   style->fill, style->color, (float)(style->width * lens->scale)};
    return disc->radius > 0 && isfinite(disc->center.x + disc->center.y + disc->radius);
}

static bool project_discs(Projector *projector, const DrawList *list) {
    RankedDisc *discs = malloc(list->count * sizeof *discs);
    if (!discs) return error_no_memory(projector->error);
    size_t count = 0;
    for (const Command *command = NULL; (command = draw_list_next(list, command, PASS_DISCS));) {
        discs[count].order = count;
        count += find_disc(&projector->lens, (const DiscCommand *)command, &discs[count].disc);
    }
    qsort(discs, count, sizeof *discs, farthest_first);
    for (size_t i = 0; i < count && !projector->failed; i++) projector->take_disc(projector, &discs[i].disc);
    free(discs);
    return !projector->failed;
}

bool project_pass(Projector *projector, const DrawList *list, Pass pass) {
    if (!(list->passes & pass)) return true;
    if (pass == PASS_DISCS) return project_discs(projector, list);
    Paint background = paint_with_alpha(paint_of(list->background), 255);
    for (const Command *command = NULL; !projector->failed && (command = draw_list_next(list, command, pass));)
        project_command(projector, command, pass, background);
    return !projector->failed;
}
