/// Springs, rods and ropes. Linked bodies are approximate, so the tolerances are wide.
#include "../rig.h"

/// With no `b`, the other end is the origin.
static LobLink add_link(LobLinkKind kind, LobBody a, LobBody b, double length) {
    LobLinkDef def = lob_default_link(kind);
    def.a = a;
    def.b = b;
    def.anchor = zero;
    def.length = length;
    LobLink link = lob_link_create(a.id.world, &def, NULL);
    assert_true(lob_link_exists(link));
    return link;
}

static void add_spring(LobBody a, LobBody b, double length, double stiffness, double damping) {
    LobLink link = add_link(LOB_LINK_SPRING, a, b, length);
    LobLinkDef def = lob_link_get(link);
    def.stiffness = stiffness;
    def.damping = damping;
    assert_true(lob_link_set(link, &def, NULL));
}

static const LobBody fixed = {0};

static double energy_of(LobBody body) {
    LobBodyDef def = lob_body_get(body);
    return def.mass * (lob_vec3_length2(def.velocity) / 2 + 10 * def.position.y);
}

/// Released from horizontal, a 1 m pendulum has a period of 4 K(1/√2) / √g.
static void a_pendulum_keeps_its_energy_and_its_time(Trial *trial) {
    double period = 4 * 1.8540746773 / sqrt(10);
    LobWorld *world = new_world(10);
    LobBody bob = add_body(world, body_of(trial->body_kind, 0.1, lob_vec3(1, 0, 0), zero));
    assert_near(lob_link_get(add_link(LOB_LINK_ROD, bob, fixed, -1)).length, 1, 1e-15);
    for (int quarter = 1; quarter <= 40; quarter++) {
        run(world, period / 4, trial->rate);
        assert_near(lob_vec3_length(position_of(bob)), 1, 1e-3);
        assert_near(energy_of(bob), 0, 0.1);
        assert_at_most(energy_of(bob), 0.01);
        if (quarter == 5) assert_vec3_near(position_of(bob), lob_vec3(0, -1, 0), 0.02);
    }
}

static void a_spring_follows_its_closed_form(Trial *trial) {
    for (int damping = 0; damping <= 4; damping += 4) {
        LobWorld *world = new_world(10);
        LobBodyDef def = body_of(trial->body_kind, 0.1, lob_vec3(0, -2, 0), zero);
        def.mass = 2;
        LobBody bob = add_body(world, def);
        add_spring(bob, fixed, 2, 50, damping);
        double decay = damping / 4.0, turn = sqrt(25 - decay * decay);
        for (int i = 1; i <= 6; i++) {
            double t = i / 2.0, swing = exp(-decay * t) * (cos(turn * t) + decay / turn * sin(turn * t));
            run(world, 0.5, trial->rate);
            assert_vec3_near(position_of(bob), lob_vec3(0, -2.4 + 0.4 * swing, 0), 0.008);
        }
    }
}

static void a_spring_between_bodies_leaves_their_centre_alone(Trial *trial) {
    LobWorld *world = new_world(0);
    LobBodyDef def = body_of(trial->body_kind, 0.1, zero, up);
    LobBody light = add_body(world, def);
    def.position.x = 2;
    def.mass = 3;
    LobBody heavy = add_body(world, def);
    add_spring(light, heavy, 1.5, 12, 0);
    run(world, 2, trial->rate); // The reduced mass is 0.75, so it swings at 4 radians a second.
    assert_near(position_of(heavy).x - position_of(light).x, 1.5 + 0.5 * cos(8), 0.01);
    assert_vec3_near(lob_vec3_lerp(position_of(light), position_of(heavy), 0.75), lob_vec3(1.5, 2, 0), 1e-9);
}

