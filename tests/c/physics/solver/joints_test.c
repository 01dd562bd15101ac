/// What each joint locks and frees, and its limits.
#include "../turning.h"

static LobBody add_cube(LobWorld *world, LobVec3 position) {
    return add_body(world, turning_cube(position, 1));
}

/// Pushes and twists a cube along a diagonal for 1 s. Free, it would move 0.5 m and turn 0.3 radians on each axis.
static void assert_frees(const Trial *trial, LobLinkKind kind, LobVec3 moves, LobVec3 turns) {
    LobBodyDef def = turning_cube(zero, 1);
    def.acceleration = lob_vec3(1, 1, 1);
    def.torque = lob_vec3(0.1, 0.1, 0.1);
    LobBody body = add_body(new_world(0), def);
    LobLinkDef joint = link_of(kind, body, the_world, zero);
    if (kind == LOB_LINK_WHEEL && moves.y > 0) joint.max = 10;
    LobLink link = add_link(joint);
    run(body.id.world, 1, trial->rate);
    assert_vec3_near(position_of(body), lob_vec3_scale(moves, 0.5), 5e-3);
    assert_vec3_near(velocity_of(body), moves, 1e-3);
    assert_vec3_near(spin_of(body), lob_vec3_scale(turns, 0.6), 1e-3);
    assert_turn_near(rotation_of(body), lob_quat_axis_angle(turns, 0.3 * lob_vec3_length(turns)), 5e-3);
    assert_near(lob_link_state(link).angle, kind == LOB_LINK_SOCKET ? 0 : 0.3 * turns.z, 5e-3);
    assert_near(lob_link_state(link).offset, 0.5 * lob_vec3_length(moves), 5e-3);
}

static void each_joint_frees_only_its_own_motions(Trial *trial) {
    assert_frees(trial, LOB_LINK_HINGE, zero, z_axis);
    assert_frees(trial, LOB_LINK_SLIDER, x_axis, zero);
    assert_frees(trial, LOB_LINK_SOCKET, zero, lob_vec3(1, 1, 1));
    assert_frees(trial, LOB_LINK_WELD, zero, zero);
    assert_frees(trial, LOB_LINK_WHEEL, zero, z_axis);
    assert_frees(trial, LOB_LINK_WHEEL, up, z_axis);
}

/// Both bodies start turned, and tumble. What the joint allows is measured from `b`.
static void a_joint_holds_between_two_tumbling_bodies(Trial *trial) {
    for (LobLinkKind kind = LOB_LINK_HINGE; kind <= LOB_LINK_WHEEL; kind++) {
        LobWorld *world = new_world(0);
        LobBody ends[2];
        for (int i = 0; i < 2; i++) {
            LobBodyDef def = turning_box(random_point(&trial->random, 1), lob_vec3(1, 0.6, 0.8));
            def.rotation = random_turn(&trial->random);
            def.spin = random_point(&trial->random, 2);
            def.velocity = random_point(&trial->random, 1);
            ends[i] = add_body(world, def);
        }
        LobLinkDef def = link_of(kind, ends[0], ends[1], random_point(&trial->random, 1));
        LobVec3 axis = lob_random_direction(&trial->random);
        def.axis = lob_vec3_scale(axis, 3);
        def.up = lob_vec3_perpendicular(axis);
        LobLink link = add_link(def);
        LobVec3 on_a = lob_body_to_local(ends[0], def.anchor), on_b = lob_body_to_local(ends[1], def.anchor);
        LobQuat first[] = {rotation_of(ends[0]), rotation_of(ends[1])}, since[2];
        run(world, 2, trial->rate);
        for (int i = 0; i < 2; i++) since[i] = lob_quat_mul(rotation_of(ends[i]), lob_quat_conjugate(first[i]));
        LobLinkState now = lob_link_state(link);
        LobVec3 apart = lob_vec3_sub(lob_body_to_world(ends[0], on_a), lob_body_to_world(ends[1], on_b));
        assert_vec3_near(now.axis, lob_quat_rotate(since[1], axis), 1e-9);
        assert_vec3_near(apart, lob_vec3_scale(now.axis, kind == LOB_LINK_SLIDER ? now.offset : 0), 1e-3);
        if (kind == LOB_LINK_SOCKET) continue;
        assert_turn_near(since[0], lob_quat_mul(since[1], lob_quat_axis_angle(axis, now.angle)), 1e-3);
    }
}

static double coordinate_of(LobLink link) {
    return lob_link_get(link).kind == LOB_LINK_HINGE ? lob_link_state(link).angle : lob_link_state(link).offset;
}

