/// The force and torque that a link reports, and breaking.
#include "../turning.h"

/// A beam of 3 kg that reaches 2 m from the origin along X.
static LobBody add_beam(LobWorld *world) {
    LobBodyDef def = turning_box(x_axis, lob_vec3(2, 0.1, 0.1));
    def.mass = 3;
    return add_body(world, def);
}

static void assert_load(LobLink link, LobVec3 force, LobVec3 torque) {
    assert_vec3_near(lob_link_state(link).force, force, 0.1);
    assert_vec3_near(lob_link_state(link).torque, torque, 0.1);
}

static void a_cantilever_reads_its_weight_and_moment(Trial *trial) {
    for (LobLinkKind kind = LOB_LINK_HINGE; kind <= LOB_LINK_WHEEL; kind++) {
        LobLinkDef def = link_of(kind, add_beam(new_world(10)), the_world, zero);
        if (kind == LOB_LINK_HINGE) def.min = 0;
        if (kind == LOB_LINK_SOCKET) def.twist = 0;
        def.motor = kind == LOB_LINK_WHEEL;
        LobLink link = add_link(def);
        for (int i = 0; i < 2; i++) { // before it rests, and after
            run(def.a.id.world, i ? 2 : 0.2, trial->rate);
            assert_load(link, lob_vec3(0, 30, 0), lob_vec3(0, 0, 30));
        }
        assert_vec3_near(position_of(def.a), x_axis, 2e-3);
    }
}

static void a_hinge_and_a_rope_share_a_beam(Trial *trial) {
    for (LobLinkKind kind = LOB_LINK_ROD; kind <= LOB_LINK_ROPE; kind++) {
        LobBody beam = add_beam(new_world(10));
        LobLink hinge = add_link(link_of(LOB_LINK_HINGE, beam, the_world, zero));
        LobLinkDef def = link_of(kind, beam, the_world, up);
        def.at_a = x_axis;
        LobLink stay = add_link(def);
        run(beam.id.world, 1, trial->rate);
        assert_load(stay, lob_vec3(-30, 15, 0), zero);
        assert_load(hinge, lob_vec3(30, 15, 0), zero);
    }
}

static void the_reading_is_of_the_force_on_a(Trial *trial) {
    LobWorld *world = new_world(10);
    LobBody inner = add_beam(world), outer = add_beam(world);
    SET_BODY(outer, position.x, 3);
    LobLink root = add_link(link_of(LOB_LINK_WELD, inner, the_world, zero));
    LobLink middle = add_link(link_of(LOB_LINK_WELD, inner, outer, lob_vec3(2, 0, 0)));
    run(world, 1, trial->rate);
    assert_load(root, lob_vec3(0, 60, 0), lob_vec3(0, 0, 120));
    assert_load(middle, lob_vec3(0, -30, 0), lob_vec3(0, 0, -30));
}

static void a_whirling_beam_pulls_on_its_hinge(Trial *trial) {
    LobBody beam = add_beam(new_world(0));
    SET_BODY(beam, spin.z, 2);
    SET_BODY(beam, velocity.y, 2);
    LobLink hinge = add_link(link_of(LOB_LINK_HINGE, beam, the_world, zero));
    run(beam.id.world, 1, trial->rate);
    assert_vec3_near(lob_link_state(hinge).force, lob_vec3_scale(position_of(beam), -12), 0.3);
}

static void a_link_breaks_just_past_its_limit(Trial *trial) {
    LobWorld *world = new_world(10);
    for (LobLinkKind kind = LOB_LINK_ROD; kind <= LOB_LINK_WHEEL; kind++)
        for (int weak = 0; weak < 2; weak++) {
            LobLinkDef def = link_of(kind, add_beam(world), the_world, lob_vec3(1, 1, 0));
            def.break_force = weak ? 27 : 33;
            LobLink link = add_link(def);
            run(def.a.id.world, 1, trial->rate);
            assert_true(lob_link_exists(link) == !weak);
            assert_near(velocity_of(def.a).y, weak ? -10 : 0, 0.2);
            lob_body_remove(def.a);
        }
}