static void a_stiff_spring_stays_calm(Trial *trial) {
    for (int power = 3; power <= 12; power += 3) {
        LobWorld *world = new_world(0);
        LobBody bob = add_body(world, body_of(trial->body_kind, 0.1, lob_vec3(1.1, 0, 0), zero));
        add_spring(bob, fixed, 1, pow(10, power), 0);
        for (int i = 0; i < 10; i++) {
            run(world, 0.2, trial->rate);
            assert_near(position_of(bob).x, 1, 0.101);
        }
    }
}

static void a_stiff_spring_keeps_its_energy(Trial *trial) {
    static const double stiffnesses[] = {1e2, 3e3, 1e4, 4e4, 1e5};
    for (size_t i = 0; i < COUNT(stiffnesses); i++) {
        LobWorld *world = new_world(0);
        LobBody a = add_body(world, body_of(trial->body_kind, 0.1, zero, up));
        LobBody b = add_body(world, body_of(trial->body_kind, 0.1, lob_vec3(1.1, 0, 0), lob_vec3_negate(up)));
        add_spring(a, b, 1, stiffnesses[i], 0);
        double first = 1 + stiffnesses[i] * 0.01 / 2;
        for (int second = 0; second < 20; second++) {
            run(world, 1, trial->rate);
            double stretch = lob_vec3_distance(position_of(a), position_of(b)) - 1;
            double kinetic = (lob_vec3_length2(velocity_of(a)) + lob_vec3_length2(velocity_of(b))) / 2;
            assert_near(kinetic + stiffnesses[i] * stretch * stretch / 2, first, 1e-3 * first);
        }
    }
}

static void a_damped_spring_comes_to_rest_where_it_holds_the_weight(Trial *trial) {
    static const double dampings[] = {2, 20, 200};
    for (size_t i = 0; i < COUNT(dampings); i++) {
        LobWorld *world = new_world(10);
        LobBody bob = add_body(world, body_of(trial->body_kind, 0.1, lob_vec3(0, -1, 0), zero));
        add_spring(bob, fixed, 1, 500, dampings[i]);
        run(world, 15, trial->rate);
        assert_true(lob_body_resting(bob));
        assert_vec3_near(position_of(bob), lob_vec3(0, -1.02, 0), 2e-3);
    }
}

static void a_rope_is_slack_then_holds(Trial *trial) {
    LobWorld *world = new_world(10);
    LobBody bob = add_body(world, body_of(trial->body_kind, 0.1, lob_vec3(0, -1, 0), lob_vec3(0, 2, 0)));
    LobLink rope = add_link(LOB_LINK_ROPE, bob, fixed, 2);
    run(world, 0.5, trial->rate);
    assert_vec3_near(position_of(bob), lob_vec3(0, -1.25, 0), 0.01);
    run(world, 2, trial->rate);
    assert_vec3_near(position_of(bob), lob_vec3(0, -2, 0), 2e-3);
    assert_vec3_near(velocity_of(bob), zero, 0.01);
    lob_link_remove(rope);
    run(world, 1, trial->rate);
    assert_near(position_of(bob).y, -7, 0.02);
}

static void a_taut_rope_swings_like_a_rod(Trial *trial) {
    LobWorld *world = new_world(10);
    LobBody bob = add_body(world, body_of(trial->body_kind, 0.1, lob_vec3(4, -3, 0), zero));
    add_link(LOB_LINK_ROPE, bob, fixed, -1);
    run(world, 20, trial->rate);
    assert_near(lob_vec3_length(position_of(bob)), 5, 5e-3);
    assert_near(energy_of(bob), -30, 0.4);
}

static void a_rope_lifts_a_resting_body_as_it_shortens(Trial *trial) {
    LobWorld *world = new_world(10);
    add_shape(world, plane_shape(lob_vec3(0, -3, 0), up));
    LobBody bob = add_body(world, body_on(trial->body_kind, 0.1, lob_vec3(0, -3, 0), up, zero));
    LobLink rope = add_link(LOB_LINK_ROPE, bob, fixed, 3.1);
    run(world, 1, trial->rate);
    for (int i = 1; i <= 110; i++) {
        LobLinkDef def = lob_link_get(rope);
        def.length = 3.1 - 0.01 * i;
        assert_true(lob_link_set(rope, &def, NULL));
        run(world, 1.0 / 30, trial->rate);
    }
    run(world, 1, trial->rate);
    assert_vec3_near(position_of(bob), lob_vec3(0, -2, 0), 5e-3);
}

