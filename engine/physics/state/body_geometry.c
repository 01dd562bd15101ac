#include "physics/state/body_geometry.h"

#include "shapes/flatten.h"
#include "shapes/mass.h"

/// Ratio to a part's length. A thinner part has the tolerances of one this thick.
#define MIN_THICKNESS_RATIO 0.01

static bool same_shapes(const LobBodyDef *a, const LobBodyDef *b) {
    if (a->shape_count != b->shape_count) return false;
    for (size_t i = 0; a->shapes != b->shapes && i < a->shape_count; i++)
        if (!same_shape(&a->shapes[i], &b->shapes[i])) return false;
    return true;
}

bool same_geometry(const LobBodyDef *a, const LobBodyDef *b) {
    return a->radius == b->radius && lob_vec3_equal(a->size, b->size) && a->turns == b->turns && same_shapes(a, b) &&
           lob_vec3_equal(a->inertia, b->inertia) && a->has_center_of_mass == b->has_center_of_mass &&
           lob_vec3_equal(a->center_of_mass, b->center_of_mass);
}

void geometry_free(const LobContext *context, const BodyGeometry *geometry) {
    for (size_t i = 0; i < 2 * geometry->shape_count; i++) lob_shape_release(geometry->shapes[i]);
    memory_free(context, geometry->shapes, 2 * geometry->shape_count, sizeof(LobShape));
}

LobShape body_part(const BodyGeometry *geometry, int index) {
    return geometry->shape_count > 0 ? geometry->shapes[geometry->shape_count + index]
                                     : body_shape_to_shape(geometry->shape);
}

void place_part(ConvexPiece *piece, const BodyGeometry *geometry, int index, const Frame *frame) {
    if (geometry->shape_count > 0) place_shape(piece, &geometry->shapes[geometry->shape_count + index], frame);
    else if (geometry->shape.is_box)
        *piece = (ConvexPiece){PIECE_BOX, .center = frame->origin, .half = geometry->shape.half,
                               .basis = basis_of(frame->rotation)};
    else {
        piece->kind = PIECE_CAPSULE;
        piece->radius = shape_radius(geometry->shape);
        piece->core = (Segment){frame->origin, frame->origin};
    }
}

LobBounds body_bounds(const Body *body) {
    if (body->geometry.simple) return bounds_around(body->def.position, body->geometry.shape.half);
    Frame frame = body_frame(body);
    LobBounds bounds = bounds_empty();
    for (int i = 0; i < part_count(body); i++) {
        ConvexPiece piece;
        place_part(&piece, &body->geometry, i, &frame);
        bounds = bounds_union(bounds, piece_bounds(&piece));
    }
    return bounds;
}

bool make_part(const LobWorld *world, const LobShape *shape, LobShape *part, LobError *error) {
    LobShape solid;
    if (shape->kind != LOB_SHAPE_MESH) solid = lob_shape_retain(*shape);
    else if (!hull_of_convex_mesh(world->context, shape->mesh, &solid, error)) return false;
    bool made = collision_shape(world, &solid, part, error);
    lob_shape_release(solid);
    return made;
}

static bool copy_shapes(const LobWorld *world, const LobBodyDef *def, BodyGeometry *geometry, LobError *error) {
    size_t count = def->shape_count;
    geometry->shapes = memory_allocate(world->context, 2 * count, sizeof(LobShape));
    if (!geometry->shapes) return error_no_memory(error);
    geometry->shape_count = count;
    for (size_t i = 0; i < count; i++) {
        geometry->shapes[i] = lob_shape_retain(def->shapes[i]);
        if (!make_part(world, &def->shapes[i], &geometry->shapes[count + i], error)) return false;
    }
    return true;
}

/// False unless the part is a sphere or an unturned box, centred on the origin.
static bool as_body_shape(const LobShape *part, BodyShape *shape) {
    if (part->kind == LOB_SHAPE_SPHERE) {
        *shape = sphere_body_shape(part->sphere.radius);
        return lob_vec3_is_zero(part->sphere.center);
    }
    if (part->kind != LOB_SHAPE_BOX) return false;
    *shape = (BodyShape){lob_vec3_scale(part->box.size, 0.5), true};
    return lob_vec3_is_zero(part->box.center) && is_unturned(part->box.rotation);
}

