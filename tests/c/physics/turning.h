/// Bodies that turn and their joints, and mass properties worked out without the engine.
#ifndef TESTS_PHYSICS_TURNING_H
#define TESTS_PHYSICS_TURNING_H

#include "rig.h"

#include <string.h>

static const LobVec3 x_axis = {1, 0, 0}, z_axis = {0, 0, 1};
/// In place of a joint's second body.
static const LobBody the_world = {{0}};

/// Changes one field of a definition.
#define SET_FIELD(Def, kind, handle, field, value)                                                                     \
    do {                                                                                                               \
        Def changed = lob_##kind##_get(handle);                                                                        \
        changed.field = (value);                                                                                       \
        assert_true(lob_##kind##_set(handle, &changed, NULL));                                                         \
    } while (0)
#define SET_BODY(handle, field, value) SET_FIELD(LobBodyDef, body, handle, field, value)
#define SET_COLLIDER(handle, field, value) SET_FIELD(LobColliderDef, collider, handle, field, value)
#define SET_LINK(handle, field, value) SET_FIELD(LobLinkDef, link, handle, field, value)

#define assert_turn_near(got, wanted, tolerance) assert_at_most(angle_apart(got, wanted), tolerance)

/// About the angle between two rotations, with full precision when it is small.
static inline double angle_apart(LobQuat a, LobQuat b) {
    LobQuat turn = lob_quat_mul(a, lob_quat_conjugate(b));
    return 2 * lob_vec3_length(lob_vec3(turn.x, turn.y, turn.z));
}

// Building.

static inline LobWorld *world_of(LobVec3 gravity, bool flat) {
    LobWorld *world = new_world(0);
    assert_true(lob_world_set(world, &(LobWorldDef){.gravity = gravity, .flat = flat}, NULL));
    return world;
}

static inline LobShape capsule_shape(LobVec3 a, LobVec3 b, double radius) {
    return (LobShape){LOB_SHAPE_CAPSULE, .capsule = {a, b, radius}};
}

static inline LobShape hull_shape(const LobVec3 *points, size_t count) {
    LobShape shape = {0};
    assert_true(lob_shape_from_points(NULL, points, count, &shape, NULL));
    return shape;
}

/// Its corners are `half` from the origin along each axis.
static inline LobShape octahedron_shape(LobVec3 half) {
    const LobVec3 corners[] = {{half.x, 0, 0},  {-half.x, 0, 0}, {0, half.y, 0},
                               {0, -half.y, 0}, {0, 0, half.z},  {0, 0, -half.z}};
    return hull_shape(corners, COUNT(corners));
}

/// A body that turns, with a friction of 0.6 and no shape yet.
static inline LobBodyDef turning_body(LobVec3 position) {
    LobBodyDef def = lob_default_body();
    def.position = position;
    def.turns = true;
    def.material.friction = 0.6;
    return def;
}

static inline LobBodyDef turning_box(LobVec3 position, LobVec3 size) {
    LobBodyDef def = turning_body(position);
    def.size = size;
    return def;
}

static inline LobBodyDef turning_cube(LobVec3 position, double edge) {
    return turning_box(position, lob_vec3(edge, edge, edge));
}

static inline LobBodyDef turning_ball(LobVec3 position, double radius) {
    LobBodyDef def = turning_body(position);
    def.radius = radius;
    return def;
}

/// Takes ownership of the shapes.
static inline LobBody add_shaped(LobWorld *world, LobBodyDef def, const LobShape *shapes, size_t count) {
    def.shapes = shapes;
    def.shape_count = count;
    LobBody body = add_body(world, def);
    for (size_t i = 0; i < count; i++) lob_shape_release(shapes[i]);
    return body;
}

static inline LobLinkDef link_of(LobLinkKind kind, LobBody a, LobBody b, LobVec3 anchor) {
    LobLinkDef def = lob_default_link(kind);
    def.a = a;
    def.b = b;
    def.anchor = anchor;
    return def;
}

static inline LobLink add_link(LobLinkDef def) {
    LobError error = {""};
    LobLink link = lob_link_create(def.a.id.world, &def, &error);
    if (!lob_link_exists(link)) fail_msg("%s", error.message);
    return link;
}

// Reading.

static inline LobVec3 spin_of(LobBody body) {
    return lob_body_get(body).spin;
}

static inline LobQuat rotation_of(LobBody body) {
    return lob_body_get(body).rotation;
}

static inline double speed_of(LobBody body) {
    return lob_vec3_length(velocity_of(body));
}

/// The distance between a link's two ends.
static inline double span_of(LobLink link) {
    LobVec3 a, b;
    lob_link_ends(link, &a, &b);
    return lob_vec3_distance(a, b);
}

static inline bool all_rest(LobWorld *world) {
    EACH_BODY(body, world) if (!lob_body_resting(body)) return false;
    return true;
}

/// The seconds until every body rests, or infinity if that takes over `limit`.
static inline double time_to_rest(LobWorld *world, double limit, double rate) {
    for (int i = 1; i <= limit * rate; i++) {
        step(world, 1 / rate);
        if (all_rest(world)) return i / rate;
    }
    return INFINITY;
}

// Mass properties.

/// A uniform solid. The covariance of its points is the sum of the outer squares of `spreads`.
typedef struct Solid {
    double volume;
    LobVec3 center, spreads[6];
} Solid;

static inline Solid capsule_solid(LobVec3 a, LobVec3 b, double r) {
    double length = lob_vec3_distance(a, b), tube = LOB_PI * r * r * length, caps = 4 * LOB_PI * r * r * r / 3;
    double across = sqrt((tube / 4 + caps / 5) * r * r / (tube + caps));
    double along = tube * length * length / 12 + caps * (r * r / 5 + length * length / 4 + 3 * length * r / 8);
    LobVec3 axis = length > 0 ? lob_vec3_normalized(lob_vec3_sub(b, a)) : up;
    LobVec3 side = lob_vec3_scale(lob_vec3_normalized(lob_vec3_perpendicular(axis)), across);
    return (Solid){tube + caps,
                   lob_vec3_lerp(a, b, 0.5),
                   {lob_vec3_scale(axis, sqrt(along / (tube + caps))), side, lob_vec3_cross(axis, side)}};
}

/// A hull must be its body's only shape, and a tetrahedron or an `octahedron_shape`. One formula fits both.
static inline Solid hull_solid(const LobHull *hull) {
    const LobMeshData *mesh = lob_mesh_data(lob_hull_mesh(hull));
    size_t count = mesh->vertex_count;
    assert_true(count == 4 || count == 6);
    Solid solid = {1};
    for (size_t i = 0; i < count; i++) solid.center = lob_vec3_add_scaled(solid.center, mesh->vertices[i], 1.0 / count);
    for (size_t i = 0; i < count; i++)
        solid.spreads[i] = lob_vec3_scale(lob_vec3_sub(mesh->vertices[i], solid.center), 1 / sqrt(20));
    return solid;
}

static inline Solid solid_of(const LobBodyDef *def, size_t index) {
    LobShape shape = def->shape_count > 0 ? def->shapes[index]
                     : def->radius > 0    ? sphere_shape(zero, def->radius)
                                          : box_shape(zero, def->size);
    if (shape.kind == LOB_SHAPE_HULL) return hull_solid(shape.hull);
    if (shape.kind == LOB_SHAPE_CAPSULE) return capsule_solid(shape.capsule.a, shape.capsule.b, shape.capsule.radius);
    if (shape.kind == LOB_SHAPE_SPHERE)
        return capsule_solid(shape.sphere.center, shape.sphere.center, shape.sphere.radius);
    LobVec3 size = shape.box.size;
    Solid solid = {size.x * size.y * size.z, shape.box.center, {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}}};
    for (int i = 0; i < 3; i++)
        solid.spreads[i] = lob_vec3_scale(lob_quat_rotate(shape.box.rotation, solid.spreads[i]), 1 / sqrt(12));
    return solid;
}

