/// Turning bodies and joints on any number of threads, on either instruction set, and short of memory.
#include "../turning.h"

#include "physics/world/switches.h"

/// 2,187 bodies of every shape fall into each other. Some are joined to the body made before.
static uint64_t hash_of_a_pile(int threads, bool portable) {
    enum { SIDE = 27, LAYERS = 3 };
    LobPool *pool = lob_pool_create(threads, NULL);
    assert_non_null(pool);
    LobContext context = {.workers = lob_pool_workers(pool)};
    LobWorldDef world_def = lob_default_world();
    LobWorld *world = lob_world_create(&context, &world_def, NULL);
    if (portable) world_use_portable_path(world);
    add_floor(world);
    Trial trial = {.random = lob_random_seeded(1)};
    LobBody last = the_world;
    for (int i = 0; i < SIDE * SIDE * LAYERS; i++) {
        int column = i % SIDE, row = i / SIDE % SIDE, layer = i / SIDE / SIDE;
        LobBodyDef def = turning_body(lob_vec3_scale(lob_vec3(column, layer + 0.5, row), 0.55));
        def.rotation = random_turn(&trial.random);
        def.velocity = lob_vec3_add_scaled(random_point(&trial.random, 1), up, -2 * layer);
        def.spin = random_point(&trial.random, 3);
        def.material.bounce = 0.2;
        def.rolling_friction = i % 7 ? 0 : 0.05;
        LobBody body = add_built(world, &trial, def, i % 2 ? A_BOX : (Build)(i / 2 % BUILD_COUNT), 0.5);
        if (i % 31 < 3 && column > 0)
            add_link(link_of((LobLinkKind)(LOB_LINK_HINGE + i % 5), body, last, def.position));
        last = body;
    }
    Hits hits = run(world, 0.15, 60);
    assert_true(hits.count > COUNT(hits.first));
    EACH_BODY(body, world) assert_near(motion_of(body).center.y, 1.5, 1.5);
    uint64_t hash = lob_world_hash(world) * 31 + hits.count;
    for (size_t i = 0; i < COUNT(hits.first); i++) hash = hash * 31 + hits.first[i].body.id.index;
    lob_world_destroy(world);
    lob_pool_destroy(pool);
    return hash;
}

static void every_thread_count_and_path_agrees(void **state) {
    (void)state;
    uint64_t hash = hash_of_a_pile(1, false);
    assert_int_equal(hash_of_a_pile(2, false), hash);
    assert_int_equal(hash_of_a_pile(5, false), hash);
    assert_int_equal(hash_of_a_pile(2, true), hash);
}

/// Twelve touching bodies, a loop of joints of which one breaks, and a spinning hull. False if any was refused.
static bool populate(LobWorld *world, const LobContext *context) {
    static const LobVec3 corners[] = {{0.2, 0.2, 0.2}, {0.2, -0.2, -0.2}, {-0.2, 0.2, -0.2}, {-0.2, -0.2, 0.2}};
    LobColliderDef collider = lob_default_collider();
    bool made = lob_collider_exists(lob_collider_create(world, &collider, NULL));
    LobShape shapes[] = {capsule_shape(zero, lob_vec3(0, 0, 0.3), 0.15), box_shape(zero, lob_vec3(0.4, 0.4, 0.4)),
                         sphere_shape(zero, 0.2)};
    made &= lob_shape_from_points(context, corners, COUNT(corners), &shapes[2], NULL);
    LobBody last = the_world;
    for (int i = 0; i < 12; i++) {
        int column = i % 6, layer = i / 6;
        LobBodyDef def = turning_body(lob_vec3(0.39 * column, 0.21 + 0.4 * layer, 0));
        def.velocity.y = -2;
        def.shapes = &shapes[i % 3];
        def.shape_count = i % 6 ? 1 : 3;
        LobBody body = lob_body_create(world, &def, NULL);
        made &= lob_body_exists(body);
        LobLinkDef link =
            link_of((LobLinkKind)(LOB_LINK_HINGE + i % 5), body, i == 11 ? the_world : last, def.position);
        if (i == 9) link.break_force = 1;
        if (i >= 6) made &= lob_link_exists(lob_link_create(world, &link, NULL)), last = body;
    }
    collider = collider_of(shapes[2]);
    collider.spin = up;
    collider.position = lob_vec3(0, 0.2, -0.4);
    for (int i = 0; i < 2; i++, collider.sensor = true)
        made &= lob_collider_exists(lob_collider_create(world, &collider, NULL));
    LobBodyDef def = lob_body_get(lob_world_first_body(world));
    def.shapes = shapes;
    def.shape_count = 2;
    made &= lob_body_set(lob_world_first_body(world), &def, NULL);
    lob_shape_release(shapes[2]);
    return made;
}

static bool use_a_world(const LobContext *context) {
    LobWorldDef def = lob_default_world();
    LobWorld *world = lob_world_create(context, &def, NULL);
    if (!world) return false;
    bool furnished = populate(world, context);
    int refusals = 0;
    for (int i = 0; i < 4; i++) refusals += !lob_world_step(world, 1.0 / 60, NULL);
    LobForecast forecast;
    LobBodyDef first = lob_body_get(lob_world_first_body(world));
    if (lob_world_forecast(world, context, &first, lob_world_first_body(world), &forecast, NULL)) {
        refusals += !lob_world_step(forecast.world, 0.1, NULL);
        lob_world_destroy(forecast.world);
    } else refusals++;
    assert_in_range(refusals, 0, furnished);
    if (furnished) {
        assert_int_equal(lob_world_near(world, zero, 100, NULL, 0), 12);
        assert_true(lob_world_raycast(world, &(LobCast){{{0, 9, 0}, {0, -1, 0}, INFINITY}}, &(LobCastHit){0}));
        EACH_BODY(body, world) assert_near(position_of(body).y, 0.5, 0.5);
    }
    lob_world_destroy(world);
    return furnished && refusals == 0;
}

static void running_out_of_memory_leaves_a_usable_world(void **state) {
    (void)state;
    fail_each_allocation(use_a_world);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {ONCE(every_thread_count_and_path_agrees),
                                       ONCE(running_out_of_memory_leaves_a_usable_world)};
    return RUN_TESTS(tests, argc, argv);
}
