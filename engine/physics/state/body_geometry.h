/// What follows from a body's shapes: the parts that collide, their extent, and the inertia.
#ifndef PHYSICS_STATE_BODY_GEOMETRY_H
#define PHYSICS_STATE_BODY_GEOMETRY_H

#include "physics/flight/spinning.h"
#include "physics/state/world_state.h"

/// Whether two definitions give the same geometry.
bool same_geometry(const LobBodyDef *a, const LobBodyDef *b);
/// Makes the geometry of a valid definition.
bool geometry_create(const LobWorld *world, const LobBodyDef *def, BodyGeometry *geometry, LobError *error);
void geometry_free(const LobContext *context, const BodyGeometry *geometry);

/// Makes what stands for a convex shape or mesh in this world's collisions. Release it when done.
bool make_part(const LobWorld *world, const LobShape *shape, LobShape *part, LobError *error);

static inline int part_count(const Body *body) {
    return body->geometry.shape_count > 0 ? (int)body->geometry.shape_count : 1;
}

/// A part as it collides, in the body's frame.
LobShape body_part(const BodyGeometry *geometry, int index);
void place_part(ConvexPiece *piece, const BodyGeometry *geometry, int index, const Frame *frame);
LobBounds body_bounds(const Body *body);

/// The frame in which the body collides and is linked. For NULL, that of the world.
static inline Frame body_frame(const Body *body) {
    if (!body) return (Frame){.rotation = lob_quat_identity()};
    return (Frame){body->def.position, body->def.turns ? body->def.rotation : lob_quat_identity()};
}

/// A position of the body as the user sees it.
static inline LobVec3 shown_position(const Body *body, LobVec3 position) {
    return body->depth == 0 ? position : lob_vec3(position.x, position.y, body->depth);
}

/// The point about which the body turns, in its frame.
static inline LobVec3 body_pivot(const Body *body) {
    return body->def.turns ? body->geometry.center : lob_vec3(0, 0, 0);
}

/// That point in world space.
static inline LobVec3 body_center(const Body *body) {
    Frame frame = body_frame(body);
    return body->def.turns ? frame_to_world(&frame, body->geometry.center) : frame.origin;
}

static inline LobVec3 velocity_at(const Body *body, LobVec3 point) {
    if (!body->def.turns) return body->def.velocity;
    return lob_vec3_add(body->def.velocity, lob_vec3_cross(body->def.spin, lob_vec3_sub(point, body_center(body))));
}

/// Whether spin can affect the body's flight, or be changed by it.
static inline bool has_spin_forces(const Body *body) {
    return body->def.turns || body->def.magnus != 0;
}

/// From the body's own `acceleration` and the attractors.
static inline LobVec3 acceleration_without_gravity(const LobWorld *world, const Body *body) {
    if (world->attractors.count == 0) return body->def.acceleration;
    return lob_vec3_add(body->def.acceleration, attraction_at(world, body_center(body), 0).acceleration);
}

static inline LobVec3 body_acceleration(const LobWorld *world, const Body *body) {
    return lob_vec3_add_scaled(acceleration_without_gravity(world, body), world->def.gravity,
                               body->def.material.gravity_scale);
}

/// The forces on the body in the air.
Dynamics body_dynamics(const LobWorld *world, const Body *body);
/// Against the body's gravity or, if it has none, its other accelerations. A unit vector, or zero.
LobVec3 body_up(const LobWorld *world, const Body *body);

/// The speed below which a substepped body counts as still. The default `rest_speed` follows the body's size and the
/// forces on it, so that it suits any unit.
double rest_speed_of(const LobWorld *world, const Body *body);
SpinForces spin_forces_of(const Body *body);

#endif
