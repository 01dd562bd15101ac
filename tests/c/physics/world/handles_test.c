/// Stale handles, refused definitions and running out of memory.
#include "../rig.h"

#include <string.h>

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

/// Carries on after a failed allocation. The handle that results is stale, and using it must be harmless.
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
    const struct CMUnitTest tests[] = {ONCE(a_stale_handle_stays_stale), ONCE(bad_numbers_are_refused_by_name),
                                       ONCE(running_out_of_memory_leaves_a_usable_world)};
    return RUN_TESTS(tests, argc, argv);
}
