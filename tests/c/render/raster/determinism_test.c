/// Random pictures with every kind of command have the same pixels for each build of the kernels and any thread count.
#include "fixture.h"

enum { WIDTH = 203, HEIGHT = 149, PARTICLES = 70000 };

typedef struct Generator {
    LobRandom random;
    bool is_extreme; ///< Numbers may have any magnitude that a script can give.
    LobMesh *cube;
    Positions dots, cubes;
} Generator;

static double random_number(Generator *generator, double size) {
    double value = lob_random_uniform(&generator->random, -size, size);
    if (!generator->is_extreme || lob_random_unit(&generator->random) < 0.6) return value;
    return lob_random_unit(&generator->random) < 0.2
               ? 0
               : copysign(pow(10, lob_random_uniform(&generator->random, -308, 308.2)), value);
}

static LobVec3 random_point(Generator *generator, double size) {
    LobVec3 result = {random_number(generator, size)};
    result.y = random_number(generator, size);
    result.z = random_number(generator, size);
    return result;
}

static Style random_style(Generator *generator, bool may_hide) {
    static const Argb TEXELS[] = {0xffff0000, 0x0000ff00, 0x800000ff, 0xffffffff, 0xff102030, 0xff908070};
    static const Image IMAGE = {3, 2, TEXELS};
    uint64_t bits = lob_random_bits(&generator->random);
    Style style = {(Argb)bits | (bits >> 32 & 1 ? 0xff000000 : 0), .width = (float)(bits >> 33 & 15) / 3};
    if (!may_hide) return style;
    style.hidden = bits >> 37 & 3;
    if (bits >> 39 & 1) style.fill = (Argb)(bits >> 8) | (bits >> 40 & 1 ? 0xff000000 : 0);
    style.is_shaded = bits >> 41 & 1;
    if ((bits >> 42 & 3) == 0) style.texture = &IMAGE;
    return style;
}

static void add_overlay(Fixture *fixture, Generator *generator, const LobVec3 *points) {
    fixture_add_path(fixture, COMMAND_SCREEN_POLYGON, random_style(generator, true), points, 4);
    BoxCommand *box = fixture_add(fixture, COMMAND_SCREEN_BOX, random_style(generator, true), sizeof *box);
    LobVec3 half = lob_vec3_abs(random_point(generator, 20));
    box->box = (RoundedBox){{points[0].x, points[0].y}, {half.x, half.y}, fmin(half.z, fmin(half.x, half.y))};
    TriangleCommand *triangle =
        fixture_add(fixture, COMMAND_SCREEN_TRIANGLE, random_style(generator, true), sizeof *triangle);
    for (int i = 0; i < 3; i++) {
        triangle->points[i] = lob_vec2(points[i].y, points[i].z);
        triangle->uvs[i] = lob_vec2(points[i].x, points[3].z);
    }
    TextCommand *text = fixture_add(fixture, generator->is_extreme ? COMMAND_LABEL : COMMAND_SCREEN_TEXT, white_style(),
                                    sizeof *text + 4);
    text->position = points[1];
    text->text_options = (TextOptions){12, TYPEFACE_PLAIN, {0.5, 0.5}, {points[2].x, points[2].y}};
    memcpy(text->text, "a\nb", 4);
}

static void add_commands(Fixture *fixture, Generator *generator, int count, bool may_hide) {
    for (int i = 0; i < count; i++) {
        LobVec3 points[4], far[4];
        for (int j = 0; j < 4; j++) points[j] = random_point(generator, 6);
        for (int j = 0; j < 4; j++) far[j] = random_point(generator, 90);
        LobMatrix at = lob_mat4_compose((LobPose){points[0], lob_quat_euler(points[1], LOB_EULER_XYZ), points[2]});
        if (i % 5 == 0) at.m[3][2] = random_number(generator, 0.5);
        fixture_add_mesh(fixture, generator->cube, at, random_style(generator, may_hide));
        fixture_add_path(fixture, COMMAND_PATH, random_style(generator, may_hide), points, 4);
        fixture_add_path(fixture, COMMAND_ARROW, random_style(generator, may_hide), points + 2, 2);
        if (may_hide)
            fixture_add_disc(fixture, (LobSphere){points[3], fabs(random_number(generator, 1))},
                             random_style(generator, false).color);
        if (i % 10 != 0) continue;
        GridCommand *grid = fixture_add(fixture, COMMAND_GRID, random_style(generator, may_hide), sizeof *grid);
        *grid = (GridCommand){grid->command, points[0], {points[1], points[2]}, 4};
        add_overlay(fixture, generator, far);
    }
}

