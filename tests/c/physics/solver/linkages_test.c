/// Pendulums, chains, closed loops and grids of joints.
#include "../turning.h"

/// A bar of square section between two points of the XY plane.
static LobBody add_bar(LobWorld *world, LobVec3 from, LobVec3 to, double width, double mass) {
    LobBodyDef def = turning_box(lob_vec3_lerp(from, to, 0.5), lob_vec3(lob_vec3_distance(from, to), width, width));
    def.rotation = lob_quat_axis_angle(z_axis, atan2(to.y - from.y, to.x - from.x));
    def.mass = mass;
    return add_body(world, def);
}

static void assert_joints_closed(LobWorld *world, double tolerance) {
    for (LobLink link = lob_world_first_link(world); lob_link_exists(link); link = lob_link_next(link))
        assert_at_most(span_of(link), tolerance);
}

/// It starts level, 9.81 J above its lowest.
static void a_hinged_bar_keeps_its_energy(Trial *trial) {
    LobWorld *world = new_world(9.81);
    add_link(link_of(LOB_LINK_HINGE, add_bar(world, zero, lob_vec3(2, 0, 0), 0.1, 1), the_world, zero));
    run(world, 30, trial->rate);
    double share = 1 + total_motion(world).energy / 9.81;
    assert_at_most(0.998, share);
    assert_at_most(share, 1.0001);
}

/// From level, a quarter of a swing takes K(1/√2) / ω.
static void a_hinged_bar_keeps_its_time(Trial *trial) {
    LobWorld *world = new_world(10);
    LobLink hinge = add_link(link_of(LOB_LINK_HINGE, add_bar(world, zero, lob_vec3(2, 0, 0), 0.1, 1), the_world, zero));
    run(world, 5 * 1.854074677301372 / sqrt(10 / (1 + 4.01 / 12)), trial->rate);
    assert_near(lob_link_state(hinge).angle, -LOB_PI / 2, 0.01);
}

/// Thirty links of 0.1 m are let go at 45 degrees. Ropes and rods join points, and joints join bars.
static void swing_a_chain(LobLinkKind kind, double ratio) {
    LobWorld *world = new_world(9.81);
    LobVec3 pitch = {0.1 * sqrt(0.5), -0.1 * sqrt(0.5), 0};
    bool jointed = kind >= LOB_LINK_HINGE;
    LobBody last = the_world;
    double lowest = 0;
    for (int i = 0; i < 30; i++) {
        LobVec3 from = lob_vec3_scale(pitch, i), to = lob_vec3_add(from, pitch);
        LobBodyDef point = body_of(POINT, 0, to, zero);
        point.mass = i == 29 ? 0.1 * ratio : 0.1;
        LobBody body = jointed ? add_bar(world, from, to, 0.03, point.mass) : add_body(world, point);
        add_link(link_of(kind, body, last, from));
        lowest -= point.mass * 9.81 * 0.1 * (i + (jointed ? 0.5 : 1));
        last = body;
    }
    for (int i = 0; i < 600; i++) {
        step(world, 1.0 / 60);
        double length = jointed ? 3 : 0;
        for (LobLink link = lob_world_first_link(world); lob_link_exists(link); link = lob_link_next(link))
            length += span_of(link);
        assert_at_most(length / 3 - 1, 0.01);
    }
    double energy = jointed ? total_motion(world).energy : 0;
    EACH_BODY(body, world) {
        LobBodyDef def = lob_body_get(body);
        if (!jointed) energy += def.mass * (9.81 * def.position.y + lob_vec3_length2(def.velocity) / 2);
    }
    double share = (energy - lowest) / (lowest * (sqrt(0.5) - 1));
    assert_at_most(0.95, share);
    assert_at_most(share, 1.001);
}

static void a_chain_of_ropes_swings_any_weight(void **state) {
    (void)state;
    static const double ratios[] = {1, 10, 300, 1000};
    for (size_t i = 0; i < COUNT(ratios); i++) swing_a_chain(LOB_LINK_ROPE, ratios[i]);
}

static void a_chain_of_rods_swings_a_heavy_end(void **state) {
    (void)state;
    swing_a_chain(LOB_LINK_ROD, 1000);
}

static void a_chain_of_hinges_swings_a_heavy_end(void **state) {
    (void)state;
    swing_a_chain(LOB_LINK_HINGE, 1000);
}

static void a_chain_of_sockets_swings_a_heavy_end(void **state) {
    (void)state;
    swing_a_chain(LOB_LINK_SOCKET, 1000);
}

/// Where a coupler of 4 m from the crank's tip meets a rocker of 3 m about (4, 0), above the line between them.
static LobVec3 rocker_tip(double crank_angle) {
    LobVec3 tip = {cos(crank_angle), sin(crank_angle), 0}, across = lob_vec3_sub(lob_vec3(4, 0, 0), tip);
    double d = lob_vec3_length(across), along = (16 - 9 + d * d) / (2 * d);
    return lob_vec3_add_scaled(lob_vec3_add_scaled(tip, across, along / d), lob_vec3_cross(z_axis, across),
                               sqrt(16 - along * along) / d);
}

