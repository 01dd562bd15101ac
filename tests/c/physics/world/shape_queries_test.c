/// Overlaps, shape casts and rays through tile maps, checked against testing each shape in turn.
#include "../levels.h"

typedef struct Piece {
    LobOther owner;
    LobShape shape; ///< In world space.
    bool sensor;
} Piece;

/// Every convex part of a world, in the order in which an overlap lists their owners.
static struct {
    size_t count;
    Piece all[512];
} pieces;

static bool same_other(LobOther a, LobOther b) {
    return same_id(a.body.id, b.body.id) && same_id(a.collider.id, b.collider.id);
}

static LobVec3 placed_point(LobVec3 point, LobQuat rotation, LobVec3 offset) {
    return lob_vec3_add(lob_quat_rotate(rotation, point), offset);
}

/// A mesh becomes its hull. Release the result.
static LobShape placed(LobShape shape, LobQuat rotation, LobVec3 offset) {
    switch (shape.kind) {
    case LOB_SHAPE_PLANE:
        return plane_shape(placed_point(shape.plane.point, rotation, offset),
                           lob_quat_rotate(rotation, shape.plane.normal));
    case LOB_SHAPE_SPHERE:
        return sphere_shape(placed_point(shape.sphere.center, rotation, offset), shape.sphere.radius);
    case LOB_SHAPE_CAPSULE:
        return capsule_shape(placed_point(shape.capsule.a, rotation, offset),
                             placed_point(shape.capsule.b, rotation, offset), shape.capsule.radius);
    case LOB_SHAPE_BOX:
        shape.box.center = placed_point(shape.box.center, rotation, offset);
        shape.box.rotation = lob_quat_mul(rotation, shape.box.rotation);
        return shape;
    default: break;
    }
    const LobMeshData *mesh =
        lob_mesh_data(shape.kind == LOB_SHAPE_HULL ? lob_hull_mesh(shape.hull) : lob_mesh_shape_mesh(shape.mesh));
    LobVec3 points[64];
    assert_true(mesh->vertex_count <= COUNT(points));
    for (size_t i = 0; i < mesh->vertex_count; i++) points[i] = placed_point(mesh->vertices[i], rotation, offset);
    return hull_shape(points, mesh->vertex_count);
}

static void add_piece(LobOther owner, LobShape shape, bool sensor) {
    assert_true(pieces.count < COUNT(pieces.all));
    pieces.all[pieces.count++] = (Piece){owner, shape, sensor};
}

static void list_collider(LobCollider collider) {
    LobColliderDef def = lob_collider_get(collider);
    LobQuat rotation = lob_collider_orientation(collider);
    LobOther owner = {.collider = collider};
    if (!def.tiles) add_piece(owner, placed(def.shape, rotation, lob_collider_offset(collider)), def.sensor);
    LobTilesDef map = def.tiles ? lob_tiles_get(def.tiles) : (LobTilesDef){zero};
    for (size_t row = 0; row < map.rows; row++)
        for (size_t column = 0; column < map.columns; column++) {
            if (map.signs[row * map.columns + column] != def.sign) continue;
            LobVec3 center =
                lob_vec3_add_scaled(map.position, lob_vec3(column + 0.5, map.rows - row - 0.5, 0), map.size);
            center = placed_point(center, rotation, lob_collider_offset(collider));
            add_piece(owner, placed(def.shape, rotation, center), def.sensor);
        }
}

static void list_body(LobBody body) {
    LobBodyDef def = lob_body_get(body);
    LobShape plain = lob_vec3_is_zero(def.size) ? sphere_shape(zero, def.radius) : box_shape(zero, def.size);
    LobQuat rotation = def.turns ? def.rotation : lob_quat_identity();
    if (def.shape_count == 0) add_piece((LobOther){body}, placed(plain, rotation, def.position), false);
    for (size_t i = 0; i < def.shape_count; i++)
        add_piece((LobOther){body}, placed(def.shapes[i], rotation, def.position), false);
}

