#include "export/visibility/polygon.h"

#include "base/elementary/real.h"
#include "base/numbers.h"
#include "geometry/bounds.h"

#include <string.h>

/// In units.
static const double SLIVER_WIDTH = 1e-5;

Linear side_through(LobVec2 a, LobVec2 b) {
    double length = real_hypot(b.x - a.x, b.y - a.y), dx = (a.y - b.y) / length, dy = (b.x - a.x) / length;
    // The other end may be too far away to be precise.
    LobVec2 nearer = fabs(a.x) + fabs(a.y) < fabs(b.x) + fabs(b.y) ? a : b;
    return (Linear){dx, dy, -dx * nearer.x - dy * nearer.y};
}

int circle_side_count(double radius, double tolerance, int most) {
    return (int)clamped(ceil(LOB_PI * sqrt(radius / (2 * tolerance))), 8, most);
}

void polygon_from_bounds(Polygon *polygon, LobBounds bounds) {
    LobVec3 min = bounds.min, max = bounds.max;
    polygon_set(polygon, (LobVec2[]){{min.x, min.y}, {max.x, min.y}, {max.x, max.y}, {min.x, max.y}}, 4);
}

void polygon_set(Polygon *polygon, const LobVec2 *corners, int count) {
    polygon->count = count;
    memcpy(polygon->corners, corners, count * sizeof *corners);
}

void polygon_clip(Polygon *polygon, Linear half_plane) {
    if (polygon->count == 0) return;
    LobVec2 kept[2 * MAX_POLYGON_CORNERS], a = polygon->corners[polygon->count - 1];
    double at_a = linear_at(half_plane, a);
    int count = 0;
    for (int i = 0; i < polygon->count; i++) {
        LobVec2 b = polygon->corners[i];
        double at_b = linear_at(half_plane, b);
        if ((at_a > 0 && at_b < 0) || (at_a < 0 && at_b > 0))
            kept[count++] = lob_vec2_add(a, lob_vec2_scale(lob_vec2_sub(b, a), at_a / (at_a - at_b)));
        if (at_b >= 0) kept[count++] = b;
        a = b, at_a = at_b;
    }
    polygon_set(polygon, kept, count < MAX_POLYGON_CORNERS ? count : MAX_POLYGON_CORNERS);
}

LobBounds polygon_bounds(const Polygon *polygon) {
    LobBounds bounds = bounds_empty();
    for (int i = 0; i < polygon->count; i++)
        bounds = bounds_with_point(bounds, lob_vec3(polygon->corners[i].x, polygon->corners[i].y, 0));
    return bounds;
}

bool polygon_is_sliver(const Polygon *polygon) {
    const LobVec2 *corners = polygon->corners;
    double twice_area = 0, reach = 0;
    for (int i = 1; i < polygon->count; i++) {
        LobVec2 spoke = lob_vec2_sub(corners[i], corners[0]);
        twice_area += lob_vec2_cross(lob_vec2_sub(corners[i - 1], corners[0]), spoke);
        reach = greater(reach, fabs(spoke.x) + fabs(spoke.y));
    }
    return !(twice_area > SLIVER_WIDTH * reach);
}
