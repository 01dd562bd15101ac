#include "../support.h"

#include "platform/script_thread.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct Job {
    pthread_t worker, poller;
    atomic_int polls;
    int runs;
} Job;

static void count_run(void *data) {
    Job *job = data;
    job->runs++;
}

static void wait_for_two_polls(void *data) {
    Job *job = data;
    job->worker = pthread_self();
    while (job->polls < 2) usleep(1000);
    job->runs++;
}

static void count_poll(void *data) {
    Job *job = data;
    job->poller = pthread_self();
    job->polls++;
}

static void each_call_has_run_once_when_it_returns(void **state) {
    (void)state;
    Job job = {0};
    for (int i = 1; i <= 2000; i++) {
        script_thread_run(count_run, count_poll, &job);
        assert_int_equal(job.runs, i);
    }
}

static void the_caller_polls_while_another_thread_works(void **state) {
    (void)state;
    Job job = {0};
    script_thread_run(wait_for_two_polls, count_poll, &job);
    assert_int_equal(job.runs, 1);
    assert_true(pthread_equal(job.poller, pthread_self()));
    assert_false(pthread_equal(job.worker, pthread_self()));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_call_has_run_once_when_it_returns),
                                       cmocka_unit_test(the_caller_polls_while_another_thread_works)};
    return !script_thread_start() || cmocka_run_group_tests(tests, NULL, NULL);
}