static void release_pieces(void) {
    while (pieces.count > 0) lob_shape_release(pieces.all[--pieces.count].shape);
}

static LobWorld *list_pieces(LobWorld *world) {
    release_pieces();
    for (LobCollider c = lob_world_first_collider(world); lob_collider_exists(c); c = lob_collider_next(c))
        list_collider(c);
    EACH_BODY(body, world) list_body(body);
    return world;
}

/// Any kind but a plane, by number. Release the result.
static LobShape random_convex(Trial *trial, int number) {
    LobShapeKind kind = (LobShapeKind)(LOB_SHAPE_SPHERE + number % 5);
    LobShape shape = random_shape(&trial->random, kind >= LOB_SHAPE_MESH ? LOB_SHAPE_BOX : kind);
    if (kind == LOB_SHAPE_HULL) return octahedron_shape(lob_vec3_scale(shape.box.size, 0.6));
    return kind == LOB_SHAPE_MESH ? box_as_mesh(shape.box) : shape;
}

/// Bodies and colliders of every kind, which have moved and turned for a step.
static LobWorld *clutter(Trial *trial) {
    LobWorld *world = new_world(0);
    for (int i = 0; i < 25; i++) {
        LobBodyDef def = turning_body(random_point(&trial->random, 4));
        def.rotation = random_turn(&trial->random);
        def.velocity = def.spin = random_point(&trial->random, 2);
        def.turns = i % 3 > 0;
        add_built(world, trial, def, (Build)(i % BUILD_COUNT), 0.8);
    }
    add_shape(world, plane_shape(lob_vec3(0, -4, 0), up));
    for (int i = 0; i < 11; i++) {
        LobColliderDef def = collider_of(random_convex(trial, i));
        def.position = random_point(&trial->random, 4);
        def.velocity = def.spin = random_point(&trial->random, i % 2);
        def.rotation = random_turn(&trial->random);
        def.sensor = i % 4 == 0;
        add_collider(world, def);
    }
    step(world, 1 / trial->rate);
    return list_pieces(world);
}

/// A map about the origin, with some gaps in its wall. Unless the world is flat, it may be turned any way.
static LobWorld *random_level(Trial *trial, bool flat) {
    LobWorld *world = world_of(zero, flat);
    double size = between(trial, 0.4, 1.5);
    LobTiles *tiles = add_tiles(world, random_tiles(trial, lob_vec3(-24 * size, -16 * size, 0), size, 25));
    for (size_t row = 0; row < 32; row += 3) assert_true(lob_tiles_put(tiles, 0, row, ' ', NULL));
    LobQuat rotation = flat ? lob_quat_axis_angle(z_axis, between(trial, 0, 7)) : random_turn(&trial->random);
    bool turned = one_in(trial, 2);
    for (size_t i = 0; i < COUNT(legend) && turned; i++)
        SET_COLLIDER(collider_for(world, legend[i].sign), rotation, rotation);
    return list_pieces(world);
}

static LobWorld *clutter_or_level(Trial *trial) {
    return trial->body_kind == SPHERE ? random_level(trial, false) : clutter(trial);
}

static void an_overlap_lists_what_each_shape_says(Trial *trial) {
    LobWorld *world = clutter_or_level(trial);
    for (int round = 0; round < 100; round++) {
        LobShape convex = random_convex(trial, round);
        LobShape shape =
            round % 5 == 3 ? convex : placed(convex, random_turn(&trial->random), random_point(&trial->random, 4));
        LobOther found[40];
        size_t count, wanted = 0;
        assert_true(lob_world_overlap(world, &(LobOverlap){shape}, found, COUNT(found), &count, NULL));
        for (const Piece *piece = pieces.all; piece < pieces.all + pieces.count; piece++) {
            if (!lob_shape_overlaps(&shape, &piece->shape) ||
                (wanted > 0 && same_other(found[wanted - 1], piece->owner)))
                continue;
            assert_true(wanted < count && same_other(found[wanted++], piece->owner));
        }
        assert_int_equal(count, wanted);
        assert_int_equal(count_overlaps(world, (LobOverlap){shape, found, count / 2}), count - count / 2);
        if (round % 5 != 3) lob_shape_release(shape);
        lob_shape_release(convex);
    }
}

