/// Colliders that stop only what comes from one side.
#include "../levels.h"

typedef enum Platform { SLAB, PLANE, HULL, CLOSED_MESH, OPEN_MESH, TILES, PLATFORM_COUNT } Platform;

/// It is one-way, with its top at y = 0. Those with a thickness are 1 m thick and 4 m wide.
static LobCollider add_platform(LobWorld *world, Platform platform) {
    static const LobVec3 wedge[] = {{-2, 0, -2}, {2, 0, -2}, {-2, 0, 2}, {2, 0, 2}, {0, -1, -2}, {0, -1, 2}};
    LobColliderDef def = collider_of(box_shape(lob_vec3(0, -0.5, 0), lob_vec3(4, 1, 4)));
    if (platform == PLANE) def.shape = plane_shape(zero, up);
    if (platform == HULL) def.shape = hull_shape(wedge, COUNT(wedge));
    if (platform == CLOSED_MESH) def.shape = box_as_mesh(def.shape.box);
    if (platform == OPEN_MESH) def.shape = sheet_shape(4, 4);
    if (platform == TILES) {
        def = tile_collider(tiles_of("----|"), '-', tile_shape(1, 1, 1));
        def.position = lob_vec3(-2, -1, 0);
    }
    def.one_way = up;
    LobCollider collider = add_collider(world, def);
    lob_tiles_release(def.tiles);
    return collider;
}

static void a_jump_passes_through_and_lands_on_top(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    LobCollider platform = add_platform(world, (Platform)variant->choice);
    Subject subject = add_form_at(world, variant, lob_vec3(0.1, -1.6, 0), lob_vec3(0, 6, 0));
    assert_int_equal(run(world, 0.3, variant->rate).count, 0);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(0.1, -0.25, 0), 1e-9);
    assert_int_equal(lob_body_contacts(subject.body, NULL, 0), 0);
    Hits hits = run(world, 0.6, variant->rate);
    assert_int_equal(impacts_in(hits, variant), 1);
    assert_near(hits.first[0].time, 0.8, tolerance_for(variant, 1.0 / 240));
    assert_vec3_near(hits.first[0].normal, up, 1e-6);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(0.1, 0, 0), tolerance_for(variant, 1e-3));
    assert_true(variant->form == AS_PARTICLE || stands_on(subject.body, platform.id, false));
}

/// One turns back wholly inside the platform, and the other with its feet just under the top.
static void a_short_jump_falls_back(const Variant *variant) {
    const LobVec3 starts[] = {{-0.6, -2.5, 0}, {0.6, -1.9, 0}};
    LobWorld *world = world_for(variant, 10);
    add_platform(world, (Platform)variant->choice);
    Subject subjects[2];
    for (int i = 0; i < 2; i++) subjects[i] = add_form_at(world, variant, starts[i], lob_vec3(0, 6, 0));
    assert_int_equal(run(world, 1.2, variant->rate).count, 0);
    for (int i = 0; i < 2; i++) assert_vec3_near(feet_of(subjects[i], variant), starts[i], 1e-9);
}

static void what_comes_from_the_edge_flies_on(const Variant *variant) {
    LobWorld *world = world_for(variant, 1);
    add_platform(world, (Platform)variant->choice);
    Subject subject = add_form_at(world, variant, lob_vec3(-3, -0.3, 0), lob_vec3(6, 0, 0));
    assert_int_equal(run(world, 1, variant->rate).count, 0);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(3, -0.8, 0), 1e-9);
}

static void what_is_part_way_through_catches_on_no_seam(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    add_platform(world, (Platform)variant->choice);
    Subject subject = add_form_at(world, variant, lob_vec3(-1.5, -0.1, 0), lob_vec3(10, 0, 0));
    assert_int_equal(run(world, 0.3, variant->rate).count, 0);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(1.5, -0.1, 0), 1e-9);
}

static void a_slide_goes_on_from_a_solid_floor(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    add_platform(world, (Platform)variant->choice);
    add_shape(world, box_shape(lob_vec3(-3, -0.5, 0), lob_vec3(2, 1, 4)));
    Subject subject = add_form_at(world, variant, lob_vec3(-2.7, 0, 0), lob_vec3(6, 0, 0));
    run(world, 0.5, variant->rate);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(0.3, 0, 0), tolerance_for(variant, 1e-3));
}

static void a_bullet_is_stopped(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    add_platform(world, (Platform)variant->choice);
    Subject subject = add_form_at(world, variant, lob_vec3(0.1, 3, 0), lob_vec3(0, -500, 0));
    run(world, 1.0 / 30, variant->rate);
    assert_near(feet_of(subject, variant).y, 0, tolerance_for(variant, 0.1));
}

