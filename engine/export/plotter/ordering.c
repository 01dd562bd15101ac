/// Orders strokes for short travel with the pen up, by the nearest-neighbour heuristic.
#include "export/plotter/plot.h"
#include "export/plotter/point_set.h"

/// A point at which the pen may start a stroke.
typedef struct Entry {
    uint32_t stroke, point;
} Entry;

static bool is_closed(Stroke stroke) {
    LobVec2 first = stroke.points[0], last = stroke.points[stroke.count - 1];
    return first.x == last.x && first.y == last.y;
}

static void reverse(LobVec2 *points, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        LobVec2 swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
}

/// `point` is an end, or any point of a loop. Reversing what is on each side of it runs the loop backward from there.
static void start_at(Stroke stroke, size_t point) {
    reverse(stroke.points, point + 1);
    if (point == 0 || point + 1 == stroke.count) return;
    reverse(stroke.points + point + 1, stroke.count - point - 2);
    stroke.points[stroke.count - 1] = stroke.points[0];
}

Strokes order_strokes(Arena *arena, Strokes strokes) {
    LIST(Entry) entries = {0};
    LIST(LobVec2) points = {0};
    uint32_t *first_entries = arena_array(arena, strokes.count + 1, sizeof *first_entries);
    for (uint32_t i = 0; i < strokes.count && first_entries; i++) {
        Stroke stroke = strokes.items[i];
        uint32_t last = (uint32_t)stroke.count - 1, step = is_closed(stroke) ? 1 : last;
        for (uint32_t point = 0; point <= last; point += step) {
            LIST_ADD(arena, entries, (Entry){i, point});
            LIST_ADD(arena, points, stroke.points[point]);
        }
        first_entries[i + 1] = (uint32_t)entries.count;
    }
    Strokes ordered = {0};
    PointSet set;
    if (arena->failed || entries.count == 0 || !point_set_build(arena, &set, points.items, points.count))
        return ordered;
    LobVec2 pen = {0};
    for (uint32_t nearest; point_set_take_nearest(&set, pen, 2 * MAX_PAPER_SIDE, &nearest);) {
        Entry entry = entries.items[nearest];
        for (uint32_t i = first_entries[entry.stroke]; i < first_entries[entry.stroke + 1]; i++)
            point_set_take(&set, i);
        Stroke stroke = strokes.items[entry.stroke];
        start_at(stroke, entry.point);
        LIST_ADD(arena, ordered, stroke);
        pen = stroke.points[stroke.count - 1];
    }
    point_set_free(&set);
    return ordered;
}
