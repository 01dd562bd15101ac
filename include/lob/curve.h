/// Smooth paths through space. A curve never changes once it is made.
#ifndef LOB_CURVE_H
#define LOB_CURVE_H

#include <lob/vector.h>

LOB_BEGIN_API

#define LOB_MAX_BEZIER_POINTS 64
#define LOB_MAX_CURVE_POINTS 100000

typedef struct LobCurve LobCurve;

/// One Bezier curve, from the first of 2 to LOB_MAX_BEZIER_POINTS control points to the last.
LobCurve *lob_curve_bezier(const LobContext *context, const LobVec3 *points, size_t count, LobError *error);
/// A uniform Catmull-Rom spline through 2 to LOB_MAX_CURVE_POINTS points, which it reaches at even steps of `t`.
LobCurve *lob_curve_catmull_rom(const LobContext *context, const LobVec3 *points, size_t count, bool closed,
                                LobError *error);
/// NULL is ignored.
void lob_curve_destroy(LobCurve *curve);

bool lob_curve_equal(const LobCurve *a, const LobCurve *b);
bool lob_curve_is_closed(const LobCurve *curve);
double lob_curve_length(const LobCurve *curve);

// `t` runs from 0 to 1, and a distance from 0 to the length. Out of range, they wrap on a closed curve and are clamped
// on an open one.

LobVec3 lob_curve_at(const LobCurve *curve, double t);
/// The unit direction of travel; zero only along a stretch that has no length.
LobVec3 lob_curve_tangent(const LobCurve *curve, double t);
/// The `t` that lies `distance` along the curve from its start.
double lob_curve_parameter(const LobCurve *curve, double distance);

LOB_END_API

#endif
