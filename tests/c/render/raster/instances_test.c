#include "fixture.h"

enum { SIDE = 160 };

static Places one_place(const LobVec3 *place) {
    return (Places){1, &place->x, &place->y, &place->z};
}

/// Stamps and strokes are worked out in different ways, and differ only at the ends of edges.
static void a_stamp_looks_like_the_mesh_at_any_size(void **state) {
    (void)state;
    static double strokes[SIDE * SIDE];
    LobMesh *cube = cube_of(1);
    LobRandom random = lob_random_seeded(1);
    Stage stage = stage_open(SIDE, SIDE, 1);
    for (int trial = 0; trial < 30; trial++) {
        double depth = 0.4 + trial * trial / 60.0;
        LobVec3 place = {lob_random_uniform(&random, -1, 1) * depth, lob_random_uniform(&random, -1, 1) * depth,
                         -depth};
        Places places = one_place(&place);
        Style style = white_style();
        style.width = trial % 3 == 0 ? 2 : 1;
        draw_list_clear(&stage.list);
        stage_mesh(&stage, cube, lob_mat4_translate(place), style);
        stage_draw(&stage);
        for (int i = 0; i < SIDE * SIDE; i++) strokes[i] = light_at(&stage, i % SIDE, i / SIDE);
        draw_list_clear(&stage.list);
        stage_swarm(&stage, cube, &places, style);
        stage_draw(&stage);
        double difference = 0;
        for (int i = 0; i < SIDE * SIDE; i++) difference += fabs(light_at(&stage, i % SIDE, i / SIDE) - strokes[i]);
        assert_near(difference, 0, 0.03 * all_light(&stage) + 4 * style.width);
    }
    lob_mesh_release(cube);
    stage_close(&stage);
}

static void a_dot_keeps_its_area_and_its_place(void **state) {
    (void)state;
    Stage stage = stage_open(20, 20, 1);
    for (int trial = 0; trial < 40; trial++) {
        LobVec3 place = {trial * 0.0037, trial * -0.0051, -1};
        Places places = one_place(&place);
        Style style = white_style();
        style.width = 1 + (float)(trial % 7);
        draw_list_clear(&stage.list);
        stage_swarm(&stage, NULL, &places, style);
        stage_draw(&stage);
        double light = all_light(&stage), x = 0, y = 0;
        for (int i = 0; i < 20; i++) {
            x += (i + 0.5) * light_in(&stage, (Area){i, 0, i + 1, 20}) / light;
            y += (i + 0.5) * light_in(&stage, (Area){0, i, 20, i + 1}) / light;
        }
        assert_near(light / (LOB_PI * style.width * style.width / 4), 1, 0.03);
        assert_near(x, 10 + 10 * place.x, 0.12);
        assert_near(y, 10 - 10 * place.y, 0.12);
    }
    stage_close(&stage);
}

static void particles_go_behind_solids(void **state) {
    (void)state;
    LobMesh *cube = cube_of(0.4);
    const Places places = {3, (double[]){-1, 0, 1}, (double[]){0, 0, 0}, (double[]){-4, 4, -2}};
    for (int has_mesh = 0; has_mesh < 2; has_mesh++) {
        Stage stage = stage_open(100, 100, 1);
        stage_disc(&stage, (LobSphere){{0, 0, -3}, 9}, 0xff000000);
        stage_swarm(&stage, has_mesh ? cube : NULL, &places, white_style());
        stage_draw(&stage);
        assert_near(light_in(&stage, (Area){0, 0, 60, 100}), 0, 0);
        assert_true(light_in(&stage, (Area){60, 0, 100, 100}) > 0.7);
        stage_close(&stage);
    }
    lob_mesh_release(cube);
}

/// Which stamps are skipped as wholly covered depends on their order, and the picture must not.
static void skipping_full_areas_changes_nothing(void **state) {
    (void)state;
    enum { COUNT = 5000 };
    static double values[2][3][COUNT];
    static Paint first[SIDE * SIDE];
    LobRandom random = lob_random_seeded(2);
    for (int i = 0; i < COUNT; i++) {
        LobVec3 place = lob_vec3_scale(lob_random_direction(&random), 4 * pow(lob_random_unit(&random), 3));
        place.z -= 6;
        for (int axis = 0; axis < 3; axis++)
            values[0][axis][i] = values[1][axis][COUNT - 1 - i] = lob_vec3_component(place, axis);
    }
    LobMesh *cube = cube_of(1);
    for (int order = 0; order < 2; order++) {
        Stage stage = stage_open(SIDE, SIDE, 1);
        Places places = {COUNT, values[order][0], values[order][1], values[order][2]};
        stage_swarm(&stage, cube, &places, white_style());
        stage_draw(&stage);
        assert_near(light_in(&stage, (Area){64, 64, 96, 96}), 32 * 32, 0);
        if (order == 0) memcpy(first, canvas_pixels(stage.canvas).data, sizeof first);
        else assert_memory_equal(first, canvas_pixels(stage.canvas).data, sizeof first);
        stage_close(&stage);
    }
    lob_mesh_release(cube);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stamp_looks_like_the_mesh_at_any_size),
        cmocka_unit_test(a_dot_keeps_its_area_and_its_place),
        cmocka_unit_test(particles_go_behind_solids),
        cmocka_unit_test(skipping_full_areas_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
