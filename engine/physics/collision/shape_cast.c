#include "physics/collision/shape_cast.h"

enum { MAX_ADVANCES = 40 };
/// Ratio to the shape's size. Its tolerance, which is well above the error of GJK.
#define CAST_TOLERANCE_RATIO 1e-7

CastShape cast_shape_of(ConvexPiece piece, double scale) {
    shift_piece(&piece, lob_vec3_negate(piece_center(&piece)));
    LobBounds bounds = piece_bounds(&piece);
    LobVec3 half = lob_vec3_max(lob_vec3_negate(bounds.min), bounds.max);
    bool is_box = piece.kind == PIECE_BOX && lob_vec3_equal(half, piece.half);
    return (CastShape){
        piece, {half, is_box}, CAST_TOLERANCE_RATIO * piece_inner_radius(&piece) + 4 * SKIN * tolerance_for(scale)};
}

Separation cast_separation(const CastShape *shape, LobVec3 position, const ConvexPiece *piece, LobVec3 hint) {
    if (shape->extent.is_box && piece->kind != PIECE_HULL) return find_separation(piece, shape->extent, position);
    ConvexPiece placed = shape->piece;
    shift_piece(&placed, position);
    Separation separation = separation_between(&placed, piece, hint, INFINITY);
    // Deep inside, the way out that is nearest the hint may be through the far side.
    if (separation.distance < -placed.radius - piece->radius - shape->tolerance) {
        Separation other = separation_between(&placed, piece, lob_vec3(0, 0, 0), INFINITY);
        if (other.distance > separation.distance) separation = other;
    }
    separation.inset = INFINITY;
    return separation;
}

double cast_to_piece(const CastShape *shape, LobVec3 position, LobVec3 travel, double limit, const ConvexPiece *piece,
                     Separation *separation) {
    double touch = lesser(separation->distance, 0), target = touch - shape->tolerance, t = 0;
    for (int i = 0;; i++) {
        double closing = -lob_vec3_dot(travel, separation->normal), height = separation->distance - target;
        if (!(closing > 0)) return INFINITY;
        if (height < shape->tolerance / 4 || i == MAX_ADVANCES)
            return greater(t - greater(touch - separation->distance, 0) / closing, 0);
        t += height / closing;
        if (!(t <= limit && t < MAX_IMPACT_TIME)) return INFINITY;
        *separation = cast_separation(shape, lob_vec3_add_scaled(position, travel, t), piece, separation->normal);
    }
}
