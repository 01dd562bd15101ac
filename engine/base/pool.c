/// liblob's thread pool: workers claim the indices of one batch of jobs at a time.
#include "base/error.h"
#include "platform/threads.h"

#include <stdatomic.h>
#include <stdlib.h>

/// How many times an idle worker polls before it sleeps: about 0.1 ms. That spans the gaps within one step, and does
/// not keep a core busy between frames.
enum { SPINS = 300000 };

struct LobPool {
    // The batch. A thread reads these three only while it has an unfinished index, so they cannot change meanwhile.
    LobJob *job;
    void *data;
    int count;
    atomic_int unclaimed, unfinished;

    Monitor *monitor; ///< Idle workers sleep on it. It guards `closing`.
    atomic_int sleepers;
    bool closing;
    int worker_count;
    Thread *workers[LOB_MAX_THREADS];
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

/// Returns false when the pool closes.
static bool await_work(LobPool *pool) {
    for (int spin = 0; spin < SPINS; spin++)
        if (atomic_load_explicit(&pool->unclaimed, memory_order_relaxed) > 0) return true;
    monitor_lock(pool->monitor);
    atomic_fetch_add(&pool->sleepers, 1);
    while (!pool->closing && atomic_load(&pool->unclaimed) == 0) monitor_wait(pool->monitor);
    atomic_fetch_sub(&pool->sleepers, 1);
    bool open = !pool->closing;
    monitor_unlock(pool->monitor);
    return open;
}

static void worker_main(void *pool) {
    while (await_work(pool)) work(pool);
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
        monitor_lock(pool->monitor);
        monitor_notify_all(pool->monitor);
        monitor_unlock(pool->monitor);
    }
    work(pool);
    for (long spin = 0; atomic_load(&pool->unfinished) > 0; spin++)
        if (spin > SPINS) thread_yield();
}

static bool start_workers(LobPool *pool, int count) {
    while (pool->worker_count < count && (pool->workers[pool->worker_count] = thread_start(worker_main, pool)))
        pool->worker_count++;
    return pool->worker_count == count;
}

LobPool *lob_pool_create(int threads, LobError *error) {
    if (threads < 1 || threads > LOB_MAX_THREADS) {
        error_set(error, "wanted 1 to %d threads, got %d", LOB_MAX_THREADS, threads);
        return NULL;
    }
    LobPool *pool = calloc(1, sizeof *pool);
    if (pool) pool->monitor = monitor_create();
    if (!pool || !pool->monitor) {
        free(pool);
        error_no_memory(error);
        return NULL;
    }
    if (start_workers(pool, threads - 1)) return pool;
    lob_pool_destroy(pool);
    error_set(error, "the system would not start %d threads", threads);
    return NULL;
}

void lob_pool_destroy(LobPool *pool) {
    if (!pool) return;
    monitor_lock(pool->monitor);
    pool->closing = true;
    monitor_notify_all(pool->monitor);
    monitor_unlock(pool->monitor);
    for (int i = 0; i < pool->worker_count; i++) thread_join(pool->workers[i]);
    monitor_destroy(pool->monitor);
    free(pool);
}

LobWorkers lob_pool_workers(LobPool *pool) {
    return (LobWorkers){run, pool, pool->worker_count + 1};
}
