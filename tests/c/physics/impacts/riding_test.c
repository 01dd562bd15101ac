/// Bodies that stand on a collider whose velocity changes.
#include "../rig.h"

/// These tests need many steps, so the single-step trial uses another rate.
#define STEPPED (trial->rate ? trial->rate : 50)

typedef struct Lift {
    LobWorld *world;
    LobCollider deck;
    LobBody parent, rider;
    double height; ///< Of the rider's centre, over the deck.
} Lift;

/// A lift and its rider, which have stood still for one step.
static Lift new_lift(const Trial *trial, bool parented, LobVec3 slip) {
    Lift lift = {new_world(10)};
    LobColliderDef deck = collider_of(box_shape(lob_vec3(0, -0.5, 0), lob_vec3(40, 1, 40)));
    LobBodyDef parent = body_of(POINT, 0, zero, zero);
    parent.material.gravity_scale = 0;
    if (parented) deck.parent = lift.parent = add_body(lift.world, parent);
    lift.deck = add_collider(lift.world, deck);
    LobBodyDef rider = body_on(trial->body_kind, 0.2, zero, up, slip);
    rider.material.bounce = rider.material.friction = 0.5;
    lift.rider = add_body(lift.world, rider);
    lift.height = rider.position.y;
    step(lift.world, 1 / STEPPED);
    return lift;
}

static void accelerate(const Lift *lift, double acceleration, double dt) {
    LobBodyDef parent = lob_body_get(lift->parent);
    LobColliderDef deck = lob_collider_get(lift->deck);
    parent.acceleration.y = acceleration;
    deck.velocity.y += acceleration * dt;
    assert_true(lob_body_exists(lift->parent) ? lob_body_set(lift->parent, &parent, NULL)
                                              : lob_collider_set(lift->deck, &deck, NULL));
}

static double clearance(const Lift *lift) {
    return position_of(lift->rider).y - lift->height - lob_collider_offset(lift->deck).y;
}

static void a_lift_that_speeds_up_and_slows_makes_no_hits(Trial *trial) {
    for (int parented = 0; parented < 2; parented++) {
        Lift lift = new_lift(trial, parented, zero);
        for (int i = 0; i < 3 * STEPPED; i++) {
            accelerate(&lift, 8 * cos(3 * i / STEPPED), 1 / STEPPED);
            assert_int_equal(run(lift.world, 1 / STEPPED, 0).count, 0);
            assert_true(lob_body_resting(lift.rider) && stands_on(lift.rider, lift.deck.id, false));
            assert_near(clearance(&lift), 0, parented ? 8.0 / (2 * 60 * 60) + 1e-9 : 1e-9);
        }
    }
}

/// After a second at 15 m/s² against gravity's 10, they are 2.5 m apart.
static void a_lift_that_outruns_gravity_leaves_its_rider(Trial *trial) {
    for (int parented = 0; parented < 2; parented++) {
        Lift lift = new_lift(trial, parented, zero);
        for (int i = 0; i < STEPPED; i++) {
            accelerate(&lift, -15, 1 / STEPPED);
            step(lift.world, 1 / STEPPED);
        }
        assert_near(clearance(&lift), 2.5, 15 / STEPPED);
    }
}

static void a_lift_that_starts_at_once_strikes_its_rider(Trial *trial) {
    Lift lift = new_lift(trial, false, zero);
    accelerate(&lift, 2, 1);
    assert_int_equal(run(lift.world, 0.1, trial->rate).count, 1);
    assert_near(velocity_of(lift.rider).y, 2 * 1.5 - 10 * 0.1, 1e-9);
}

static void friction_follows_the_weight_in_a_lift(Trial *trial) {
    for (int acceleration = -6; acceleration <= 6; acceleration += 12) {
        Lift lift = new_lift(trial, false, lob_vec3(10, 0, 0));
        double before = velocity_of(lift.rider).x;
        for (int i = 0; i < STEPPED; i++) {
            accelerate(&lift, acceleration, 1 / STEPPED);
            step(lift.world, 1 / STEPPED);
        }
        assert_near(velocity_of(lift.rider).x, before - 0.5 * (10 + acceleration), 1e-9);
    }
}

static void a_sinking_lift_leaves_its_rider_on_a_thin_floor(Trial *trial) {
    Lift lift = new_lift(trial, true, zero);
    LobColliderDef floor = collider_of(sheet_shape(10, 1));
    floor.position.y = -0.3;
    add_collider(lift.world, floor);
    accelerate(&lift, -5, 0);
    run(lift.world, 4, trial->rate);
    assert_near(position_of(lift.rider).y, lift.height - 0.3, 1e-6);
}

static void a_forecast_knows_of_the_jolt(Trial *trial) {
    Lift lift = new_lift(trial, false, zero);
    accelerate(&lift, 0.2, 1);
    LobBodyDef def = lob_body_get(lift.rider);
    LobForecast forecast;
    assert_true(lob_world_forecast(lift.world, NULL, &def, lift.rider, &forecast, NULL));
    rig.worlds[rig.world_count++] = forecast.world;
    assert_int_equal(run(forecast.world, 0.01, 0).count, 0);
    assert_near(position_of(forecast.body).y, lift.height + 0.002, 1e-9);
}

/// Friction brings the two to the mean of their speeds, on a floor that has none.
static void a_box_rests_on_a_sliding_box(Trial *trial) {
    LobWorld *world = new_world(10);
    LobColliderDef ice = lob_default_collider();
    ice.friction_scale = 0;
    add_collider(world, ice);
    LobBodyDef def = body_on(BOX, 0.5, zero, up, lob_vec3(2, 0, 0));
    def.material.friction = 0.5;
    LobBody sledge = add_body(world, def);
    def.position.y += 1;
    def.velocity.x = 1;
    LobBody load = add_body(world, def);
    run(world, 0.05, trial->rate);
    assert_false(lob_body_resting(load));
    run(world, 1, trial->rate);
    assert_true(lob_body_resting(load) && stands_on(load, sledge.id, true));
    assert_false(lob_body_resting(sledge));
    assert_vec3_near(velocity_of(load), lob_vec3(1.5, 0, 0), 2e-3);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(a_lift_that_speeds_up_and_slows_makes_no_hits, BODIES),
                                       AT_RATES(a_lift_that_outruns_gravity_leaves_its_rider, BODIES),
                                       AT_RATES(a_lift_that_starts_at_once_strikes_its_rider, BODIES),
                                       AT_RATES(friction_follows_the_weight_in_a_lift, BODIES),
                                       AT_RATES(a_sinking_lift_leaves_its_rider_on_a_thin_floor, BODIES),
                                       AT_RATES(a_forecast_knows_of_the_jolt, BODIES),
                                       AT_RATES(a_box_rests_on_a_sliding_box, 1 << BOX)};
    return RUN_TESTS(tests, argc, argv);
}
