/// Lines: clipping, anti-aliasing, blending and hidden-line modes.
#include "fixture.h"

static void a_line_through_the_eye_plane_runs_off_the_near_side(void **state) {
    (void)state;
    Fixture fixture = fixture_open(200, 200, 1);
    fixture_add_path(&fixture, COMMAND_PATH, white_style(), (LobVec3[]){{1, 0, -2}, {1, 0, 2}}, 2);
    fixture_draw(&fixture);
    for (int x = 150; x < 200; x++) assert_near(light_in(&fixture, (PixelRect){x, 99, x + 1, 101}), 1, 0.02);
    assert_near(light_in(&fixture, (PixelRect){0, 0, 149, 200}), 0, 0);
    assert_near(total_light(&fixture), 50.5, 0.6);
    fixture_close(&fixture);
}

static void far_ends_are_clipped_exactly(void **state) {
    (void)state;
    Fixture fixture = fixture_open(200, 200, 1);
    canvas_line(fixture.canvas, lob_vec2(100, 100), lob_vec2(40000, 100), 1, WHITE);
    assert_near(light_in(&fixture, (PixelRect){100, 99, 200, 101}), 100, 1);
    assert_near(total_light(&fixture), 100.5, 1);
    for (int power = 20; power <= 300; power += 140) {
        fixture_draw(&fixture);
        canvas_line(fixture.canvas, lob_vec2(-pow(10, power), -pow(10, power)), lob_vec2(10, 10), 1, WHITE);
        for (int i = 0; i < 10; i++) assert_near(light_at(&fixture, i, i), 1, 0.01);
        assert_near(total_light(&fixture), 10 * sqrt(2), 1);
    }
    fixture_close(&fixture);
}

/// Each column across a line of width w at angle a holds w / cos(a) of light, wherever the line falls in it.
static void weight_is_even_at_every_angle(void **state) {
    (void)state;
    static const double WIDTHS[] = {0.5, 1, 2.5};
    Fixture fixture = fixture_open(64, 64, 1);
    for (int degrees = -90; degrees < 90; degrees += 7)
        for (int w = 0; w < 3; w++) {
            LobVec2 middle = {32.3, 31.8}, half = lob_vec2_polar(100, degrees * LOB_PI / 180);
            fixture_draw(&fixture);
            canvas_line(fixture.canvas, lob_vec2_sub(middle, half), lob_vec2_add(middle, half), WIDTHS[w], WHITE);
            bool is_horizontal = fabs(half.x) > fabs(half.y);
            double expected = WIDTHS[w] * 100 / fmax(fabs(half.x), fabs(half.y));
            for (int i = 16; i < 48; i++)
                assert_near(
                    light_in(&fixture, is_horizontal ? (PixelRect){i, 0, i + 1, 64} : (PixelRect){0, i, 64, i + 1}),
                    expected, 0.02);
        }
    fixture_close(&fixture);
}

static void lines_move_by_fractions_and_are_sharp_at_scale_2(void **state) {
    (void)state;
    Fixture fixture = fixture_open(20, 20, 1);
    canvas_line(fixture.canvas, lob_vec2(0, 10.7), lob_vec2(20, 10.7), 1, WHITE);
    assert_near(light_at(&fixture, 5, 10), 0.8, 0.01);
    assert_near(light_at(&fixture, 5, 11), 0.2, 0.01);
    fixture_close(&fixture);
    fixture = fixture_open(20, 20, 2);
    canvas_line(fixture.canvas, lob_vec2(0, 10), lob_vec2(20, 10), 1, WHITE);
    assert_near(light_in(&fixture, (PixelRect){0, 19, 40, 21}), 80, 0);
    assert_near(total_light(&fixture), 80, 0);
    fixture_close(&fixture);
}