/// The first solid piece that the shape overlaps when it has gone `distance`, or NULL.
static const Piece *piece_met(LobShape shape, LobRay ray, double distance) {
    LobShape moved = placed(shape, lob_quat_identity(), lob_vec3_add_scaled(ray.origin, ray.direction, distance));
    const Piece *piece = pieces.all, *end = piece + pieces.count;
    while (piece < end && (piece->sensor || !lob_shape_overlaps(&moved, &piece->shape))) piece++;
    lob_shape_release(moved);
    return piece < end ? piece : NULL;
}

/// The shape is clear at every stride short of the hit, so bisection would close in on the same distance.
static void a_cast_stops_where_the_overlap_begins(Trial *trial) {
    const double margin = 1e-6, stride = 0.25;
    LobWorld *world = clutter_or_level(trial);
    for (int round = 0; round < 25; round++) {
        LobShape shape = random_convex(trial, round);
        LobCast cast = cast_from(random_point(&trial->random, 5), lob_random_direction(&trial->random));
        cast.ray.max_distance = between(trial, 1, 6);
        if (!piece_met(shape, cast.ray, 0)) {
            LobCastHit hit = cast_shape(world, shape, cast);
            double clear = fmin(hit.distance, cast.ray.max_distance) - margin;
            for (int i = 0; i * stride < clear; i++) assert_null(piece_met(shape, cast.ray, clear - i * stride));
            if (hit.distance != INFINITY) {
                const Piece *piece = piece_met(shape, cast.ray, hit.distance + margin);
                assert_true(piece && same_other(hit.other, piece->owner) && hit.distance <= cast.ray.max_distance);
                LobVec3 moved = lob_vec3_add_scaled(cast.ray.origin, cast.ray.direction, hit.distance);
                assert_near(lob_shape_distance(&shape, lob_vec3_sub(hit.point, moved)), 0, 1e-5);
                assert_near(lob_shape_distance(&piece->shape, lob_vec3_add_scaled(hit.point, hit.normal, 0.01)), 0.01,
                            1e-5);
            }
        }
        lob_shape_release(shape);
    }
}

/// The rays start in and around the map, and a third of them run along one of the world's axes.
static void a_long_ray_meets_the_first_tile_in_its_way(Trial *trial) {
    bool flat = trial->body_kind == SPHERE;
    LobWorld *world = random_level(trial, flat);
    LobQuat rotation = lob_collider_orientation(lob_world_first_collider(world));
    for (int round = 0; round < 150; round++) {
        LobVec3 from = random_point(&trial->random, round % 2 ? 12 : 60), to = random_point(&trial->random, 20);
        from.z *= flat ? 0 : 0.1, to.z *= flat ? 0 : 0.1;
        if (round % 3 == 0) to = lob_vec3_add_scaled(from, one_in(trial, 2) ? up : x_axis, one_in(trial, 2) ? 1 : -1);
        LobCast cast = cast_from(lob_quat_rotate(rotation, from),
                                 lob_quat_rotate(rotation, lob_vec3_normalized(lob_vec3_sub(to, from))));
        LobRayHit first = {.distance = INFINITY}, one;
        bool starts_inside = false;
        for (const Piece *piece = pieces.all; piece < pieces.all + pieces.count; piece++) {
            starts_inside |= lob_shape_contains(&piece->shape, cast.ray.origin);
            if (lob_shape_raycast(&piece->shape, cast.ray, &one) && one.distance < first.distance) first = one;
        }
        if (starts_inside) continue;
        LobCastHit hit = cast_ray(world, cast);
        if (first.distance == INFINITY) assert_true(hit.distance == INFINITY);
        else assert_near(hit.distance, first.distance, 1e-7);
        assert_vec3_near(hit.normal, first.normal, 1e-6);
    }
}

