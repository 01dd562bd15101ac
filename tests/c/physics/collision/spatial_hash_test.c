/// The broad phase and the hash grid, checked against brute force.
#include "../rig.h"

#include "physics/collision/broad_phase.h"
#include "physics/collision/hash_grid.h"

#include <string.h>

enum { BOXES = 400 };

/// Coordinates are eighths of a metre, which floats hold exactly. Sizes span several levels, and every fourth box is in
/// one cluster.
static LobBounds random_box(Trial *trial, int index) {
    double corner[3], size[3], largest = exp2(between(trial, -2, index % 20 == 1 ? 9 : 2));
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = round(8 * between(trial, -1, 1) * (index % 4 == 0 ? 0.2 : index % 7 == 0 ? 400 : 6)) / 8;
        size[axis] = ceil(8 * between(trial, 0.3, 1) * largest) / 8;
    }
    LobVec3 min = lob_vec3(corner[0], corner[1], corner[2]);
    return (LobBounds){min, lob_vec3_add(min, lob_vec3(size[0], size[1], size[2]))};
}

static bool overlap(LobBounds a, LobBounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}

static bool tally_one(void *row, uint32_t item) {
    ((uint8_t *)row)[item]++;
    return true;
}

static bool tally(void *row, uint32_t *items, int count) {
    for (int i = 0; i < count; i++) tally_one(row, items[i]);
    return true;
}

static void each_overlapping_pair_is_found_once(Trial *trial) {
    static uint8_t found[BOXES][BOXES];
    LobBounds boxes[BOXES];
    memset(found, 0, sizeof found);
    BroadPhase broad_phase;
    assert_true(broad_phase_init(&broad_phase, NULL, BOXES, between(trial, 0.1, 3)));
    for (int i = 0; i < BOXES; i++) {
        boxes[i] = random_box(trial, i);
        broad_phase_set_bounds(&broad_phase, i, i % 50 == 3 ? NULL : &boxes[i]);
    }
    broad_phase_build(&broad_phase);
    for (uint32_t i = 0; i < broad_phase_size(&broad_phase); i++)
        broad_phase_query(&broad_phase, i, tally, found[broad_phase.packed[i].item]);
    broad_phase_free(&broad_phase);
    for (int i = 0; i < BOXES; i++)
        for (int j = i; j < BOXES; j++)
            assert_int_equal(found[i][j] + found[j][i],
                             i != j && i % 50 != 3 && j % 50 != 3 && overlap(boxes[i], boxes[j]));
}

static void a_grid_finds_boxes_where_they_were_last_put(Trial *trial) {
    LobBounds boxes[BOXES];
    HashGrid grid;
    assert_true(hash_grid_init(&grid, NULL, BOXES, between(trial, 0.1, 3)));
    for (int i = 0; i < BOXES; i++) assert_int_equal(hash_grid_add(&grid, boxes[i] = random_box(trial, i), i), i);
    for (int round = 0; round < BOXES; round++) {
        uint32_t moved = (uint32_t)lob_random_up_to(&trial->random, BOXES - 1);
        hash_grid_move(&grid, moved, boxes[moved] = random_box(trial, round));
        uint8_t found[BOXES] = {0};
        LobBounds query = random_box(trial, round + 1);
        hash_grid_query(&grid, query, tally_one, found);
        for (int i = 0; i < BOXES; i++) assert_int_equal(found[i], overlap(query, boxes[i]));
    }
    hash_grid_free(&grid);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {SEEDED(each_overlapping_pair_is_found_once, 20),
                                       SEEDED(a_grid_finds_boxes_where_they_were_last_put, 20)};
    return RUN_TESTS(tests, argc, argv);
}
