/// Who meets whom: sensors, groups and parents; and handles, refusals and memory.
#include "../rig.h"

#include <string.h>

static LobCollider add_sensor(LobWorld *world, LobShape shape, LobBody parent) {
    LobColliderDef def = collider_of(shape);
    def.sensor = true;
    def.parent = parent;
    return add_collider(world, def);
}

static void a_sensor_reports_each_entry_once_and_stops_nothing(Trial *trial) {
    LobShape shapes[] = {box_shape(zero, lob_vec3(2, 2, 2)),
                         sphere_shape(zero, 1),
                         {LOB_SHAPE_CAPSULE, .capsule = {{0, 0, -1}, {0, 0, 1}, 1}},
                         box_as_mesh(box_shape(zero, lob_vec3(2, 2, 2)).box)};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        LobWorld *world = new_world(10);
        LobCollider sensor = add_sensor(world, shapes[i], (LobBody){0});
        LobBodyDef def = body_on(trial->body_kind, 0.1, lob_vec3(0, -2.8, 0), lob_vec3(0, -1, 0), lob_vec3(0, 10, 0));
        LobBody body = add_body(world, def), inside;
        Hits hits = run(world, 0.35, trial->rate);
        assert_int_equal(hits.count, 1);
        assert_true(same_id(hits.first[0].other.collider.id, sensor.id));
        assert_near(hits.first[0].time, 0.2, 1e-8);
        assert_int_equal(lob_collider_bodies(sensor, &inside, 1), 1);
        assert_true(same_id(inside.id, body.id));
        assert_false(lob_body_ground(body, &(LobOther){0}));
        assert_int_equal(run(world, 1.65, trial->rate).count, 1);
        assert_int_equal(lob_collider_bodies(sensor, NULL, 0), 0);
        assert_vec3_near(position_of(body), def.position, 1e-9);
    }
}

static void a_sensor_notices_bullets_newcomers_and_sleepers(Trial *trial) {
    LobWorld *world = new_world(0);
    LobCollider gate = add_sensor(world, box_shape(lob_vec3(5, 0, 0), lob_vec3(0.01, 2, 2)), (LobBody){0});
    add_body(world, body_of(trial->body_kind, 0.1, zero, lob_vec3(1000, 0, 0)));
    assert_int_equal(run(world, 0.1, trial->rate).count, 1);
    LobBody newcomer = add_body(world, body_of(trial->body_kind, 0.1, lob_vec3(5, 0, 0), zero));
    assert_int_equal(run(world, 1, trial->rate).count, 1);
    assert_int_equal(lob_collider_bodies(gate, NULL, 0), 1);
    lob_body_remove(newcomer);
    assert_int_equal(lob_collider_bodies(gate, NULL, 0), 0);

    add_body(world, body_of(trial->body_kind, 0.1, lob_vec3(8, 0, 0), zero));
    assert_int_equal(run(world, 1, trial->rate).count, 0);
    LobColliderDef def = lob_collider_get(gate);
    def.velocity.x = 100;
    assert_true(lob_collider_set(gate, &def, NULL));
    assert_int_equal(run(world, 1, trial->rate).count, 1);
}

static void only_solid_bodies_of_different_groups_collide(Trial *trial) {
    enum { TWO_GROUPS, ONE_GROUP, NOT_SOLID, A_POINT, KINDS };
    for (int kind = 0; kind < KINDS; kind++) {
        LobWorld *world = new_world(0);
        LobBodyDef moving = body_of(kind == A_POINT ? POINT : trial->body_kind, 0.5, zero, lob_vec3(4, 0, 0));
        LobBodyDef other = body_of(trial->body_kind, 0.5, lob_vec3(2, 0, 0), zero);
        moving.group = 7;
        moving.solid = kind != NOT_SOLID;
        other.group = kind == ONE_GROUP ? 7 : 8;
        add_body(world, moving);
        LobBody target = add_body(world, other);
        assert_int_equal(run(world, 1, trial->rate).count, kind == TWO_GROUPS);
        assert_near(velocity_of(target).x, kind == TWO_GROUPS ? 2 : 0, 1e-9);
    }
}

