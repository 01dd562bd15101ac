#include "physics/colliders/grid_item.h"

/// The direction in which the piece is thinnest, or up if it is round.
static LobVec3 thin_axis(const ConvexPiece *piece) {
    LobVec3 cross = piece->kind == PIECE_TRIANGLE ? triangle_cross(&piece->triangle) : lob_vec3(0, 0, 0);
    double length = magnitude(cross);
    if (length > 0) return lob_vec3(cross.x / length, cross.y / length, cross.z / length);
    if (piece->kind != PIECE_BOX) return lob_vec3(0, 1, 0);
    double least = smallest_component(piece->half);
    return piece->basis.axes[piece->half.y == least ? 1 : piece->half.x == least ? 0 : 2];
}

/// Sets the bounds and the slab, before the collider's offset.
static void measure_piece(GridItem *item, const ConvexPiece *piece) {
    LobVec3 axis = piece->kind == PIECE_PLANE ? piece->plane.normal : thin_axis(piece);
    item->axis = axis.y < 0 ? lob_vec3_negate(axis) : axis;
    if (piece->kind != PIECE_PLANE) {
        item->bounds = piece_bounds(piece);
        item->low = lob_vec3_dot(item->axis, piece_support(piece, lob_vec3_negate(item->axis))) - piece->radius;
        item->high = lob_vec3_dot(item->axis, piece_support(piece, item->axis)) + piece->radius;
        return;
    }
    double height = lob_vec3_dot(item->axis, piece->plane.point);
    item->low = axis.y < 0 ? height : -INFINITY;
    item->high = axis.y < 0 ? INFINITY : height;
    item->bounds =
        (LobBounds){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, axis.y == 1 ? height : INFINITY, INFINITY}};
}

static void note_facet(GridItem *item, ConvexPiece piece) {
    if (is_moving(item->collider) || is_one_way(item->collider)) return;
    shift_piece(&piece, item->collider->offset);
    if (piece.kind == PIECE_PLANE) item->kind = ITEM_PLANE, item->triangle.a = piece.plane.point;
    if (piece.kind != PIECE_TRIANGLE) return;
    Triangle t = piece.triangle;
    double side = lob_vec3_dot(triangle_cross(&t), item->axis);
    if (side != 0) item->kind = ITEM_TRIANGLE, item->triangle = side > 0 ? t : (Triangle){t.a, t.c, t.b};
}

GridItem piece_item(const ColliderPiece *piece, double duration) {
    GridItem item = {.collider = piece->collider, .number = piece->number, .kind = ITEM_PIECE};
    measure_piece(&item, &piece->convex);
    note_facet(&item, piece->convex);
    double margin = 2 * SKIN * piece->collider->tolerance;
    LobVec3 start = piece->collider->offset, end = offset_at(piece->collider, duration);
    item.bounds = bounds_grown((LobBounds){lob_vec3_add(item.bounds.min, lob_vec3_min(start, end)),
                                           lob_vec3_add(item.bounds.max, lob_vec3_max(start, end))},
                               margin);
    item.low += lesser(lob_vec3_dot(item.axis, start), lob_vec3_dot(item.axis, end)) - margin;
    item.high += greater(lob_vec3_dot(item.axis, start), lob_vec3_dot(item.axis, end)) + margin;
    return item;
}

GridItem whole_item(const Collider *collider, double duration) {
    LobBounds bounds = collider_swept_bounds(collider, duration);
    return (GridItem){bounds, {0, 1, 0}, bounds.min.y, bounds.max.y, collider, NULL_INDEX, ITEM_WHOLE};
}