static void a_translucent_path_does_not_darken_at_its_joints(void **state) {
    (void)state;
    Fixture fixture = fixture_open(40, 40, 1);
    Style style = {0x80ffffff, .width = 6};
    fixture_add_path(&fixture, COMMAND_SCREEN_PATH, style, (LobVec3[]){{5, 20, 0}, {20, 20, 0}, {20, 35, 0}}, 3);
    fixture_add_path(&fixture, COMMAND_SCREEN_PATH, style, (LobVec3[]){{10, 5, 0}, {10, 35, 0}}, 2);
    fixture_draw(&fixture);
    assert_int_equal(pixel_at(&fixture, 20, 20), 0xff808080);
    assert_int_equal(pixel_at(&fixture, 10, 20), 0xffc0c0c0);
    fixture_close(&fixture);
}

/// A cube of side 2 at depth 3 has its front face's sides at x = 50 and 150, and its back face's at 75 and 125.
static void hidden_edges_are_shown_dimmed_or_hidden(void **state) {
    (void)state;
    LobMesh *cube = cube_of(2);
    for (HiddenMode hidden = HIDDEN_SHOW; hidden <= HIDDEN_DEFAULT; hidden++) {
        Fixture fixture = fixture_open(200, 200, 1);
        Style style = white_style();
        style.hidden = (uint8_t)hidden;
        fixture_add_mesh(&fixture, cube, lob_mat4_translate(lob_vec3(0, 0, -3)), style);
        fixture_draw(&fixture);
        assert_near(light_in(&fixture, (PixelRect){48, 100, 52, 101}), 1, 0.02);
        double expected = hidden == HIDDEN_HIDE ? 0 : hidden == HIDDEN_DIM ? DIMMED_INTENSITY : 1;
        assert_near(light_in(&fixture, (PixelRect){73, 100, 77, 101}), expected, 0.02);
        fixture_close(&fixture);
    }
    lob_mesh_release(cube);
}

static void a_line_on_a_steep_face_is_not_hidden_by_it(void **state) {
    (void)state;
    LobMesh *floor = lob_mesh_plane(NULL, lob_vec2(100, 100), (int[]){1, 1}, lob_vec3(0, 1, 0), NULL);
    for (int ortho = 0; ortho <= 8; ortho += 8) {
        Fixture fixture = fixture_open(100, 100, 1);
        fixture.camera.position.y = 0.3;
        fixture.camera.ortho = ortho;
        fixture_add_path(&fixture, COMMAND_PATH, white_style(), (LobVec3[]){{-3, 0, -9}, {1, 0, -1}}, 2);
        fixture_draw(&fixture);
        double alone = total_light(&fixture);
        fixture_add_mesh(&fixture, floor, lob_matrix_identity(4), (Style){.fill = 0xff000000});
        fixture_draw(&fixture);
        assert_true(alone > 40);
        assert_near(total_light(&fixture), alone, 0.5);
        fixture_close(&fixture);
    }
    lob_mesh_release(floor);
}

/// Seen from height h, lines at depth z lie 100 h / z^2 pixels apart.
static void the_grid_fades_where_its_lines_converge(void **state) {
    (void)state;
    Fixture fixture = fixture_open(200, 200, 1);
    GridCommand *grid = fixture_add(&fixture, COMMAND_GRID, white_style(), sizeof *grid);
    *grid = (GridCommand){grid->command, {0, -1, 0}, {{1, 0, 0}, {0, 0, 1}}, 500};
    fixture_draw(&fixture);
    assert_true(light_in(&fixture, (PixelRect){0, 149, 200, 151}) > 60);
    for (int y = 100; y < 104; y++)
        for (int x = 0; x < 200; x++) assert_true(light_at(&fixture, x, y) < 0.15);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_through_the_eye_plane_runs_off_the_near_side),
        cmocka_unit_test(far_ends_are_clipped_exactly),
        cmocka_unit_test(weight_is_even_at_every_angle),
        cmocka_unit_test(lines_move_by_fractions_and_are_sharp_at_scale_2),
        cmocka_unit_test(a_translucent_path_does_not_darken_at_its_joints),
        cmocka_unit_test(hidden_edges_are_shown_dimmed_or_hidden),
        cmocka_unit_test(a_line_on_a_steep_face_is_not_hidden_by_it),
        cmocka_unit_test(the_grid_fades_where_its_lines_converge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
