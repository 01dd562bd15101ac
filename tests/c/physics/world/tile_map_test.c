/// A tile map itself: its cells, its tiles' shapes, its lifetime and its limits.
#include "../levels.h"

static void cells_count_from_the_top_left(void **state) {
    (void)state;
    uint32_t signs[] = {1, 2, 3, 4, 5, 6};
    LobTiles *tiles = new_tiles((LobTilesDef){{10, 20, 7}, 2, 3, 2, signs});
    signs[0] = 9;
    assert_true(lob_tiles_put(tiles, 2, 1, UINT32_MAX, NULL));
    assert_memory_equal(lob_tiles_get(tiles).signs, ((uint32_t[]){1, 2, 3, 4, 5, UINT32_MAX}), sizeof signs);
    assert_vec3_near(lob_tiles_center(tiles, 2, 0), lob_vec3(15, 23, 7), 0);
    size_t column, row;
    assert_true(lob_tiles_cell(tiles, lob_vec3(15.9, 20.1, -50), &column, &row) && column == 2 && row == 1);
    assert_true(lob_tiles_cell(tiles, lob_vec3(10.1, 23.9, 0), &column, &row) && column == 0 && row == 0);
    const LobVec3 outside[] = {{9.9, 21}, {16.1, 21}, {11, 19.9}, {11, 24.1}, {1e300, 21}, {11, -INFINITY}, {NAN, 21}};
    for (size_t i = 0; i < COUNT(outside); i++) assert_false(lob_tiles_cell(tiles, outside[i], &column, &row));
    lob_tiles_release(tiles);
}

static void a_map_can_be_set_from_its_own_definition(void **state) {
    (void)state;
    LobTiles *tiles = tiles_of("abc|def|");
    LobTilesDef def = lob_tiles_get(tiles);
    def.columns = 2;
    def.position.x = 4;
    assert_true(lob_tiles_set(tiles, &def, NULL));
    assert_memory_equal(lob_tiles_get(tiles).signs, ((uint32_t[]){'a', 'b', 'c', 'd'}), 4 * sizeof(uint32_t));
    assert_vec3_near(lob_tiles_center(tiles, 1, 1), lob_vec3(5.5, 0.5, 0), 0);
    lob_tiles_release(tiles);
}

static void a_tile_is_solid_up_to_its_two_heights(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(legend); i++) {
        LobShape shape = tile_shape(2, legend[i].left, legend[i].right);
        LobBounds bounds = lob_shape_bounds(&shape);
        assert_vec3_near(bounds.min, lob_vec3(-1, -1, -tile_depth / 2), 1e-12);
        assert_vec3_near(bounds.max, lob_vec3(1, 2 * fmax(legend[i].left, legend[i].right) - 1, tile_depth / 2), 1e-12);
        LobRayHit hit;
        assert_true(lob_shape_raycast(&shape, (LobRay){{0.5, 3, 0}, down, INFINITY}, &hit));
        assert_near(hit.point.y, 0.5 * legend[i].left + 1.5 * legend[i].right - 1, 1e-12);
        lob_shape_release(shape);
    }
}

static double height_at(LobWorld *world, double x) {
    return 9 - cast_ray(world, cast_from(lob_vec3(x, 9, 0), down)).distance;
}

static void a_map_serves_many_worlds_and_outlives_them(void **state) {
    (void)state;
    LobTiles *tiles = tiles_of(" |#|");
    LobWorld *first = new_world(0), *second = new_world(0);
    add_tiles(first, lob_tiles_retain(tiles));
    add_tiles(second, lob_tiles_retain(tiles));
    assert_true(lob_tiles_put(tiles, 0, 0, '#', NULL));
    assert_near(height_at(first, 0.5), 2, 1e-9);
    assert_near(height_at(second, 0.5), 2, 1e-9);
    lob_world_destroy(rig.worlds[--rig.world_count]);
    assert_true(lob_tiles_put(tiles, 0, 0, '/', NULL));
    assert_near(height_at(first, 0.5), 1.5, 1e-9);
    clear_rig(NULL);
    assert_true(lob_tiles_put(tiles, 0, 0, ' ', NULL));
    lob_tiles_release(tiles);
    lob_tiles_release(NULL);
}

