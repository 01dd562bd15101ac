/// Joins lines into strokes. The ends that meet at a point are paired off, so a stroke stops only where an odd number
/// of them meet, or where it began. End `2 * i + k` is `lines[i].ends[k]`.
#include "base/elementary/real.h"
#include "base/sort.h"
#include "export/plotter/plot.h"
#include "export/plotter/point_set.h"

#include <stdlib.h>

/// Where an odd number of ends meet, so many are tried as the one to leave out.
enum { MAX_PAIRINGS = 7 };
static const uint32_t NO_END = UINT32_MAX;

/// A line, as it leaves a point.
typedef struct Spoke {
    uint32_t end;
    double angle;
} Spoke;

typedef struct Joiner {
    Arena *arena;
    LobVec2 *points;    ///< Of each end.
    uint32_t *partners; ///< Of each end, or NO_END.
    bool *is_used;      ///< Of each line.
    LobVec2 *free_points;
    Strokes strokes;
} Joiner;

static int compare_spokes(const void *first, const void *second) {
    const Spoke *a = first, *b = second;
    if (a->angle != b->angle) return a->angle < b->angle ? -1 : 1;
    return a->end < b->end ? -1 : 1;
}

/// Pairs each spoke with the one half way round from it.
static void pair_spokes(Joiner *joiner, Spoke *spokes, size_t count) {
    stable_sort(spokes, count, sizeof *spokes, compare_spokes);
    size_t half = count / 2, start = 0;
    double least_bend = INFINITY;
    for (size_t first = 0; count % 2 == 1 && first < count && first < MAX_PAIRINGS; first++) {
        double bend = 0;
        for (size_t i = first; i < first + half; i++)
            bend += real_cos(spokes[i % count].angle - spokes[(i + half) % count].angle);
        if (bend < least_bend) least_bend = bend, start = first;
    }
    for (size_t i = start; i < start + half; i++) {
        uint32_t a = spokes[i % count].end, b = spokes[(i + half) % count].end;
        joiner->partners[a] = b, joiner->partners[b] = a;
    }
}

/// Also moves the ends that meet onto one point.
static void pair_ends(Joiner *joiner, PointSet *set, size_t end_count) {
    LIST(Spoke) spokes = {0};
    for (uint32_t first = 0; first < end_count && !joiner->arena->failed; first++) {
        if (set->is_taken[first]) continue;
        spokes.count = 0;
        for (uint32_t end; point_set_take_nearest(set, joiner->points[first], PEN_TOLERANCE, &end);) {
            LobVec2 away = lob_vec2_sub(joiner->points[end ^ 1], joiner->points[end]);
            LIST_ADD(joiner->arena, spokes, (Spoke){end, real_atan2(away.y, away.x)});
            joiner->points[end] = joiner->points[first];
            joiner->partners[end] = NO_END;
        }
        if (spokes.count > 1) pair_spokes(joiner, spokes.items, spokes.count);
    }
}

static void follow_stroke(Joiner *joiner, uint32_t end) {
    Stroke stroke = {joiner->free_points, 1};
    stroke.points[0] = joiner->points[end];
    for (; end != NO_END && !joiner->is_used[end / 2]; end = joiner->partners[end ^ 1]) {
        joiner->is_used[end / 2] = true;
        stroke.points[stroke.count++] = joiner->points[end ^ 1];
    }
    joiner->free_points += stroke.count;
    LIST_ADD(joiner->arena, joiner->strokes, stroke);
}

Strokes join_lines(Arena *arena, const PenLine *lines, size_t count) {
    Joiner joiner = {arena};
    joiner.points = arena_array(arena, 2 * count, sizeof *joiner.points);
    joiner.partners = arena_array(arena, 2 * count, sizeof *joiner.partners);
    joiner.is_used = arena_array(arena, count, sizeof *joiner.is_used);
    joiner.free_points = arena_array(arena, 2 * count, sizeof *joiner.free_points);
    if (arena->failed) return joiner.strokes;
    for (size_t end = 0; end < 2 * count; end++) joiner.points[end] = lines[end / 2].ends[end % 2];
    PointSet set;
    if (!point_set_build(arena, &set, joiner.points, 2 * count)) return joiner.strokes;
    pair_ends(&joiner, &set, 2 * count);
    point_set_free(&set);
    // The open strokes come first, and what they leave is closed.
    for (uint32_t end = 0; end < 2 * count; end++)
        if (joiner.partners[end] == NO_END && !joiner.is_used[end / 2]) follow_stroke(&joiner, end);
    for (uint32_t end = 0; end < 2 * count; end += 2)
        if (!joiner.is_used[end / 2]) follow_stroke(&joiner, end);
    return joiner.strokes;
}