static void a_whirling_pair_keeps_its_momentum(Trial *trial) {
    LobWorld *world = new_world(0);
    LobBody a = add_body(world, body_of(trial->body_kind, 0.1, lob_vec3(-1, 0, 0), zero));
    LobBody b = add_body(world, body_of(trial->body_kind, 0.1, lob_vec3(1, 0, 0), lob_vec3(0, 4, 0)));
    add_link(LOB_LINK_ROD, a, b, -1);
    run(world, 2, trial->rate);
    assert_vec3_near(lob_vec3_add(velocity_of(a), velocity_of(b)), lob_vec3(0, 4, 0), 1e-9);
    assert_vec3_near(position_of(b), lob_vec3(cos(4), 4 + sin(4), 0), 0.02);
}

static void a_falling_chain_gains_no_energy_and_hardly_stretches(Trial *trial) {
    LobWorld *world = new_world(10);
    LobBody last = fixed;
    for (int i = 1; i <= 12; i++) {
        LobBody bead = add_body(world, body_of(trial->body_kind, 0.05, lob_vec3(0.25 * i, 0, 0), zero));
        add_link(LOB_LINK_ROD, bead, last, -1);
        last = bead;
    }
    for (int i = 0; i < 50; i++) {
        run(world, 0.1, trial->rate);
        double energy = 0;
        EACH_BODY(bead, world) energy += energy_of(bead);
        assert_at_most(energy, 0.2); // A thousandth of what the fall gives.
        assert_at_most(lob_vec3_length(position_of(last)), 3 * 1.02);
    }
}

static void a_link_drags_nothing_through_a_wall(Trial *trial) {
    for (LobLinkKind kind = LOB_LINK_SPRING; kind <= LOB_LINK_ROPE; kind++) {
        LobWorld *world = new_world(0);
        add_shape(world, box_shape(lob_vec3(2, 0, 0), lob_vec3(0.01, 50, 50)));
        LobBody bob = add_body(world, body_of(trial->body_kind, 0.1, lob_vec3(3, 0.5, 0), zero));
        if (kind == LOB_LINK_SPRING) add_spring(bob, fixed, 0.5, 1e6, 0);
        else add_link(kind, bob, fixed, 0.5);
        run(world, 2, trial->rate);
        assert_at_most(2, position_of(bob).x);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(a_pendulum_keeps_its_energy_and_its_time, BALLS),
                                       AT_RATES(a_spring_follows_its_closed_form, BALLS),
                                       AT_RATES(a_spring_between_bodies_leaves_their_centre_alone, BALLS),
                                       AT_RATES(a_stiff_spring_stays_calm, BALLS),
                                       AT_RATES(a_stiff_spring_keeps_its_energy, BALLS),
                                       AT_RATES(a_damped_spring_comes_to_rest_where_it_holds_the_weight, BALLS),
                                       AT_RATES(a_rope_is_slack_then_holds, BALLS),
                                       AT_RATES(a_taut_rope_swings_like_a_rod, BALLS),
                                       AT_RATES(a_rope_lifts_a_resting_body_as_it_shortens, BODIES),
                                       AT_RATES(a_whirling_pair_keeps_its_momentum, BALLS),
                                       AT_RATES(a_falling_chain_gains_no_energy_and_hardly_stretches, 1 << POINT),
                                       AT_RATES(a_link_drags_nothing_through_a_wall, BODIES)};
    return RUN_TESTS(tests, argc, argv);
}