/// In world space. The angular momentum is about the centre of mass, and the energy is kinetic.
typedef struct Motion {
    LobVec3 center, momentum, angular_momentum;
    double energy;
} Motion;

/// For a uniform body whose shapes do not overlap.
static inline Motion motion_of(LobBody body) {
    LobBodyDef def = lob_body_get(body);
    size_t count = def.shape_count > 0 ? def.shape_count : 1;
    LobVec3 spin = lob_quat_rotate(lob_quat_conjugate(def.rotation), def.spin), center = zero, moment = zero;
    double volume = 0;
    for (size_t i = 0; i < count; i++) {
        Solid solid = solid_of(&def, i);
        volume += solid.volume;
        center = lob_vec3_lerp(center, solid.center, solid.volume / volume);
    }
    for (size_t i = 0; i < count; i++) {
        Solid solid = solid_of(&def, i);
        for (size_t k = 0; k <= COUNT(solid.spreads); k++) {
            LobVec3 arm = k < COUNT(solid.spreads) ? solid.spreads[k] : lob_vec3_sub(solid.center, center);
            moment = lob_vec3_add_scaled(moment, lob_vec3_cross(arm, lob_vec3_cross(spin, arm)),
                                         def.mass * solid.volume / volume);
        }
    }
    return (Motion){lob_vec3_add(def.position, lob_quat_rotate(def.rotation, center)),
                    lob_vec3_scale(def.velocity, def.mass), lob_quat_rotate(def.rotation, moment),
                    (def.mass * lob_vec3_length2(def.velocity) + lob_vec3_dot(spin, moment)) / 2};
}

