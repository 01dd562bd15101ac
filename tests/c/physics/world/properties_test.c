/// Invariants, checked on random worlds.
#include "../rooms.h"

/// The energy in a frame that moves at `frame_velocity`, which is horizontal.
static double energy_of(LobWorld *world, LobVec3 frame_velocity) {
    double energy = 0;
    EACH_BODY(body, world) {
        LobBodyDef def = lob_body_get(body);
        double height = def.position.y + room_reach;
        energy += def.mass * (lob_vec3_length2(lob_vec3_sub(def.velocity, frame_velocity)) / 2 + 10 * height);
    }
    return energy;
}

/// The energy never exceeds its start. It may rise above its lowest value only by enough to lift each body out of a 5
/// mm overlap.
static void assert_energy_never_grows(LobWorld *world, const Trial *trial, LobVec3 frame_velocity) {
    double start = energy_of(world, frame_velocity), least = start, tolerance = 0;
    EACH_BODY(body, world) tolerance += lob_body_get(body).mass * 10 * 0.005;
    for (int i = 0; i < 4 * trial->rate; i++) {
        step(world, 1 / trial->rate);
        double energy = energy_of(world, frame_velocity);
        assert_at_most(energy, fmin(start * (1 + 1e-6), least + tolerance));
        least = fmin(least, energy);
    }
}

static void energy_never_grows(Trial *trial) {
    LobWorld *world = new_world(10);
    add_room(world, trial, zero);
    for (int i = one_in(trial, 3) ? 1 : 14; i > 0; i--) add_body(world, random_body(world, trial, 6, true));
    assert_energy_never_grows(world, trial, zero);
}

static void energy_never_grows_in_a_moving_room(Trial *trial) {
    LobWorld *world = new_world(10);
    LobVec3 frame_velocity = lob_vec3_mul(random_point(&trial->random, 8), lob_vec3(1, 0, 1));
    add_room(world, trial, frame_velocity);
    for (int i = one_in(trial, 3) ? 1 : 10; i > 0; i--) add_body(world, random_body(world, trial, 6, false));
    assert_energy_never_grows(world, trial, frame_velocity);
}

static void assert_in_the_open(LobWorld *world, LobVec3 point, double tolerance) {
    for (LobCollider c = lob_world_first_collider(world); lob_collider_exists(c); c = lob_collider_next(c))
        assert_at_most(-clearance(c, point), tolerance);
    for (int axis = 0; axis < 3; axis++) assert_near(lob_vec3_component(point, axis), 0, room_reach + tolerance);
}

static void nothing_leaves_a_room_at_any_speed(Trial *trial) {
    LobWorld *world = new_world(10);
    add_room(world, trial, zero);
    double speed = pow(10, between(trial, 0, 7));
    for (int i = 0; i < 6; i++) add_body(world, random_body(world, trial, speed, true));
    LobParticles set = add_particles(world, one_in(trial, 2) ? 0 : 0.05, random_material(trial, true));
    for (int i = 0; i < 4; i++) {
        LobVec3 place = free_place(world, trial, 0.05);
        assert_true(lob_particles_add(set, (LobFlight){place, random_point(&trial->random, speed)}, NULL));
    }
    for (int i = 0; i < (speed > 1000 ? 6 : 60); i++) {
        step(world, 1 / trial->rate);
        EACH_BODY(body, world) assert_in_the_open(world, position_of(body), 1e-6);
        for (int k = 0; k < 4; k++) assert_in_the_open(world, particle_at(set, k).position, 1e-6);
    }
}

