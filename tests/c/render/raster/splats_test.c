/// Small placed meshes: their agreement with lines, their order, and their depth test.
#include "fixture.h"

enum { SIDE = 120, CELL = 20, CELLS = SIDE / CELL };

/// An orthographic view of one pixel to the metre.
static Fixture open_flat_view(void) {
    Fixture fixture = fixture_open(SIDE, SIDE, 1);
    fixture.camera.ortho = SIDE;
    return fixture;
}

/// A cube of its own shape in each cell, at the cell's corner, so that the picture's sides cut some.
static LobMatrix placement_in(int cell) {
    LobRandom random = lob_random_seeded(cell);
    int column = cell % (CELLS + 1), row = cell / (CELLS + 1);
    LobVec3 position = {column * CELL - SIDE / 2.0, row * CELL - SIDE / 2.0, -50};
    return lob_mat4_compose((LobPose){lob_vec3_add(position, lob_random_direction(&random)),
                                      lob_quat_axis_angle(lob_random_direction(&random), cell),
                                      {7, lob_random_uniform(&random, 2, 7), -5}});
}

/// Together they are drawn as tiles, and alone as blocks.
static void many_splats_look_like_their_edges_and_like_each_alone(void **state) {
    (void)state;
    enum { COUNT = (CELLS + 1) * (CELLS + 1) };
    static Argb alone[SIDE * SIDE];
    static double lines[SIDE * SIDE];
    LobMesh *cube = cube_of(1);
    Fixture fixture = open_flat_view();
    for (int cell = 0; cell < COUNT; cell++) fixture_add_edges(&fixture, cube, placement_in(cell), white_style());
    fixture_draw(&fixture);
    for (int i = 0; i < SIDE * SIDE; i++) lines[i] = light_at(&fixture, i % SIDE, i / SIDE);
    for (int cell = 0; cell <= COUNT; cell++) {
        draw_list_clear(&fixture.list);
        for (int i = 0; i < COUNT; i++)
            if (i == cell || cell == COUNT) fixture_add_mesh(&fixture, cube, placement_in(i), white_style());
        fixture_draw(&fixture);
        for (int i = 0; i < SIDE * SIDE && cell < COUNT; i++) alone[i] |= canvas_pixels(fixture.canvas).data[i];
    }
    assert_memory_equal(alone, canvas_pixels(fixture.canvas).data, sizeof alone);
    double difference = 0;
    for (int i = 0; i < SIDE * SIDE; i++) difference += fabs(light_at(&fixture, i % SIDE, i / SIDE) - lines[i]);
    assert_near(difference / total_light(&fixture), 0, 0.04);
    lob_mesh_release(cube);
    fixture_close(&fixture);
}

/// Each cube's left side covers a quarter of one column and three quarters of the next.
static void copies_of_one_colour_do_not_add_up_and_the_last_colour_is_on_top(void **state) {
    (void)state;
    LobMesh *cube = cube_of(8);
    Fixture fixture = open_flat_view();
    Style style = white_style();
    for (int i = 0; i < 40; i++) fixture_add_mesh(&fixture, cube, lob_mat4_translate(lob_vec3(0.25, 0, -50)), style);
    for (unsigned i = 1; i <= 40; i++) {
        style.color = 0xff000000 | i;
        fixture_add_mesh(&fixture, cube, lob_mat4_translate(lob_vec3(20.5, 0, -50)), style);
    }
    fixture_draw(&fixture);
    assert_near(light_at(&fixture, SIDE / 2 - 5, SIDE / 2), 0.25, 0.01);
    assert_near(light_at(&fixture, SIDE / 2 - 4, SIDE / 2), 0.75, 0.01);
    assert_int_equal(pixel_at(&fixture, SIDE / 2 + 16, SIDE / 2), 0xff000000 | 40);
    lob_mesh_release(cube);
    fixture_close(&fixture);
}

/// Turned by 45 degrees, a cube has upright edges at its left, middle and right. A wall behind it hides none of them,
/// a wall through it hides the outer two, and a wall before it hides all.
static void a_surface_hides_just_the_part_that_is_behind_it(void **state) {
    (void)state;
    const double wall_depths[] = {70, 48, 30}, outer[] = {1, 0, 0}, middle[] = {1, 1, 0};
    LobMesh *cube = cube_of(8);
    LobMatrix at =
        lob_mat4_compose((LobPose){{0, 0, -50}, lob_quat_axis_angle(lob_vec3(0, 1, 0), LOB_PI / 4), {1, 1, 1}});
    for (int i = 0; i < 3; i++) {
        Fixture fixture = open_flat_view();
        fixture_add_disc(&fixture, (LobSphere){{0, 0, -wall_depths[i]}, 30}, 0xff000000);
        fixture_add_mesh(&fixture, cube, at, white_style());
        fixture_draw(&fixture);
        assert_near(light_in(&fixture, (PixelRect){50, 60, 57, 61}), outer[i], 0.02);
        assert_near(light_in(&fixture, (PixelRect){57, 60, 63, 61}), middle[i], 0.02);
        fixture_close(&fixture);
    }
    lob_mesh_release(cube);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_splats_look_like_their_edges_and_like_each_alone),
        cmocka_unit_test(copies_of_one_colour_do_not_add_up_and_the_last_colour_is_on_top),
        cmocka_unit_test(a_surface_hides_just_the_part_that_is_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
