#include "render/assets/image_header.h"

#include <string.h>

static uint32_t big_endian(const unsigned char *bytes, int count) {
    uint32_t number = 0;
    for (int i = 0; i < count; i++) number = number << 8 | bytes[i];
    return number;
}

/// A chunk is its data's length, its name, the data and a checksum.
static ImageHeader png_header(const unsigned char *bytes, size_t length) {
    ImageHeader header = {IMAGE_PNG, .is_truncated = true};
    for (uint64_t at = 8; at + 12 <= length && header.is_truncated; at += 12 + (uint64_t)big_endian(bytes + at, 4)) {
        if (at + 16 <= length && memcmp(bytes + at + 4, "IHDR", 4) == 0)
            header = (ImageHeader){IMAGE_PNG, big_endian(bytes + at + 8, 4), big_endian(bytes + at + 12, 4)};
        header.is_truncated = memcmp(bytes + at + 4, "IEND", 4) != 0;
    }
    return header;
}

static bool has_end_marker(const unsigned char *bytes, size_t length) {
    for (size_t at = length; at >= 2; at--)
        if (bytes[at - 2] == 0xff && bytes[at - 1] == 0xd9) return true;
    return false;
}

static uint32_t tiff_number(const unsigned char *tiff, size_t at, int count) {
    uint32_t number = 0;
    for (int i = 0; i < count; i++) number = number << 8 | tiff[at + (tiff[0] == 'M' ? i : count - 1 - i)];
    return number;
}

/// Exif data is a TIFF file: the byte order, the place of a directory, and there a count and entries of 12 bytes. An
/// entry is a tag, a type, a count and a value.
static int exif_orientation(const unsigned char *segment, size_t length) {
    enum { NAME_SIZE = 6, ORIENTATION_TAG = 0x112, LONG_TYPE = 4 };
    if (length < NAME_SIZE + 8 || memcmp(segment, "Exif\0", NAME_SIZE) != 0) return 0;
    const unsigned char *tiff = segment + NAME_SIZE;
    uint64_t size = length - NAME_SIZE, at = (uint64_t)tiff_number(tiff, 4, 4) + 2;
    for (uint32_t left = at <= size ? tiff_number(tiff, at - 2, 2) : 0; left > 0 && at + 12 <= size; left--, at += 12) {
        uint32_t value = tiff_number(tiff, at + 8, tiff_number(tiff, at + 2, 2) == LONG_TYPE ? 4 : 2);
        if (tiff_number(tiff, at, 2) == ORIENTATION_TAG) return value <= 8 ? (int)value : 0;
    }
    return 0;
}

/// A segment is one or more 0xff bytes, a marker byte, and for most markers a length that includes its own two bytes.
/// Stray bytes between segments are skipped, as libjpeg skips them.
static ImageHeader jpeg_header(const unsigned char *bytes, size_t length) {
    int orientation = 0;
    for (size_t at = 2; at + 10 <= length;) {
        int kind = bytes[at] == 0xff ? bytes[at + 1] : 0;
        if (kind >> 4 == 0xc && kind != 0xc4 && kind != 0xc8 && kind != 0xcc) // start of frame (SOFn)
            return (ImageHeader){bytes[at + 9] == 4 ? IMAGE_CMYK_JPEG : IMAGE_JPEG, big_endian(bytes + at + 7, 2),
                                 big_endian(bytes + at + 5, 2), !has_end_marker(bytes + at, length - at), orientation};
        bool has_length = kind > 1 && kind != 0xff && (kind < 0xd0 || kind > 0xd9);
        size_t size = has_length ? 2 + big_endian(bytes + at + 2, 2) : 1;
        if (kind == 0xe1 && orientation == 0 && size > 4 && size <= length - at) // APP1
            orientation = exif_orientation(bytes + at + 4, size - 4);
        at += size;
    }
    return (ImageHeader){IMAGE_JPEG, .is_truncated = true};
}

ImageHeader image_header(const unsigned char *bytes, size_t length) {
    if (length >= 4 && memcmp(bytes, "\x89PNG", 4) == 0) return png_header(bytes, length);
    if (length >= 2 && memcmp(bytes, "\xff\xd8", 2) == 0) return jpeg_header(bytes, length);
    return (ImageHeader){0};
}
