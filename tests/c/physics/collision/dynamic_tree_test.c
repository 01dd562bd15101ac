/// The dynamic tree, against a scan of its boxes.
#include "../../support.h"

#include "physics/collision/dynamic_tree.h"

#include <string.h>

enum { SLOTS = 2000 };

typedef struct Forest {
    DynamicTree tree;
    LobBounds boxes[SLOTS];
    uint32_t leaves[SLOTS];
    int reports[SLOTS];
    LobRandom random;
} Forest;

static Forest *new_forest(void) {
    Forest *forest = calloc(1, sizeof *forest);
    assert_true(forest && dynamic_tree_reserve(NULL, &forest->tree, SLOTS));
    forest->random = lob_random_seeded(7);
    return forest;
}

static void free_forest(Forest *forest) {
    dynamic_tree_free(NULL, &forest->tree);
    free(forest);
}

static void insert(Forest *forest, uint32_t slot, LobBounds box) {
    forest->leaves[slot] = dynamic_tree_insert(&forest->tree, forest->boxes[slot] = box, slot);
}

static LobBounds cube_at(LobVec3 center, double half) {
    return bounds_around(center, lob_vec3(half, half, half));
}

static LobVec3 random_point(Forest *forest) {
    return lob_vec3_scale(lob_random_direction(&forest->random), 20);
}

static void count_report(void *forest, uint32_t slot) {
    ((Forest *)forest)->reports[slot]++;
}

/// Each box that the cast touches at any of a few instants is reported once, and nothing far from its path is.
static void check_cast(Forest *forest, BoxCast cast) {
    memset(forest->reports, 0, sizeof forest->reports);
    dynamic_tree_query(&forest->tree, &cast, count_report, forest);
    for (int slot = 0; slot < SLOTS; slot++) {
        bool exists = forest->leaves[slot] != NO_NODE, touched = false;
        for (int i = 0; exists && i <= 8; i++)
            touched |= bounds_overlap(forest->boxes[slot],
                                      bounds_around(lob_vec3_add_scaled(cast.origin, cast.travel, i / 8.0), cast.half));
        bool near = exists && bounds_overlap(bounds_grown(forest->boxes[slot], 1), box_cast_bounds(&cast));
        assert_true(forest->reports[slot] >= touched && forest->reports[slot] <= near);
    }
}

static void check_casts(Forest *forest) {
    for (int i = 0; i < 10; i++)
        check_cast(forest, (BoxCast){random_point(forest), lob_vec3_scale(random_point(forest), i % 2), {2, 1, 2}, 1});
}

static LobBounds random_box(Forest *forest, uint32_t slot) {
    return cube_at(random_point(forest), slot % 500 == 0 ? INFINITY : slot % 100 == 0 ? 15 : 0.5);
}

static void it_finds_what_a_scan_does_through_any_changes(void **state) {
    (void)state;
    Forest *forest = new_forest();
    dynamic_tree_begin_build(&forest->tree);
    for (uint32_t slot = 0; slot < SLOTS; slot++) insert(forest, slot, random_box(forest, slot));
    dynamic_tree_end_build(&forest->tree);
    for (uint32_t round = 0; round < 6; round++) {
        check_casts(forest);
        for (uint32_t slot = 0; slot < SLOTS; slot++) {
            uint32_t *leaf = &forest->leaves[slot];
            LobBounds box = random_box(forest, slot + round);
            if (*leaf == NO_NODE) insert(forest, slot, box);
            else if ((slot + round) % 3 == 0) dynamic_tree_remove(&forest->tree, *leaf), *leaf = NO_NODE;
            else dynamic_tree_move(&forest->tree, *leaf, forest->boxes[slot] = box, bounds_grown(box, 0.25));
        }
    }
    for (uint32_t slot = 0; slot < SLOTS; slot++)
        if (forest->leaves[slot] != NO_NODE) dynamic_tree_remove(&forest->tree, forest->leaves[slot]);
    assert_true(forest->tree.count == 0 && forest->tree.root == NO_NODE && forest->tree.first_listed == NO_NODE);
    free_forest(forest);
}

static int height_of(const DynamicTree *tree, uint32_t index) {
    const TreeNode *node = &tree->nodes[index];
    if (node->height == 0) return 0;
    int a = height_of(tree, node->children[0]), b = height_of(tree, node->children[1]);
    return 1 + (a > b ? a : b);
}

static void no_order_of_insertion_makes_it_tall(void **state) {
    (void)state;
    for (int order = 0; order < 5; order++) {
        Forest *forest = new_forest();
        for (uint32_t i = 0; i < SLOTS; i++) {
            LobVec3 origin = {0, 0, 0};
            LobBounds in_a_row = cube_at(lob_vec3(i, 0, 0), 0.5), same = cube_at(origin, 1);
            LobBounds growing = cube_at(origin, 1 + i), shrinking = cube_at(origin, SLOTS - i);
            LobBounds spreading = cube_at(lob_vec3(pow(1.03, i), 0, 0), 0.5);
            insert(forest, i, (LobBounds[]){in_a_row, same, growing, shrinking, spreading}[order]);
        }
        assert_true(height_of(&forest->tree, forest->tree.root) <= 2 * log2(SLOTS) + 2);
        free_forest(forest);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_finds_what_a_scan_does_through_any_changes),
                                       cmocka_unit_test(no_order_of_insertion_makes_it_tall)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
