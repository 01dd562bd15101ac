#include "../support.h"

#include "base/context.h"

enum { JOBS = 100, BATCHES = 2000 };

static void count_visit(void *data, int index) {
    ((int *)data)[index]++;
}

static void each_index_runs_once_in_every_batch(void **state) {
    (void)state;
    for (int threads = 1; threads <= 4; threads++) {
        LobPool *pool = lob_pool_create(threads, NULL);
        LobContext context = {.workers = lob_pool_workers(pool)};
        int visits[JOBS] = {0};
        for (int batch = 0; batch < BATCHES; batch++) parallel_for(&context, count_visit, visits, batch % JOBS + 1);
        for (int i = 0; i < JOBS; i++) assert_int_equal(visits[i], (JOBS - i) * (BATCHES / JOBS));
        lob_pool_destroy(pool);
    }
}

static void a_wrong_thread_count_is_refused(void **state) {
    (void)state;
    LobError error;
    assert_null(lob_pool_create(0, &error));
    assert_string_equal(error.message, "wanted 1 to 64 threads, got 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_index_runs_once_in_every_batch),
                                       cmocka_unit_test(a_wrong_thread_count_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