static void a_four_bar_linkage_follows_its_crank(Trial *trial) {
    for (int flat = 0; flat < 2; flat++) {
        LobWorld *world = world_of(lob_vec3(0, -10, 0), flat);
        const LobVec3 pins[] = {zero, x_axis, rocker_tip(0), {4, 0, 0}};
        LobBody bars[5] = {the_world};
        for (int i = 1; i < 4; i++) bars[i] = add_bar(world, pins[i - 1], pins[i], 0.1, i);
        LobLink crank = add_link(link_of(LOB_LINK_HINGE, bars[1], the_world, zero));
        for (int i = 1; i < 4; i++) add_link(link_of(LOB_LINK_HINGE, bars[i], bars[i + 1], pins[i]));
        SET_LINK(crank, motor, true);
        SET_LINK(crank, speed, 3);
        for (int i = 1; i <= 25; i++) {
            run(world, 0.2, trial->rate);
            double angle = lob_link_state(crank).angle;
            assert_near(angle, 0.6 * i, 0.02);
            assert_vec3_near(lob_body_to_world(bars[3], lob_vec3(-1.5, 0, 0)), rocker_tip(angle), 2e-3);
            assert_joints_closed(world, 1e-3);
        }
    }
}

/// Planks of 1 kg and 0.5 m. Under a tension of 200 N along X, each one's slope is the weight from it to the middle,
/// over that tension.
static void a_bridge_hangs_between_two_anchors(Trial *trial) {
    enum { PLANKS = 12 };
    LobWorld *world = new_world(10);
    LobVec3 pin = zero, starts[PLANKS];
    LobBody planks[PLANKS];
    for (int i = 0; i < PLANKS; i++) {
        LobVec3 next = lob_vec3_add_scaled(pin, lob_vec3_normalized(lob_vec3(200, 10 * (i - 5.5), 0)), 0.5);
        planks[i] = add_bar(world, pin, next, 0.1, 1);
        starts[i] = position_of(planks[i]);
        add_link(link_of(LOB_LINK_HINGE, planks[i], i ? planks[i - 1] : the_world, pin));
        pin = next;
    }
    LobLink far = add_link(link_of(LOB_LINK_HINGE, planks[PLANKS - 1], the_world, pin));
    run(world, 2, trial->rate);
    assert_vec3_near(lob_link_state(lob_world_first_link(world)).force, lob_vec3(-200, 60, 0), 2);
    assert_vec3_near(lob_link_state(far).force, lob_vec3(200, 60, 0), 2);
    for (int i = 0; i < PLANKS; i++) assert_vec3_near(position_of(planks[i]), starts[i], 5e-3);

    LobBodyDef def = turning_box(lob_vec3(pin.x / 2, 0.5, 0), lob_vec3(0.6, 0.2, 0.1));
    def.mass = 20;
    LobBody crate = add_body(world, def);
    for (int i = 0; i < 5; i++) {
        run(world, 0.12, trial->rate);
        assert_joints_closed(world, 5e-3);
    }
    assert_at_most(-0.6, position_of(crate).y);
}

/// A level net of balls, joined to their neighbours and held along one side, swings down.
static void a_grid_of_sockets_holds_together(void **state) {
    (void)state;
    enum { SIDE = 10 };
    LobWorld *world = new_world(10);
    LobBody balls[SIDE][SIDE];
    for (int x = 0; x < SIDE; x++)
        for (int z = 0; z < SIDE; z++) {
            balls[x][z] = add_body(world, turning_ball(lob_vec3(x + 0.5, 0, z), 0.4));
            add_link(link_of(LOB_LINK_SOCKET, balls[x][z], x ? balls[x - 1][z] : the_world, lob_vec3(x, 0, z)));
            if (z) add_link(link_of(LOB_LINK_SOCKET, balls[x][z], balls[x][z - 1], lob_vec3(x + 0.5, 0, z - 0.5)));
        }
    double lowest = 0, fall = SIDE * SIDE * 10 * SIDE / 2.0;
    for (int i = 0; i < 180; i++) {
        step(world, 1.0 / 60);
        assert_joints_closed(world, 0.02);
        assert_at_most(total_motion(world).energy / fall, 1e-3);
        lowest = fmin(lowest, position_of(balls[SIDE - 1][0]).y);
    }
    assert_near(lowest, -9.3, 0.3);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(a_hinged_bar_keeps_its_energy, 1 << BOX),
                                       AT_RATES(a_hinged_bar_keeps_its_time, 1 << BOX),
                                       ONCE(a_chain_of_ropes_swings_any_weight),
                                       ONCE(a_chain_of_rods_swings_a_heavy_end),
                                       ONCE(a_chain_of_hinges_swings_a_heavy_end),
                                       ONCE(a_chain_of_sockets_swings_a_heavy_end),
                                       AT_RATES(a_four_bar_linkage_follows_its_crank, 1 << BOX),
                                       AT_RATES(a_bridge_hangs_between_two_anchors, 1 << BOX),
                                       ONCE(a_grid_of_sockets_holds_together)};
    return RUN_TESTS(tests, argc, argv);
}
