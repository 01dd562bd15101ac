/// Memory straight from the system, in whole pages.
#ifndef PLATFORM_PAGES_H
#define PLATFORM_PAGES_H

#include <stdbool.h>
#include <stddef.h>

/// Reserves a range of addresses, which takes no memory yet. NULL, with errno set, on failure.
void *pages_reserve(size_t size);
/// Makes some reserved pages usable, if they are not yet. False if the system has no memory for them.
bool pages_commit(void *start, size_t size);
void pages_release(void *start, size_t size);
/// Gives the memory of some reserved pages back to the system. They stay usable, with unspecified contents.
void pages_discard(void *start, size_t size);

/// Like `calloc`, but a large block gets huge pages where the system has them, which saves TLB misses.
void *pages_allocate_huge(size_t size);
/// Asks for huge pages inside a block that is about to be filled, which saves most of its page faults.
void pages_prefer_huge(void *block, size_t size);

#endif
