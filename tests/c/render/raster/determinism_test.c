/// Random pictures of everything come out the same on every code path and for every number of threads.
#include "fixture.h"

enum { WIDTH = 203, HEIGHT = 149, PARTICLES = 70000 };

typedef struct Props {
    LobRandom random;
    bool is_wild; ///< Numbers may have any size that a script can give.
    LobMesh *cube;
    Places dots, cubes;
} Props;

static double number(Props *props, double size) {
    double value = lob_random_uniform(&props->random, -size, size);
    if (!props->is_wild || lob_random_unit(&props->random) < 0.6) return value;
    return lob_random_unit(&props->random) < 0.2
               ? 0
               : copysign(pow(10, lob_random_uniform(&props->random, -308, 308.2)), value);
}

static LobVec3 point(Props *props, double size) {
    LobVec3 result = {number(props, size)};
    result.y = number(props, size);
    result.z = number(props, size);
    return result;
}

static Style some_style(Props *props, bool may_hide) {
    static const Paint TEXELS[] = {0xffff0000, 0x0000ff00, 0x800000ff, 0xffffffff, 0xff102030, 0xff908070};
    static const Image IMAGE = {3, 2, TEXELS};
    uint64_t bits = lob_random_bits(&props->random);
    Style style = {(Paint)bits | (bits >> 32 & 1 ? 0xff000000 : 0), .width = (float)(bits >> 33 & 15) / 3};
    if (!may_hide) return style;
    style.hidden = bits >> 37 & 3;
    if (bits >> 39 & 1) style.fill = (Paint)(bits >> 8) | (bits >> 40 & 1 ? 0xff000000 : 0);
    style.is_shaded = bits >> 41 & 1;
    if ((bits >> 42 & 3) == 0) style.texture = &IMAGE;
    return style;
}

static void add_overlay(Stage *stage, Props *props, const LobVec3 *points) {
    stage_path(stage, COMMAND_SCREEN_POLYGON, some_style(props, true), points, 4);
    BoxCommand *box = stage_add(stage, COMMAND_SCREEN_BOX, some_style(props, true), sizeof *box);
    LobVec3 half = lob_vec3_abs(point(props, 20));
    box->box = (RoundedBox){{points[0].x, points[0].y}, {half.x, half.y}, fmin(half.z, fmin(half.x, half.y))};
    TriangleCommand *triangle = stage_add(stage, COMMAND_SCREEN_TRIANGLE, some_style(props, true), sizeof *triangle);
    for (int i = 0; i < 3; i++) {
        triangle->points[i] = lob_vec2(points[i].y, points[i].z);
        triangle->uvs[i] = lob_vec2(points[i].x, points[3].z);
    }
    TextCommand *text =
        stage_add(stage, props->is_wild ? COMMAND_LABEL : COMMAND_SCREEN_TEXT, white_style(), sizeof *text + 4);
    text->position = points[1];
    text->lettering = (Lettering){12, TYPEFACE_PLAIN, {0.5, 0.5}, {points[2].x, points[2].y}};
    memcpy(text->text, "a\nb", 4);
}

static void add_things(Stage *stage, Props *props, int count, bool may_hide) {
    for (int i = 0; i < count; i++) {
        LobVec3 points[4], far[4];
        for (int j = 0; j < 4; j++) points[j] = point(props, 6);
        for (int j = 0; j < 4; j++) far[j] = point(props, 90);
        LobMatrix at = lob_mat4_compose((LobPose){points[0], lob_quat_euler(points[1], LOB_EULER_XYZ), points[2]});
        if (i % 5 == 0) at.m[3][2] = number(props, 0.5);
        stage_mesh(stage, props->cube, at, some_style(props, may_hide));
        stage_path(stage, COMMAND_PATH, some_style(props, may_hide), points, 4);
        stage_path(stage, COMMAND_ARROW, some_style(props, may_hide), points + 2, 2);
        if (may_hide) stage_disc(stage, (LobSphere){points[3], fabs(number(props, 1))}, some_style(props, false).color);
        if (i % 10 != 0) continue;
        GridCommand *grid = stage_add(stage, COMMAND_GRID, some_style(props, may_hide), sizeof *grid);
        *grid = (GridCommand){grid->command, points[0], {points[1], points[2]}, 4};
        add_overlay(stage, props, far);
    }
}

