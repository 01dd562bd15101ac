/// Fills, discs, triangles, textures, glyphs and the cost budget.
#include "fixture.h"

static void a_huge_circle_stays_round(void **state) {
    (void)state;
    Fixture fixture = fixture_open(200, 200, 1);
    BoxCommand *circle = fixture_add(&fixture, COMMAND_SCREEN_BOX, white_style(), sizeof *circle);
    circle->box = (RoundedBox){{-620, 1060}, {1200, 1200}, 1200};
    fixture_draw(&fixture);
    for (int y = 0; y < 200; y++)
        for (int x = 0; x < 200; x++) {
            double off = fabs(hypot(x + 0.5 + 620, y + 0.5 - 1060) - 1200);
            if (off > 1.5) assert_near(light_at(&fixture, x, y), 0, 0);
            if (off < 0.4) assert_true(light_at(&fixture, x, y) > 0.5);
        }
    assert_near(total_light(&fixture), 250, 4); // it crosses the middle at a slope of 3 in 4
    fixture_close(&fixture);
}

static void fills_cover_their_areas(void **state) {
    (void)state;
    Fixture fixture = fixture_open(100, 100, 1);
    canvas_fill_circle(fixture.canvas, lob_vec2(50.3, 49.6), 30, WHITE);
    assert_near(total_light(&fixture), LOB_PI * 900, 3);
    fixture_draw(&fixture);
    canvas_fill_rect(fixture.canvas, (Rect){10.25, 10, 50.5, 40}, 10, WHITE);
    assert_near(total_light(&fixture), 50.5 * 40 - (4 - LOB_PI) * 100, 2);
    fixture_draw(&fixture);
    canvas_fill_polygon(fixture.canvas, (LobVec2[]){{10, 10}, {90, 10}, {50, 50}, {90, 90}, {10, 90}}, 5, WHITE);
    assert_near(total_light(&fixture), 80 * 80 * 0.75, 50);
    assert_near(light_at(&fixture, 80, 50), 0, 0);
    fixture_draw(&fixture);
    canvas_fill_polygon(fixture.canvas, (LobVec2[]){{50, 50}, {1e20, 50}, {50, 1e20}}, 3, WHITE);
    assert_near(total_light(&fixture), 2500, 15);
    fixture_close(&fixture);
}

static void a_clip_confines_every_call(void **state) {
    (void)state;
    Fixture fixture = fixture_open(50, 50, 2);
    canvas_clip(fixture.canvas, &(Rect){10.5, 10, 11, 9});
    canvas_line(fixture.canvas, lob_vec2(0, 0), lob_vec2(50, 40), 5, WHITE);
    canvas_text(fixture.canvas, lob_vec2(0, 0), "WMW", (TextStyle){30, WHITE});
    canvas_fill_polygon(fixture.canvas, (LobVec2[]){{0, 0}, {50, 0}, {0, 50}}, 3, WHITE);
    canvas_fill_circle(fixture.canvas, lob_vec2(20, 20), 40, WHITE);
    assert_near(light_in(&fixture, (PixelRect){21, 20, 43, 38}), 22 * 18, 0);
    assert_near(total_light(&fixture), 22 * 18, 0);
    fixture_close(&fixture);
}

static void near_discs_cover_far_ones_and_lines(void **state) {
    (void)state;
    Fixture fixture = fixture_open(200, 200, 1);
    fixture_add_disc(&fixture, (LobSphere){{0, 0, -2}, 0.4}, 0xffff0000);
    fixture_add_disc(&fixture, (LobSphere){{0, 0, -4}, 2}, 0xff00ff00);
    fixture_add_disc(&fixture, (LobSphere){{0, 0, 1}, 5}, 0xff0000ff);
    fixture_add_path(&fixture, COMMAND_PATH, (Style){0xff00ffff, .width = 2, .hidden = HIDDEN_DEFAULT},
                     (LobVec3[]){{-1.2, 0, -3}, {1.2, 0, -3}}, 2);
    fixture_draw(&fixture);
    assert_int_equal(pixel_at(&fixture, 100, 100), 0xffff0000);
    assert_int_equal(pixel_at(&fixture, 130, 100), 0xff00ffff);
    assert_int_equal(pixel_at(&fixture, 5, 5), 0xff000000);
    assert_near(total_light(&fixture), LOB_PI * (50 * 50 - 20 * 20), 10);
    fixture_close(&fixture);
}

static void triangles_of_a_mesh_neither_gap_nor_overlap(void **state) {
    (void)state;
    Fixture fixture = fixture_open(100, 100, 1);
    LobMesh *wall = lob_mesh_plane(NULL, lob_vec2(30, 30), (int[]){23, 31}, lob_vec3(0.2, 0.1, 1), NULL);
    fixture_add_mesh(&fixture, wall, lob_mat4_translate(lob_vec3(0, 0, -3)), (Style){.fill = 0x80ffffff});
    fixture_draw(&fixture);
    for (int i = 0; i < 100 * 100; i++) assert_int_equal(pixel_at(&fixture, i % 100, i / 100), 0xff808080);
    lob_mesh_release(wall);
    fixture_close(&fixture);
}

