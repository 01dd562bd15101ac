/// Determinants with no rounding error in their sign. Points are first snapped to a grid that is as fine as the last
/// bits of the largest coordinate. They are then whole numbers, whose differences are exact and whose products neither
/// overflow nor underflow. The sums follow Shewchuk's "Adaptive Precision Floating-Point Arithmetic".
#ifndef GEOMETRY_EXACT_H
#define GEOMETRY_EXACT_H

#include <lob/vector.h>

/// A coordinate that is beyond every snapped point, and can still be subtracted from one exactly.
#define BEYOND_GRID 0x1p52

/// The steps in a metre of the grid for coordinates up to `largest`: a power of two.
double grid_scale(double largest);

static inline LobVec3 snap_to_grid(LobVec3 point, double scale) {
    return lob_vec3(rint(point.x * scale), rint(point.y * scale), rint(point.z * scale));
}

// The vectors are differences of snapped points.

/// The sign of u × v: 1 if v is counter-clockwise from u.
int cross_sign(LobVec2 u, LobVec2 v);
/// The sign of (u × v) · w.
int triple_sign(LobVec3 u, LobVec3 v, LobVec3 w);
/// (u × v) · w, rounded only at the end.
double exact_triple(LobVec3 u, LobVec3 v, LobVec3 w);

#endif
