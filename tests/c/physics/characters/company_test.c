/// Characters among bodies, links and each other.
#include "heroes.h"

static LobBody add_crate(const Stage *stage, double x, double mass, bool turns) {
    LobBodyDef def = turning_box(lob_vec3(x, 0.5, 0), lob_vec3(1, 1, 1));
    def.mass = mass, def.turns = turns, def.material.friction = 0.5;
    return add_body(stage->world, def);
}

static void it_pushes_a_row_of_crates_at_its_own_pace(const Stage *stage) {
    add_floor(stage->world);
    LobBody near = add_crate(stage, 1, 30, true), far = add_crate(stage, 2.2, 10, false);
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 3);
    run(stage->world, 1, stage->rate);
    double start = position_of(hero).x;
    for (int i = 0; i < stage->rate; i++) {
        assert_int_equal(run(stage->world, 1 / stage->rate, 0).count, 0);
        assert_near(position_of(near).x - position_of(hero).x, 0.8, 0.01);
        assert_near(velocity_of(far).x, 3, 0.05);
    }
    assert_near(position_of(hero).x - start, 3, 0.01);
    assert_turn_near(rotation_of(near), lob_quat_identity(), 0.01);
}

static void it_pushes_with_no_more_than_its_strength(const Stage *stage) {
    add_floor(stage->world);
    LobBody crate = add_crate(stage, 1, 10, false), hero = add_standing_hero(stage, 0, 0);
    SET_BODY(hero, mass, 80);
    SET_HERO(hero, strength, 95);
    walk_at(hero, 6);
    assert_int_equal(run(stage->world, 1, stage->rate).count, 1);
    assert_near(position_of(crate).x, 1, 1e-3);
    assert_near(position_of(hero).x, 0.2, 1e-3);
    SET_HERO(hero, strength, 130);
    run(stage->world, 1, stage->rate);
    assert_near(velocity_of(crate).x, (130 - 0.5 * 10 * gravity) / 10, 0.02);
}

static void a_wedged_crate_stops_it_and_keeps_still(const Stage *stage) {
    add_floor(stage->world);
    add_block(stage, 2.5, 0, 3, 5);
    LobBody crate = add_crate(stage, 1, 1, true), hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 7);
    run(stage->world, 1, stage->rate);
    for (int i = 0; i < stage->rate; i++) {
        tick(stage);
        assert_vec3_near(position_of(crate), lob_vec3(2, 0.5, 0), 0.01);
        assert_near(position_of(hero).x, 1.2, 0.01);
    }
}

static void it_kicks_a_ball_and_steps_on_a_plank(const Stage *stage) {
    add_floor(stage->world);
    LobBodyDef plank = turning_box(lob_vec3(1.5, 0.1, 0), lob_vec3(1, 0.2, 1));
    plank.material.friction = 0.5;
    LobBody trodden = add_body(stage->world, plank),
            ball = add_body(stage->world, turning_ball(lob_vec3(4, 0.11, 0), 0.11));
    LobBody hero = add_standing_hero(stage, 0, 0);
    walk_at(hero, 3);
    assert_int_equal(ticks_in_air(stage, hero, 2), 0);
    assert_near(position_of(trodden).x, 1.5, 0.02);
    assert_near(position_of(hero).x, 6, 0.1);
    assert_true(position_of(ball).x > position_of(hero).x);
}

static void its_weight_bears_on_a_scale(const Stage *stage) {
    LobBodyDef def = body_of(BOX, 1, lob_vec3(0, -1, 0), zero);
    def.mass = 2;
    LobBody pan = add_body(stage->world, def);
    LobLinkDef spring = link_of(LOB_LINK_SLIDER, pan, the_world, def.position);
    spring.axis = up, spring.stiffness = 4000, spring.damping = 600;
    add_link(spring);
    LobBody hero = add_hero(stage, -0.5, 0.2);
    SET_BODY(hero, mass, 78);
    run(stage->world, 2, stage->rate);
    assert_true(stands_on(hero, pan.id, true));
    assert_near(feet_of(hero), -80 * gravity / 4000, 4e-3);
    walk_at(hero, 0.5);
    assert_int_equal(ticks_in_air(stage, hero, 2), 0);
    assert_vec3_near(position_of(hero), lob_vec3(0.5, half_height - 80 * gravity / 4000, 0), 8e-3);
}

