#include "render/project/projection.h"

#include "base/elementary/real.h"

Projection projection_from_view(const View *view, double scale) {
    LobVec2 center = lob_vec2_scale(view->size, scale / 2);
    double focal = view->projection.m[1][1] * center.y;
    LobVec2 side_normal_length =
        view->is_ortho ? lob_vec2(focal, focal) : lob_vec2(real_hypot(focal, center.x), real_hypot(focal, center.y));
    return (Projection){view->view, view->is_ortho, view->near, view->far, scale, focal, center, side_normal_length};
}

bool sphere_may_be_visible(const Projection *projection, LobSphere sphere, double margin) {
    LobVec3 at = sphere.center;
    if (-at.z + sphere.radius < projection->near || -at.z - sphere.radius > projection->far) return false;
    double depth = projection->is_ortho ? 1 : -at.z;
    double beside = fabs(at.x) * projection->focal - (projection->center.x + margin) * depth;
    double above = fabs(at.y) * projection->focal - (projection->center.y + margin) * depth;
    return !(beside > sphere.radius * (projection->side_normal_length.x + margin) ||
             above > sphere.radius * (projection->side_normal_length.y + margin));
}

LobVec3 intersect_axis_plane(LobVec3 a, LobVec3 b, int axis, double limit) {
    bool from_a = fabs(lob_vec3_component(a, axis) - limit) < fabs(lob_vec3_component(b, axis) - limit);
    LobVec3 start = from_a ? a : b, span = lob_vec3_sub(lob_vec3_scale(b, 0.5), lob_vec3_scale(a, 0.5));
    double run = lob_vec3_component(span, axis);
    LobVec3 slope = lob_vec3(span.x / run, span.y / run, span.z / run);
    LobVec3 point = lob_vec3_add_scaled(start, slope, limit - lob_vec3_component(start, axis));
    return lob_vec3(axis == 0 ? limit : point.x, axis == 1 ? limit : point.y, axis == 2 ? limit : point.z);
}

static inline bool clip_between(LobVec3 *a, LobVec3 *b, int axis, double min, double max) {
    bool rises = lob_vec3_component(*a, axis) < lob_vec3_component(*b, axis);
    LobVec3 *low = rises ? a : b, *high = rises ? b : a;
    if (!(lob_vec3_component(*low, axis) <= max && lob_vec3_component(*high, axis) >= min)) return false;
    if (lob_vec3_component(*low, axis) < min) *low = intersect_axis_plane(*low, *high, axis, min);
    if (lob_vec3_component(*high, axis) > max) *high = intersect_axis_plane(*low, *high, axis, max);
    return true;
}

bool clip_to_depth_range(const Projection *projection, LobVec3 *a, LobVec3 *b) {
    return clip_between(a, b, 2, -projection->far, -projection->near);
}

static bool is_on_screen(LobVec3 point, LobVec2 size, double margin) {
    return point.x >= -margin && point.x <= size.x + margin && point.y >= -margin && point.y <= size.y + margin;
}

bool clip_to_screen(ScreenPoint a, ScreenPoint b, LobVec2 size, ScreenLine *line) {
    double margin = line->style.width / 2 + 1;
    LobVec3 from = {a.x, a.y, a.reversed_z}, to = {b.x, b.y, b.reversed_z};
    if (!is_on_screen(from, size, margin) || !is_on_screen(to, size, margin)) {
        if (!clip_between(&from, &to, 0, -margin, size.x + margin)) return false;
        if (!clip_between(&from, &to, 1, -margin, size.y + margin)) return false;
        if (!is_on_screen(from, size, margin + 1) || !is_on_screen(to, size, margin + 1)) return false;
    }
    line->a = (LineEnd){(float)from.x, (float)from.y, (float)from.z, line->a.intensity};
    line->b = (LineEnd){(float)to.x, (float)to.y, (float)to.z, line->b.intensity};
    return true;
}

bool project_line(const Projection *projection, LobVec3 a, LobVec3 b, ScreenLine *line) {
    if (!(is_in_depth_range(projection, a) && is_in_depth_range(projection, b)) &&
        !clip_to_depth_range(projection, &a, &b))
        return false;
    return clip_to_screen(project_point(projection, a), project_point(projection, b),
                          lob_vec2_scale(projection->center, 2), line);
}

static EyeVertex vertex_at_z(EyeVertex inside, EyeVertex outside, double z) {
    double t = (z - inside.point.z) / (outside.point.z - inside.point.z);
    LobVec2 uv = lob_vec2_add(inside.uv, lob_vec2_scale(lob_vec2_sub(outside.uv, inside.uv), t));
    return (EyeVertex){intersect_axis_plane(inside.point, outside.point, 2, z), uv};
}

/// One step of Sutherland-Hodgman clipping: keeps the part on the given `side`, 1 or -1, of the plane at `z`.
static int clip_polygon(const EyeVertex *corners, int count, double z, double side, EyeVertex *kept) {
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        EyeVertex a = corners[i], b = corners[(i + 1) % count];
        bool keeps_a = (a.point.z - z) * side >= 0, keeps_b = (b.point.z - z) * side >= 0;
        if (keeps_a) kept[kept_count++] = a;
        if (keeps_a != keeps_b) kept[kept_count++] = keeps_a ? vertex_at_z(a, b, z) : vertex_at_z(b, a, z);
    }
    return kept_count;
}

int project_triangle(const Projection *projection, const EyeVertex triangle[3],
                     ScreenVertex corners[MAX_CLIPPED_VERTICES]) {
    EyeVertex ahead[MAX_CLIPPED_VERTICES], between[MAX_CLIPPED_VERTICES];
    const EyeVertex *kept = triangle;
    int count = 3;
    if (!is_in_depth_range(projection, kept[0].point) || !is_in_depth_range(projection, kept[1].point) ||
        !is_in_depth_range(projection, kept[2].point)) {
        count =
            clip_polygon(ahead, clip_polygon(triangle, 3, -projection->near, -1, ahead), -projection->far, 1, between);
        kept = between;
    }
    for (int i = 0; i < count; i++) {
        corners[i] = (ScreenVertex){project_point(projection, kept[i].point), kept[i].uv,
                                    perspective_scale(projection, kept[i].point)};
        if (!isfinite(corners[i].point.x) || !isfinite(corners[i].point.y)) return 0;
    }
    return count;
}
