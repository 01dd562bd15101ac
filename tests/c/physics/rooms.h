/// Seeded random worlds: a closed room, with obstacles and bodies in it.
#ifndef TESTS_PHYSICS_ROOMS_H
#define TESTS_PHYSICS_ROOMS_H

#include "rig.h"

/// From the room's centre to each wall.
static const double room_reach = 3;

/// The walls are planes, thin boxes or one mesh, at random.
static inline void add_walls(LobWorld *world, Trial *trial, LobVec3 velocity) {
    static const LobVec3 normals[] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    LobVec3 size = lob_vec3_scale(lob_vec3(2, 2, 2), room_reach);
    if (one_in(trial, 3)) {
        add_moving(world, box_as_mesh(box_shape(zero, size).box), velocity);
        return;
    }
    bool planes = one_in(trial, 2);
    for (int i = 0; i < 6; i++) {
        LobVec3 slab = lob_vec3_add_scaled(size, lob_vec3_abs(normals[i]), 0.01 - size.x);
        add_moving(world,
                   planes ? plane_shape(lob_vec3_scale(normals[i], -room_reach), normals[i])
                          : box_shape(lob_vec3_scale(normals[i], -room_reach - 0.005), slab),
                   velocity);
    }
}

/// A random collider. If it is a plane, it is a ramp across the bottom of the room.
static inline LobColliderDef random_obstacle(Trial *trial) {
    LobShapeKind kind = (LobShapeKind)lob_random_up_to(&trial->random, LOB_SHAPE_MESH);
    LobColliderDef def = lob_default_collider();
    def.position = random_point(&trial->random, 1.5);
    def.position.y -= 1;
    if (kind == LOB_SHAPE_PLANE) {
        def.position = lob_vec3(0, -2.5, 0);
        def.shape.plane.normal = lob_vec3_normalized(lob_vec3_add(up, random_point(&trial->random, 0.5)));
    } else if (kind == LOB_SHAPE_MESH) {
        LobMatrix matrix = lob_mat4_compose((LobPose){zero, random_turn(&trial->random), {1, 1, 1}});
        def.shape = shape_of(one_in(trial, 2) ? lob_mesh_torus(NULL, 0.8, 0.3, 7, 4, NULL)
                                              : lob_mesh_solid(NULL, LOB_ICOSAHEDRON, 1, NULL),
                             &matrix);
    } else def.shape = random_shape(&trial->random, kind);
    def.bounce_scale = one_in(trial, 3) ? between(trial, 0, 1) : 1;
    def.friction_scale = one_in(trial, 3) ? between(trial, 0, 2) : 1;
    return def;
}

/// A room that moves as one, with up to four obstacles.
static inline void add_room(LobWorld *world, Trial *trial, LobVec3 velocity) {
    add_walls(world, trial, velocity);
    for (uint64_t left = lob_random_up_to(&trial->random, 4); left > 0; left--) {
        LobColliderDef def = random_obstacle(trial);
        def.velocity = velocity;
        add_collider(world, def);
    }
}

static inline LobMaterial random_material(Trial *trial, bool with_air) {
    LobMaterial material = lob_default_body().material;
    material.bounce = fmin(fmax(between(trial, -0.3, 1.3), 0), 1);
    material.friction = fmax(between(trial, -0.5, 1), 0);
    if (with_air && one_in(trial, 3)) material.drag = between(trial, 0, 1);
    if (with_air && one_in(trial, 5)) material.quadratic_drag = between(trial, 0, 0.3);
    if (with_air && one_in(trial, 5)) material.brake = between(trial, 0, 2);
    return material;
}

static inline double bounding_radius(const LobBodyDef *def) {
    return def->radius + lob_vec3_length(def->size) / 2;
}

/// The signed distance to the collider, negative inside. For the mesh that encloses the room, the sign is reversed.
static inline double clearance(LobCollider collider, LobVec3 point) {
    LobShape shape = lob_collider_get(collider).shape;
    double distance = lob_shape_distance(&shape, lob_vec3_sub(point, lob_collider_offset(collider)));
    return shape.kind == LOB_SHAPE_MESH && lob_shape_bounds(&shape).max.x > room_reach - 0.01 ? -distance : distance;
}

static inline bool is_clear(LobWorld *world, LobVec3 point, double radius) {
    for (LobCollider c = lob_world_first_collider(world); lob_collider_exists(c); c = lob_collider_next(c))
        if (clearance(c, point) < radius) return false;
    EACH_BODY(body, world) {
        LobBodyDef def = lob_body_get(body);
        if (lob_vec3_distance(def.position, point) < radius + bounding_radius(&def)) return false;
    }
    return true;
}

static inline LobVec3 free_place(LobWorld *world, Trial *trial, double radius) {
    for (;;) {
        LobVec3 point = random_point(&trial->random, room_reach);
        if (is_clear(world, point, radius + 0.01)) return point;
    }
}

/// A random body that touches nothing.
static inline LobBodyDef random_body(LobWorld *world, Trial *trial, double speed, bool with_air) {
    BodyKind body_kind = (BodyKind)lob_random_up_to(&trial->random, BOX);
    LobBodyDef def = body_of(body_kind, between(trial, 0.05, 0.4), zero, zero);
    def.size.y *= between(trial, 0.5, 1.5);
    def.mass = exp(between(trial, -1.5, 1.5));
    def.material = random_material(trial, with_air);
    def.position = free_place(world, trial, bounding_radius(&def));
    def.velocity = random_point(&trial->random, speed);
    return def;
}

#endif