/// The floor runs from depth 1 to 3, so its middle is at depth 2: row 150, not halfway between 133 and 200.
static void textures_follow_perspective(void **state) {
    (void)state;
    Fixture fixture = fixture_open(200, 200, 1);
    const Image image = {2, 2, (Argb[]){0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff}};
    LobMesh *floor = lob_mesh_plane(NULL, lob_vec2(2, 2), (int[]){1, 1}, lob_vec3(0, 1, 0), NULL);
    fixture_add_mesh(&fixture, floor, lob_mat4_translate(lob_vec3(0, -1, -2)),
                     (Style){.fill = 0xffffffff, .texture = &image});
    fixture_draw(&fixture);
    assert_int_equal(pixel_at(&fixture, 90, 147), 0xffff0000);
    assert_int_equal(pixel_at(&fixture, 110, 147), 0xff00ff00);
    assert_int_equal(pixel_at(&fixture, 90, 153), 0xff0000ff);
    assert_int_equal(pixel_at(&fixture, 110, 153), 0xffffffff);
    lob_mesh_release(floor);
    fixture_close(&fixture);
}

static uint64_t hash_drawn_text(Fixture *fixture, const char *text) {
    fixture_draw(fixture);
    canvas_text(fixture->canvas, lob_vec2(4, 4), text, (TextStyle){20, WHITE});
    uint64_t hash = 0;
    for (int i = 0; i < 40 * 40; i++) hash = hash * 1000003 + pixel_at(fixture, i % 40, i / 40);
    return hash;
}

/// Needs a font with Chinese characters, which ./dev installs.
static void each_character_has_its_own_glyph_or_a_box(void **state) {
    (void)state;
    static const char *const CHARACTERS[] = {
        "", "o", "ö", "ß", "Ã", "抛", "物", "线", "\xf4\x8f\xbf\xbd", "\xef\xbf\xbd"};
    enum { COUNT = sizeof CHARACTERS / sizeof *CHARACTERS };
    Fixture fixture = fixture_open(40, 40, 1);
    uint64_t pictures[COUNT];
    for (int i = 0; i < COUNT; i++) {
        pictures[i] = hash_drawn_text(&fixture, CHARACTERS[i]);
        for (int j = 0; j < i; j++) assert_true(pictures[i] != pictures[j]);
    }
    assert_true(hash_drawn_text(&fixture, "\xf4\x8f\xbf\xbc") == pictures[COUNT - 2]);
    assert_true(hash_drawn_text(&fixture, "\xff") == pictures[COUNT - 1]);
    assert_true(hash_drawn_text(&fixture, "\xc1\x81") == pictures[COUNT - 1]);
    assert_near(canvas_text_size(fixture.canvas, "抛物线", (TextStyle){20}).x, 60, 0);
    fixture_close(&fixture);
}

/// Fills the picture so many times, in colours that count them, and returns the last that was painted.
static unsigned fill_repeatedly(unsigned count, bool is_allowed) {
    Fixture fixture = fixture_open(1000, 1000, 1);
    for (unsigned i = 1; i <= count; i++) {
        BoxCommand *box = fixture_add(&fixture, COMMAND_SCREEN_BOX, (Style){.fill = 0xff000000 | i}, sizeof *box);
        box->box = (RoundedBox){{500, 500}, {600, 600}};
    }
    View view = camera_view(&fixture.camera, (Orbit){0}, fixture.size);
    assert_int_equal(canvas_draw_scene(fixture.canvas, &fixture.list, &view, NULL), is_allowed);
    unsigned last = pixel_at(&fixture, 500, 500) & 0xffffff;
    fixture_close(&fixture);
    return last;
}

/// The budget is about 4,000 fills. Both pictures cost enough to be estimated.
static void a_refusal_comes_before_much_is_painted(void **state) {
    (void)state;
    assert_in_range(fill_repeatedly(5000, false), 0, 149);
    assert_int_equal(fill_repeatedly(150, true), 150);
}

static void a_picture_over_budget_is_refused(void **state) {
    (void)state;
    Fixture fixture = fixture_open(1000, 1000, 1);
    for (int i = 0; i < 10000; i++)
        fixture_add_path(&fixture, COMMAND_PATH, (Style){0xffffffff, .width = 1000},
                         (LobVec3[]){{-1, -1, -1}, {1, 1, -1}}, 2);
    View view = camera_view(&fixture.camera, (Orbit){0}, fixture.size);
    LobError error;
    assert_false(canvas_draw_scene(fixture.canvas, &fixture.list, &view, &error));
    assert_non_null(strstr(error.message, "at most 4000 million pixels"));
    draw_list_clear(&fixture.list);
    fixture_draw(&fixture);
    assert_int_equal(pixel_at(&fixture, 500, 500), 0xff000000);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_huge_circle_stays_round),
        cmocka_unit_test(fills_cover_their_areas),
        cmocka_unit_test(a_clip_confines_every_call),
        cmocka_unit_test(near_discs_cover_far_ones_and_lines),
        cmocka_unit_test(triangles_of_a_mesh_neither_gap_nor_overlap),
        cmocka_unit_test(textures_follow_perspective),
        cmocka_unit_test(each_character_has_its_own_glyph_or_a_box),
        cmocka_unit_test(a_refusal_comes_before_much_is_painted),
        cmocka_unit_test(a_picture_over_budget_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