static void a_weld_breaks_under_too_much_torque(Trial *trial) {
    LobLinkDef def = link_of(LOB_LINK_WELD, add_beam(new_world(10)), the_world, zero);
    def.break_torque = 33;
    LobLink weld = add_link(def);
    run(def.a.id.world, 2, trial->rate);
    assert_true(lob_link_exists(weld));
    SET_LINK(weld, break_torque, 27);
    run(def.a.id.world, 1, trial->rate);
    assert_false(lob_link_exists(weld));
    assert_near(velocity_of(def.a).y, -10, 0.2);
}

/// The spring pulls with 5 N at 5 m, by when it has taken 12.5 J of 50. A mean force may be 1/40 s late.
static void a_spring_snaps_when_stretched_too_far(Trial *trial) {
    LobBody body = add_body(new_world(0), body_of(SPHERE, 0.1, x_axis, lob_vec3(10, 0, 0)));
    LobLinkDef def = link_of(LOB_LINK_SPRING, body, the_world, zero);
    def.stiffness = 1;
    def.break_force = 5;
    LobLink spring = add_link(def);
    run(body.id.world, 1, trial->rate);
    assert_false(lob_link_exists(spring));
    assert_near(velocity_of(body).x, sqrt(75), 5.0 / 40);
}

/// The ball of 10 kg carries the plate of 1 kg along. In 1/60 s, 100 N could take only 0.15 m/s from the two.
static void a_link_that_breaks_does_not_first_stop_a_cannonball(Trial *trial) {
    LobWorld *world = new_world(0);
    LobLinkDef def = link_of(LOB_LINK_WELD, add_body(world, turning_box(zero, lob_vec3(0.2, 1, 1))), the_world, zero);
    def.break_force = 100;
    LobLink weld = add_link(def);
    LobBodyDef shot = body_of(trial->body_kind, 0.2, lob_vec3(-3, 0, 0), lob_vec3(55, 0, 0));
    shot.mass = 10;
    shot.turns = true;
    LobBody ball = add_body(world, shot);
    run(world, 0.2, trial->rate);
    assert_false(lob_link_exists(weld));
    assert_near(velocity_of(ball).x, 50, 1);
}

static void a_rope_that_snaps_does_not_first_stop_its_load(Trial *trial) {
    LobBody ball = add_body(new_world(0), body_of(SPHERE, 0.1, x_axis, lob_vec3(50, 0, 0)));
    LobLinkDef def = link_of(LOB_LINK_ROPE, ball, the_world, zero);
    def.length = 3;
    def.break_force = 10;
    LobLink rope = add_link(def);
    run(ball.id.world, 0.2, trial->rate);
    assert_false(lob_link_exists(rope));
    assert_near(velocity_of(ball).x, 50, 0.2);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(a_cantilever_reads_its_weight_and_moment, 1 << BOX),
                                       AT_RATES(a_hinge_and_a_rope_share_a_beam, 1 << BOX),
                                       AT_RATES(the_reading_is_of_the_force_on_a, 1 << BOX),
                                       AT_RATES(a_whirling_beam_pulls_on_its_hinge, 1 << BOX),
                                       AT_RATES(a_link_breaks_just_past_its_limit, 1 << BOX),
                                       AT_RATES(a_weld_breaks_under_too_much_torque, 1 << BOX),
                                       AT_RATES(a_spring_snaps_when_stretched_too_far, BALLS),
                                       AT_RATES(a_link_that_breaks_does_not_first_stop_a_cannonball, SOLIDS),
                                       AT_RATES(a_rope_that_snaps_does_not_first_stop_its_load, BALLS)};
    return RUN_TESTS(tests, argc, argv);
}
