/// Joints' motors and springs, and wheels.
#include "../turning.h"

/// Its mass and its moments are all 2, so that a hinge and a slider give the same numbers.
static LobBody add_rotor(LobWorld *world) {
    LobBodyDef def = turning_cube(zero, sqrt(6));
    def.mass = 2;
    return add_body(world, def);
}

static LobLinkDef rotor_on(LobLinkKind kind) {
    return link_of(kind, add_rotor(new_world(0)), the_world, zero);
}

static double rate_of(LobLinkDef def) {
    return def.kind == LOB_LINK_SLIDER ? velocity_of(def.a).x : spin_of(def.a).z;
}

static double coordinate_of(LobLink link) {
    return lob_link_get(link).kind == LOB_LINK_SLIDER ? lob_link_state(link).offset : lob_link_state(link).angle;
}

/// A force along the slider, or a torque about the axle.
static void load(LobLinkDef def, double amount) {
    if (def.kind == LOB_LINK_SLIDER) SET_BODY(def.a, acceleration.x, amount / 2);
    else SET_BODY(def.a, torque.z, amount);
}

static const LobLinkKind driven[] = {LOB_LINK_HINGE, LOB_LINK_SLIDER, LOB_LINK_WHEEL};

static void a_motor_keeps_its_speed_under_any_load(Trial *trial) {
    for (size_t i = 0; i < COUNT(driven); i++) {
        LobLinkDef def = rotor_on(driven[i]);
        def.motor = true;
        def.speed = -4;
        LobLink link = add_link(def);
        load(def, 100);
        run(def.a.id.world, 2, trial->rate);
        assert_near(rate_of(def), -4, 1e-3);
        assert_near(coordinate_of(link), -8, 0.02);
        SET_LINK(link, motor, false);
        load(def, 2);
        run(def.a.id.world, 1, trial->rate);
        assert_near(rate_of(def), -3, 1e-3);
    }
}

static void strength_limits_a_motors_acceleration(Trial *trial) {
    for (size_t i = 0; i < COUNT(driven); i++) {
        LobLinkDef def = rotor_on(driven[i]);
        def.motor = true;
        def.speed = 5;
        def.strength = 6;
        add_link(def);
        run(def.a.id.world, 1, trial->rate);
        assert_near(rate_of(def), 3, 0.01);
        run(def.a.id.world, 1, trial->rate);
        assert_near(rate_of(def), 5, 1e-3);
    }
}

static void a_motor_holds_up_to_its_strength_and_then_gives(Trial *trial) {
    for (size_t i = 0; i < COUNT(driven); i++) {
        LobLinkDef def = rotor_on(driven[i]);
        def.motor = true;
        def.strength = 6;
        LobLink link = add_link(def);
        load(def, 5.9);
        run(def.a.id.world, 1, trial->rate);
        assert_near(coordinate_of(link), 0, 1e-3);
        load(def, 8);
        run(def.a.id.world, 1, trial->rate);
        assert_near(rate_of(def), 1, 0.01);
    }
}

static void a_motor_stalls_at_a_limit_and_can_back_off(Trial *trial) {
    for (int i = 0; i < 4; i++) {
        LobLinkDef def = rotor_on(driven[i % 2]);
        def.motor = true;
        def.speed = 2;
        def.strength = i < 2 ? 1000 : INFINITY;
        def.max = 1;
        LobLink link = add_link(def);
        run(def.a.id.world, 2, trial->rate);
        assert_near(coordinate_of(link), 1, 5e-3);
        assert_near(rate_of(def), 0, 0.01);
        SET_LINK(link, speed, -1);
        run(def.a.id.world, 1, trial->rate);
        assert_near(coordinate_of(link), 0, 0.02);
    }
}

/// The motor's 20 N m presses the tip of an arm of 2 m on the floor.
static void a_motor_stalls_against_a_collider(Trial *trial) {
    LobWorld *world = new_world(0);
    add_shape(world, plane_shape(lob_vec3(0, -0.1, 0), up));
    LobBodyDef arm = turning_box(x_axis, lob_vec3(2, 0.1, 0.4));
    arm.material.friction = 0;
    LobLinkDef def = link_of(LOB_LINK_HINGE, add_body(world, arm), the_world, zero);
    def.motor = true;
    def.speed = -1;
    def.strength = 20;
    LobLink link = add_link(def);
    run(world, 1, trial->rate);
    assert_near(lob_link_state(link).angle, -0.025, 5e-3);
    assert_near(lob_link_state(link).torque.z, -20, 0.2);
    assert_near(lob_link_state(link).force.y, -10, 0.2);
}

static void a_motor_turns_its_mount_the_other_way(Trial *trial) {
    LobWorld *world = new_world(0);
    LobBody a = add_rotor(world), b = add_rotor(world);
    SET_BODY(b, mass, 6);
    LobLinkDef def = link_of(LOB_LINK_HINGE, a, b, zero);
    def.motor = true;
    def.speed = 4;
    add_link(def);
    run(world, 1, trial->rate);
    assert_vec3_near(spin_of(a), lob_vec3(0, 0, 3), 1e-3);
    assert_vec3_near(spin_of(b), lob_vec3(0, 0, -1), 1e-3);
}

