/// Removes what would be drawn twice. Lines are found in a BVH over their angle, their offset from the page's centre
/// and their extent along themselves, so lines that only cross or run side by side are never compared.
#include "base/elementary/real.h"
#include "export/plotter/plot.h"
#include "export/plotter/point_set.h"
#include "export/visibility/intervals.h"

/// In radians: the most by which the angles of two short lines may differ from that of the line they share.
static const double MAX_ANGLE_ERROR = 0.01;
/// In millimetres: the rounding error of a line's ends. A line that is itself removed removes only what is this close
/// to it, or else a dense hatching would remove itself line by line.
static const double ROUNDING = PEN_TOLERANCE / 10;

typedef struct Remover {
    Arena *arena;
    LobVec2 center;
    double radius;  ///< Of the page. It turns angles into lengths.
    PenLines lines; ///< The last drawn comes first.
    bool *is_removed;
    Bvh bvh;
    uint32_t *first_lines; ///< The least index under each node.
    Intervals parts;
} Remover;

/// A search for the lines that come before line `index` and lie along what is left of it.
typedef struct OverlapQuery {
    const Remover *remover;
    uint32_t index;
    LobBounds box;
    double start, length; ///< The z of the line's first end, and from there to its second.
} OverlapQuery;

static LobVec2 span_of(const PenLine *line) {
    return lob_vec2_sub(line->ends[1], line->ends[0]);
}

static double length_of(const PenLine *line) {
    return sqrt(lob_vec2_dot(span_of(line), span_of(line)));
}

static PenLine pointing_down(PenLine line) {
    return span_of(&line).y >= 0 ? line : (PenLine){{line.ends[1], line.ends[0]}, line.color};
}

/// The line must not point up, so that its angle is from 0 to pi.
static LobBounds line_space_box(const Remover *remover, const PenLine *line) {
    double length = length_of(line);
    LobVec2 along = lob_vec2_scale(span_of(line), 1 / length);
    LobVec2 middle = lob_vec2_sub(point_along(line->ends[0], line->ends[1], 0.5), remover->center);
    double blur = remover->radius * lesser(2 * ROUNDING / length, MAX_ANGLE_ERROR) + PEN_TOLERANCE;
    return bounds_around(lob_vec3(remover->radius * real_atan2(fabs(along.y), along.x), lob_vec2_cross(along, middle),
                                  lob_vec2_dot(along, middle)),
                         lob_vec3(blur, blur, blur + length / 2));
}

/// The box of the same line, turned half way round toward the other end of the range of angles.
static LobBounds turned_box(const Remover *remover, LobBounds box) {
    double half_turn = copysign(LOB_PI * remover->radius, LOB_PI / 2 * remover->radius - box.min.x);
    return (LobBounds){{box.min.x + half_turn, -box.max.y, -box.max.z},
                       {box.max.x + half_turn, -box.min.y, -box.min.z}};
}

/// The part of `line` that `other` runs along, within `tolerance` all the way.
static Interval shared_part(const PenLine *line, const PenLine *other, double tolerance) {
    double length = length_of(line), along[2], across[2];
    for (int i = 0; i < 2; i++) {
        LobVec2 offset = lob_vec2_sub(other->ends[i], line->ends[0]);
        along[i] = lob_vec2_dot(span_of(line), offset) / (length * length);
        across[i] = lob_vec2_cross(span_of(line), offset) / length;
    }
    Interval shared = {greater(lesser(along[0], along[1]), 0), lesser(greater(along[0], along[1]), 1)};
    double slope = (across[1] - across[0]) / (along[1] - along[0]);
    bool is_close = fabs(across[0] + slope * (shared.from - along[0])) <= tolerance &&
                    fabs(across[0] + slope * (shared.to - along[0])) <= tolerance;
    if (!is_close || interval_is_empty(shared)) return (Interval){0};
    // A crumb that rounding left at an end would keep the search going.
    double crumb = ROUNDING / length;
    return (Interval){shared.from < crumb ? 0 : shared.from, shared.to > 1 - crumb ? 1 : shared.to};
}

/// Puts the longest box first, which is the likeliest to leave nothing.
static double node_distance(const void *data, const LobBounds *bounds) {
    const OverlapQuery *query = data;
    const Remover *remover = query->remover;
    size_t node = (const BvhNode *)bounds - remover->bvh.nodes;
    if (!bounds_overlap(query->box, *bounds) || remover->first_lines[node] >= query->index) return NAN;
    double a = (bounds->min.z - query->start) / query->length, b = (bounds->max.z - query->start) / query->length;
    return intervals_overlap(&remover->parts, (Interval){lesser(a, b), greater(a, b)}) ? bounds->min.z - bounds->max.z
                                                                                       : NAN;
}

