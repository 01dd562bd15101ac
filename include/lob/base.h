/// What every part of liblob shares: where memory and threads come from, and how failure is reported.
/// Units are metres, seconds and radians. Space is right-handed, with Y up and forward along -Z.
#ifndef LOB_BASE_H
#define LOB_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// liblob exports only what is declared between these two macros.
#ifdef __cplusplus
#define LOB_BEGIN_API _Pragma("GCC visibility push(default)") extern "C" {
#define LOB_END_API                                                                                                    \
    }                                                                                                                  \
    _Pragma("GCC visibility pop")
#else
#define LOB_BEGIN_API _Pragma("GCC visibility push(default)")
#define LOB_END_API _Pragma("GCC visibility pop")
#endif

LOB_BEGIN_API

#define LOB_PI 3.14159265358979323846

/// Why a call failed. A function that takes one returns false or NULL on failure; the pointer may be NULL.
typedef struct LobError {
    char message[256];
} LobError;

/// Allocates (`block` is NULL), resizes or frees (`new_size` is 0), like Lua's `lua_Alloc`. Blocks are aligned as
/// malloc's are. On failure it returns NULL and the block stays as it was. A zeroed allocator means malloc.
typedef struct LobAllocator {
    void *(*resize)(void *state, void *block, size_t old_size, size_t new_size);
    void *state;
} LobAllocator;

typedef void LobJob(void *data, int index);

/// `run` calls `job` once for each index below `count`, in any order, and returns when all are done.
/// Zeroed workers mean the calling thread alone.
typedef struct LobWorkers {
    void (*run)(void *state, LobJob *job, void *data, int count);
    void *state;
    int threads;
    /// May be NULL. Long jobs poll it, from any thread. If it returns true they end early, with wrong results that the
    /// host must discard.
    bool (*is_cancelled)(void *state);
} LobWorkers;

/// The host's allocators and threads. It must outlive every object made with it. NULL means malloc and one thread.
/// Both allocators are used only from the calling thread.
typedef struct LobContext {
    LobAllocator memory;  ///< For memory that objects keep.
    LobAllocator scratch; ///< For temporary memory, freed before the call that took it returns.
    LobWorkers workers;
} LobContext;

#define LOB_MAX_THREADS 64

/// A thread pool that serves as `LobWorkers`, for one caller at a time. Its threads sleep when there is no work.
typedef struct LobPool LobPool;

/// `threads` includes the calling thread, and is 1 to LOB_MAX_THREADS.
LobPool *lob_pool_create(int threads, LobError *error);
void lob_pool_destroy(LobPool *pool);
LobWorkers lob_pool_workers(LobPool *pool);

/// A random generator. The same seed gives the same numbers on every machine.
typedef struct LobRandom {
    uint64_t state;
} LobRandom;

LobRandom lob_random_seeded(uint64_t seed);
uint64_t lob_random_bits(LobRandom *random);
/// From 0 up to, but not including, 1.
double lob_random_unit(LobRandom *random);
double lob_random_uniform(LobRandom *random, double min, double max);
/// From 0 to `max` inclusive, without bias.
uint64_t lob_random_up_to(LobRandom *random, uint64_t max);

LOB_END_API

#endif
