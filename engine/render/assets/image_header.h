/// What can be known of an image file before it is decoded.
#ifndef RENDER_ASSETS_IMAGE_HEADER_H
#define RENDER_ASSETS_IMAGE_HEADER_H

#include <lob/base.h>

typedef enum ImageFormat { IMAGE_OTHER, IMAGE_PNG, IMAGE_JPEG, IMAGE_CMYK_JPEG } ImageFormat;

/// The size is 0 x 0 unless a PNG or JPEG header gives it.
typedef struct ImageHeader {
    ImageFormat format;
    uint32_t width, height;
    bool is_truncated;
} ImageHeader;

/// SDL2_image takes a picture's memory before it reads the pixels, and passes off CMYK inks as colours. It also misses
/// the end of a file: it makes up the rest of a JPEG, and may never return from a PNG.
ImageHeader image_header(const unsigned char *bytes, size_t length);

#endif
