/// What collides with what: sensors, groups and parents.
#include "../rig.h"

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

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(a_sensor_reports_each_entry_once_and_stops_nothing, BODIES),
                                       AT_RATES(a_sensor_notices_bullets_newcomers_and_sleepers, BODIES),
                                       AT_RATES(only_solid_bodies_of_different_groups_collide, SOLIDS),
                                       AT_RATES(a_collider_lets_its_own_group_through, BODIES),
                                       AT_RATES(a_collider_follows_and_ignores_its_parent, BODIES)};
    return RUN_TESTS(tests, argc, argv);
}
