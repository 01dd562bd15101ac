#include "../../support.h"

#include "scene/history/delta.h"

#include <string.h>

enum { MEGABYTE = 1 << 20, LARGEST = (MAX_BASELINE_MEGABYTES + 1) * MEGABYTE };

static void *delta_of(Baseline *baseline, const void *range, size_t size, size_t *bytes) {
    *bytes = delta_prepare(baseline, range, size);
    void *delta = malloc(*bytes);
    delta_write(baseline, range, size, delta);
    return delta;
}

static void every_copy_comes_back_as_the_range_grows_and_shrinks(void **state) {
    (void)state;
    enum { COPIES = 6 };
    const size_t sizes[COPIES] = {DELTA_GROUP, 9 * DELTA_GROUP, 4 * DELTA_GROUP, MEGABYTE, LARGEST, LARGEST};
    unsigned char *range = calloc(LARGEST, 1), *copies[COPIES];
    void *deltas[COPIES];
    Baseline baseline = {0};
    LobRandom random = lob_random_seeded(1);
    for (int i = 0; i < COPIES; i++) {
        for (size_t k = 0; k < sizes[i] / 20; k++) range[lob_random_up_to(&random, sizes[i] - 1)] += 1 + i;
        memset(range + sizes[i] - DELTA_GROUP, 0xf0 + i, DELTA_GROUP);
        copies[i] = memcpy(malloc(sizes[i]), range, sizes[i]);
        deltas[i] = delta_of(&baseline, range, sizes[i], &(size_t){0});
    }
    for (int i = 0; i < COPIES; i++) {
        delta_apply(&baseline, deltas[i], range, sizes[i]);
        assert_int_equal(memcmp(range, copies[i], sizes[i]), 0);
        free(deltas[i]);
        free(copies[i]);
    }
    baseline_free(&baseline);
    free(range);
}

static void a_delta_takes_a_bit_a_word_and_the_changed_words(void **state) {
    (void)state;
    static uint64_t words[4096];
    Baseline baseline = {0};
    size_t bytes;
    free(delta_of(&baseline, words, sizeof words, &bytes));
    assert_int_equal(bytes, 4096 / 8);
    words[0] = words[63] = words[4095] = 1;
    free(delta_of(&baseline, words, sizeof words, &bytes));
    assert_int_equal(bytes, 4096 / 8 + 3 * 8);
    baseline_free(&baseline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_copy_comes_back_as_the_range_grows_and_shrinks),
        cmocka_unit_test(a_delta_takes_a_bit_a_word_and_the_changed_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
