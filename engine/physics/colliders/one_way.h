/// One-way colliders. A piece of one stops a thing only if the two meet with a normal on the collider's side, and the
/// thing is not already on its way through. So the rule needs no memory of who is passing.
#ifndef PHYSICS_COLLIDERS_ONE_WAY_H
#define PHYSICS_COLLIDERS_ONE_WAY_H

#include "physics/state/world_state.h"

/// Cosine. A normal must lean this far toward the collider's side, so that rounding cannot make its ends into walls.
#define MIN_ONE_WAY_COSINE 1e-3

static inline bool is_one_way(const Collider *collider) {
    return !lob_vec3_is_zero(collider->one_way);
}

/// `side` is a collider's `one_way`. The thing started `distance` from the piece, and is on its way through if that
/// is an overlap deeper than `grace`.
static inline bool stops_one_way(LobVec3 side, LobVec3 normal, double distance, double grace) {
    return lob_vec3_is_zero(side) || (distance >= -grace && lob_vec3_dot(normal, side) > MIN_ONE_WAY_COSINE);
}

/// The `grace` for a body of this size, which the solver may leave a little way into what it rests on.
static inline double one_way_grace(double size, const ConvexPiece *piece) {
    return 2 * SLOP_RATIO * size + 4 * SKIN * piece->tolerance;
}

/// Whether the piece is a face of a solid that looks away from the collider's side. From inside the solid it would
/// look like a floor, so queries leave it out.
static inline bool is_back_face(const Collider *collider, const ConvexPiece *piece) {
    const LobShape *shape = &collider->def.shape;
    if (shape->kind == LOB_SHAPE_MESH && !(shape->mesh->closed && shape->mesh->oriented)) return false;
    if (piece->kind == PIECE_TRIANGLE)
        return lob_vec3_dot(lob_vec3_normalized(triangle_cross(&piece->triangle)), collider->one_way) <
               MIN_ONE_WAY_COSINE;
    // In a flat world, a mesh's wall has the solid on the side of its Y axis.
    return shape->kind == LOB_SHAPE_MESH && -lob_vec3_dot(piece->basis.axes[1], collider->one_way) < MIN_ONE_WAY_COSINE;
}

#endif