/// `direction` is -1 for a turned box.
static void remove_shared_parts(Remover *remover, uint32_t index, LobBounds box, double direction) {
    const PenLine *lines = remover->lines.items;
    double length = direction * length_of(&lines[index]);
    OverlapQuery query = {remover, index, box, bounds_center(box).z - length / 2, length};
    BvhTraversal traversal;
    bvh_traversal_start(&traversal, &remover->bvh, node_distance, &query);
    for (uint32_t other;
         remover->parts.count > 0 && bvh_traversal_next(&traversal, node_distance, &query, 0, &other);) {
        if (other >= index) continue;
        double tolerance = remover->is_removed[other] ? ROUNDING : PEN_TOLERANCE;
        intervals_remove(remover->arena, &remover->parts, shared_part(&lines[index], &lines[other], tolerance));
    }
}

/// A node's children come after it.
static void find_first_lines(Remover *remover) {
    const Bvh *bvh = &remover->bvh;
    uint32_t *firsts = remover->first_lines = arena_array(remover->arena, bvh->node_count, sizeof *firsts);
    for (size_t i = bvh->node_count; firsts && i-- > 0;) {
        const BvhNode *node = &bvh->nodes[i];
        const uint32_t *below = (node->count > 0 ? bvh->items : firsts) + node->first;
        firsts[i] = UINT32_MAX;
        for (uint32_t j = 0; j < (node->count > 0 ? node->count : 2); j++)
            if (below[j] < firsts[i]) firsts[i] = below[j];
    }
}

static void keep_lines(Remover *remover, PenLines *kept) {
    size_t count = remover->lines.count;
    LobBounds *boxes = arena_array(remover->arena, count, sizeof *boxes);
    remover->is_removed = arena_array(remover->arena, count, sizeof *remover->is_removed);
    if (remover->arena->failed) return;
    for (size_t i = 0; i < count; i++) boxes[i] = line_space_box(remover, &remover->lines.items[i]);
    remover->arena->failed = !bvh_build(NULL, &remover->bvh, boxes, count);
    find_first_lines(remover);
    for (uint32_t i = 0; i < count && !remover->arena->failed; i++) {
        const PenLine *line = &remover->lines.items[i];
        intervals_reset(remover->arena, &remover->parts);
        remove_shared_parts(remover, i, boxes[i], 1);
        remove_shared_parts(remover, i, turned_box(remover, boxes[i]), -1);
        intervals_tidy(&remover->parts, length_of(line), PEN_TOLERANCE / 2);
        remover->is_removed[i] = remover->parts.count == 0;
        for (size_t j = 0; j < remover->parts.count; j++) {
            Interval part = remover->parts.items[j];
            LobVec2 a = line->ends[0], b = line->ends[1];
            LIST_ADD(remover->arena, *kept,
                     (PenLine){{point_along(a, b, part.from), point_along(a, b, part.to)}, line->color});
        }
    }
    bvh_free(NULL, &remover->bvh);
}

static void take_all_at(PointSet *set, LobVec2 point) {
    for (uint32_t index; point_set_take_nearest(set, point, PEN_TOLERANCE, &index);) continue;
}

/// An edge that is seen end on is a dot, and the edges that it meets have drawn it.
static void keep_dots(Arena *arena, PenLines dots, PenLines lines, PenLines *kept) {
    LobVec2 *points = arena_array(arena, dots.count, sizeof *points);
    if (!points) return;
    for (size_t i = 0; i < dots.count; i++) points[i] = dots.items[i].ends[0];
    PointSet set;
    if (!point_set_build(arena, &set, points, dots.count)) return;
    for (size_t i = 0; i < 2 * lines.count; i++) take_all_at(&set, lines.items[i / 2].ends[i % 2]);
    for (size_t i = 0; i < dots.count; i++) {
        if (set.is_taken[i]) continue;
        LIST_ADD(arena, *kept, (PenLine){{points[i], points[i]}, dots.items[i].color});
        take_all_at(&set, points[i]);
    }
    point_set_free(&set);
}

PenLines remove_overlaps(Arena *arena, PenLines lines, Page page) {
    Arena scratch = arena_start(NULL);
    Remover remover = {&scratch, lob_vec2_scale(page.size, 0.5), real_hypot(page.size.x, page.size.y) / 2};
    PenLines dots = {0}, kept = {0};
    for (size_t i = lines.count; i-- > 0;)
        if (length_of(&lines.items[i]) < ROUNDING) LIST_ADD(&scratch, dots, lines.items[i]);
        else LIST_ADD(&scratch, remover.lines, pointing_down(lines.items[i]));
    keep_lines(&remover, &kept);
    keep_dots(&scratch, dots, remover.lines, &kept);
    lines.count = 0;
    for (size_t i = 0; i < kept.count; i++) LIST_ADD(arena, lines, kept.items[i]);
    arena->failed |= scratch.failed;
    arena_free(&scratch);
    return lines;
}