static void limits_stop_it_at_both_ends(Trial *trial) {
    static const LobLinkKind kinds[] = {LOB_LINK_HINGE, LOB_LINK_SLIDER, LOB_LINK_WHEEL};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        LobBody body = add_cube(new_world(0), zero);
        LobLinkDef def = link_of(kinds[i], body, the_world, zero);
        def.min = -0.25;
        def.max = 4; // over half a turn
        LobLink link = add_link(def);
        for (int way = 1; way >= -1; way -= 2) {
            SET_BODY(body, acceleration, lob_vec3(20 * way, 20 * way, 0));
            if (kinds[i] == LOB_LINK_HINGE) SET_BODY(body, torque.z, 20 * way);
            for (int k = 0; k < 20; k++) {
                run(body.id.world, 0.1, trial->rate);
                assert_near(coordinate_of(link), 1.875, 2.125 + 0.01);
            }
            assert_near(coordinate_of(link), way > 0 ? 4 : -0.25, 2e-3);
        }
    }
}

static void a_limit_stops_a_fast_body(Trial *trial) {
    for (LobLinkKind kind = LOB_LINK_HINGE; kind <= LOB_LINK_SLIDER; kind++) {
        LobBodyDef def = turning_cube(zero, 1);
        if (kind == LOB_LINK_HINGE) def.spin.z = 100;
        else def.velocity.x = 1000;
        LobLinkDef joint = link_of(kind, add_body(new_world(0), def), the_world, zero);
        joint.max = 0.5;
        LobLink link = add_link(joint);
        run(joint.a.id.world, 0.1, trial->rate);
        assert_near(coordinate_of(link), 0.5, 0.01);
    }
}

static void the_angle_counts_whole_turns(Trial *trial) {
    LobWorld *world = new_world(0);
    LobBodyDef def = turning_cube(zero, 1);
    def.spin.z = 15;
    LobBody a = add_body(world, def);
    def.spin.z = -5;
    LobBody b = add_body(world, def);
    LobLink forward = add_link(link_of(LOB_LINK_HINGE, a, b, zero));
    LobLink backward = add_link(link_of(LOB_LINK_WHEEL, b, the_world, zero));
    run(world, 3, trial->rate);
    assert_near(lob_link_state(forward).angle, 60, 0.05);
    assert_near(lob_link_state(backward).angle, -15, 0.05);
}

/// The bar hangs from a socket, and gravity pulls it 63 degrees aside.
static void a_sockets_cone_limits_its_swing(Trial *trial) {
    LobWorld *world = world_of(lob_vec3(12, -10, 16), false);
    LobBodyDef def = turning_box(lob_vec3(0, -0.5, 0), lob_vec3(0.2, 1, 0.2));
    def.spin_drag = 2;
    LobLinkDef socket = link_of(LOB_LINK_SOCKET, add_body(world, def), the_world, zero);
    socket.axis = lob_vec3_negate(up);
    socket.cone = 0.5;
    add_link(socket);
    for (int i = 0; i < 20; i++) {
        run(world, 0.1, trial->rate);
        assert_at_most(lob_vec3_angle(position_of(socket.a), socket.axis), 0.51);
    }
    assert_vec3_near(position_of(socket.a), lob_vec3(0.3 * sin(0.5), -0.5 * cos(0.5), 0.4 * sin(0.5)), 2e-3);
}

static void a_sockets_twist_limits_only_its_twist(Trial *trial) {
    for (int way = -1; way <= 1; way += 2) {
        LobLinkDef socket = link_of(LOB_LINK_SOCKET, add_cube(new_world(0), zero), the_world, zero);
        socket.twist = 0.4;
        add_link(socket);
        SET_BODY(socket.a, torque.z, way);
        run(socket.a.id.world, 1, trial->rate);
        assert_turn_near(rotation_of(socket.a), lob_quat_axis_angle(z_axis, 0.4 * way), 2e-3);
        SET_BODY(socket.a, torque.z, 0);
        SET_BODY(socket.a, spin, x_axis);
        run(socket.a.id.world, 1, trial->rate);
        assert_near(lob_vec3_angle(lob_body_to_world(socket.a, z_axis), z_axis), 1, 0.01);
    }
}

static void joined_bodies_collide_only_if_asked(Trial *trial) {
    for (int collide = 0; collide < 2; collide++) {
        LobWorld *world = new_world(0);
        LobBody a = add_cube(world, lob_vec3(-2, 0, 0)), b = add_cube(world, zero);
        SET_BODY(a, velocity.x, 2);
        LobLinkDef def = link_of(LOB_LINK_SLIDER, a, b, zero);
        def.collide = collide;
        LobLink link = add_link(def);
        assert_int_equal(run(world, 2, trial->rate).count, collide);
        assert_near(lob_link_state(link).offset, collide ? 1 : 4, 0.01);
        if (collide) continue;
        lob_link_remove(link);
        SET_BODY(a, velocity.x, -2);
        assert_int_equal(run(world, 2, trial->rate).count, 1);
    }
}

