/// What every C test includes: cmocka, comparisons that fail on NaN, and an allocator that counts and can fail.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <lob/lob.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static inline void assert_near_at(double got, double wanted, double tolerance, const char *file, int line) {
    if (fabs(got - wanted) <= tolerance) return;
    print_error("wanted %.17g within %g, got %.17g\n", wanted, tolerance, got);
    _fail(file, line);
}

static inline void assert_vec3_near_at(LobVec3 got, LobVec3 wanted, double tolerance, const char *file, int line) {
    for (int axis = 0; axis < 3; axis++)
        assert_near_at(lob_vec3_component(got, axis), lob_vec3_component(wanted, axis), tolerance, file, line);
}

#define assert_near(got, wanted, tolerance) assert_near_at(got, wanted, tolerance, __FILE__, __LINE__)
#define assert_vec3_near(got, wanted, tolerance) assert_vec3_near_at(got, wanted, tolerance, __FILE__, __LINE__)

/// Counts live bytes, and refuses the allocation whose number, from 1, is `fail_at`.
typedef struct TestMemory {
    long allocations, fail_at;
    size_t live_bytes;
} TestMemory;

static inline void *test_memory_resize(void *state, void *block, size_t old_size, size_t new_size) {
    TestMemory *memory = state;
    if (new_size > 0 && ++memory->allocations == memory->fail_at) return NULL;
    memory->live_bytes += new_size - old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static inline LobContext test_context(TestMemory *memory) {
    LobAllocator allocator = {test_memory_resize, memory};
    return (LobContext){allocator, allocator};
}

/// Runs `attempt` with its first allocation refused, then its second, and so on until it makes no more. It must free
/// what it made and return whether all went well.
static inline void fail_each_allocation(bool (*attempt)(const LobContext *context)) {
    for (long fail_at = 1;; fail_at++) {
        TestMemory memory = {.fail_at = fail_at};
        LobContext context = test_context(&memory);
        bool succeeded = attempt(&context);
        assert_int_equal(memory.live_bytes, 0);
        if (memory.allocations >= fail_at) continue;
        assert_true(succeeded);
        return;
    }
}

#endif