static const LobVec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};

/// Shoots at a cube about the origin from every side in turn.
static void assert_stops_only_from(LobWorld *world, const Variant *variant, LobVec3 closed) {
    for (size_t i = 0; i < (variant->flat ? 4 : 6); i++) {
        LobBodyDef def = form_at(variant, zero, lob_vec3_scale(sides[i], -40));
        def.position = lob_vec3_scale(sides[i], 2);
        Subject subject = add_form(world, variant, def);
        bool stops = lob_vec3_equal(sides[i], closed);
        assert_int_equal(impacts_in(run(world, 0.1, variant->rate), variant), stops);
        assert_vec3_near(flight_of(subject).velocity, stops ? zero : def.velocity, tolerance_for(variant, 0.5));
        lob_body_remove(subject.body);
        lob_particles_remove(subject.set);
    }
}

static void any_side_can_be_the_closed_one(const Variant *variant) {
    if (variant->flat && sides[variant->choice].z != 0) return;
    LobWorld *world = world_for(variant, 0);
    LobCollider cube = add_shape(world, box_shape(zero, lob_vec3(2, 2, 2)));
    SET_COLLIDER(cube, one_way, lob_vec3_scale(sides[variant->choice], variant->choice % 2 ? 1e-3 : 50));
    assert_stops_only_from(world, variant, sides[variant->choice]);
}

static void the_side_turns_with_the_collider(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    LobCollider cube = add_shape(world, box_shape(zero, lob_vec3(2, 2, 2)));
    SET_COLLIDER(cube, one_way, up);
    SET_COLLIDER(cube, rotation, lob_quat_axis_angle(z_axis, -LOB_PI / 2));
    assert_stops_only_from(world, variant, x_axis);
}

static void reversing_the_side_drops_a_sleeper(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    LobCollider platform = add_platform(world, SLAB);
    Subject subject = add_form_at(world, variant, zero, zero);
    run(world, 0.5, variant->rate);
    assert_true(is_resting(subject));
    SET_COLLIDER(platform, one_way, down);
    run(world, 0.6, variant->rate);
    assert_near(feet_of(subject, variant).y, -1.8, tolerance_for(variant, 1e-3));
}

static void a_stack_rests_on_it(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    LobCollider platform = add_platform(world, (Platform)variant->choice);
    for (int i = 0; i < 3; i++) {
        LobBodyDef def = form_at(variant, lob_vec3(0.1, 0.55 * i + 0.05, 0), zero);
        def.material.friction = 0.6;
        def.mass = 1 + 4 * i;
        add_body(world, def);
    }
    run(world, 2, variant->rate);
    assert_true(all_rest(world) && stands_on(lob_world_first_body(world), platform.id, false));
    int level = 0;
    EACH_BODY(body, world) assert_vec3_near(position_of(body), lob_vec3(0.1, 0.25 + 0.5 * level++, 0), 0.02);
}

static void linked_bodies_pass_through_and_land(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    add_platform(world, (Platform)variant->choice);
    Subject left = add_form_at(world, variant, lob_vec3(-0.6, -1.6, 0), lob_vec3(0, 6, 0));
    Subject right = add_form_at(world, variant, lob_vec3(0.6, -1.6, 0), lob_vec3(0, 6, 0));
    add_link(link_of(LOB_LINK_ROD, left.body, right.body, zero));
    assert_int_equal(run(world, 0.6, variant->rate).count, 0);
    assert_vec3_near(feet_of(left, variant), lob_vec3(-0.6, 0.2, 0), 1e-6);
    run(world, 0.3, variant->rate);
    assert_vec3_near(feet_of(right, variant), lob_vec3(0.6, 0, 0), 1e-3);
}

static void a_lift_sinks_past_a_body_and_then_picks_it_up(const Variant *variant) {
    LobWorld *world = world_for(variant, 10);
    LobCollider lift = add_platform(world, (Platform)variant->choice);
    add_shape(world, plane_shape(lob_vec3(0, -2, 0), up));
    Subject subject = add_form_at(world, variant, lob_vec3(0.1, -2, 0), zero);
    SET_COLLIDER(lift, velocity, lob_vec3(0, -11, 0));
    assert_int_equal(run(world, 0.2, variant->rate).count, 0);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(0.1, -2, 0), tolerance_for(variant, 1e-3));
    SET_COLLIDER(lift, velocity, lob_vec3(0, 2, 0));
    run(world, 0.3, variant->rate);
    assert_vec3_near(feet_of(subject, variant), lob_vec3(0.1, -1.6, 0), 1e-3);
}

