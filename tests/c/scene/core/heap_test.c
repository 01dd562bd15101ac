#include "../../support.h"

#include "scene/core/heap.h"

#include <lua.h>
#include <string.h>

enum { BLOCKS = 300, STEPS = 20000, MEGABYTE = 1 << 20 };

/// Each block is filled with its own index.
typedef struct Blocks {
    unsigned char *bytes[BLOCKS];
    size_t sizes[BLOCKS];
} Blocks;

static void assert_filled(const unsigned char *bytes, size_t size, int index) {
    assert_true(size == 0 || (bytes[0] == (unsigned char)index && memcmp(bytes, bytes + 1, size - 1) == 0));
}

static void churn(Heap *heap, Blocks *blocks, LobRandom *random) {
    for (int step = 0; step < STEPS; step++) {
        int i = (int)lob_random_up_to(random, BLOCKS - 1);
        size_t old = blocks->sizes[i], size = lob_random_up_to(random, (uint64_t)1 << lob_random_up_to(random, 17));
        assert_filled(blocks->bytes[i], old, i);
        blocks->bytes[i] = heap_resize(heap, blocks->bytes[i], old, size);
        blocks->sizes[i] = size;
        assert_int_equal((uintptr_t)blocks->bytes[i] % 16, 0);
        assert_filled(blocks->bytes[i], old < size ? old : size, i);
        if (size > 0) memset(blocks->bytes[i], i, size);
    }
}

static void a_restore_brings_back_the_blocks_and_the_books(void **state) {
    (void)state;
    Heap *heap = heap_create((size_t)64 * MEGABYTE, NULL, NULL);
    LobRandom random = lob_random_seeded(1);
    Blocks blocks = {0};
    churn(heap, &blocks, &random);
    void *copy = malloc(heap_extent(heap));
    heap_save(heap, copy);
    Blocks again = blocks;
    LobRandom same = random;
    churn(heap, &blocks, &random);
    heap_restore(heap, copy);
    churn(heap, &again, &same);
    assert_memory_equal(&again, &blocks, sizeof blocks);
    free(copy);
    heap_destroy(heap);
}

static void freed_runs_join_up_to_the_limit(void **state) {
    (void)state;
    Heap *heap = heap_create((size_t)10 * MEGABYTE, NULL, NULL);
    size_t empty = heap_extent(heap);
    void *blocks[9];
    for (int i = 0; i < 9; i++) assert_non_null(blocks[i] = heap_resize(heap, NULL, 0, MEGABYTE));
    assert_null(heap_resize(heap, NULL, 0, MEGABYTE));
    assert_null(heap_resize(heap, NULL, 0, SIZE_MAX));
    assert_true(heap_is_out_of_memory(heap));
    for (int i = 0; i < 9; i++) heap_resize(heap, blocks[i * 2 % 9], MEGABYTE, 0);
    assert_int_equal(heap_extent(heap), empty);
    assert_non_null(heap_resize(heap, NULL, 0, (size_t)9 * MEGABYTE));
    heap_destroy(heap);
}

/// The holes are of 1, 2, ... pages, and are made and then filled in two shuffled orders.
static void a_large_block_takes_the_lowest_hole_that_fits(void **state) {
    (void)state;
    enum { HOLES = 61, PAGE = 16384, SPARE = 1000 };
    Heap *heap = heap_create((size_t)64 * MEGABYTE, NULL, NULL);
    void *holes[HOLES];
    for (size_t i = 0; i < HOLES; i++) {
        holes[i] = heap_resize(heap, NULL, 0, (i + 1) * PAGE - SPARE);
        assert_non_null(heap_resize(heap, NULL, 0, PAGE - SPARE));
    }
    for (size_t turn = 0, i = 0; turn < HOLES; turn++, i = (i + 17) % HOLES)
        heap_resize(heap, holes[i], (i + 1) * PAGE - SPARE, 0);
    for (size_t turn = 0, i = 0; turn < HOLES; turn++, i = (i + 23) % HOLES)
        assert_ptr_equal(heap_resize(heap, NULL, 0, (i + 1) * PAGE - SPARE), holes[i]);
    heap_destroy(heap);
}

static void objects_are_numbered_in_order_of_creation(void **state) {
    (void)state;
    Heap *heap = heap_create(MEGABYTE, NULL, NULL);
    uint64_t last = 0;
    for (size_t size = 40; size < 40000; size += 13) {
        char *object = heap_resize(heap, NULL, LUA_TUSERDATA, size);
        memset(object, 0xff, size);
        assert_int_equal(heap_serial(heap, object + 32), ++last);
        heap_resize(heap, object, size, 0);
    }
    assert_int_equal(heap_serial(heap, &last), 0);
    heap_destroy(heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_restore_brings_back_the_blocks_and_the_books),
                                       cmocka_unit_test(freed_runs_join_up_to_the_limit),
                                       cmocka_unit_test(a_large_block_takes_the_lowest_hole_that_fits),
                                       cmocka_unit_test(objects_are_numbered_in_order_of_creation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