static BodyShape plain_shape(const LobWorld *world, const LobBodyDef *def) {
    if (def->size.x == 0) return sphere_body_shape(def->radius);
    LobVec3 half = lob_vec3_scale(def->size, 0.5);
    if (world->def.flat) half.z = PRISM_DEPTH_RATIO * greater(half.x, half.y);
    return (BodyShape){half, true};
}

static void find_mass(const LobWorld *world, const LobBodyDef *def, BodyGeometry *geometry) {
    size_t count = geometry->shape_count;
    LobShape only = body_part(geometry, 0);
    MassProperties mass = mass_properties(count ? geometry->shapes + count : &only, count ? count : 1, world->def.flat);
    geometry->center = def->has_center_of_mass ? def->center_of_mass : mass.center;
    geometry->axes = mass.axes;
    double least = MIN_INERTIA_RATIO * largest_component(mass.moments);
    geometry->unit_moments = lob_vec3_max(mass.moments, lob_vec3(least, least, least));
    if (world->def.flat) geometry->center.z = 0;
}

static void measure(BodyGeometry *geometry, LobVec3 pivot) {
    geometry->size = INFINITY;
    for (size_t i = 0; i == 0 || i < geometry->shape_count; i++) {
        ConvexPiece piece;
        place_part(&piece, geometry, (int)i, &(Frame){.rotation = lob_quat_identity()});
        double reach = piece_reach(&piece, pivot), inner = piece_inner_radius(&piece);
        geometry->lever = greater(geometry->lever, reach);
        geometry->radius = greater(geometry->radius, reach + piece.radius);
        geometry->size =
            lesser(geometry->size, greater(inner, MIN_THICKNESS_RATIO * piece_reach(&piece, piece_center(&piece))));
        if (i == 0 || inner > geometry->core.radius) geometry->core = (LobSphere){piece_center(&piece), inner};
    }
}

bool geometry_create(const LobWorld *world, const LobBodyDef *def, BodyGeometry *geometry, LobError *error) {
    *geometry = (BodyGeometry){plain_shape(world, def), .simple = true};
    if (def->shape_count > 0) {
        if (!copy_shapes(world, def, geometry, error)) {
            geometry_free(world->context, geometry);
            return false;
        }
        geometry->simple = def->shape_count == 1 && as_body_shape(&geometry->shapes[1], &geometry->shape);
    }
    find_mass(world, def, geometry);
    measure(geometry, def->turns ? geometry->center : lob_vec3(0, 0, 0));
    if (!def->turns) return true;
    Inertia inertia = inertia_of(world, def, geometry);
    geometry->simple &= !geometry->shape.is_box && lob_vec3_is_zero(geometry->center) && is_isotropic(&inertia);
    if (smallest_component(inertia.moments) > MIN_INERTIA) return true;
    geometry_free(world->context, geometry);
    return error_set(error, "a body that turns needs a radius, a size, a shape or an inertia");
}

Dynamics body_dynamics(const LobWorld *world, const Body *body) {
    Dynamics dynamics = world_dynamics(world, &body->def.material, body->def.acceleration);
    add_attraction(world, &dynamics);
    return dynamics;
}

LobVec3 body_up(const LobWorld *world, const Body *body) {
    double scale = body->def.material.gravity_scale;
    if (scale != 0 && !lob_vec3_is_zero(world->up)) return scale > 0 ? world->up : lob_vec3_negate(world->up);
    return lob_vec3_normalized(lob_vec3_negate(acceleration_without_gravity(world, body)));
}

double rest_speed_of(const LobWorld *world, const Body *body) {
    double given = body->def.material.rest_speed;
    double natural = sqrt(2 * body->geometry.size * magnitude(body_acceleration(world, body)));
    return given != DEFAULT_REST_SPEED || natural == 0 ? given : clamped(given, natural / 1000, natural / 100);
}

SpinForces spin_forces_of(const Body *body) {
    const LobBodyDef *def = &body->def;
    if (!def->turns) return (SpinForces){.magnus = def->magnus};
    return (SpinForces){spin_of_momentum(&body->inertia, def->rotation, def->torque),
                        def->spin_drag,
                        def->magnus,
                        body->geometry.simple ? shape_radius(body->geometry.shape) : 0,
                        def->mass / body->inertia.moments.z,
                        def->rolling_friction};
}