static void it_tips_a_seesaw_as_it_crosses(const Stage *stage) {
    LobBodyDef def = turning_box(lob_vec3(0, -0.1, 0), lob_vec3(8, 0.2, 1));
    def.mass = 10;
    LobLinkDef hinge = link_of(LOB_LINK_HINGE, add_body(stage->world, def), the_world, def.position);
    hinge.min = -0.2, hinge.max = 0.2;
    LobLink pivot = add_link(hinge);
    LobBody hero = add_hero(stage, -2, 0);
    SET_BODY(hero, mass, 80);
    run(stage->world, 1.5, stage->rate);
    assert_near(lob_link_state(pivot).angle, 0.2, 0.01);
    walk_at(hero, 2);
    assert_int_equal(ticks_in_air(stage, hero, 2.5), 0);
    assert_near(lob_link_state(pivot).angle, -0.2, 0.01);
}

static void it_rides_a_cart(const Stage *stage) {
    add_floor(stage->world);
    LobBodyDef def = turning_box(lob_vec3(0, 0.25, 0), lob_vec3(4, 0.5, 2));
    def.mass = 1000, def.material.friction = 0;
    LobBody cart = add_body(stage->world, def), hero = add_standing_hero(stage, 1, 0.5);
    double offset = position_of(hero).x - position_of(cart).x;
    SET_BODY(cart, acceleration.x, 5);
    assert_int_equal(ticks_in_air(stage, hero, 3), 0);
    assert_near(velocity_of(hero).x, 15, 0.1);
    assert_near(position_of(hero).x - position_of(cart).x, offset, 1e-3);
}

static void a_boulder_knocks_it_back_and_a_pellet_bounces_off(const Stage *stage) {
    LobBody hero = add_hero(stage, 0, 0);
    SET_BODY(hero, material.gravity_scale, 0);
    SET_BODY(hero, mass, 80);
    double momentum = 0;
    const double masses[] = {0.01, 240};
    for (int i = 0; i < 2; i++) {
        LobBodyDef def = body_of(SPHERE, 0.2, lob_vec3(-2, half_height, 0), lob_vec3(20, 0, 0));
        def.material.gravity_scale = 0, def.material.bounce = 1, def.mass = masses[i];
        LobBody ball = add_body(stage->world, def);
        double before = velocity_of(hero).x;
        assert_int_equal(run(stage->world, 0.5, stage->rate).count, 1);
        momentum += 1.5 * (20 - before) * 80 * masses[i] / (80 + masses[i]);
        assert_near(velocity_of(hero).x, momentum / 80, 1e-3);
        lob_body_remove(ball);
    }
}

static void it_swings_on_a_rope_like_a_pendulum(const Stage *stage) {
    LobBody hero = add_hero(stage, 3, 4 - half_height);
    LobLink rope = add_link(link_of(LOB_LINK_ROPE, hero, the_world, lob_vec3(0, 8, 0)));
    for (int i = 0; i < 4 * stage->rate; i++) {
        tick(stage);
        assert_near(span_of(rope), 5, 1e-3);
        assert_near(pow(speed_of(hero), 2) / 2 + gravity * position_of(hero).y, 4 * gravity, 0.05);
    }
}