static void a_collider_lets_its_own_group_through(Trial *trial) {
    LobWorld *world = new_world(10);
    LobColliderDef floor = lob_default_collider();
    floor.group = 3;
    add_collider(world, floor);
    LobBodyDef def = body_on(trial->body_kind, 0.1, zero, up, zero);
    LobBody body = add_body(world, def);
    run(world, 1, trial->rate);
    assert_vec3_near(position_of(body), def.position, 1e-9);
    def.group = 3;
    assert_true(lob_body_set(body, &def, NULL));
    assert_int_equal(run(world, 1, trial->rate).count, 0);
    assert_near(position_of(body).y, def.position.y - 5, 1e-9);
}

static void a_collider_follows_and_ignores_its_parent(Trial *trial) {
    LobWorld *world = new_world(0);
    LobBody parent = add_body(world, body_of(trial->body_kind, 0.1, lob_vec3(0, 0, 3), lob_vec3(2, 0, 0)));
    LobColliderDef shield = collider_of(sphere_shape(zero, 1));
    shield.parent = parent;
    shield.position.x = 0.5;
    LobCollider collider = add_collider(world, shield);
    LobCollider aura = add_sensor(world, sphere_shape(zero, 2), parent);
    LobBodyDef def = body_on(trial->body_kind, 0.1, lob_vec3(3.5, 0, 3), lob_vec3(1, 0, 0), zero);
    def.material.bounce = 1;
    LobBody ball = add_body(world, def);
    Hits hits = run(world, 2, trial->rate);
    assert_int_equal(hits.count, 2);
    assert_true(same_id(hits.first[0].other.collider.id, aura.id));
    assert_near(hits.first[0].time, 0.75, 1e-8);
    assert_near(hits.first[1].time, 1, 1e-8);
    assert_vec3_near(velocity_of(ball), lob_vec3(4, 0, 0), 1e-9);
    assert_vec3_near(lob_collider_offset(collider), lob_vec3(4.5, 0, 3), 1e-9);
    lob_body_remove(parent);
    assert_false(lob_collider_exists(collider) || lob_collider_exists(aura));
}

static void a_stale_handle_stays_stale(void **state) {
    (void)state;
    LobWorld *world = new_world(10);
    LobBodyDef def = body_of(SPHERE, 0.1, up, zero);
    LobBody first = add_body(world, def), second = add_body(world, def);
    LobLinkDef rod = lob_default_link(LOB_LINK_ROD);
    rod.a = second;
    rod.b = first;
    rod.length = 1;
    LobLink link = lob_link_create(world, &rod, NULL);
    assert_true(lob_link_exists(link));
    lob_body_remove(first);
    LobBody third = add_body(world, def);
    lob_body_remove(first);
    assert_false(lob_body_exists(first) || lob_link_exists(link) || lob_body_exists((LobBody){0}));
    assert_false(lob_body_set(first, &def, NULL) || lob_link_exists(lob_link_create(world, &rod, NULL)));
    assert_true(same_id(lob_world_first_body(world).id, second.id) && same_id(lob_body_next(second).id, third.id));
    rod.b = add_body(new_world(10), def);
    assert_false(lob_link_exists(lob_link_create(world, &rod, NULL)));
}

static void bad_numbers_are_refused_by_name(void **state) {
    (void)state;
    LobWorld *world = new_world(10);
    LobBodyDef def = body_of(SPHERE, 0.1, up, zero);
    LobBody body = add_body(world, def);
    uint64_t hash = lob_world_hash(world);
    const struct {
        const char *name;
        double *field, value;
    } cases[] = {{"position", &def.position.y, NAN},
                 {"velocity", &def.velocity.x, INFINITY},
                 {"radius", &def.radius, -1},
                 {"mass", &def.mass, 0},
                 {"drag", &def.material.drag, -1},
                 {"bounce", &def.material.bounce, -0.5},
                 {"friction", &def.material.friction, NAN},
                 {"acceleration", &def.acceleration.z, 1e13}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        LobError error = {""};
        def = lob_body_get(body);
        *cases[i].field = cases[i].value;
        assert_false(lob_body_set(body, &def, &error) || lob_body_exists(lob_body_create(world, &def, NULL)));
        assert_non_null(strstr(error.message, cases[i].name));
    }
    assert_false(lob_world_step(world, -1e-9, NULL) || lob_world_step(world, NAN, NULL) ||
                 lob_world_step(world, 2 * LOB_MAX_STEP, NULL));
    step(world, 0);
    assert_true(lob_world_hash(world) == hash);
}