static void add_instances(Fixture *fixture, Generator *generator, size_t count) {
    static double values[3 * PARTICLES];
    for (size_t i = 0; i < 3 * count; i++) values[i] = random_number(generator, i / count == 2 ? 40 : 90);
    generator->dots = generator->cubes = (Positions){count, values, values + count, values + 2 * count};
    generator->cubes.count /= 11;
    Style style = style_default();
    style.color = 0x50ffc080;
    fixture_add_instances(fixture, generator->cube, &generator->cubes, style);
    // Small placed meshes: first of one colour, and then each a layer of its own.
    for (size_t i = 0; i < count / 100; i++) {
        LobPose pose = {{values[i], values[count + i], values[2 * count + i]},
                        lob_quat_axis_angle(lob_vec3(1, 2, 3), (double)i),
                        {1, random_number(generator, 2), 1}};
        fixture_add_mesh(fixture, generator->cube, lob_mat4_compose(pose), i < count / 150 ? white_style() : style);
    }
    style.width = 2.5f;
    fixture_add_instances(fixture, NULL, &generator->dots, style);
}

/// Runs the jobs last to first, and counts the batches.
static void run_backward(void *batches, LobJob *job, void *data, int count) {
    ++*(int *)batches;
    while (count-- > 0) job(data, count);
}

static void assert_same_everywhere(Fixture *fixture, bool is_heavy) {
    static Argb expected[WIDTH * HEIGHT];
    fixture_draw(fixture);
    memcpy(expected, canvas_pixels(fixture->canvas).data, sizeof expected);
    LobPool *pool = lob_pool_create(2, NULL);
    int batches = 0;
    const LobWorkers workers[] = {lob_pool_workers(pool), {run_backward, &batches, 7}};
    for (int i = 0; i < 2; i++) {
        fixture->canvas->context.workers = workers[i];
        if (i == 1) fixture->canvas->kernels = &portable_kernels;
        fixture_draw(fixture);
        assert_memory_equal(canvas_pixels(fixture->canvas).data, expected, sizeof expected);
    }
    lob_pool_destroy(pool);
    if (is_heavy) assert_true(batches >= 4);
}

static void check_picture(uint64_t seed, bool is_extreme) {
    Fixture fixture = fixture_open(WIDTH, HEIGHT, 1);
    Generator generator = {lob_random_seeded(seed), is_extreme, cube_of(1)};
    fixture.camera.position = lob_vec3(1, 2, is_extreme ? 8 : 12);
    if (seed % 3 == 2) fixture.camera.ortho = is_extreme ? fabs(random_number(&generator, 20)) + 1e-300 : 40;
    add_commands(&fixture, &generator, is_extreme ? 20 : 150, seed % 3 != 0);
    add_instances(&fixture, &generator, is_extreme ? 500 : PARTICLES);
    assert_same_everywhere(&fixture, !is_extreme);
    if (!is_extreme) assert_true(total_light(&fixture) > WIDTH * HEIGHT / 20.0);
    lob_mesh_release(generator.cube);
    fixture_close(&fixture);
}

static void busy_pictures_are_the_same_everywhere(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++) check_picture(seed, false);
}

static void pictures_with_extreme_numbers_are_the_same_everywhere(void **state) {
    (void)state;
    const char *rounds = getenv("LOB_TEST_ROUNDS");
    for (uint64_t seed = 0; seed < (rounds ? strtoull(rounds, NULL, 10) : 12); seed++) check_picture(seed, true);
}

static void a_small_picture_wakes_no_threads(void **state) {
    (void)state;
    Fixture fixture = fixture_open(1280, 720, 1);
    int batches = 0;
    fixture.canvas->context.workers = (LobWorkers){run_backward, &batches, 4};
    LobMesh *cube = cube_of(0.2);
    for (int i = 0; i < 200; i++)
        fixture_add_mesh(&fixture, cube, lob_mat4_translate(lob_vec3(i * 0.02 - 2, sin(i), -4)), white_style());
    fixture_draw(&fixture);
    assert_true(total_light(&fixture) > 1000);
    assert_int_equal(batches, 0);
    lob_mesh_release(cube);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(busy_pictures_are_the_same_everywhere),
        cmocka_unit_test(pictures_with_extreme_numbers_are_the_same_everywhere),
        cmocka_unit_test(a_small_picture_wakes_no_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
