/// Invariants of turning bodies and joints, checked on random worlds.
#include "../rooms.h"
#include "../turning.h"

static const double reach = 0.5;

/// A place in the room that is clear of every collider, and of every body of this `reach`.
static LobVec3 vacancy(LobWorld *world, Trial *trial) {
    for (;;) {
        LobVec3 point = free_place(world, trial, reach);
        if (lob_world_near(world, point, reach + 0.01, NULL, 0) == 0) return point;
    }
}

static LobBodyDef random_turning_body(LobWorld *world, Trial *trial, double speed, double spin) {
    LobBodyDef def = turning_body(vacancy(world, trial));
    def.rotation = random_turn(&trial->random);
    def.velocity = random_point(&trial->random, speed);
    def.spin = random_point(&trial->random, spin);
    def.mass = exp(between(trial, -1.5, 1.5));
    def.material = random_material(trial, false);
    return def;
}

/// Joins every other body to the one before, with each kind of joint in turn. Some have limits.
static void join_in_pairs(LobWorld *world, Trial *trial) {
    LobBody last = the_world;
    uint64_t count = lob_random_up_to(&trial->random, 4);
    EACH_BODY(body, world) {
        if (!lob_body_exists(last)) {
            last = body;
            continue;
        }
        LobLinkKind kind = (LobLinkKind)(LOB_LINK_HINGE + count++ % 5);
        LobLinkDef def = link_of(kind, body, last, lob_vec3_lerp(position_of(body), position_of(last), 0.5));
        def.axis = lob_random_direction(&trial->random);
        def.up = lob_vec3_perpendicular(def.axis);
        if (one_in(trial, 2)) def.min = -0.5, def.max = 0.3, def.cone = 0.8, def.twist = 0.4;
        add_link(def);
        last = the_world;
    }
}

/// The bodies fly at the origin. Errors are relative to the sum of the sizes of their momenta, at an arm of `reach`.
static void assert_momenta_are_conserved(Trial *trial, bool joined) {
    LobWorld *world = new_world(0);
    double speed = pow(10, between(trial, 0, 1)), scale = 0;
    for (int i = 0; i < 15; i++) {
        LobBodyDef def = random_turning_body(world, trial, 0.05, 3);
        def.velocity = lob_vec3_add_scaled(def.velocity, def.position, -speed);
        scale += def.mass * lob_vec3_length(def.velocity);
        add_built(world, trial, def, (Build)(i % BUILD_COUNT), reach);
    }
    if (joined) join_in_pairs(world, trial);
    Motion before = total_motion(world);
    assert_true(run(world, 1.5, trial->rate).count > 0 || joined);
    Motion after = total_motion(world);
    assert_at_most(lob_vec3_distance(after.momentum, before.momentum) / scale, 1e-9);
    assert_at_most(lob_vec3_distance(after.angular_momentum, before.angular_momentum) / (scale * reach), 2e-3);
    assert_at_most(after.energy / before.energy, 1.001);
}

static void impacts_conserve_both_momenta(Trial *trial) {
    assert_momenta_are_conserved(trial, false);
}

static void joints_conserve_both_momenta(Trial *trial) {
    assert_momenta_are_conserved(trial, true);
}

/// The energy may rise above its lowest value by enough to lift each body out of a 5 mm overlap, and by a thousandth.
static void assert_energy_never_grows(Trial *trial, bool joined) {
    LobWorld *world = new_world(10);
    add_room(world, trial, zero);
    uint64_t first = lob_random_up_to(&trial->random, BUILD_COUNT - 1);
    for (int i = one_in(trial, 3) ? 1 + joined : 10; i > 0; i--)
        add_built(world, trial, random_turning_body(world, trial, 6, 10), (Build)((first + i) % BUILD_COUNT), reach);
    if (joined) join_in_pairs(world, trial);
    double weight = 0, least = total_motion(world).energy;
    EACH_BODY(body, world) weight += 10 * lob_body_get(body).mass;
    double tolerance = 0.005 * weight + 1e-3 * (least + weight * room_reach);
    for (int i = 0; i < 3 * trial->rate; i++) {
        step(world, 1 / trial->rate);
        double energy = total_motion(world).energy;
        assert_at_most((energy - least) / tolerance, 1);
        least = fmin(least, energy);
    }
}