/// The angular momentum is about the origin, and the energy includes gravity's, which is zero there.
static inline Motion total_motion(LobWorld *world) {
    Motion total = {zero};
    EACH_BODY(body, world) {
        Motion one = motion_of(body);
        LobVec3 orbital = lob_vec3_cross(one.center, one.momentum);
        total.momentum = lob_vec3_add(total.momentum, one.momentum);
        total.angular_momentum = lob_vec3_add(total.angular_momentum, lob_vec3_add(one.angular_momentum, orbital));
        total.energy += one.energy - lob_body_get(body).mass * lob_vec3_dot(lob_world_get(world).gravity, one.center);
    }
    return total;
}

// Random bodies.

typedef enum Build { A_SPHERE, A_BOX, A_CAPSULE, A_HULL, A_COMPOUND, BUILD_COUNT } Build;

/// Adds a body with `def`'s motion and a random shape, which lies within `reach` of its origin.
static inline LobBody add_built(LobWorld *world, Trial *trial, LobBodyDef def, Build build, double reach) {
    LobVec3 half = lob_vec3_scale(lob_vec3_add(random_point(&trial->random, 0.17), lob_vec3(0.4, 0.4, 0.4)), reach);
    LobVec3 way = lob_vec3_scale(lob_random_direction(&trial->random), reach);
    LobShape shapes[3];
    size_t count = 1;
    if (build == A_SPHERE) def.radius = 1.5 * half.x, count = 0;
    else if (build == A_BOX) def.size = lob_vec3_scale(half, 2), count = 0;
    else if (build == A_CAPSULE)
        shapes[0] = capsule_shape(lob_vec3_scale(way, -0.3), lob_vec3_scale(way, 0.55), 0.7 * half.x);
    else if (build == A_COMPOUND) {
        LobVec3 side = lob_vec3_scale(lob_vec3_normalized(lob_vec3_perpendicular(way)), 0.3 * reach);
        LobVec3 end = lob_vec3_scale(way, -0.65);
        shapes[0] = box_shape(zero, lob_vec3_scale(half, 0.9));
        shapes[0].box.rotation = random_turn(&trial->random);
        shapes[1] = sphere_shape(lob_vec3_scale(way, 0.72), 0.27 * reach);
        shapes[2] = capsule_shape(lob_vec3_sub(end, side), lob_vec3_add(end, side), 0.2 * reach);
        count = 3;
    } else if (one_in(trial, 2)) shapes[0] = octahedron_shape(lob_vec3_scale(half, 1.7));
    else {
        LobVec3 corners[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
        for (int i = 0; i < 4; i++)
            corners[i] = lob_vec3_add_scaled(lob_vec3_mul(corners[i], lob_vec3_scale(half, 0.8)),
                                             random_point(&trial->random, 0.1), reach);
        shapes[0] = hull_shape(corners, 4);
    }
    return add_shaped(world, def, shapes, count);
}

#endif
