/// Attractors, against Kepler's laws and harmonic motion.
#include "../variants.h"

#define SET_ATTRACTOR(handle, field, value) SET_FIELD(LobAttractorDef, attractor, handle, field, value)

static const double strength = 2000, semi_major = 5;
static const LobVec3 sun = {3, -2, 0};
static const double eccentricities[] = {0, 0.6, 0.9};

static LobAttractor add_attractor(LobWorld *world, LobAttractorDef def) {
    LobAttractor attractor = lob_attractor_create(world, &def, NULL);
    assert_true(lob_attractor_exists(attractor));
    return attractor;
}

static LobWorld *solar_system(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    add_attractor(world, (LobAttractorDef){sun, strength, 0.01});
    return world;
}

static double period(void) {
    return 2 * LOB_PI * sqrt(pow(semi_major, 3) / strength);
}

/// The state after so many orbits from the nearest point. The orbit is tilted unless the world is flat.
static LobFlight kepler(const Variant *variant, double orbits) {
    double e = eccentricities[variant->choice], mean = 2 * LOB_PI * orbits, anomaly = mean;
    for (int i = 0; i < 500; i++) anomaly = mean + e * sin(anomaly);
    double rate = 2 * LOB_PI / period() / (1 - e * cos(anomaly));
    LobVec3 major = lob_vec3_scale(x_axis, semi_major);
    LobVec3 minor = lob_vec3_scale(variant->flat ? up : lob_vec3(0, 0.6, 0.8), semi_major * sqrt(1 - e * e));
    return (LobFlight){lob_vec3_add_scaled(lob_vec3_add_scaled(sun, major, cos(anomaly) - e), minor, sin(anomaly)),
                       lob_vec3_add_scaled(lob_vec3_scale(major, -rate * sin(anomaly)), minor, rate * cos(anomaly))};
}

/// Those that turn are spinning, and the capsule and the compound tumble.
static LobBodyDef satellite(const Variant *variant, double orbits) {
    LobFlight start = kepler(variant, orbits);
    LobBodyDef def = form_at(variant, zero, start.velocity);
    def.position = start.position;
    def.spin = lob_vec3(2, 1, 3);
    def.mass = 7;
    def.material.gravity_scale = 0.5;
    return def;
}

static void an_orbit_follows_keplers_equation(const Variant *variant) {
    LobWorld *world = solar_system(variant);
    LobBody body = add_body(world, satellite(variant, 0.3));
    LobForecast forecast = forecast_of(body);
    LobVec3 momentum = variant->form == AS_POINT ? zero : motion_of(body).angular_momentum;
    run(world, period(), variant->rate);
    assert_vec3_near(position_of(body), kepler(variant, 1.3).position, 1e-6);
    run(world, 1.5 * period(), variant->rate);
    assert_vec3_near(position_of(body), kepler(variant, 2.8).position, 2.5e-6);
    if (variant->form >= AS_TURNING_BALL) assert_vec3_near(motion_of(body).angular_momentum, momentum, 1e-8);
    step(forecast.world, 2.5 * period());
    assert_vec3_near(position_of(forecast.body), kepler(variant, 2.8).position, 2.5e-6);
}

static void the_pull_acts_on_the_centre_of_mass(const Variant *variant) {
    LobWorld *world = solar_system(variant);
    LobBodyDef def = satellite(variant, 0);
    def.has_center_of_mass = true;
    def.center_of_mass = lob_vec3(0.2, 0.1, 0);
    def.position = lob_vec3_sub(def.position, def.center_of_mass);
    LobBody body = add_body(world, def);
    run(world, 0.7 * period(), variant->rate);
    assert_vec3_near(lob_body_to_world(body, def.center_of_mass), kepler(variant, 0.7).position, 1e-6);
}

/// Two on one circular orbit keep their distance, so the rod between them bears nothing.
static void linked_bodies_orbit_too(const Variant *variant) {
    LobWorld *world = solar_system(variant);
    LobBody ahead = add_body(world, satellite(variant, 0.1)), behind = add_body(world, satellite(variant, 0));
    add_link(link_of(LOB_LINK_ROD, ahead, behind, zero));
    run(world, period() / 2, variant->rate);
    assert_vec3_near(position_of(ahead), kepler(variant, 0.6).position, 5e-3);
    assert_vec3_near(position_of(behind), kepler(variant, 0.5).position, 5e-3);
}