static void energy_never_grows(Trial *trial) {
    assert_energy_never_grows(trial, false);
}

static void energy_never_grows_with_joints(Trial *trial) {
    assert_energy_never_grows(trial, true);
}

static void assert_nothing_leaves(Trial *trial, bool joined) {
    LobWorld *world = new_world(10);
    add_walls(world, trial, zero);
    double speed = pow(10, between(trial, 0, 7)), spin = pow(10, between(trial, 0, 5));
    for (Build build = 0; build < BUILD_COUNT; build++)
        add_built(world, trial, random_turning_body(world, trial, speed, spin), build, reach);
    if (joined) join_in_pairs(world, trial);
    for (int i = 0; i < (speed > 1000 ? 6 : 30); i++) {
        step(world, 1 / trial->rate);
        EACH_BODY(body, world) assert_vec3_near(motion_of(body).center, zero, room_reach);
    }
}

static void nothing_leaves_a_room_at_any_speed_or_spin(Trial *trial) {
    assert_nothing_leaves(trial, false);
}

static void nothing_joined_leaves_a_room(Trial *trial) {
    assert_nothing_leaves(trial, true);
}

/// Each shape is dropped on the floor, and four boxes on each other, the last on a hinge. Lengths, speeds and gravity
/// are all scaled.
static LobWorld *scaled_world(Trial trial, double scale) {
    LobWorld *world = new_world(10 * scale);
    add_floor(world);
    for (int i = 0; i < BUILD_COUNT + 4; i++) {
        LobBodyDef def = turning_body(lob_vec3_scale(lob_vec3(5 * i, 0.7, 0), scale));
        def.material.rest_speed *= scale;
        def.rolling_friction = 0.1;
        if (i < BUILD_COUNT) {
            def.rotation = random_turn(&trial.random);
            def.velocity = lob_vec3_scale(random_point(&trial.random, 1), scale);
            add_built(world, &trial, def, (Build)i, reach * scale);
            continue;
        }
        int level = i - BUILD_COUNT;
        LobVec3 aside = random_point(&trial.random, 0.1);
        def.position = lob_vec3_scale(lob_vec3(aside.x - 5, 0.27 + 0.6 * level + aside.y / 10, aside.z), scale);
        def.size = lob_vec3_scale(lob_vec3(1, 0.5, 1), scale);
        LobBody body = add_body(world, def);
        if (level == 3) add_link(link_of(LOB_LINK_HINGE, body, the_world, lob_vec3_scale(lob_vec3(-4, 2.1, 0), scale)));
    }
    return world;
}

/// The comparison ends before tumbling has magnified rounding.
static void a_scaled_world_behaves_alike(Trial *trial) {
    LobWorld *worlds[] = {scaled_world(*trial, 1), scaled_world(*trial, 1000), scaled_world(*trial, 0.01)};
    for (int i = 0; i < 3; i++) run(worlds[i], 0.6, trial->rate);
    for (int i = 1; i < 3; i++) {
        LobBody scaled = lob_world_first_body(worlds[i]);
        EACH_BODY(body, worlds[0]) {
            assert_vec3_near(lob_vec3_scale(position_of(scaled), i == 1 ? 1e-3 : 100), position_of(body), 0.01);
            assert_turn_near(rotation_of(scaled), rotation_of(body), 0.05);
            scaled = lob_body_next(scaled);
        }
    }
    for (int i = 0; i < 3; i++) assert_at_most(time_to_rest(worlds[i], 20, trial->rate), 10);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {SEEDED(impacts_conserve_both_momenta, 6),
                                       SEEDED(joints_conserve_both_momenta, 6),
                                       SEEDED(energy_never_grows, 6),
                                       SEEDED(energy_never_grows_with_joints, 6),
                                       SEEDED(nothing_leaves_a_room_at_any_speed_or_spin, 12),
                                       SEEDED(nothing_joined_leaves_a_room, 12),
                                       SEEDED(a_scaled_world_behaves_alike, 6)};
    return RUN_TESTS(tests, argc, argv);
}
