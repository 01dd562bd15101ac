#include "scene/history/trail.h"

#include "base/elementary/real.h"

/// A step this many times longer than both its neighbours is a teleport.
static const double TELEPORT_RATIO = 8;

bool trail_at(Trail trail, Tick tick, LobVec3 *position) {
    const double *values =
        samples_at(trail.earlier && tick < trail.samples->first ? trail.earlier : trail.samples, 3, tick);
    if (values) *position = lob_vec3(values[0], values[1], values[2]);
    return values;
}

static double step_length(Trail trail, Tick tick, Tick stride) {
    LobVec3 a, b;
    return trail_at(trail, tick, &a) && trail_at(trail, tick + stride, &b) ? lob_vec3_distance(a, b) : NAN;
}

bool trail_teleports(Trail trail, Tick tick, Tick stride) {
    double usual = real_max(step_length(trail, tick - stride, stride), step_length(trail, tick + stride, stride));
    return step_length(trail, tick, stride) > TELEPORT_RATIO * usual;
}

bool trail_is_joined(Trail trail, Tick tick, Tick stride) {
    return step_length(trail, tick, stride) > 0 && !trail_teleports(trail, tick, stride);
}

bool trails_differ(const Samples *a, const Samples *b, Tick first, Tick last) {
    for (Tick tick = first; tick <= last; tick++) {
        const double *ours = samples_at(a, 3, tick), *theirs = samples_at(b, 3, tick);
        if (ours && (!theirs || ours[0] != theirs[0] || ours[1] != theirs[1] || ours[2] != theirs[2])) return true;
    }
    return false;
}

static bool project(Trail trail, Tick tick, const View *view, LobVec2 *point) {
    LobVec3 position;
    double units_per_metre;
    return trail_at(trail, tick, &position) && view_project(view, position, point, &units_per_metre);
}

TrailNearest trail_nearest(Trail trail, Tick first, Tick last, const View *view, LobVec2 place) {
    TrailNearest nearest = {INFINITY};
    for (Tick tick = first; tick <= last; tick++) {
        LobVec2 start, end;
        if (!project(trail, tick, view, &start)) continue;
        if (tick == last || !trail_is_joined(trail, tick, 1) || !project(trail, tick + 1, view, &end)) end = start;
        LobVec2 way = lob_vec2_sub(end, start), to_place = lob_vec2_sub(place, start);
        double along =
            real_min(real_max((way.x * to_place.x + way.y * to_place.y) / (way.x * way.x + way.y * way.y), 0), 1);
        LobVec2 point = lob_vec2_add(start, lob_vec2_scale(way, along));
        double distance = real_hypot(point.x - place.x, point.y - place.y);
        if (distance < nearest.distance) nearest = (TrailNearest){distance, point, tick + (along > 0.5)};
    }
    return nearest;
}