/// Half of the bodies fly straight at a vertex, where cracks would be.
static void nothing_leaves_a_round_mesh(Trial *trial) {
    LobWorld *world = new_world(one_in(trial, 2) ? 10 : 0);
    LobShape cage = shape_of(lob_mesh_icosphere(NULL, 2, (int)lob_random_up_to(&trial->random, 3), NULL), NULL);
    add_shape(world, cage);
    const LobMeshData *mesh = lob_mesh_data(lob_mesh_shape_mesh(cage.mesh));
    for (int i = 0; i < 6; i++) {
        LobVec3 vertex = mesh->vertices[lob_random_up_to(&trial->random, mesh->vertex_count - 1)];
        LobVec3 way = i % 2 ? vertex : lob_random_direction(&trial->random);
        LobBodyDef def = body_of((BodyKind)(i % 3), 0.1, zero, lob_vec3_scale(way, pow(10, between(trial, 0, 3.5))));
        def.material = random_material(trial, false);
        def.solid = false;
        add_body(world, def);
    }
    for (int i = 0; i < 40; i++) {
        step(world, 1 / trial->rate);
        EACH_BODY(body, world) assert_at_most(lob_shape_distance(&cage, position_of(body)), 1e-6);
    }
}

static LobVec3 momentum_of(LobWorld *world) {
    LobVec3 sum = zero;
    EACH_BODY(body, world) sum = lob_vec3_add_scaled(sum, velocity_of(body), lob_body_get(body).mass);
    return sum;
}

static void impacts_conserve_momentum(Trial *trial) {
    LobWorld *world = new_world(0);
    double speed = pow(10, between(trial, 0, 2));
    for (int i = 0; i < 24; i++) {
        LobBodyDef def = random_body(world, trial, 0.05, false);
        def.velocity = lob_vec3_add_scaled(def.velocity, def.position, -speed);
        add_body(world, def);
    }
    LobVec3 before = momentum_of(world);
    assert_true(run(world, 1.5, trial->rate).count > 0);
    assert_vec3_near(momentum_of(world), before, 1e-9 * speed);
}

/// A few lively bounces among moving obstacles, before rounding has been magnified.
static LobBody add_bouncer(LobWorld *world, Trial *trial) {
    add_walls(world, trial, zero);
    for (int i = 0; i < 3; i++) {
        LobColliderDef def = random_obstacle(trial);
        def.bounce_scale = 1;
        if (one_in(trial, 2)) def.velocity = random_point(&trial->random, 0.5);
        add_collider(world, def);
    }
    LobBodyDef def = random_body(world, trial, 5, true);
    def.material.bounce = between(trial, 0.7, 1);
    return add_body(world, def);
}

static void a_forecast_is_what_then_happens(Trial *trial) {
    LobWorld *world = new_world(10);
    LobBody body = add_bouncer(world, trial);
    run(world, 0.1, trial->rate);
    uint64_t hash = lob_world_hash(world);
    LobBodyDef def = lob_body_get(body);
    LobForecast forecast;
    assert_true(lob_world_forecast(world, NULL, &def, body, &forecast, NULL));
    rig.worlds[rig.world_count++] = forecast.world;
    Hits told = run(forecast.world, 1.2, 0);
    assert_true(lob_world_hash(world) == hash);
    Hits seen = run(world, 1.2, trial->rate);
    for (size_t i = 0; i < 4 && (i < told.count || i < seen.count); i++) {
        assert_true(i < told.count && i < seen.count);
        assert_true(same_id(lob_forecast_collider(told.first[i].other.collider).id, seen.first[i].other.collider.id));
        assert_near(told.first[i].time, seen.first[i].time, 1e-6);
        assert_vec3_near(told.first[i].position, seen.first[i].position, 1e-6);
        if (seen.first[i].speed < 0.1) return; // From here it may press on something curved.
    }
    if (seen.count <= 4) assert_vec3_near(position_of(forecast.body), position_of(body), 1e-5);
}

static void assert_calm(LobWorld *world, const Trial *trial, double seconds, double top_speed) {
    for (int i = 0; i < seconds * trial->rate; i++) {
        step(world, 1 / trial->rate);
        EACH_BODY(body, world) {
            assert_true(lob_vec3_is_finite(position_of(body)));
            assert_at_most(lob_vec3_length(velocity_of(body)), top_speed);
        }
    }
}

