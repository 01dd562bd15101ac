/// Reads the format, size and orientation of an image file, and whether it is complete, without decoding it.
#ifndef RENDER_ASSETS_IMAGE_HEADER_H
#define RENDER_ASSETS_IMAGE_HEADER_H

#include <lob/base.h>

typedef enum ImageFormat { IMAGE_OTHER, IMAGE_PNG, IMAGE_JPEG, IMAGE_CMYK_JPEG } ImageFormat;

/// The size is 0 x 0 unless a PNG or JPEG header gives it.
typedef struct ImageHeader {
    ImageFormat format;
    uint32_t width, height;
    bool is_truncated;
    int orientation; ///< From 1 to 8, as in a JPEG's Exif tag; 0 if there is none.
} ImageHeader;

/// Call this before SDL2_image, which allocates the whole image before it reads any pixels, and treats CMYK as RGB.
/// SDL2_image also misses truncation: it invents the rest of a JPEG, and may loop forever on a PNG.
ImageHeader image_header(const unsigned char *bytes, size_t length);

#endif
