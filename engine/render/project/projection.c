#include "render/project/projection.h"

Lens lens_of(const View *view, double scale) {
    LobVec2 center = lob_vec2_scale(view->size, scale / 2);
    double focal = view->projection.m[1][1] * center.y;
    LobVec2 slant = view->is_ortho ? lob_vec2(focal, focal) : lob_vec2(hypot(focal, center.x), hypot(focal, center.y));
    return (Lens){view->view, view->is_ortho, view->near, view->far, scale, focal, center, slant};
}

bool lens_sees(const Lens *lens, LobSphere sphere, double margin) {
    LobVec3 at = sphere.center;
    if (-at.z + sphere.radius < lens->near || -at.z - sphere.radius > lens->far) return false;
    double depth = lens->is_ortho ? 1 : -at.z;
    double beside = fabs(at.x) * lens->focal - (lens->center.x + margin) * depth;
    double above = fabs(at.y) * lens->focal - (lens->center.y + margin) * depth;
    return !(beside > sphere.radius * (lens->slant.x + margin) || above > sphere.radius * (lens->slant.y + margin));
}

LobVec3 line_crossing(LobVec3 a, LobVec3 b, int axis, double limit) {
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
    if (lob_vec3_component(*low, axis) < min) *low = line_crossing(*low, *high, axis, min);
    if (lob_vec3_component(*high, axis) > max) *high = line_crossing(*low, *high, axis, max);
    return true;
}

bool lens_clip(const Lens *lens, LobVec3 *a, LobVec3 *b) {
    return clip_between(a, b, 2, -lens->far, -lens->near);
}

static bool lies_within(LobVec3 point, LobVec2 size, double margin) {
    return point.x >= -margin && point.x <= size.x + margin && point.y >= -margin && point.y <= size.y + margin;
}

bool stroke_between(Spot a, Spot b, LobVec2 size, Stroke *stroke) {
    double margin = stroke->pen.width / 2 + 1;
    LobVec3 from = {a.x, a.y, a.nearness}, to = {b.x, b.y, b.nearness};
    if (!lies_within(from, size, margin) || !lies_within(to, size, margin)) {
        if (!clip_between(&from, &to, 0, -margin, size.x + margin)) return false;
        if (!clip_between(&from, &to, 1, -margin, size.y + margin)) return false;
        if (!lies_within(from, size, margin + 1) || !lies_within(to, size, margin + 1)) return false;
    }
    stroke->a = (StrokeEnd){(float)from.x, (float)from.y, (float)from.z, stroke->a.strength};
    stroke->b = (StrokeEnd){(float)to.x, (float)to.y, (float)to.z, stroke->b.strength};
    return true;
}

bool lens_stroke(const Lens *lens, LobVec3 a, LobVec3 b, Stroke *stroke) {
    if (!(lens_spans(lens, a) && lens_spans(lens, b)) && !lens_clip(lens, &a, &b)) return false;
    return stroke_between(lens_project(lens, a), lens_project(lens, b), lob_vec2_scale(lens->center, 2), stroke);
}

static EyeCorner corner_between(EyeCorner inside, EyeCorner outside, double z) {
    double t = (z - inside.point.z) / (outside.point.z - inside.point.z);
    LobVec2 uv = lob_vec2_add(inside.uv, lob_vec2_scale(lob_vec2_sub(outside.uv, inside.uv), t));
    return (EyeCorner){line_crossing(inside.point, outside.point, 2, z), uv};
}

/// Keeps the part that lies on the given `side`, 1 or -1, of the plane at `z`.
static int clip_polygon(const EyeCorner *corners, int count, double z, double side, EyeCorner *kept) {
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        EyeCorner a = corners[i], b = corners[(i + 1) % count];
        bool keeps_a = (a.point.z - z) * side >= 0, keeps_b = (b.point.z - z) * side >= 0;
        if (keeps_a) kept[kept_count++] = a;
        if (keeps_a != keeps_b) kept[kept_count++] = keeps_a ? corner_between(a, b, z) : corner_between(b, a, z);
    }
    return kept_count;
}

int lens_polygon(const Lens *lens, const EyeCorner triangle[3], FacetCorner corners[MAX_CLIPPED_CORNERS]) {
    EyeCorner ahead[MAX_CLIPPED_CORNERS], between[MAX_CLIPPED_CORNERS];
    const EyeCorner *kept = triangle;
    int count = 3;
    if (!lens_spans(lens, kept[0].point) || !lens_spans(lens, kept[1].point) || !lens_spans(lens, kept[2].point)) {
        count = clip_polygon(ahead, clip_polygon(triangle, 3, -lens->near, -1, ahead), -lens->far, 1, between);
        kept = between;
    }
    for (int i = 0; i < count; i++) {
        corners[i] = (FacetCorner){lens_project(lens, kept[i].point), kept[i].uv, lens_shrink(lens, kept[i].point)};
        if (!isfinite(corners[i].spot.x) || !isfinite(corners[i].spot.y)) return 0;
    }
    return count;
}