static void a_rod_bears_the_pull(const Variant *variant) {
    LobWorld *world = solar_system(variant);
    LobBodyDef def = satellite(variant, 0);
    def.velocity = def.spin = zero;
    LobLink rod = add_link(link_of(LOB_LINK_ROD, add_body(world, def), the_world, lob_vec3_add(def.position, x_axis)));
    run(world, 0.2, variant->rate);
    assert_vec3_near(lob_link_state(rod).force, lob_vec3(def.mass * strength / semi_major / semi_major, 0, 0), 0.1);
}

/// The two add up to a spring of 4 rad/s about the origin, which gravity lowers by 0.5.
static void motion_inside_the_radius_is_harmonic(const Variant *variant) {
    LobWorld *world = world_for(variant, 8);
    add_attractor(world, (LobAttractorDef){{1, 0, 0}, 12000, 10});
    add_attractor(world, (LobAttractorDef){{-3, 0, 0}, 32000, 20});
    LobBodyDef def = form_at(variant, zero, lob_vec3(0, 4, 0));
    def.position = lob_vec3(2, -0.5, 0);
    LobBody body = add_body(world, def);
    run(world, 1.3, variant->rate);
    assert_vec3_near(position_of(body), lob_vec3(2 * cos(5.2), sin(5.2) - 0.5, 0), 1e-6);
}

/// The time to fall from rest at distance `from` to distance `to`.
static double fall_time(double from, double to) {
    double share = to / from;
    return sqrt(pow(from, 3) / (2 * strength)) * (sqrt(share * (1 - share)) + acos(sqrt(share)));
}

static void a_fall_through_the_centre_comes_up_as_far_again(const Variant *variant) {
    const double radius = variant->choice ? 0.01 : 2, from = 5, frequency = sqrt(strength / pow(radius, 3));
    LobWorld *world = world_for(variant, 0);
    add_attractor(world, (LobAttractorDef){zero, strength, radius});
    LobBody body = add_body(world, body_of(POINT, 0, lob_vec3(from, 0, 0), zero));
    double entry_speed = sqrt(2 * strength * (1 / radius - 1 / from));
    run(world, 2 * (fall_time(from, radius) + atan2(radius * frequency, entry_speed) / frequency), variant->rate);
    assert_vec3_near(position_of(body), lob_vec3(-from, 0, 0), variant->choice ? 1e-4 : 1e-5);
}

static void a_body_lands_and_rests_on_a_planet_until_the_pull_reverses(const Variant *variant) {
    const double ground = 10, reach = reach_of(variant), height = ground + reach;
    LobWorld *world = world_for(variant, 0);
    LobAttractor attractor = add_attractor(world, (LobAttractorDef){zero, strength, 0.01});
    add_shape(world, sphere_shape(zero, ground));
    LobBodyDef def = form_at(variant, zero, zero);
    def.position = lob_vec3(0, -12, 0);
    def.material.friction = 0.6;
    LobBody body = add_body(world, def);
    Hits hits = run(world, 1.2, variant->rate);
    assert_int_equal(hits.count, 1);
    assert_near(hits.first[0].time, fall_time(12, height), fmax(1e-6, tolerance_for(variant, 1.0 / 240)));
    assert_vec3_near(position_of(body), lob_vec3(0, -height, 0), 3e-3);
    assert_true(lob_body_resting(body) && lob_body_ground(body, &(LobOther){0}));

    SET_ATTRACTOR(attractor, strength, -strength);
    run(world, 1, variant->rate);
    assert_near(speed_of(body), sqrt(2 * strength * (1 / height + 1 / position_of(body).y)), 0.01);
    assert_at_most(position_of(body).y, -12);
}

/// Inside the radius, the pull along the floor is a spring of 4 rad/s.
static void an_attractor_under_the_floor_wakes_a_sleeper_and_swings_it(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    add_floor(world);
    Subject subject = add_form_at(world, variant, x_axis, zero);
    run(world, 0.5, variant->rate);
    LobAttractor attractor = add_attractor(world, (LobAttractorDef){down, 16000, 10});
    run(world, 0.5, variant->rate);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(cos(2), 0, 0), 2e-3);
    lob_attractor_remove(attractor);
    run(world, 0.25, variant->rate);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(cos(2) - sin(2), 0, 0), 4e-3);
}