static void a_rising_lift_catches_a_body_that_rises_more_slowly(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    LobCollider lift = add_platform(world, (Platform)variant->choice);
    SET_COLLIDER(lift, velocity, lob_vec3(0, 5, 0));
    Subject subject = add_form_at(world, variant, lob_vec3(0.1, 0.45, 0), lob_vec3(0, 2, 0));
    Hits hits = run(world, 0.2, variant->rate);
    assert_int_equal(impacts_in(hits, variant), 1);
    assert_near(hits.first[0].time, 0.15, tolerance_for(variant, 1.0 / 240));
    assert_near(feet_of(subject, variant).y, 1, tolerance_for(variant, 0.01));
}

static void rays_and_casts_hit_it_only_from_above(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    add_platform(world, (Platform)variant->choice);
    LobShape crate = box_shape(zero, lob_vec3(0.5, 0.5, 0.5));
    LobCast casts[] = {cast_from(lob_vec3(0.1, 3, 0), down), cast_from(lob_vec3(0.1, -3, 0), up),
                       cast_from(lob_vec3(-5, -0.1, 0), x_axis), cast_from(lob_vec3(0.1, -0.5, 0), down)};
    for (size_t i = 0; i < COUNT(casts); i++) {
        LobCast thick = casts[i];
        thick.radius = 0.25;
        LobCastHit hits[] = {cast_ray(world, casts[i]), cast_ray(world, thick), cast_shape(world, crate, casts[i])};
        for (size_t k = 0; k < COUNT(hits); k++)
            if (i == 0) assert_near(hits[k].distance, k == 0 ? 3 : 2.75, 1e-8);
            else assert_true(hits[k].distance == INFINITY);
    }
    assert_int_equal(count_overlaps(world, (LobOverlap){crate}), 1);
}

static void a_sensor_ignores_its_side(const Variant *variant) {
    LobWorld *world = world_for(variant, 0);
    LobCollider sensor = add_platform(world, SLAB);
    SET_COLLIDER(sensor, sensor, true);
    add_form_at(world, variant, lob_vec3(0, -2, 0), lob_vec3(0, 6, 0));
    assert_int_equal(run(world, 0.5, variant->rate).count, 1);
}

static void a_side_that_is_not_finite_is_refused(void **state) {
    (void)state;
    LobColliderDef def = lob_default_collider();
    def.one_way.x = NAN;
    assert_refused(lob_collider_exists(lob_collider_create(new_world(0), &def, &error)), "one_way");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        VARIED_OVER(a_jump_passes_through_and_lands_on_top, ANY_FORM, PLATFORM_COUNT),
        VARIED_OVER(a_short_jump_falls_back, ANY_FORM, PLATFORM_COUNT),
        VARIED_OVER(what_comes_from_the_edge_flies_on, ANY_FORM, PLATFORM_COUNT),
        VARIED_OVER(what_is_part_way_through_catches_on_no_seam, ANY_FORM, PLATFORM_COUNT),
        VARIED_OVER(a_slide_goes_on_from_a_solid_floor, ANY_FORM, PLATFORM_COUNT),
        VARIED_OVER(a_bullet_is_stopped, ANY_FORM, PLATFORM_COUNT),
        VARIED_OVER(any_side_can_be_the_closed_one, ANY_FORM, COUNT(sides)),
        VARIED(the_side_turns_with_the_collider, ANY_FORM),
        VARIED(reversing_the_side_drops_a_sleeper, ANY_FORM),
        VARIED_OVER(a_stack_rests_on_it, 1 << AS_BOX | 1 << AS_TURNING_BOX, PLATFORM_COUNT),
        VARIED_OVER(linked_bodies_pass_through_and_land, 1 << AS_POINT | 1 << AS_BALL | 1 << AS_COMPOUND,
                    PLATFORM_COUNT),
        VARIED_OVER(a_lift_sinks_past_a_body_and_then_picks_it_up, ANY_FORM, PLATFORM_COUNT),
        VARIED_OVER(a_rising_lift_catches_a_body_that_rises_more_slowly, ANY_FORM, PLATFORM_COUNT),
        VARIED_OVER(rays_and_casts_hit_it_only_from_above, 1 << AS_BALL, PLATFORM_COUNT),
        VARIED(a_sensor_ignores_its_side, ANY_BODY),
        ONCE(a_side_that_is_not_finite_is_refused)};
    return RUN_TESTS(tests, argc, argv);
}