static void a_leash_holds_it_and_a_winch_lifts_it(const Stage *stage) {
    add_floor(stage->world);
    LobBody hero = add_standing_hero(stage, 0, 0);
    LobLinkDef def = link_of(LOB_LINK_ROPE, hero, the_world, lob_vec3(0, half_height, 0));
    def.length = 2;
    LobLink rope = add_link(def);
    walk_at(hero, 5);
    assert_int_equal(ticks_in_air(stage, hero, 1), 0);
    assert_vec3_near(position_of(hero), lob_vec3(2, half_height, 0), 0.01);
    walk_at(hero, 0);
    run(stage->world, 0.5, stage->rate);
    assert_vec3_near(position_of(hero), lob_vec3(2, half_height, 0), 0.01);
    SET_LINK(rope, anchor, lob_vec3(2, half_height + 2, 0));
    for (int i = 1; i <= 2 * stage->rate; i++) {
        SET_LINK(rope, length, 2 - 0.25 * i / stage->rate);
        tick(stage);
    }
    assert_near(feet_of(hero), 0.5, 0.02);
}

static void it_drags_one_crate_and_carries_another_upstairs(const Stage *stage) {
    ADD_PROFILE(stage, {-20, 0}, {4, 0}, {4, 0.2}, {4.5, 0.2}, {4.5, 0.4}, {20, 0.4});
    LobBody dragged = add_crate(stage, -8, 20, false), hero = add_standing_hero(stage, 0, 0);
    LobBody held = add_body(stage->world, body_of(BOX, 0.2, lob_vec3(0.6, 1.2, 0), zero));
    add_link(link_of(LOB_LINK_ROPE, hero, dragged, zero));
    add_link(link_of(LOB_LINK_WELD, held, hero, position_of(held)));
    walk_at(hero, 3);
    assert_int_equal(ticks_in_air(stage, hero, 2), 0);
    assert_vec3_near(position_of(hero), lob_vec3(6, 0.4 + half_height, 0), 0.15);
    assert_vec3_near(lob_vec3_sub(position_of(held), position_of(hero)), lob_vec3(0.6, 0.3, 0), 0.01);
    assert_near(position_of(hero).x - position_of(dragged).x, 8, 0.05);
}

static void what_it_carries_stops_it_at_a_wall_and_stays_with_it_on_a_lift(const Stage *stage) {
    LobCollider lift = add_block(stage, -5, -1, 5, 0);
    add_block(stage, 3, -5, 4, 20);
    LobBody hero = add_standing_hero(stage, 0, 0),
            held = add_body(stage->world, turning_cube(lob_vec3(0.7, 1.1, 0), 0.4));
    SET_BODY(hero, mass, 70);
    add_link(link_of(LOB_LINK_WELD, held, hero, position_of(held)));
    const double speeds[] = {5, 0, -5, 0};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        SET_COLLIDER(lift, velocity.y, speeds[i]);
        assert_int_equal(ticks_in_air(stage, hero, 0.5), 0);
    }
    walk_at(hero, 6);
    run(stage->world, 2, stage->rate);
    assert_vec3_near(position_of(hero), lob_vec3(2.1, half_height, 0), 0.01);
}

static void it_stays_on_a_crate_that_it_lands_on(const Stage *stage) {
    add_floor(stage->world);
    add_body(stage->world, turning_cube(lob_vec3(0, 0.5, 0), 1));
    for (int i = 0; i < 8; i++) {
        LobBody hero = add_hero(stage, 0, 3 + 0.03 * i);
        SET_BODY(hero, mass, 8);
        run(stage->world, sqrt(2 * (2 + 0.03 * i) / gravity) + 1.5 / stage->rate, stage->rate);
        assert_int_equal(ticks_in_air(stage, hero, 0.5), 0);
        lob_body_remove(hero);
    }
}

static void a_fast_box_sweeps_it_along(const Stage *stage) {
    add_floor(stage->world);
    LobBody hero = add_standing_hero(stage, 0, 0);
    LobBodyDef def = turning_cube(lob_vec3(-5, half_height, 0), 0.3);
    def.turns = false, def.velocity.x = 80, def.material.gravity_scale = 0;
    LobBody box = add_body(stage->world, def);
    run(stage->world, 0.5, stage->rate);
    assert_near(position_of(hero).x - position_of(box).x, 0.45, 0.02);
}