/// They go round one circle in opposite directions, and touch when their centres are 0.5 apart.
static void two_satellites_collide_on_time(const Variant *variant) {
    LobWorld *world = solar_system(variant);
    LobBodyDef def = satellite(variant, 0.5);
    def.velocity = lob_vec3_negate(def.velocity);
    add_body(world, def);
    add_body(world, satellite(variant, 0));
    Hits hits = run(world, 0.25 * period(), variant->rate);
    assert_true(hits.count > 0);
    assert_near(hits.first[0].time, acos(0.25 / semi_major) / (2 * LOB_PI) * period(), 1e-6);
}

static void nothing_is_flung_out_from_the_centre(const Variant *variant) {
    LobWorld *world = solar_system(variant);
    LobBodyDef def = body_of(POINT, 0, lob_vec3_add(sun, x_axis), zero);
    def.material.drag = variant->choice ? 0 : 20;
    LobBody body = add_body(world, def);
    if (variant->choice) {
        LobLinkDef rope = link_of(LOB_LINK_ROPE, body, (LobBody){0}, sun);
        rope.length = 1000;
        add_link(rope);
    }
    for (int i = 0; i < variant->rate; i++) {
        run(world, 1.0 / variant->rate, variant->rate);
        assert_vec3_near(position_of(body), sun, 1.02);
    }
}

static void particles_ignore_attractors(const Variant *variant) {
    LobWorld *world = solar_system(variant);
    add_shape(world, box_shape(lob_vec3(0, 2.5, 0), lob_vec3(1, 1, 1)));
    Subject subject = add_form_at(world, variant, zero, up);
    run(world, 2, variant->rate);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(0, 1.5, 0), 1e-9);
}

static void handles_work_as_the_others_do(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    LobAttractorDef def = lob_default_attractor();
    assert_true(lob_vec3_is_zero(def.position) && def.strength == 1 && def.radius == 0.01);
    LobAttractor first = add_attractor(world, (LobAttractorDef){sun, 5, 2}), second = add_attractor(world, def);
    assert_refused(lob_attractor_set(first, &(LobAttractorDef){{NAN}, 1, 1}, &error), "position");
    assert_refused(lob_attractor_set(first, &(LobAttractorDef){sun, INFINITY, 1}, &error), "strength");
    assert_refused(lob_attractor_exists(lob_attractor_create(world, &(LobAttractorDef){sun, 1, 0}, &error)), "radius");
    assert_near(lob_attractor_get(first).strength, 5, 0);
    lob_attractor_remove(first);
    LobAttractor third = add_attractor(world, def);
    lob_attractor_remove(first);
    assert_false(lob_attractor_exists(first) || lob_attractor_set(first, &def, NULL));
    assert_near(lob_attractor_get(first).strength, 1, 0);
    assert_true(same_id(lob_world_first_attractor(world).id, second.id));
    assert_true(same_id(lob_attractor_next(second).id, third.id));
    assert_false(lob_attractor_exists(lob_attractor_next(third)));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {VARIED_OVER(an_orbit_follows_keplers_equation, ANY_BODY, COUNT(eccentricities)),
                                       VARIED(the_pull_acts_on_the_centre_of_mass, 1 << AS_TURNING_BOX),
                                       VARIED(linked_bodies_orbit_too, 1 << AS_POINT | 1 << AS_TURNING_BOX),
                                       VARIED(a_rod_bears_the_pull, 1 << AS_POINT | 1 << AS_TURNING_BOX),
                                       VARIED(motion_inside_the_radius_is_harmonic, ANY_BODY),
                                       VARIED_OVER(a_fall_through_the_centre_comes_up_as_far_again, 1 << AS_POINT, 2),
                                       VARIED(a_body_lands_and_rests_on_a_planet_until_the_pull_reverses, ANY_BODY),
                                       VARIED(an_attractor_under_the_floor_wakes_a_sleeper_and_swings_it, ANY_BODY),
                                       VARIED(two_satellites_collide_on_time, 1 << AS_BALL | 1 << AS_TURNING_BALL),
                                       VARIED_OVER(nothing_is_flung_out_from_the_centre, 1 << AS_POINT, 2),
                                       VARIED(particles_ignore_attractors, 1 << AS_PARTICLE),
                                       ONCE(handles_work_as_the_others_do)};
    return RUN_TESTS(tests, argc, argv);
}
