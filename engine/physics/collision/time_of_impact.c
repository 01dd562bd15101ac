/// Conservative advancement: from each gap, go on for as long as the path cannot have crossed the gap's plane. A
/// parabola reaches a plane in one such step, and anything else converges as Newton's method does.
#include "physics/collision/time_of_impact.h"

enum { MAX_ADVANCES = 100 };

void path_between(Path *path, const Arc *a, const Arc *b) {
    bool a_steady = !a->integrated && lob_vec3_is_zero(a->acceleration);
    bool b_steady = !b->integrated && lob_vec3_is_zero(b->acceleration);
    path->arc = *a;
    path->double_arc = a->drag != b->drag && !a_steady && !b_steady;
    if (path->double_arc) {
        path->less = *b;
        return;
    }
    Arc *arc = &path->arc;
    arc->position = lob_vec3_sub(a->position, b->position);
    arc->velocity = lob_vec3_sub(a->velocity, b->velocity);
    arc->acceleration = lob_vec3_sub(a->acceleration, b->acceleration);
    arc->drag = a_steady ? b->drag : a->drag;
    arc->duration = INFINITY;
    arc->integrated |= b->integrated;
    for (int i = 0; b->integrated && i < 3; i++) arc->higher[i] = lob_vec3_sub(a->higher[i], b->higher[i]);
}

static LobFlight path_at(const Path *path, double t) {
    LobFlight flight = t == 0 ? (LobFlight){path->arc.position, path->arc.velocity} : arc_at(&path->arc, t);
    if (!path->double_arc) return flight;
    LobFlight less = arc_at(&path->less, t);
    return (LobFlight){lob_vec3_sub(flight.position, less.position), lob_vec3_sub(flight.velocity, less.velocity)};
}

/// The acceleration along `direction` is at least this from `t` to `limit`.
static double path_least_acceleration(const Path *path, LobVec3 direction, double t, double limit) {
    double least = arc_least_acceleration(&path->arc, direction, t, limit);
    return path->double_arc ? least + arc_least_acceleration(&path->less, lob_vec3_negate(direction), t, limit) : least;
}

/// When height + speed t + acceleration t² / 2 first falls to 0, from a height that is not negative.
static double time_to_fall(double height, double speed, double acceleration) {
    double square = speed * speed - 2 * acceleration * height;
    if (square < 0) return INFINITY;
    if (speed < 0) return 2 * height / (sqrt(square) - speed);
    return acceleration < 0 ? (speed + sqrt(square)) / -acceleration : INFINITY;
}

/// Goes back from the instant `t`, when the body is a slack deep, to when it touched.
static void back_up(const Path *path, const Piece *piece, Form form, double t, const Gap *start, Meeting *meeting) {
    Gap *gap = &meeting->gap;
    double depth = greater(lesser(start->distance, 0) - gap->distance, 0);
    bool on_face_at_start =
        start->flat && start->distance < piece->slack && lob_vec3_dot(start->normal, gap->normal) > 1 - 1e-12;
    double closing = -lob_vec3_dot(path_at(path, t).velocity, gap->normal);
    double pressing = -path_least_acceleration(path, gap->normal, t, t);
    double touching = sqrt(greater(closing * closing - 2 * pressing * depth, 0));
    double back = closing > 0 ? 2 * depth / (closing + touching) : 0;
    meeting->proven = t;
    meeting->time = t - back > 0.01 * back ? t - back : 0;
    // So short a drop is rounding: it has lain on the face from the start.
    if (on_face_at_start && pressing > 0 && pressing * t * t < 8 * piece->slack) meeting->time = 0;
    LobFlight flight = path_at(path, meeting->time);
    Gap found = gap_between(piece, form, flight.position);
    if (gap->flat && lob_vec3_dot(found.normal, gap->normal) < 1 - 1e-9) gap->distance = 0;
    else *gap = found;
    closing = -lob_vec3_dot(flight.velocity, gap->normal);
    bool leans = closing < 1e-9 || closing * closing < 8 * pressing * piece->slack;
    meeting->closing = leans ? 0 : closing;
}

bool sweep(const Path *path, const Piece *piece, Form form, double limit, Meeting *meeting) {
    LobFlight flight = path_at(path, 0);
    Gap start = gap_between(piece, form, flight.position), gap = start;
    double level = lesser(gap.distance, 0) - piece->slack, t = 0;
    meeting->start_distance = gap.distance;
    meeting->unfinished = false;
    for (int advances = 0; gap.distance - level > piece->slack / 4; advances++) {
        double next = t + time_to_fall(gap.distance - level, lob_vec3_dot(flight.velocity, gap.normal),
                                       path_least_acceleration(path, gap.normal, t, limit));
        if (!(next <= limit && next < 1e30)) return false;
        if (next == t) break;
        if (advances == MAX_ADVANCES) {
            *meeting = (Meeting){meeting->start_distance, t, t, gap, .unfinished = true};
            return true;
        }
        flight = path_at(path, t = next);
        Gap ahead = gap_between(piece, form, flight.position);
        // Far from the path's start, rounding can carry a small body through a thin piece.
        if (ahead.flat && lob_vec3_dot(ahead.normal, gap.normal) < -0.999 && ahead.inset > 0) gap.distance = level;
        else gap = ahead;
    }
    meeting->gap = gap;
    back_up(path, piece, form, t, &start, meeting);
    return true;
}

double arc_crossing(const Arc *arc, LobPlane plane, double slack, double limit) {
    LobFlight flight = {arc->position, arc->velocity};
    double t = 0;
    for (int advances = 0; advances < MAX_ADVANCES; advances++) {
        double height = plane_distance(&plane, flight.position);
        if (height < slack / 4) break;
        t += time_to_fall(height, lob_vec3_dot(flight.velocity, plane.normal),
                          arc_least_acceleration(arc, plane.normal, t, limit));
        if (!(t <= limit)) return INFINITY;
        flight = arc_at(arc, t);
    }
    return t;
}