static void a_wedged_body_stays_in_its_groove(Trial *trial) {
    LobWorld *world = new_world(10);
    double angle = pow(10, between(trial, -2.5, 0));
    LobVec3 normal = {cos(angle), sin(angle), 0};
    add_shape(world, plane_shape(zero, normal));
    add_shape(world, plane_shape(zero, lob_vec3(-normal.x, normal.y, 0)));
    LobBodyDef def = body_of(trial->body_kind, 0.1, zero, zero);
    double bottom = reach_along(&def, normal) / normal.y;
    def.position.y = bottom + 1;
    def.velocity.x = between(trial, -2, 2);
    def.material = random_material(trial, false);
    LobBody body = add_body(world, def);
    assert_calm(world, trial, 2, 5 + 0.1 / normal.y);
    assert_at_most((bottom - position_of(body).y) * normal.y, 5e-3);
}

static void a_crushed_body_does_not_go_through_the_floor(Trial *trial) {
    LobWorld *world = new_world(10);
    add_shape(world, one_in(trial, 2) ? sheet_shape(1000, 2) : plane_shape(zero, up));
    LobShape press = one_in(trial, 2) ? box_shape(lob_vec3(0, 3, 0), lob_vec3(4, 2, 4))
                                      : plane_shape(lob_vec3(0, 2, 0), lob_vec3(0, -1, 0));
    add_moving(world, press, lob_vec3(0, -between(trial, 1, 5), 0));
    for (int i = 0; i < 3; i++) {
        LobBodyDef def = body_of(trial->body_kind, 0.2, lob_vec3(between(trial, -0.3, 0.3), 0.3 + 0.5 * i, 0), zero);
        def.material = random_material(trial, false);
        add_body(world, def);
    }
    assert_calm(world, trial, 2.5, LOB_MAX_MAGNITUDE);
    EACH_BODY(body, world) if (fabs(position_of(body).x) < 400) assert_at_most(-1e-6, position_of(body).y);
}

static void bodies_buried_together_gain_no_speed(Trial *trial) {
    LobWorld *world = new_world(0);
    for (int i = 0; i < 4; i++) add_collider(world, random_obstacle(trial));
    LobVec3 place = random_point(&trial->random, 1);
    for (int i = 0; i < 8; i++) {
        LobBodyDef def = body_of((BodyKind)(i % 3), between(trial, 0.1, 0.5), place, zero);
        def.material = random_material(trial, true);
        add_body(world, def);
        if (one_in(trial, 2)) place = random_point(&trial->random, 1);
    }
    assert_calm(world, trial, 1, 1e-6);
}

static void every_step_ends_in_a_churning_room(Trial *trial) {
    LobWorld *world = new_world(10);
    add_room(world, trial, zero);
    LobLinkDef link = lob_default_link(LOB_LINK_ROD);
    for (int i = 0; i < 10; i++) {
        LobBodyDef def = random_body(world, trial, 10, true);
        def.position = random_point(&trial->random, 2.5);
        def.mass = pow(10, between(trial, -3, 3));
        link = (LobLinkDef){(LobLinkKind)(i % 3), add_body(world, def), link.a, zero, 1, def.mass * 100, 1};
        if (one_in(trial, 3)) assert_true(lob_link_exists(lob_link_create(world, &link, NULL)));
    }
    for (int i = 0; i < 3; i++) {
        LobColliderDef def = random_obstacle(trial);
        def.velocity = random_point(&trial->random, 4);
        def.sensor = one_in(trial, 4);
        if (one_in(trial, 4)) def.parent = link.a;
        add_collider(world, def);
    }
    assert_calm(world, trial, 1.5, LOB_MAX_MAGNITUDE);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {SEEDED(energy_never_grows, 12),
                                       SEEDED(energy_never_grows_in_a_moving_room, 6),
                                       SEEDED(nothing_leaves_a_room_at_any_speed, 18),
                                       SEEDED(nothing_leaves_a_round_mesh, 9),
                                       SEEDED(impacts_conserve_momentum, 18),
                                       SEEDED(a_forecast_is_what_then_happens, 60),
                                       SEEDED(a_wedged_body_stays_in_its_groove, 27),
                                       SEEDED(a_crushed_body_does_not_go_through_the_floor, 9),
                                       SEEDED(bodies_buried_together_gain_no_speed, 9),
                                       SEEDED(every_step_ends_in_a_churning_room, 9)};
    return RUN_TESTS(tests, argc, argv);
}