/// It swings about `target` at 5 radians a second.
static void a_spring_follows_its_closed_form(Trial *trial) {
    for (int i = 0; i < 4; i++) {
        LobLinkDef def = rotor_on(driven[i % 2]);
        def.stiffness = 50;
        def.damping = i < 2 ? 0 : 4;
        def.target = 0.5;
        LobLink link = add_link(def);
        double decay = def.damping / 4, frequency = sqrt(25 - decay * decay);
        for (int k = 1; k <= 15; k++) {
            run(def.a.id.world, 0.2, trial->rate);
            double t = 0.2 * k, swing = cos(frequency * t) + decay / frequency * sin(frequency * t);
            assert_near(coordinate_of(link), 0.5 - 0.5 * exp(-decay * t) * swing, 0.015);
        }
    }
}

static void a_spring_follows_a_new_target_and_yields_to_a_load(Trial *trial) {
    for (int i = 0; i < 2; i++) {
        LobLinkDef def = rotor_on(driven[i]);
        def.stiffness = 50;
        def.damping = 20;
        LobLink link = add_link(def);
        run(def.a.id.world, 1, trial->rate);
        SET_LINK(link, target, 8);
        run(def.a.id.world, 4, trial->rate);
        assert_near(coordinate_of(link), 8, 5e-3);
        load(def, 10);
        run(def.a.id.world, 4, trial->rate);
        assert_near(coordinate_of(link), 8.2, 5e-3);
    }
}

static void steering_turns_a_wheels_axle(Trial *trial) {
    LobLinkDef def = rotor_on(LOB_LINK_WHEEL);
    def.motor = true;
    def.speed = 3;
    LobLink link = add_link(def);
    SET_LINK(link, steer, 0.5);
    run(def.a.id.world, 1, trial->rate);
    LobVec3 axle = {sin(0.5), 0, cos(0.5)};
    assert_vec3_near(lob_link_state(link).axis, axle, 1e-9);
    assert_vec3_near(lob_body_to_world(def.a, z_axis), axle, 1e-3);
    assert_vec3_near(spin_of(def.a), lob_vec3_scale(axle, 3), 0.01);
}

/// It faces +X. The wheels are 2 m apart that way, and the first two are in front.
typedef struct Car {
    LobBody chassis;
    LobLink wheels[4];
} Car;

static Car add_car(void) {
    LobWorld *world = new_world(10);
    add_floor(world);
    LobBodyDef def = turning_box(lob_vec3(0, 0.5, 0), lob_vec3(2.4, 0.3, 1));
    def.mass = 200;
    Car car = {add_body(world, def)};
    for (int i = 0; i < 4; i++) {
        def = turning_ball(lob_vec3(i < 2 ? 1 : -1, 0.3, i % 2 ? 0.6 : -0.6), 0.3);
        def.mass = 10;
        def.material.friction = 1;
        LobLinkDef wheel = link_of(LOB_LINK_WHEEL, add_body(world, def), car.chassis, def.position);
        wheel.stiffness = 10000;
        wheel.damping = 1000;
        car.wheels[i] = add_link(wheel);
    }
    return car;
}

static void drive(Car car, double speed) {
    for (int i = 2; i < 4; i++) {
        SET_LINK(car.wheels[i], motor, true);
        SET_LINK(car.wheels[i], strength, 60);
        SET_LINK(car.wheels[i], speed, -speed / 0.3);
    }
}

static void a_car_settles_on_its_suspension_and_drives(Trial *trial) {
    Car car = add_car();
    run(car.chassis.id.world, 2, trial->rate);
    for (int i = 0; i < 4; i++) assert_near(lob_link_state(car.wheels[i]).offset, 0.05, 1e-3);
    assert_near(position_of(car.chassis).y, 0.45, 3e-3);
    drive(car, 3);
    run(car.chassis.id.world, 4, trial->rate);
    assert_vec3_near(velocity_of(car.chassis), lob_vec3(3, 0, 0), 0.03);
}

/// With Ackermann's angles no wheel slips, and the car circles a point 6 m to the left of its rear axle.
static void a_steered_car_drives_in_a_circle(Trial *trial) {
    Car car = add_car();
    SET_LINK(car.wheels[0], steer, atan(2 / 5.4));
    SET_LINK(car.wheels[1], steer, atan(2 / 6.6));
    drive(car, 2);
    SET_LINK(car.wheels[2], motor, false);
    run(car.chassis.id.world, 5, trial->rate);
    assert_near(spin_of(car.chassis).y, 2 / 6.6, 0.01);
    assert_near(lob_vec3_distance(position_of(car.chassis), lob_vec3(-1, 0.45, -6)), sqrt(37), 0.15);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(a_motor_keeps_its_speed_under_any_load, 1 << BOX),
                                       AT_RATES(strength_limits_a_motors_acceleration, 1 << BOX),
                                       AT_RATES(a_motor_holds_up_to_its_strength_and_then_gives, 1 << BOX),
                                       AT_RATES(a_motor_stalls_at_a_limit_and_can_back_off, 1 << BOX),
                                       AT_RATES(a_motor_stalls_against_a_collider, 1 << BOX),
                                       AT_RATES(a_motor_turns_its_mount_the_other_way, 1 << BOX),
                                       AT_RATES(a_spring_follows_its_closed_form, 1 << BOX),
                                       AT_RATES(a_spring_follows_a_new_target_and_yields_to_a_load, 1 << BOX),
                                       AT_RATES(steering_turns_a_wheels_axle, 1 << BOX),
                                       AT_RATES(a_car_settles_on_its_suspension_and_drives, 1 << BOX),
                                       AT_RATES(a_steered_car_drives_in_a_circle, 1 << BOX)};
    return RUN_TESTS(tests, argc, argv);
}