static void add_swarms(Stage *stage, Props *props, size_t count) {
    static double values[3 * PARTICLES];
    for (size_t i = 0; i < 3 * count; i++) values[i] = number(props, i / count == 2 ? 40 : 90);
    props->dots = props->cubes = (Places){count, values, values + count, values + 2 * count};
    props->cubes.count /= 11;
    Style style = style_default();
    style.color = 0x50ffc080;
    stage_swarm(stage, props->cube, &props->cubes, style);
    style.width = 2.5f;
    stage_swarm(stage, NULL, &props->dots, style);
}

/// Runs the jobs last to first, and counts the batches.
static void run_backward(void *batches, LobJob *job, void *data, int count) {
    ++*(int *)batches;
    while (count-- > 0) job(data, count);
}

static void assert_same_everywhere(Stage *stage, bool is_heavy) {
    static Paint wanted[WIDTH * HEIGHT];
    stage_draw(stage);
    memcpy(wanted, canvas_pixels(stage->canvas).data, sizeof wanted);
    LobPool *pool = lob_pool_create(2, NULL);
    int batches = 0;
    const LobWorkers workers[] = {lob_pool_workers(pool), {run_backward, &batches, 7}};
    for (int i = 0; i < 2; i++) {
        stage->canvas->context.workers = workers[i];
        if (i == 1) stage->canvas->kernels = &portable_kernels;
        stage_draw(stage);
        assert_memory_equal(canvas_pixels(stage->canvas).data, wanted, sizeof wanted);
    }
    lob_pool_destroy(pool);
    if (is_heavy) assert_true(batches >= 4);
}

static void try_picture(uint64_t seed, bool is_wild) {
    Stage stage = stage_open(WIDTH, HEIGHT, 1);
    Props props = {lob_random_seeded(seed), is_wild, cube_of(1)};
    stage.camera.position = lob_vec3(1, 2, is_wild ? 8 : 12);
    if (seed % 3 == 2) stage.camera.ortho = is_wild ? fabs(number(&props, 20)) + 1e-300 : 40;
    add_things(&stage, &props, is_wild ? 20 : 150, seed % 3 != 0);
    add_swarms(&stage, &props, is_wild ? 500 : PARTICLES);
    assert_same_everywhere(&stage, !is_wild);
    if (!is_wild) assert_true(all_light(&stage) > WIDTH * HEIGHT / 20.0);
    lob_mesh_release(props.cube);
    stage_close(&stage);
}

static void busy_pictures_are_the_same_everywhere(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++) try_picture(seed, false);
}

static void so_are_those_with_numbers_of_any_size(void **state) {
    (void)state;
    const char *rounds = getenv("LOB_TEST_ROUNDS");
    for (uint64_t seed = 0; seed < (rounds ? strtoull(rounds, NULL, 10) : 12); seed++) try_picture(seed, true);
}

static void a_small_picture_wakes_no_threads(void **state) {
    (void)state;
    Stage stage = stage_open(1280, 720, 1);
    int batches = 0;
    stage.canvas->context.workers = (LobWorkers){run_backward, &batches, 4};
    LobMesh *cube = cube_of(0.2);
    for (int i = 0; i < 200; i++)
        stage_mesh(&stage, cube, lob_mat4_translate(lob_vec3(i * 0.02 - 2, sin(i), -4)), white_style());
    stage_draw(&stage);
    assert_true(all_light(&stage) > 1000);
    assert_int_equal(batches, 0);
    lob_mesh_release(cube);
    stage_close(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(busy_pictures_are_the_same_everywhere),
        cmocka_unit_test(so_are_those_with_numbers_of_any_size),
        cmocka_unit_test(a_small_picture_wakes_no_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
