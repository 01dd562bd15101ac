/// Thinning. Each store is told that its budget is nearly full, so that a few small snapshots fill it.
#include "../../support.h"

#include "scene/history/snapshots.h"

#include <string.h>

enum { BLOCK_BYTES = 1 << 20, ROOM_MEGABYTES = 24, TICKS = 400 };

typedef struct Store {
    Heap *heap;
    unsigned char *block; ///< Every byte of it is the tick's number, modulo 256.
    Snapshots snapshots;
} Store;

static Store nearly_full_store(void) {
    Store store = {heap_create(8 << 20, NULL, NULL)};
    store.block = heap_resize(store.heap, NULL, 0, BLOCK_BYTES);
    memset(store.block, 0, BLOCK_BYTES);
    store.snapshots.bytes = (size_t)(SNAPSHOT_BUDGET_MEGABYTES - 2 * MAX_BASELINE_MEGABYTES - ROOM_MEGABYTES) << 20;
    snapshots_pin(&store.snapshots, store.heap, 0);
    return store;
}

/// Each tick claims to have taken so long that a snapshot is due. Every `pin_period`th is pinned.
static void run(Store *store, Tick pin_period) {
    for (Tick tick = 1; tick <= TICKS; tick++) {
        memset(store->block, (int)(tick % 256), BLOCK_BYTES);
        if (tick % pin_period == 0) snapshots_pin(&store->snapshots, store->heap, tick);
        else snapshots_offer(&store->snapshots, store->heap, tick, 1e6);
        assert_true(store->snapshots.bytes <= (size_t)SNAPSHOT_BUDGET_MEGABYTES << 20);
    }
}

static void check_and_free(Store *store) {
    for (size_t i = 0; i < store->snapshots.count; i++) {
        const PackedSnapshot *snapshot = &store->snapshots.items[i];
        snapshots_restore(&store->snapshots, snapshot, store->heap);
        assert_int_equal(store->block[0], snapshot->tick % 256);
        assert_memory_equal(store->block, store->block + 1, BLOCK_BYTES - 1);
    }
    snapshots_free(&store->snapshots);
    heap_destroy(store->heap);
}

static void the_distant_past_is_thinned_most_and_pins_stay(void **state) {
    (void)state;
    Store store = nearly_full_store();
    run(&store, 150);
    assert_in_range(store.snapshots.count, 10, ROOM_MEGABYTES + 2);
    for (Tick pin = 0; pin <= TICKS; pin += 150) assert_int_equal(snapshots_before(&store.snapshots, pin)->tick, pin);
    size_t recent = 0;
    for (size_t i = 0; i < store.snapshots.count; i++) recent += store.snapshots.items[i].tick > TICKS / 2;
    assert_true(2 * recent > store.snapshots.count);
    check_and_free(&store);
}

static void when_pins_fill_the_budget_the_oldest_go(void **state) {
    (void)state;
    Store store = nearly_full_store();
    run(&store, 1);
    size_t count = store.snapshots.count;
    assert_in_range(count, 10, ROOM_MEGABYTES + 2);
    for (size_t i = 0; i < count; i++) assert_int_equal(store.snapshots.items[i].tick, TICKS - count + 1 + i);
    check_and_free(&store);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_distant_past_is_thinned_most_and_pins_stay),
                                       cmocka_unit_test(when_pins_fill_the_budget_the_oldest_go)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
