#include "../support.h"

#include "base/sort.h"

typedef struct Item {
    uint32_t key, place, spare;
} Item;

static int compare_keys(const void *first, const void *second) {
    const Item *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

static void check_sort(size_t count, uint32_t (*key_at)(uint32_t place)) {
    Item *items = calloc(count + 1, sizeof *items);
    for (uint32_t i = 0; i < count; i++) items[i] = (Item){key_at(i), i, ~i};
    stable_sort(items, count, sizeof *items, compare_keys);
    // Items that are whole and strictly in order are each there once.
    for (size_t i = 0; i < count; i++) {
        Item item = items[i];
        assert_true(item.place < count && item.key == key_at(item.place) && item.spare == ~item.place);
        if (i > 0)
            assert_true(items[i - 1].key != item.key ? items[i - 1].key < item.key : items[i - 1].place < item.place);
    }
    free(items);
}

static uint32_t scrambled(uint32_t place) {
    return (uint32_t)lob_random_seeded(place).state;
}

static uint32_t few(uint32_t place) {
    return scrambled(place) % 5;
}

static uint32_t falling(uint32_t place) {
    return ~place / 3;
}

static uint32_t sawtooth(uint32_t place) {
    return place % 3001;
}

static void equal_items_keep_their_order_at_any_length(void **state) {
    (void)state;
    stable_sort(NULL, 0, sizeof(Item), compare_keys);
    for (size_t count = 0; count < 40000; count += 1 + count / 2) {
        check_sort(count, scrambled);
        check_sort(count, few);
        check_sort(count, falling);
        check_sort(count, sawtooth);
    }
}

static int compare_at_random(const void *first, const void *second) {
    static LobRandom random;
    (void)first;
    (void)second;
    return (int)lob_random_up_to(&random, 2) - 1;
}

/// As a comparison of NaNs is.
static void an_inconsistent_comparison_loses_nothing(void **state) {
    (void)state;
    enum { COUNT = 10000 };
    static Item items[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) items[i].key = i;
    stable_sort(items, COUNT, sizeof *items, compare_at_random);
    stable_sort(items, COUNT, sizeof *items, compare_keys);
    for (uint32_t i = 0; i < COUNT; i++) assert_int_equal(items[i].key, i);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(equal_items_keep_their_order_at_any_length),
                                       cmocka_unit_test(an_inconsistent_comparison_loses_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
