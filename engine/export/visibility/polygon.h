/// Convex polygons on the screen, in units, and the half-planes that cut them.
#ifndef EXPORT_VISIBILITY_POLYGON_H
#define EXPORT_VISIBILITY_POLYGON_H

#include <lob/mesh.h>

enum { MAX_CIRCLE_SIDES = 128, MAX_POLYGON_CORNERS = MAX_CIRCLE_SIDES + 32 };

/// A function that is linear on the screen. As a half-plane, it is where the function is not negative.
typedef struct Linear {
    double dx, dy, at_origin;
} Linear;

/// The corners go round in the direction that turns +X to +Y.
typedef struct Polygon {
    int count;
    LobVec2 corners[MAX_POLYGON_CORNERS];
} Polygon;

static inline double linear_at(Linear linear, LobVec2 point) {
    return linear.dx * point.x + linear.dy * point.y + linear.at_origin;
}

static inline Linear linear_negate(Linear linear) {
    return (Linear){-linear.dx, -linear.dy, -linear.at_origin};
}

/// The signed distance from a polygon's side, positive inside.
Linear side_through(LobVec2 a, LobVec2 b);
/// How many sides a polygon needs to stay within `tolerance` of a circle, up to `most`.
int circle_side_count(double radius, double tolerance, int most);

/// The x and y of `bounds`.
void polygon_from_bounds(Polygon *polygon, LobBounds bounds);
void polygon_set(Polygon *polygon, const LobVec2 *corners, int count);
/// Keeps the part in the half-plane (Sutherland and Hodgman).
void polygon_clip(Polygon *polygon, Linear half_plane);
/// With a z of 0.
LobBounds polygon_bounds(const Polygon *polygon);
/// Whether it is empty, or so thin that it may be only rounding error.
bool polygon_is_sliver(const Polygon *polygon);

#endif
