/// What the rasteriser skips does not show: back faces, their edges, and the clearing of what was never written.
#include "fixture.h"

enum { SIDE = 200, MIDDLE = SIDE / 2 };
static const Argb RED = 0xffff0000;

static LobMatrix placed(double x, double z, double x_scale) {
    return lob_mat4_compose((LobPose){{x, 0, z}, lob_quat_axis_angle(lob_vec3(0, 1, 0), 0), {x_scale, 1, 1}});
}

static Style style_with(Argb fill, HiddenMode hidden) {
    Style style = white_style();
    style.fill = fill;
    style.hidden = hidden;
    return style;
}

static void add_level_line(Fixture *fixture, double z) {
    fixture_add_path(fixture, COMMAND_PATH, style_with(0, HIDDEN_DEFAULT), (LobVec3[]){{-9, 0, z}, {9, 0, z}}, 2);
}

static LobMesh *inside_out(const LobMesh *cube) {
    LobVec3 vertices[8];
    for (int i = 0; i < 8; i++) vertices[i] = lob_vec3_negate(lob_mesh_data(cube)->vertices[i]);
    return lob_mesh_with_vertices(NULL, cube, vertices, NULL);
}

static void the_near_side_hides_whichever_way_it_is_wound(void **state) {
    (void)state;
    LobMesh *cubes[] = {cube_of(2), NULL};
    cubes[1] = inside_out(cubes[0]);
    for (int i = 0; i < 4; i++) {
        Fixture fixture = fixture_open(SIDE, SIDE, 1);
        fixture_add_mesh(&fixture, cubes[i % 2], placed(0, -3, i < 2 ? 1 : -1), style_with(RED, HIDDEN_DEFAULT));
        add_level_line(&fixture, -3);
        fixture_draw(&fixture);
        // The near face reaches 50 pixels from the middle, and the far one 25.
        for (int x = MIDDLE - 48; x < MIDDLE + 48; x++) assert_int_equal(pixel_at(&fixture, x, MIDDLE), RED);
        assert_true(fabs(light_in(&fixture, (PixelRect){MIDDLE + 45, 80, MIDDLE + 55, 81}) - 1) < 0.02);
        fixture_close(&fixture);
    }
    lob_mesh_release(cubes[0]);
    lob_mesh_release(cubes[1]);
}

static void back_faces_show_from_inside_and_their_edges_when_dimmed(void **state) {
    (void)state;
    LobMesh *cube = cube_of(2);
    Fixture fixture = fixture_open(SIDE, SIDE, 1);
    fixture_add_mesh(&fixture, cube, placed(0, -0.5, 1), style_with(RED, HIDDEN_DEFAULT));
    fixture_draw(&fixture);
    assert_int_equal(pixel_at(&fixture, MIDDLE, MIDDLE), RED);
    draw_list_clear(&fixture.list);
    fixture_add_mesh(&fixture, cube, placed(0, -3, 1), style_with(0, HIDDEN_DIM));
    fixture_draw(&fixture);
    double far_edge = light_in(&fixture, (PixelRect){MIDDLE + 20, MIDDLE, MIDDLE + 30, MIDDLE + 1});
    assert_true(fabs(far_edge - DIMMED_INTENSITY) < 0.01);
    lob_mesh_release(cube);
    fixture_close(&fixture);
}

/// The steps differ in place, in kind of depth and in background.
static void draw_step(Fixture *fixture, const LobMesh *cube, int step) {
    static const HiddenMode MODES[] = {HIDDEN_HIDE, HIDDEN_HIDE, HIDDEN_SHOW, HIDDEN_HIDE, HIDDEN_DIM, HIDDEN_DIM};
    draw_list_clear(&fixture->list);
    fixture->list.background.b = step >= 15;
    HiddenMode hidden = MODES[step % 6];
    fixture_add_mesh(fixture, cube, placed(step * 3 % 7 - 3, -4, 1), style_with(step % 4 ? 0 : RED, hidden));
    if (step % 5 == 1) fixture_add_disc(fixture, (LobSphere){{step % 3 - 1, 0, -2}, 0.4}, RED);
    add_level_line(fixture, -8);
    fixture_draw(fixture);
    canvas_fill_rect(fixture->canvas, (Rect){step * 9, 10, 70, 20}, 3, WHITE);
}

static void a_picture_keeps_nothing_of_the_one_before(void **state) {
    (void)state;
    static Argb other[SIDE * SIDE];
    LobMesh *cube = cube_of(2);
    Fixture used = fixture_open(SIDE, SIDE, 1);
    for (int step = 0; step < 20; step++) {
        Fixture fresh = fixture_open(SIDE, SIDE, 1);
        draw_step(&fresh, cube, step);
        Argb *own = step % 8 > 5 ? canvas_swap_pixels(used.canvas, other) : NULL;
        draw_step(&used, cube, step);
        assert_memory_equal(canvas_pixels(used.canvas).data, canvas_pixels(fresh.canvas).data, sizeof other);
        if (own) canvas_swap_pixels(used.canvas, own);
        fixture_close(&fresh);
    }
    lob_mesh_release(cube);
    fixture_close(&used);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_near_side_hides_whichever_way_it_is_wound),
        cmocka_unit_test(back_faces_show_from_inside_and_their_edges_when_dimmed),
        cmocka_unit_test(a_picture_keeps_nothing_of_the_one_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
