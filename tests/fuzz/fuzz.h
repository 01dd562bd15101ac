/// What each libFuzzer target shares. A target calls `require` on whatever must hold for any input.
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define require(condition) ((condition) ? (void)0 : __builtin_trap())

/// A copy with a zero after it, and no spare room that would hide an overrun. Free it.
static inline char *text_of(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    return size > 0 ? memcpy(text, data, size) : text;
}

#endif
