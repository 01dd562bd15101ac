#include "render/image_header.h"

#include <string.h>

static uint32_t big_endian(const unsigned char *bytes, int count) {
    uint32_t number = 0;
    for (int i = 0; i < count; i++) number = number << 8 | bytes[i];
    return number;
}

/// A chunk is its data's length, its name, the data and a checksum.
static ImageHeader png_header(const unsigned char *bytes, size_t length) {
    ImageHeader header = {.is_png = true, .is_cut_off = true};
    for (uint64_t at = 8; at + 12 <= length && header.is_cut_off; at += 12 + (uint64_t)big_endian(bytes + at, 4)) {
        if (at + 16 <= length && memcmp(bytes + at + 4, "IHDR", 4) == 0)
            header = (ImageHeader){big_endian(bytes + at + 8, 4), big_endian(bytes + at + 12, 4), .is_png = true};
        header.is_cut_off = memcmp(bytes + at + 4, "IEND", 4) != 0;
    }
    return header;
}

/// A segment is one or more 0xff, its kind, and a length that counts itself.
static ImageHeader jpeg_header(const unsigned char *bytes, size_t length) {
    for (size_t at = 2; at + 9 <= length && bytes[at] == 0xff;) {
        int kind = bytes[at + 1];
        bool starts_frame = kind >> 4 == 0xc && kind != 0xc4 && kind != 0xc8 && kind != 0xcc;
        if (starts_frame) return (ImageHeader){big_endian(bytes + at + 7, 2), big_endian(bytes + at + 5, 2)};
        at += kind == 0xff ? 1 : 2 + big_endian(bytes + at + 2, 2);
    }
    return (ImageHeader){0};
}

ImageHeader image_header(const unsigned char *bytes, size_t length) {
    if (length >= 4 && memcmp(bytes, "\x89PNG", 4) == 0) return png_header(bytes, length);
    if (length >= 2 && memcmp(bytes, "\xff\xd8", 2) == 0) return jpeg_header(bytes, length);
    return (ImageHeader){0};
}
