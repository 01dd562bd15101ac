/// Bodies that are crushed, dragged against something, or made inside each other.
#include "../turning.h"

static LobWorld *floored_world(void) {
    LobWorld *world = new_world(9.81);
    add_floor(world);
    return world;
}

/// The lift meets the body after 0.75 s, and its underside nears the floor after 1.7 s.
static void crush_under_a_lift(const Trial *trial, bool turns) {
    LobWorld *world = floored_world();
    add_moving(world, box_shape(lob_vec3(0, 2, 0), lob_vec3(3, 0.5, 2)), lob_vec3(0, -1, 0));
    LobBodyDef def = body_of(trial->body_kind, 0.5, lob_vec3(0, 0.5, 0), zero);
    def.turns = turns;
    LobBody body = add_body(world, def);
    double rate = trial->rate ? trial->rate : 20;
    for (int i = 0; i < 1.7 * rate; i++) {
        LobVec3 before = position_of(body);
        step(world, 1 / rate);
        assert_at_most(lob_vec3_distance(position_of(body), before), 1.5 / rate);
        assert_near(position_of(body).y, 0.25, 0.255);
        if (turns) continue;
        assert_vec3_near(position_of(body), def.position, 5e-3);
        assert_vec3_near(velocity_of(body), zero, 0.01);
    }
}

static void a_crushed_body_stays_put(Trial *trial) {
    crush_under_a_lift(trial, false);
}

static void a_crushed_body_that_turns_stays_on_its_side(Trial *trial) {
    crush_under_a_lift(trial, true);
}

/// The player's velocity is written in every tick. The wall is at x = 5.
static void a_heavy_player_stops_at_a_light_crate(Trial *trial) {
    LobWorld *world = floored_world();
    add_shape(world, box_shape(lob_vec3(5.5, 5, 0), lob_vec3(1, 10, 4)));
    LobBodyDef def = body_of(BOX, 0.3, lob_vec3(0, 0.9, 0), zero);
    def.size.y = 1.8;
    def.mass = 80;
    LobBody player = add_body(world, def);
    def = body_of(BOX, 0.5, lob_vec3(2, 0.5, 0), zero);
    def.material.friction = 0.5;
    LobBody crate = add_body(world, def);
    double rate = trial->rate ? trial->rate : 20;
    for (int i = 0; i < 3 * rate; i++) {
        SET_BODY(player, velocity.x, 5);
        step(world, 1 / rate);
        assert_at_most(position_of(player).x, position_of(crate).x - 0.6);
    }
    assert_near(position_of(player).x, 3.7, 0.1);
    assert_near(position_of(crate).x, 4.5, 0.05);
}

static void a_body_reeled_in_under_a_ledge_stays_slow(Trial *trial) {
    for (int turns = 0; turns < 2; turns++) {
        LobWorld *world = floored_world();
        add_shape(world, box_shape(lob_vec3(0, 4, 0), lob_vec3(6, 0.5, 6)));
        LobBodyDef def = body_of(trial->body_kind, 0.5, lob_vec3(0, 0.5, 0), zero);
        def.turns = turns;
        LobBody body = add_body(world, def);
        LobLink rope = add_link(link_of(LOB_LINK_ROPE, body, the_world, lob_vec3(0.3, 10, 0)));
        double rate = trial->rate ? trial->rate : 20;
        for (int i = 0; i < 4 * rate; i++) {
            SET_LINK(rope, length, fmax(1, changed.length - 3 / rate));
            LobVec3 before = position_of(body);
            step(world, 1 / rate);
            assert_at_most(speed_of(body), 10);
            assert_at_most(lob_vec3_distance(position_of(body), before) * rate, 10);
            assert_at_most(position_of(body).y, 3.3);
        }
        lob_link_remove(rope);
        run(world, 2, rate);
        assert_at_most(lob_vec3_length(position_of(body)), 20);
    }
}

typedef struct Peak {
    TestMemory memory;
    size_t bytes;
} Peak;

static void *resize_and_note_peak(void *state, void *block, size_t old_size, size_t new_size) {
    Peak *peak = state;
    block = test_memory_resize(&peak->memory, block, old_size, new_size);
    if (peak->memory.live_bytes > peak->bytes) peak->bytes = peak->memory.live_bytes;
    return block;
}

/// The most memory in use while a thousand balls fly out of one point, or lie in a pile. It grows with the contacts.
static size_t memory_for_a_thousand(bool bursting, bool turns) {
    static Peak peak;
    static const LobContext context = {{resize_and_note_peak, &peak}, {resize_and_note_peak, &peak}};
    size_t held = peak.bytes = peak.memory.live_bytes;
    LobWorld *world = world_in(&context, 9.81);
    add_floor(world);
    LobRandom random = lob_random_seeded(1);
    for (int i = 0; i < 1000; i++) {
        int column = i % 10, row = i / 10 % 10, layer = i / 100;
        LobBodyDef def = body_of(SPHERE, 0.1, lob_vec3_scale(lob_vec3(column, layer + 0.5, row), 0.1999), zero);
        if (bursting) def.position = lob_vec3(0, 5, 0), def.velocity = lob_vec3_scale(lob_random_direction(&random), 5);
        def.turns = turns;
        add_body(world, def);
    }
    run(world, 0.25, 60);
    EACH_BODY(body, world) assert_at_most(speed_of(body), 10);
    return peak.bytes - held;
}

static void a_burst_from_one_point_costs_about_what_a_pile_does(void **state) {
    (void)state;
    for (int turns = 0; turns < 2; turns++)
        assert_at_most((double)memory_for_a_thousand(true, turns) / memory_for_a_thousand(false, turns), 5);
}

static void turning_bodies_made_inside_each_other_part_gently(Trial *trial) {
    LobWorld *world = new_world(0);
    for (int i = 0; i < 10; i++) {
        LobBodyDef def = turning_body(random_point(&trial->random, 0.2));
        def.rotation = random_turn(&trial->random);
        add_built(world, trial, def, (Build)(i % BUILD_COUNT), 0.5);
    }
    for (int i = 0; i < trial->rate; i++) {
        step(world, 1 / trial->rate);
        EACH_BODY(body, world) assert_at_most(speed_of(body), 3);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {AT_RATES(a_crushed_body_stays_put, SOLIDS),
                                       AT_RATES(a_crushed_body_that_turns_stays_on_its_side, SOLIDS),
                                       AT_RATES(a_heavy_player_stops_at_a_light_crate, 1 << BOX),
                                       AT_RATES(a_body_reeled_in_under_a_ledge_stays_slow, SOLIDS),
                                       ONCE(a_burst_from_one_point_costs_about_what_a_pile_does),
                                       SEEDED(turning_bodies_made_inside_each_other_part_gently, 6)};
    return RUN_TESTS(tests, argc, argv);
}
