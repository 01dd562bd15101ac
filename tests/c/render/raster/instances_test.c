/// Splatted instances: their agreement with lines, their coverage and their depth test.
#include "fixture.h"

enum { SIDE = 160 };

static Positions one_position(const LobVec3 *position) {
    return (Positions){1, &position->x, &position->y, &position->z};
}

/// Splats and lines are computed in different ways, and should differ only at the ends of edges.
static void a_splat_looks_like_the_mesh_at_any_size(void **state) {
    (void)state;
    static double lines[SIDE * SIDE];
    LobMesh *cube = cube_of(1);
    LobRandom random = lob_random_seeded(1);
    Fixture fixture = fixture_open(SIDE, SIDE, 1);
    for (int trial = 0; trial < 30; trial++) {
        double depth = 0.4 + trial * trial / 60.0;
        LobVec3 position = {lob_random_uniform(&random, -1, 1) * depth, lob_random_uniform(&random, -1, 1) * depth,
                            -depth};
        Positions positions = one_position(&position);
        Style style = white_style();
        style.width = trial % 3 == 0 ? 2 : 1;
        draw_list_clear(&fixture.list);
        fixture_add_edges(&fixture, cube, lob_mat4_translate(position), style);
        fixture_draw(&fixture);
        for (int i = 0; i < SIDE * SIDE; i++) lines[i] = light_at(&fixture, i % SIDE, i / SIDE);
        draw_list_clear(&fixture.list);
        fixture_add_instances(&fixture, cube, &positions, style);
        fixture_draw(&fixture);
        double difference = 0;
        for (int i = 0; i < SIDE * SIDE; i++) difference += fabs(light_at(&fixture, i % SIDE, i / SIDE) - lines[i]);
        assert_near(difference, 0, 0.03 * total_light(&fixture) + 4 * style.width);
    }
    lob_mesh_release(cube);
    fixture_close(&fixture);
}

static void a_dot_keeps_its_area_and_position(void **state) {
    (void)state;
    Fixture fixture = fixture_open(40, 40, 1);
    for (int trial = 0; trial < 40; trial++) {
        LobVec3 position = {trial * 0.0037, trial * -0.0051, -1};
        Positions positions = one_position(&position);
        Style style = white_style();
        style.width = 1 + (float)(trial % 32);
        draw_list_clear(&fixture.list);
        fixture_add_instances(&fixture, NULL, &positions, style);
        fixture_draw(&fixture);
        double light = total_light(&fixture), x = 0, y = 0;
        for (int i = 0; i < 40; i++) {
            x += (i + 0.5) * light_in(&fixture, (PixelRect){i, 0, i + 1, 40}) / light;
            y += (i + 0.5) * light_in(&fixture, (PixelRect){0, i, 40, i + 1}) / light;
        }
        assert_near(light / (LOB_PI * style.width * style.width / 4), 1, 0.03);
        assert_near(x, 20 + 20 * position.x, 0.12);
        assert_near(y, 20 - 20 * position.y, 0.12);
    }
    fixture_close(&fixture);
}

static void opaque_surfaces_hide_instances(void **state) {
    (void)state;
    LobMesh *cube = cube_of(0.4);
    const Positions positions = {3, (double[]){-1, 0, 1}, (double[]){0, 0, 0}, (double[]){-4, 4, -2}};
    for (int has_mesh = 0; has_mesh < 2; has_mesh++) {
        Fixture fixture = fixture_open(100, 100, 1);
        fixture_add_disc(&fixture, (LobSphere){{0, 0, -3}, 9}, 0xff000000);
        fixture_add_instances(&fixture, has_mesh ? cube : NULL, &positions, white_style());
        fixture_draw(&fixture);
        assert_near(light_in(&fixture, (PixelRect){0, 0, 60, 100}), 0, 0);
        assert_true(light_in(&fixture, (PixelRect){60, 0, 100, 100}) > 0.7);
        fixture_close(&fixture);
    }
    lob_mesh_release(cube);
}

/// The widths choose between splats and lines. The ended particles lie in the second chunk.
static void particles_that_have_ended_are_not_drawn(void **state) {
    (void)state;
    enum { COUNT = 400, LIVE = 300, PRIVATE_FLAG = 2 };
    double x[COUNT], y[COUNT] = {0}, z[COUNT];
    uint8_t flags[COUNT];
    for (int i = 0; i < COUNT; i++) {
        x[i] = i < LIVE ? 2 : -2;
        z[i] = -4;
        flags[i] = PRIVATE_FLAG | (i < LIVE ? 0 : LOB_PARTICLE_ENDED);
    }
    const Positions positions = {COUNT, x, y, z, flags};
    LobMesh *cube = cube_of(0.4);
    for (int variant = 0; variant < 8; variant++) {
        Fixture fixture = fixture_open(100, 100, 1);
        Style style = white_style();
        style.width = variant & 1 ? 2 : 32;
        fixture.camera.ortho = variant & 2 ? 8 : 0;
        fixture_add_instances(&fixture, variant & 4 ? cube : NULL, &positions, style);
        fixture_draw(&fixture);
        assert_near(light_in(&fixture, (PixelRect){0, 0, 55, 100}), 0, 0);
        assert_true(light_in(&fixture, (PixelRect){55, 0, 100, 100}) > 1);
        fixture_close(&fixture);
    }
    lob_mesh_release(cube);
}

/// Which splats are skipped on saturated blocks depends on their order, but the picture must not.
static void skipping_saturated_blocks_changes_nothing(void **state) {
    (void)state;
    enum { COUNT = 15000 };
    static double values[2][3][COUNT];
    static Argb first[SIDE * SIDE];
    LobRandom random = lob_random_seeded(2);
    for (int i = 0; i < COUNT; i++) {
        LobVec3 position = lob_vec3_scale(lob_random_direction(&random), 4 * pow(lob_random_unit(&random), 3));
        position.z -= 6;
        for (int axis = 0; axis < 3; axis++)
            values[0][axis][i] = values[1][axis][COUNT - 1 - i] = lob_vec3_component(position, axis);
    }
    LobMesh *cube = cube_of(1);
    for (int order = 0; order < 2; order++) {
        Fixture fixture = fixture_open(SIDE, SIDE, 1);
        Positions positions = {COUNT, values[order][0], values[order][1], values[order][2]};
        fixture_add_instances(&fixture, cube, &positions, white_style());
        fixture_draw(&fixture);
        assert_near(light_in(&fixture, (PixelRect){64, 64, 96, 96}), 32 * 32, 0);
        if (order == 0) memcpy(first, canvas_pixels(fixture.canvas).data, sizeof first);
        else assert_memory_equal(first, canvas_pixels(fixture.canvas).data, sizeof first);
        fixture_close(&fixture);
    }
    lob_mesh_release(cube);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_splat_looks_like_the_mesh_at_any_size),
        cmocka_unit_test(a_dot_keeps_its_area_and_position),
        cmocka_unit_test(opaque_surfaces_hide_instances),
        cmocka_unit_test(particles_that_have_ended_are_not_drawn),
        cmocka_unit_test(skipping_saturated_blocks_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