static void a_collider_can_change_its_sign_and_its_map(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    LobTiles *low = tiles_of("ab|"), *high = tiles_of(" b|  |");
    LobCollider collider = add_collider(world, tile_collider(low, 'a', tile_shape(1, 1, 1)));
    SET_COLLIDER(collider, sign, 'b');
    assert_true(height_at(world, 0.5) == -INFINITY);
    assert_near(height_at(world, 1.5), 1, 1e-9);
    SET_COLLIDER(collider, tiles, high);
    assert_true(lob_tiles_put(low, 0, 0, 'b', NULL));
    lob_tiles_release(low);
    lob_tiles_release(high);
    assert_near(height_at(world, 1.5), 2, 1e-9);
    SET_COLLIDER(collider, tiles, NULL);
    assert_near(height_at(world, 0), 0.5, 1e-9);
}

static void a_forecast_keeps_its_map_alive(void **state) {
    (void)state;
    LobWorld *world = new_world(10);
    add_level(world, "#|");
    LobForecast forecast = forecast_of(add_body(world, body_of(POINT, 0, lob_vec3(0.5, 2, 0), zero)));
    while (lob_collider_exists(lob_world_first_collider(world))) lob_collider_remove(lob_world_first_collider(world));
    step(forecast.world, 1);
    assert_near(position_of(forecast.body).y, 1, 1e-9);
}

static void bad_maps_are_refused_and_change_nothing(void **state) {
    (void)state;
    static const uint32_t sign = 'x';
    const LobTilesDef bad[] = {{{NAN}, 1, 1, 1, &sign},
                               {zero, 0, 1, 1, &sign},
                               {zero, NAN, 1, 1, &sign},
                               {zero, 2 * LOB_MAX_MAGNITUDE, 1, 1, &sign},
                               {zero, 1, LOB_MAX_TILES + 1, 1, &sign},
                               {zero, 1, 4001, 4000, &sign},
                               {zero, 1, SIZE_MAX / 2 + 1, 2, &sign}};
    LobTiles *tiles = add_level(new_world(0), "##|");
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_null(lob_tiles_create(NULL, &bad[i], NULL));
        assert_false(lob_tiles_set(tiles, &bad[i], NULL));
    }
    assert_false(lob_tiles_put(tiles, 2, 0, sign, NULL) || lob_tiles_put(tiles, 0, 1, sign, NULL));
    assert_vec3_near(lob_tiles_center(tiles, 1, 0), lob_vec3(1.5, 0.5, 0), 0);
    assert_memory_equal(lob_tiles_get(tiles).signs, ((uint32_t[]){'#', '#'}), 2 * sizeof sign);
}

static void bad_tiles_are_refused(void **state) {
    (void)state;
    const double bad[][4] = {{0, 1, 1, 1},    {1, -1, 1, 1},  {1, 1, 0, 0},
                             {1, 1, -0.1, 1}, {1, 1, 1, 1.1}, {1, 1, NAN, 1}};
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_false(lob_tile_shape(NULL, bad[i][0], bad[i][1], bad[i][2], bad[i][3], &(LobShape){0}, NULL));

    LobVec3 cone[LOB_MAX_TILE_VERTICES + 1] = {{0, 0, 1}};
    for (size_t i = 1; i < COUNT(cone); i++)
        cone[i] = lob_quat_rotate(lob_quat_axis_angle(z_axis, 2 * LOB_PI * i / LOB_MAX_TILE_VERTICES), x_axis);
    LobWorld *world = new_world(0);
    LobTiles *tiles = add_level(world, "o|");
    const LobShape shapes[] = {plane_shape(zero, up), sheet_shape(1, 1), hull_shape(cone, COUNT(cone))};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        LobColliderDef def = tile_collider(tiles, 'o', shapes[i]);
        assert_refused(lob_collider_exists(lob_collider_create(world, &def, &error)), "tile");
        lob_shape_release(shapes[i]);
    }
    add_collider(world, tile_collider(tiles, 'o', hull_shape(cone, LOB_MAX_TILE_VERTICES)));
    assert_near(height_at(world, 0.5), 1.5, 1e-6);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {ONCE(cells_count_from_the_top_left),
                                       ONCE(a_map_can_be_set_from_its_own_definition),
                                       ONCE(a_tile_is_solid_up_to_its_two_heights),
                                       ONCE(a_map_serves_many_worlds_and_outlives_them),
                                       ONCE(a_collider_can_change_its_sign_and_its_map),
                                       ONCE(a_forecast_keeps_its_map_alive),
                                       ONCE(bad_maps_are_refused_and_change_nothing),
                                       ONCE(bad_tiles_are_refused)};
    return RUN_TESTS(tests, argc, argv);
}
