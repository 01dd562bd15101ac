#include "platform/pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

void *pages_reserve(size_t size) {
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

/// A page gets its memory when it is first written.
bool pages_commit(void *start, size_t size) {
    (void)start, (void)size;
    return true;
}

void pages_release(void *start, size_t size) {
    munmap(start, size);
}

void pages_discard(void *start, size_t size) {
    madvise(start, size, MADV_DONTNEED);
}

void pages_prefer_huge(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        madvise((char *)block + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}

void *pages_allocate_huge(size_t size) {
    if (size < HUGE_PAGE / 4) return calloc(1, size);
    size = (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    void *block = aligned_alloc(HUGE_PAGE, size);
    if (block) pages_prefer_huge(block, size);
    return block ? memset(block, 0, size) : NULL;
}
