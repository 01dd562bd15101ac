#include "fixture.h"

static void a_line_through_the_eye_plane_runs_off_the_near_side(void **state) {
    (void)state;
    Stage stage = stage_open(200, 200, 1);
    stage_path(&stage, COMMAND_PATH, white_style(), (LobVec3[]){{1, 0, -2}, {1, 0, 2}}, 2);
    stage_draw(&stage);
    for (int x = 150; x < 200; x++) assert_near(light_in(&stage, (Area){x, 99, x + 1, 101}), 1, 0.02);
    assert_near(light_in(&stage, (Area){0, 0, 149, 200}), 0, 0);
    assert_near(all_light(&stage), 50.5, 0.6);
    stage_close(&stage);
}

static void far_ends_are_clipped_exactly(void **state) {
    (void)state;
    Stage stage = stage_open(200, 200, 1);
    canvas_line(stage.canvas, lob_vec2(100, 100), lob_vec2(40000, 100), 1, WHITE);
    assert_near(light_in(&stage, (Area){100, 99, 200, 101}), 100, 1);
    assert_near(all_light(&stage), 100.5, 1);
    for (int power = 20; power <= 300; power += 140) {
        stage_draw(&stage);
        canvas_line(stage.canvas, lob_vec2(-pow(10, power), -pow(10, power)), lob_vec2(10, 10), 1, WHITE);
        for (int i = 0; i < 10; i++) assert_near(light_at(&stage, i, i), 1, 0.01);
        assert_near(all_light(&stage), 10 * sqrt(2), 1);
    }
    stage_close(&stage);
}

/// Each column across a line of width w at angle a holds w / cos(a) of light, wherever the line falls in it.
static void weight_is_even_at_every_angle(void **state) {
    (void)state;
    static const double WIDTHS[] = {0.5, 1, 2.5};
    Stage stage = stage_open(64, 64, 1);
    for (int degrees = -90; degrees < 90; degrees += 7)
        for (int w = 0; w < 3; w++) {
            LobVec2 middle = {32.3, 31.8}, half = lob_vec2_polar(100, degrees * LOB_PI / 180);
            stage_draw(&stage);
            canvas_line(stage.canvas, lob_vec2_sub(middle, half), lob_vec2_add(middle, half), WIDTHS[w], WHITE);
            bool is_level = fabs(half.x) > fabs(half.y);
            double wanted = WIDTHS[w] * 100 / fmax(fabs(half.x), fabs(half.y));
            for (int i = 16; i < 48; i++)
                assert_near(light_in(&stage, is_level ? (Area){i, 0, i + 1, 64} : (Area){0, i, 64, i + 1}), wanted,
                            0.02);
        }
    stage_close(&stage);
}

static void lines_move_by_fractions_and_are_sharp_at_scale_2(void **state) {
    (void)state;
    Stage stage = stage_open(20, 20, 1);
    canvas_line(stage.canvas, lob_vec2(0, 10.7), lob_vec2(20, 10.7), 1, WHITE);
    assert_near(light_at(&stage, 5, 10), 0.8, 0.01);
    assert_near(light_at(&stage, 5, 11), 0.2, 0.01);
    stage_close(&stage);
    stage = stage_open(20, 20, 2);
    canvas_line(stage.canvas, lob_vec2(0, 10), lob_vec2(20, 10), 1, WHITE);
    assert_near(light_in(&stage, (Area){0, 19, 40, 21}), 80, 0);
    assert_near(all_light(&stage), 80, 0);
    stage_close(&stage);
}

static void a_translucent_path_does_not_darken_at_its_joints(void **state) {
    (void)state;
    Stage stage = stage_open(40, 40, 1);
    Style style = {0x80ffffff, .width = 6};
    stage_path(&stage, COMMAND_SCREEN_PATH, style, (LobVec3[]){{5, 20, 0}, {20, 20, 0}, {20, 35, 0}}, 3);
    stage_path(&stage, COMMAND_SCREEN_PATH, style, (LobVec3[]){{10, 5, 0}, {10, 35, 0}}, 2);
    stage_draw(&stage);
    assert_int_equal(pixel_at(&stage, 20, 20), 0xff808080);
    assert_int_equal(pixel_at(&stage, 10, 20), 0xffc0c0c0);
    stage_close(&stage);
}

/// A cube of side 2 at depth 3 has its front face's sides at x = 50 and 150, and its back face's at 75 and 125.
static void hidden_edges_show_dim_or_go(void **state) {
    (void)state;
    LobMesh *cube = cube_of(2);
    for (Hidden hidden = HIDDEN_SHOW; hidden <= HIDDEN_NATURALLY; hidden++) {
        Stage stage = stage_open(200, 200, 1);
        Style style = white_style();
        style.hidden = (uint8_t)hidden;
        stage_mesh(&stage, cube, lob_mat4_translate(lob_vec3(0, 0, -3)), style);
        stage_draw(&stage);
        assert_near(light_in(&stage, (Area){48, 100, 52, 101}), 1, 0.02);
        double wanted = hidden == HIDDEN_HIDE ? 0 : hidden == HIDDEN_DIM ? DIMMED_STRENGTH : 1;
        assert_near(light_in(&stage, (Area){73, 100, 77, 101}), wanted, 0.02);
        stage_close(&stage);
    }
    lob_mesh_release(cube);
}

static void a_line_on_a_steep_face_is_not_hidden_by_it(void **state) {
    (void)state;
    LobMesh *floor = lob_mesh_plane(NULL, lob_vec2(100, 100), (int[]){1, 1}, lob_vec3(0, 1, 0), NULL);
    for (int ortho = 0; ortho <= 8; ortho += 8) {
        Stage stage = stage_open(100, 100, 1);
        stage.camera.position.y = 0.3;
        stage.camera.ortho = ortho;
        stage_path(&stage, COMMAND_PATH, white_style(), (LobVec3[]){{-3, 0, -9}, {1, 0, -1}}, 2);
        stage_draw(&stage);
        double alone = all_light(&stage);
        stage_mesh(&stage, floor, lob_matrix_identity(4), (Style){.fill = 0xff000000});
        stage_draw(&stage);
        assert_true(alone > 40);
        assert_near(all_light(&stage), alone, 0.5);
        stage_close(&stage);
    }
    lob_mesh_release(floor);
}

/// Seen from height h, lines at depth z lie 100 h / z^2 pixels apart.
static void the_grid_is_gone_where_its_lines_would_crowd(void **state) {
    (void)state;
    Stage stage = stage_open(200, 200, 1);
    GridCommand *grid = stage_add(&stage, COMMAND_GRID, white_style(), sizeof *grid);
    *grid = (GridCommand){grid->command, {0, -1, 0}, {{1, 0, 0}, {0, 0, 1}}, 500};
    stage_draw(&stage);
    assert_true(light_in(&stage, (Area){0, 149, 200, 151}) > 60);
    for (int y = 100; y < 104; y++)
        for (int x = 0; x < 200; x++) assert_true(light_at(&stage, x, y) < 0.15);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_through_the_eye_plane_runs_off_the_near_side),
        cmocka_unit_test(far_ends_are_clipped_exactly),
        cmocka_unit_test(weight_is_even_at_every_angle),
        cmocka_unit_test(lines_move_by_fractions_and_are_sharp_at_scale_2),
        cmocka_unit_test(a_translucent_path_does_not_darken_at_its_joints),
        cmocka_unit_test(hidden_edges_show_dim_or_go),
        cmocka_unit_test(a_line_on_a_steep_face_is_not_hidden_by_it),
        cmocka_unit_test(the_grid_is_gone_where_its_lines_would_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
