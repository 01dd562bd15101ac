/// Piles large enough to be cut into zones and shared among threads.
#include "../rig.h"

enum { LAYERS = 3, WIDE = 30, WIDER = 54 };
static const double HALF = 0.1, PITCH = 0.199;

/// Layers of spheres and boxes that press on each other, walled in. Some are tied to the body made before.
static void heap_up(LobWorld *world, int columns, bool walled, LobRandom random) {
    static const LobVec3 walls[] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    for (size_t i = 0; walled && i < COUNT(walls); i++) {
        double far = i < 3 ? -HALF : (columns - 1) * PITCH + HALF;
        add_shape(world, plane_shape(lob_vec3(far, far, far), walls[i]));
    }
    LobLinkDef link = lob_default_link(LOB_LINK_ROD);
    link.length = PITCH;
    for (int i = 0; i < columns * columns * LAYERS; i++) {
        int column = i % columns, row = i / columns % columns, layer = i / columns / columns;
        LobVec3 velocity = {lob_random_uniform(&random, -0.2, 0.2), lob_random_uniform(&random, -0.2, 0.2), 0};
        LobBodyDef def =
            body_of(i % 61 ? SPHERE : BOX, HALF, lob_vec3_scale(lob_vec3(column, layer, row), PITCH), velocity);
        def.mass = 1 + i % 3;
        def.material.bounce = 0.3;
        def.material.friction = 0.2;
        link.b = link.a;
        link.a = add_body(world, def);
        if (walled && i % 97 == 5 && column > 0) assert_true(lob_link_exists(lob_link_create(world, &link, NULL)));
    }
}

static uint64_t hash_of_a_heap(int threads) {
    LobPool *pool = lob_pool_create(threads, NULL);
    assert_non_null(pool);
    LobContext context = {.workers = lob_pool_workers(pool)};
    LobWorldDef def = lob_default_world();
    LobWorld *world = lob_world_create(&context, &def, NULL);
    heap_up(world, WIDER, true, lob_random_seeded(1));
    Hits hits = run(world, 2.0 / 60, 60);
    assert_true(hits.count > COUNT(hits.first));
    uint64_t hash = lob_world_hash(world) * 31 + hits.count;
    for (size_t i = 0; i < COUNT(hits.first); i++) hash = hash * 31 + hits.first[i].body.id.index;
    lob_world_destroy(world);
    lob_pool_destroy(pool);
    return hash;
}

static void every_thread_count_agrees(void **state) {
    (void)state;
    uint64_t hash = hash_of_a_heap(1);
    assert_int_equal(hash_of_a_heap(2), hash);
    assert_int_equal(hash_of_a_heap(5), hash);
}

typedef struct Totals {
    LobVec3 momentum;
    double energy;
} Totals;

static Totals totals_of(LobWorld *world) {
    Totals totals = {zero};
    EACH_BODY(body, world) {
        LobBodyDef def = lob_body_get(body);
        totals.momentum = lob_vec3_add_scaled(totals.momentum, def.velocity, def.mass);
        totals.energy += def.mass * lob_vec3_length2(def.velocity) / 2;
    }
    return totals;
}

static void in_free_space_it_keeps_its_momentum_and_gains_no_energy(void **state) {
    (void)state;
    LobWorld *world = new_world(0);
    heap_up(world, WIDE, false, lob_random_seeded(2));
    Totals first = totals_of(world), last = first;
    for (int i = 0; i < 8; i++) {
        step(world, 1.0 / 60);
        Totals now = totals_of(world);
        assert_at_most(lob_vec3_distance(now.momentum, first.momentum), 1e-9);
        // Compressed contacts hold a little, which is not counted here, and give it back.
        assert_at_most(now.energy, fmin(first.energy, last.energy + 1e-3 * first.energy));
        last = now;
    }
    assert_at_most(last.energy, 0.9 * first.energy);
}

/// The stacks lie along Y, so that the cut between the zones goes through every one of them.
static void stacks_stand_across_a_cut(void **state) {
    (void)state;
    enum { SIDE = 15, HEIGHT = 10 };
    LobWorld *world = new_world(10);
    add_floor(world);
    for (int i = 0; i < SIDE * SIDE * HEIGHT; i++) {
        int level = i % HEIGHT, column = i / HEIGHT % SIDE, row = i / HEIGHT / SIDE;
        LobBodyDef def = body_of(BOX, 0.5, lob_vec3(0.2 * column, 0.5 + level, 0.2 * row), zero);
        def.size.x = def.size.z = 0.1;
        add_body(world, def);
    }
    run(world, 0.5, 60);
    int i = 0;
    EACH_BODY(body, world) {
        assert_at_most(fabs(position_of(body).y - (0.5 + i++ % HEIGHT)), 0.01);
        assert_true(lob_body_ground(body, &(LobOther){0}));
    }
}

static void running_out_of_memory_leaves_it_usable(void **state) {
    (void)state;
    TestMemory memory = {0};
    LobContext context = test_context(&memory);
    LobWorldDef def = lob_default_world();
    LobWorld *world = lob_world_create(&context, &def, NULL);
    heap_up(world, WIDE, true, lob_random_seeded(3));
    step(world, 1.0 / 60);
    for (long refused = 1; memory.allocations >= memory.fail_at; refused++) {
        memory.fail_at = memory.allocations + refused;
        bool stepped = lob_world_step(world, 1.0 / 480, NULL);
        assert_true(stepped == (memory.allocations < memory.fail_at));
    }
    EACH_BODY(body, world) assert_at_most(-1e-3, position_of(body).y);
    lob_world_destroy(world);
    assert_int_equal(memory.live_bytes, 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {ONCE(every_thread_count_agrees),
                                       ONCE(in_free_space_it_keeps_its_momentum_and_gains_no_energy),
                                       ONCE(stacks_stand_across_a_cut), ONCE(running_out_of_memory_leaves_it_usable)};
    return RUN_TESTS(tests, argc, argv);
}
