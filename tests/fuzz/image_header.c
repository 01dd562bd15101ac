/// Fuzzes `image_header`.
#include "fuzz.h"

#include "render/assets/image_header.h"

/// A PNG with no IEND chunk must be reported as truncated.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool is_png = size >= 4 && memcmp(data, "\x89PNG", 4) == 0, has_end = false;
    for (size_t i = 0; i + 4 <= size; i++) has_end |= memcmp(data + i, "IEND", 4) == 0;
    ImageHeader header = image_header(data, size);
    require(header.is_truncated || !is_png || has_end);
    require(header.orientation >= 0 && header.orientation <= 8);
    return 0;
}
