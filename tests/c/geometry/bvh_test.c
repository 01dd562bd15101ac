/// BVH queries, against testing every box.
#include "samples.h"

#include "geometry/bvh.h"

enum { COUNT = 500 };

static LobBounds boxes[COUNT];

/// Layout 0 is scattered boxes, 1 is identical boxes, and 2 converges on zero, which makes the deepest tree.
static Bvh build(LobRandom *random, int layout) {
    for (int i = 0; i < COUNT; i++) {
        LobVec3 center = layout == 0 ? random_point(random, 5) : lob_vec3(layout == 1 ? 0 : pow(0.25, i), 0, 0);
        boxes[i] = bounds_around(center, layout == 0 ? lob_vec3_abs(random_point(random, 0.5)) : lob_vec3(0, 1, 1));
    }
    Bvh bvh;
    assert_true(bvh_build(NULL, &bvh, boxes, COUNT));
    return bvh;
}

static void box_queries_give_every_overlap_once(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(1);
    for (int round = 0; round < 60; round++) {
        Bvh bvh = build(&random, round % 3);
        LobBounds box = bounds_around(random_point(&random, 2), lob_vec3(1.5, 1.5, 1.5));
        int seen[COUNT] = {0}, candidates = 0;
        BvhBoxQuery query;
        bvh_query_box(&query, &bvh, box);
        for (uint32_t item; bvh_next_in_box(&query, &item); candidates++) seen[item]++;
        for (int i = 0; i < COUNT; i++) assert_in_range(seen[i], bounds_overlap(box, boxes[i]), 1);
        if (round % 3 == 0) assert_true(candidates < COUNT / 4);
        bvh_free(NULL, &bvh);
    }
}

static void moving_boxes_find_all_that_they_pass(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(2);
    for (int round = 0; round < 30; round++) {
        Bvh bvh = build(&random, round % 3);
        LobVec3 origin = random_point(&random, 2), half = lob_vec3_abs(random_point(&random, 0.3));
        LobVec3 direction = round % 2 ? random_point(&random, 6) : lob_vec3(-6, -0.0, 0);
        bool seen[COUNT] = {0};
        BvhRayQuery query;
        bvh_query_ray(&query, &bvh, origin, direction, half);
        for (uint32_t item; bvh_next_on_ray(&query, 1, &item);) seen[item] = true;
        for (int step = 0; step <= 100; step++)
            for (int i = 0; i < COUNT; i++)
                if (bounds_overlap(bounds_around(lob_vec3_add_scaled(origin, direction, step / 100.0), half), boxes[i]))
                    assert_true(seen[i]);
        bvh_free(NULL, &bvh);
    }
}

static void an_empty_tree_gives_nothing(void **state) {
    (void)state;
    Bvh bvh;
    assert_true(bvh_build(NULL, &bvh, NULL, 0));
    BvhPointQuery query;
    uint32_t item;
    bvh_query_point(&query, &bvh, lob_vec3(0, 0, 0));
    assert_false(bvh_next_near_point(&query, INFINITY, &item));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(box_queries_give_every_overlap_once),
                                       cmocka_unit_test(moving_boxes_find_all_that_they_pass),
                                       cmocka_unit_test(an_empty_tree_gives_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
