/// What can be known of an image file before it is decoded.
#ifndef RENDER_IMAGE_HEADER_H
#define RENDER_IMAGE_HEADER_H

#include <lob/base.h>

/// The size is 0 x 0 unless a PNG or JPEG header gives it.
typedef struct ImageHeader {
    uint32_t width, height;
    bool is_png, is_cut_off;
} ImageHeader;

/// SDL2_image takes a picture's memory before it reads the pixels. Its PNG reader also misses the end of the file, and
/// may then never return.
ImageHeader image_header(const unsigned char *bytes, size_t length);

#endif
