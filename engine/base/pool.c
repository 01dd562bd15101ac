#include "base/error.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

/// How often an idle thread looks for work before it gives up the processor: about a tenth of a millisecond, which
/// bridges the gap between the passes of one step without keeping a core busy between frames.
enum { SPINS = 300000 };

struct LobPool {
    // The batch. A thread reads these only while it holds an unfinished index, so they cannot change under it.
    LobJob *job;
    void *data;
    int count;
    atomic_int unclaimed, unfinished;

    pthread_mutex_t lock;
    pthread_cond_t wake;
    atomic_int sleepers;
    bool closing;
    int helper_count;
    pthread_t helpers[LOB_MAX_THREADS];
};

static void work(LobPool *pool) {
    int left = atomic_load(&pool->unclaimed);
    while (left > 0) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) continue;
        pool->job(pool->data, pool->count - left);
        atomic_fetch_sub(&pool->unfinished, 1);
        left = atomic_load(&pool->unclaimed);
    }
}

/// False when the pool closes.
static bool await_work(LobPool *pool) {
    for (int spin = 0; spin < SPINS; spin++)
        if (atomic_load_explicit(&pool->unclaimed, memory_order_relaxed) > 0) return true;
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while (!pool->closing && atomic_load(&pool->unclaimed) == 0) pthread_cond_wait(&pool->wake, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    bool open = !pool->closing;
    pthread_mutex_unlock(&pool->lock);
    return open;
}

static void *helper_main(void *pool) {
    while (await_work(pool)) work(pool);
    return NULL;
}

static void run(void *state, LobJob *job, void *data, int count) {
    LobPool *pool = state;
    if (count <= 0) return;
    pool->job = job;
    pool->data = data;
    pool->count = count;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    if (atomic_load(&pool->sleepers) > 0) {
        pthread_mutex_lock(&pool->lock);
        pthread_cond_broadcast(&pool->wake);
        pthread_mutex_unlock(&pool->lock);
    }
    work(pool);
    for (long spin = 0; atomic_load(&pool->unfinished) > 0; spin++)
        if (spin > SPINS) sched_yield();
}

/// Helpers inherit a full signal mask, so that the host's handlers never run on them.
static bool start_helpers(LobPool *pool, int count) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (pool->helper_count < count && !pthread_create(&pool->helpers[pool->helper_count], NULL, helper_main, pool))
        pool->helper_count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return pool->helper_count == count;
}

LobPool *lob_pool_create(int threads, LobError *error) {
    if (threads < 1 || threads > LOB_MAX_THREADS) {
        error_set(error, "wanted 1 to %d threads, got %d", LOB_MAX_THREADS, threads);
        return NULL;
    }
    LobPool *pool = calloc(1, sizeof *pool);
    if (!pool) {
        error_no_memory(error);
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    if (start_helpers(pool, threads - 1)) return pool;
    lob_pool_destroy(pool);
    error_set(error, "the system would not start %d threads", threads);
    return NULL;
}

void lob_pool_destroy(LobPool *pool) {
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->helper_count; i++) pthread_join(pool->helpers[i], NULL);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

LobWorkers lob_pool_workers(LobPool *pool) {
    return (LobWorkers){run, pool, pool->helper_count + 1};
}