static void a_touch_is_no_overlap_and_does_not_stop_a_cast_along_it(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    add_level(world, "     #|######|");
    const LobShape shapes[] = {box_shape(lob_vec3(1, 1.5, 0), lob_vec3(1, 1, 1)),
                               sphere_shape(lob_vec3(1, 1.5, 0), 0.5)};
    LobShape shape = shapes[variant->choice];
    assert_int_equal(count_overlaps(world, (LobOverlap){shape}), 0);
    assert_near(cast_shape(world, shape, cast_from(zero, x_axis)).distance, 3.5, 1e-8);
    assert_near(cast_shape(world, shape, cast_from(zero, down)).distance, 0, 1e-8);
    assert_true(cast_shape(world, shape, cast_from(zero, up)).distance == INFINITY);
}

static void a_cast_skips_sensors_the_ignored_and_what_holds_its_centre(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    LobOther balls[4] = {0};
    for (int i = 0; i < 4; i++)
        if (i % 2) balls[i].collider = add_shape(world, sphere_shape(lob_vec3(3 * i, 0, 0), 1));
        else balls[i].body = add_body(world, body_of(SPHERE, 1, lob_vec3(3 * i, 0, 0), zero));
    SET_COLLIDER(balls[1].collider, sensor, true);
    LobCast cast = {{{-0.5, 0, 0}, x_axis, INFINITY}, .radius = 2, &balls[2], 1};
    LobCastHit hit = cast_shape(world, capsule_shape(down, up, 0.5), cast);
    assert_near(hit.distance, 8, 1e-8);
    assert_vec3_near(hit.point, lob_vec3(8, 0, 0), 1e-6);
}

static void a_flat_world_ignores_z(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    add_shape(world, sphere_shape(lob_vec3(4, 0, 9), 1));
    add_body(world, form_at(variant, lob_vec3(0, 3, -9), zero));
    LobShape crate = box_shape(lob_vec3(0, 0, 3), lob_vec3(1, 1, 1));
    assert_int_equal(count_overlaps(world, (LobOverlap){sphere_shape(zero, 3.1)}), variant->flat ? 2 : 0);
    if (!variant->flat) return;
    assert_near(cast_shape(world, crate, cast_from(zero, x_axis)).distance, 2.5, 1e-8);
    assert_near(cast_shape(world, crate, cast_from(zero, up)).distance, 2.5, 1e-8);
}

static void a_shape_that_is_not_convex_is_refused(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    LobCast cast = cast_from(zero, up);
    const LobShape shapes[] = {plane_shape(zero, up), shape_of(lob_mesh_torus(NULL, 1, 0.3, 7, 4, NULL), NULL),
                               sphere_shape(zero, NAN)};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        assert_false(lob_world_cast(world, &shapes[i], &cast, &(LobCastHit){0}, NULL));
        assert_false(lob_world_overlap(world, &(LobOverlap){shapes[i]}, NULL, 0, &(size_t){0}, NULL));
        lob_shape_release(shapes[i]);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        SEEDED(an_overlap_lists_what_each_shape_says, 9),
        SEEDED(a_cast_stops_where_the_overlap_begins, 9),
        SEEDED(a_long_ray_meets_the_first_tile_in_its_way, 6),
        VARIED_OVER(a_touch_is_no_overlap_and_does_not_stop_a_cast_along_it, 1 << AS_BALL, 2),
        VARIED(a_cast_skips_sensors_the_ignored_and_what_holds_its_centre, 1 << AS_BALL),
        VARIED(a_flat_world_ignores_z, ANY_BODY),
        ONCE(a_shape_that_is_not_convex_is_refused)};
    atexit(release_pieces);
    return RUN_TESTS(tests, argc, argv);
}
