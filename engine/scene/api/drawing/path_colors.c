/// The `colors` of a path, as one colour for each point.
#include "scene/api/drawing/drawing.h"

/// Pushes a scratch array, with the first colour again at its end.
static Argb *check_colors(lua_State *L, size_t *count) {
    *count = check_list(L, -1, 1, MAX_PATH_POINTS);
    int list = lua_gettop(L);
    Argb *colors = bind_push_scratch(L, *count + 1, sizeof *colors);
    for (size_t i = 0; i < *count; i++) {
        push_entry(L, list, i + 1);
        colors[i] = argb_from_color(check_color(L, -1));
        lua_pop(L, 2);
    }
    colors[*count] = colors[0];
    return colors;
}

static double length_of(const Path *path) {
    double length = 0;
    for (size_t i = 1; i < path->count; i++) length += lob_vec3_distance(path->points[i - 1], path->points[i]);
    return length;
}

/// Spaces colours 0 to `last` evenly by length, and adds a point wherever one of them falls between two.
static void spread_colors(lua_State *L, Path *path, const Argb *stops, size_t last) {
    LobVec3 *points = bind_push_scratch(L, path->count + last, sizeof *points);
    Argb *colors = bind_push_scratch(L, path->count + last, sizeof *colors);
    double length = length_of(path), stops_per_metre = (double)last / length;
    double position = 0; // counted in stops
    size_t count = 0, stop = 0;
    for (size_t i = 0; i < path->count; i++) {
        LobVec3 from = path->points[i - (i > 0)], to = path->points[i];
        double start = position, advance = lob_vec3_distance(from, to) * stops_per_metre;
        if (isfinite(advance)) position += advance;
        while (stop + 1 < last && (double)stop + 1 < position) {
            points[count] = lob_vec3_lerp(from, to, ((double)++stop - start) / advance);
            colors[count++] = stops[stop];
        }
        points[count] = to;
        colors[count++] =
            argb_mix(stops[stop], stops[stop + 1], (unsigned)(256 * clamped(position - (double)stop, 0, 1) + 0.5));
    }
    *path = (Path){points, count, colors, path->is_closed};
}

void read_path_colors(lua_State *L, int style, Path *path, bool is_curve) {
    if (!push_option(L, style, "colors")) return;
    size_t count;
    const Argb *colors = check_colors(L, &count);
    if (!is_curve && count + path->is_closed == path->count) path->colors = colors;
    else spread_colors(L, path, colors, path->is_closed ? count : count - 1);
}