static void links_hold_bodies_by_their_own_points(Trial *trial) {
    for (LobLinkKind kind = LOB_LINK_SPRING; kind <= LOB_LINK_ROPE; kind++) {
        LobWorld *world = new_world(10);
        LobBody hook = add_cube(world, zero);
        add_link(link_of(LOB_LINK_WELD, hook, the_world, zero));
        LobBodyDef def = turning_cube(lob_vec3(0, -3, 0), 1);
        def.spin_drag = def.material.drag = 3;
        LobLinkDef link = link_of(kind, add_body(world, def), hook, zero);
        link.at_a = lob_vec3(0.5, 0.5, 0);
        link.at_b = lob_vec3(0.5, -0.5, 0);
        LobLink made = add_link(link);
        assert_near(lob_link_get(made).length, 2, 1e-12);
        run(world, 10, trial->rate);
        double end = kind == LOB_LINK_SPRING ? -2.6 : -2.5;
        assert_vec3_near(lob_body_to_world(link.a, link.at_a), lob_vec3(0.5, end, 0), 5e-3);
        assert_vec3_near(position_of(link.a), lob_vec3(0.5, end - sqrt(0.5), 0), 5e-3);
    }
}

static void assert_refused(LobLinkDef def, const char *word) {
    LobError error = {""};
    assert_false(lob_link_exists(lob_link_create(def.a.id.world, &def, &error)));
    if (!strstr(error.message, word)) fail_msg("no \"%s\" in \"%s\"", word, error.message);
}

#define assert_refuses(good, field, value)                                                                             \
    do {                                                                                                               \
        LobLinkDef bad = good;                                                                                         \
        bad.field = (value);                                                                                           \
        assert_refused(bad, #field);                                                                                   \
    } while (0)

static void bad_joints_are_refused_by_name(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    LobLinkDef wheel = link_of(LOB_LINK_WHEEL, add_cube(world, zero), the_world, zero), socket = wheel;
    socket.kind = LOB_LINK_SOCKET;
    wheel.max = 1;
    assert_refuses(wheel, axis, zero);
    assert_refuses(wheel, up, zero);
    assert_refuses(wheel, anchor, lob_vec3(NAN, 0, 0));
    assert_refuses(wheel, min, 2);
    assert_refuses(wheel, max, NAN);
    assert_refuses(wheel, speed, INFINITY);
    assert_refuses(wheel, strength, -1);
    assert_refuses(wheel, stiffness, -1);
    assert_refuses(wheel, damping, NAN);
    assert_refuses(wheel, target, NAN);
    assert_refuses(wheel, steer, INFINITY);
    assert_refuses(wheel, break_force, -1);
    assert_refuses(wheel, break_torque, NAN);
    assert_refuses(socket, cone, -1);
    assert_refuses(socket, twist, NAN);
    assert_refused(link_of(LOB_LINK_WELD, wheel.a, wheel.a, zero), "different");
    assert_refused(link_of(LOB_LINK_WELD, wheel.a, add_cube(new_world(0), zero), zero), "another world");
    assert_false(lob_link_exists(lob_world_first_link(world)));

    LobLink link = add_link(wheel);
    wheel.min = 2;
    assert_false(lob_link_set(link, &wheel, NULL));
    assert_true(lob_link_get(link).min == -INFINITY);
    lob_body_remove(wheel.a);
    assert_false(lob_link_exists(link));
    assert_refused(socket, "removed");
}

static void a_flat_world_refuses_joints_that_would_leave_it(void **state) {
    (void)state;
    LobBody body = add_cube(world_of(zero, true), zero);
    assert_refuses(link_of(LOB_LINK_HINGE, body, the_world, zero), axis, x_axis);
    assert_refuses(link_of(LOB_LINK_SLIDER, body, the_world, zero), axis, z_axis);
    assert_refuses(link_of(LOB_LINK_WHEEL, body, the_world, zero), steer, 0.1);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(each_joint_frees_only_its_own_motions, 1 << BOX),
                                       SEEDED(a_joint_holds_between_two_tumbling_bodies, 9),
                                       AT_RATES(limits_stop_it_at_both_ends, 1 << BOX),
                                       AT_RATES(a_limit_stops_a_fast_body, 1 << BOX),
                                       AT_RATES(the_angle_counts_whole_turns, 1 << BOX),
                                       AT_RATES(a_sockets_cone_limits_its_swing, 1 << BOX),
                                       AT_RATES(a_sockets_twist_limits_only_its_twist, 1 << BOX),
                                       AT_RATES(joined_bodies_collide_only_if_asked, 1 << BOX),
                                       AT_RATES(links_hold_bodies_by_their_own_points, 1 << BOX),
                                       ONCE(bad_joints_are_refused_by_name),
                                       ONCE(a_flat_world_refuses_joints_that_would_leave_it)};
    return RUN_TESTS(tests, argc, argv);
}