/// Goes on after a refusal. A handle that was not made is stale, which must be harmless too.
static bool populate(LobWorld *world) {
    LobColliderDef collider = lob_default_collider();
    bool made = lob_collider_exists(lob_collider_create(world, &collider, NULL));
    LobLinkDef link = lob_default_link(LOB_LINK_ROD);
    for (int i = 0; i < 20; i++) {
        LobBodyDef def = body_of((BodyKind)(i % 3), 0.2, lob_vec3(i % 4 * 0.3, 0.2 + 0.1 * i, 0), lob_vec3(0, -i, 0));
        def.material.bounce = 0.5;
        link.b = link.a;
        link.a = lob_body_create(world, &def, NULL);
        made &= lob_body_exists(link.a);
        if (i % 5 == 1) made &= lob_link_exists(lob_link_create(world, &link, NULL));
        collider.shape = sphere_shape(lob_vec3(0.5 * i, 0, 0), 0.3);
        collider.sensor = i % 2;
        made &= lob_collider_exists(lob_collider_create(world, &collider, NULL));
    }
    LobParticlesDef spray = lob_default_particles();
    LobParticles set = lob_particles_create(world, &spray, NULL);
    LobEmission emission = {100, up, up, up, 1, 1, 2};
    LobRandom random = lob_random_seeded(1);
    for (int i = 0; i < 3; i++) made &= lob_particles_emit(set, &emission, &random, NULL);
    return made;
}

static bool use_a_world(const LobContext *context) {
    LobWorldDef def = lob_default_world();
    LobWorld *world = lob_world_create(context, &def, NULL);
    if (!world) return false;
    bool furnished = populate(world);
    int refusals = 0;
    for (int i = 0; i < 4; i++) refusals += !lob_world_step(world, 1.0 / 60, NULL);
    LobForecast forecast;
    LobBodyDef ball = body_of(SPHERE, 0.1, up, up);
    if (lob_world_forecast(world, context, &ball, (LobBody){0}, &forecast, NULL)) {
        refusals += !lob_world_step(forecast.world, 1, NULL);
        lob_world_destroy(forecast.world);
    } else refusals++;
    assert_in_range(refusals, 0, furnished);
    if (furnished) {
        assert_int_equal(lob_world_near(world, zero, 100, NULL, 0), 20);
        assert_true(lob_world_raycast(world, &(LobCast){{{0, 9, 5}, {0, -1, 0}, INFINITY}}, &(LobCastHit){0}));
        EACH_BODY(body, world) assert_at_most(-1e-3, position_of(body).y);
    }
    lob_world_destroy(world);
    return furnished && refusals == 0;
}

static void running_out_of_memory_leaves_a_usable_world(void **state) {
    (void)state;
    fail_each_allocation(use_a_world);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(a_sensor_reports_each_entry_once_and_stops_nothing, BODIES),
                                       AT_RATES(a_sensor_notices_bullets_newcomers_and_sleepers, BODIES),
                                       AT_RATES(only_solid_bodies_of_different_groups_collide, SOLIDS),
                                       AT_RATES(a_collider_lets_its_own_group_through, BODIES),
                                       AT_RATES(a_collider_follows_and_ignores_its_parent, BODIES),
                                       ONCE(a_stale_handle_stays_stale),
                                       ONCE(bad_numbers_are_refused_by_name),
                                       ONCE(running_out_of_memory_leaves_a_usable_world)};
    return RUN_TESTS(tests, argc, argv);
}
