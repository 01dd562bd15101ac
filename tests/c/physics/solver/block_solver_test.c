/// Bodies and particles in contact with several surfaces at once.
#include "../rig.h"

#include <lob/noise.h>

/// Both walls rise by `slope`. Returns a body at the bottom, moving along the trough at 1 m/s.
static LobBodyDef add_trough(LobWorld *world, BodyKind body_kind, double slope) {
    LobVec3 normal = lob_vec3_normalized(lob_vec3(slope, 1, 0));
    add_shape(world, plane_shape(zero, normal));
    add_shape(world, plane_shape(zero, lob_vec3(-normal.x, normal.y, 0)));
    LobBodyDef def = body_of(body_kind, 0.2, zero, lob_vec3(0, 0, 1));
    def.position.y = reach_along(&def, normal) / normal.y;
    return def;
}

static void a_slide_along_a_trough_is_smooth(Trial *trial) {
    static const double slopes[] = {0.02, 0.1, 1, 10, 30};
    for (size_t i = 0; i < COUNT(slopes); i++) {
        LobWorld *world = new_world(10);
        LobBodyDef def = add_trough(world, trial->body_kind, slopes[i]);
        Subject puck = launch(world, trial, def);
        assert_int_equal(run(world, 5, trial->rate).count, 0);
        assert_vec3_near(flight_of(puck).position, lob_vec3(0, def.position.y, 5), 1e-6);
    }
}

static void a_fall_into_a_narrow_trough_keeps_the_speed_along_it(Trial *trial) {
    for (int slope = 10; slope <= 30; slope += 20) {
        LobWorld *world = new_world(10);
        LobBodyDef def = add_trough(world, trial->body_kind, slope);
        def.position = lob_vec3_add(def.position, lob_vec3(0.3 / slope, 1, 0));
        Subject puck = launch(world, trial, def);
        run(world, 5, trial->rate);
        assert_vec3_near(flight_of(puck).velocity, lob_vec3(0, 0, 1), 1e-6);
    }
}

static void what_falls_into_a_rough_bowl_comes_to_rest(Trial *trial) {
    enum { SIDE = 25 };
    LobVec3 points[SIDE * SIDE];
    double roughness = between(trial, 0.5, 2.5), offset = between(trial, 0, 100);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE, row = i / SIDE;
        double x = 0.4 * column - 4.8, z = 4.8 - 0.4 * row;
        double height = 0.16 * (x * x + z * z) + roughness * lob_noise(0, lob_vec3(0.6 * x + offset, 0.6 * z, 0));
        points[i] = lob_vec3(x, height, z);
    }
    LobWorld *world = new_world(10);
    add_shape(world, shape_of(lob_mesh_surface(NULL, points, (int[]){SIDE - 1, SIDE - 1}, NULL), NULL));
    LobBodyDef def = body_of(trial->body_kind, 0.2, lob_vec3(between(trial, -2, 2), 4, between(trial, -2, 2)), zero);
    def.material.friction = between(trial, 0.05, 0.2);
    LobBody body = add_body(world, def);
    run(world, 40, trial->rate);
    assert_true(lob_body_resting(body));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(a_slide_along_a_trough_is_smooth, ALL),
                                       AT_RATES(a_fall_into_a_narrow_trough_keeps_the_speed_along_it, ALL),
                                       SEEDED(what_falls_into_a_rough_bowl_comes_to_rest, 60)};
    return RUN_TESTS(tests, argc, argv);
}