static void characters_block_and_carry_each_other(const Stage *stage) {
    add_floor(stage->world);
    LobBody rider = add_hero(stage, 0, 2), bearer = add_hero(stage, 0, 0), other = add_standing_hero(stage, 3, 0);
    assert_true(stands_on(rider, bearer.id, true));
    walk_at(bearer, 4);
    assert_int_equal(run(stage->world, 1, stage->rate).count, 1);
    assert_vec3_near(position_of(bearer), lob_vec3(2.4, half_height, 0), 1e-6);
    assert_vec3_near(position_of(rider), lob_vec3(2.4, 3 * half_height, 0), 1e-6);
    assert_vec3_near(position_of(other), lob_vec3(3, half_height, 0), 1e-6);
    walk_at(bearer, 0);
    assert_true(lob_character_jump(bearer, 10, NULL));
    run(stage->world, 0.5, stage->rate);
    assert_near(feet_of(rider), 2.5 + 2 * half_height, 1e-6);
}

static void it_rests_with_the_pile_that_it_stands_on(const Stage *stage) {
    add_floor(stage->world);
    add_crate(stage, 1.01, 1, true);
    LobBody crate = add_crate(stage, 0, 1, true), hero = add_hero(stage, 0.1, 1.2);
    assert_true(time_to_rest(stage->world, 3, stage->rate) < 2);
    run(stage->world, 0.5, stage->rate);
    uint64_t hash = lob_world_hash(stage->world);
    run(stage->world, 0.5, stage->rate);
    assert_true(hash == lob_world_hash(stage->world));
    lob_body_remove(crate);
    run(stage->world, 1, stage->rate);
    assert_near(feet_of(hero), 0, 1e-6);
}

static bool walk_among_bodies(const LobContext *context) {
    LobWorldDef world_def = lob_default_world();
    LobWorld *world = lob_world_create(context, &world_def, NULL);
    LobColliderDef floor = lob_default_collider();
    LobBodyDef body = lob_default_character_body(), crate = body_of(BOX, 0.5, lob_vec3(1, 0.5, 0), zero);
    LobCharacterDef def = lob_default_character();
    body.position.y = half_height, def.walk.x = 5;
    LobBody hero = {0};
    bool done = world && lob_collider_exists(lob_collider_create(world, &floor, NULL)) &&
                lob_body_exists(lob_body_create(world, &crate, NULL)) &&
                lob_body_exists(hero = lob_character_create(world, &body, &def, NULL)) &&
                lob_world_step(world, 0.1, NULL);
    if (lob_body_exists(hero)) assert_near(feet_of(hero), 0, 1e-3);
    lob_world_destroy(world);
    return done;
}

static void failed_allocations_leave_it_on_its_feet(void **state) {
    (void)state;
    fail_each_allocation(walk_among_bodies);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {ON_BOXES(it_pushes_a_row_of_crates_at_its_own_pace),
                                       ON_BOXES(it_pushes_with_no_more_than_its_strength),
                                       ON_BOXES(a_wedged_crate_stops_it_and_keeps_still),
                                       ON_BOXES(it_kicks_a_ball_and_steps_on_a_plank),
                                       ON_BOXES(its_weight_bears_on_a_scale),
                                       ON_BOXES(it_tips_a_seesaw_as_it_crosses),
                                       ON_BOXES(it_rides_a_cart),
                                       ON_BOXES(a_boulder_knocks_it_back_and_a_pellet_bounces_off),
                                       ON_BOXES(it_swings_on_a_rope_like_a_pendulum),
                                       ON_BOXES(a_leash_holds_it_and_a_winch_lifts_it),
                                       ON_BOXES(it_drags_one_crate_and_carries_another_upstairs),
                                       ON_BOXES(what_it_carries_stops_it_at_a_wall_and_stays_with_it_on_a_lift),
                                       ON_BOXES(it_stays_on_a_crate_that_it_lands_on),
                                       ON_BOXES(a_fast_box_sweeps_it_along),
                                       ON_BOXES(characters_block_and_carry_each_other),
                                       ON_BOXES(it_rests_with_the_pile_that_it_stands_on),
                                       ONCE(failed_allocations_leave_it_on_its_feet)};
    return RUN_TESTS(tests, argc, argv);
}
