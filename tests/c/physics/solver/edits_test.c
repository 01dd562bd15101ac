/// What a script does between steps: odd step lengths, edits and dragging.
#include "../rig.h"

static double top_speed(LobWorld *world, double seconds) {
    double top = 0;
    for (int i = 0; i < seconds * 60; i++) {
        step(world, 1.0 / 60);
        EACH_BODY(body, world)
        top = fmax(top, lob_vec3_is_finite(velocity_of(body)) ? lob_vec3_length(velocity_of(body)) : INFINITY);
    }
    return top;
}

static LobBody add_cube(LobWorld *world, int level, double mass, bool turns) {
    LobBodyDef def = body_of(BOX, 0.5, lob_vec3(0, 0.5 + level, 0), zero);
    def.mass = mass;
    def.turns = turns;
    def.material.friction = 0.6;
    return add_body(world, def);
}

/// Losing its support for a whole slice would give a body 0.17 m/s.
static void a_tiny_step_does_not_throw_a_stack(void **state) {
    (void)state;
    for (int turns = 0; turns < 2; turns++) {
        LobWorld *world = new_world(10);
        add_floor(world);
        for (int i = 0; i < 5; i++) add_cube(world, i, 1, turns);
        for (int power = 4; power <= 9; power++) {
            step(world, pow(10, -power));
            assert_at_most(top_speed(world, 0.05), 0.25);
        }
    }
}

static void a_load_that_has_gone_throws_nothing(void **state) {
    (void)state;
    for (int removed = 0; removed < 2; removed++) {
        LobWorld *world = new_world(10);
        add_floor(world);
        add_cube(world, 0, 1, true);
        LobBody load = add_cube(world, 1, 1e4, true);
        run(world, 2, 60);
        LobBodyDef def = lob_body_get(load);
        def.mass = 1;
        if (removed) lob_body_remove(load);
        else assert_true(lob_body_set(load, &def, NULL));
        assert_at_most(top_speed(world, 0.5), 0.1);
    }
}

/// Critically damped at 10 rad/s, each coordinate follows (x + (v + 10 x) t) exp(-10 t).
static void a_spring_of_no_length_damps_every_way(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    LobLinkDef def = lob_default_link(LOB_LINK_SPRING);
    def.a = add_body(world, body_of(SPHERE, 0.1, lob_vec3(0.2, 0, 0), lob_vec3(0, 2, 0)));
    def.length = 0;
    def.damping = 20;
    assert_true(lob_link_exists(lob_link_create(world, &def, NULL)));
    run(world, 0.2, 60);
    assert_vec3_near(position_of(def.a), lob_vec3_scale(lob_vec3(0.6, 0.4, 0), exp(-2)), 2e-3);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {ONCE(a_tiny_step_does_not_throw_a_stack),
                                       ONCE(a_load_that_has_gone_throws_nothing),
                                       ONCE(a_spring_of_no_length_damps_every_way)};
    return RUN_TESTS(tests, argc, argv);
}
