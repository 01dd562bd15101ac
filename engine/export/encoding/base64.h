/// Bytes as the base64 of RFC 4648, with padding and no line ends.
#ifndef EXPORT_ENCODING_BASE64_H
#define EXPORT_ENCODING_BASE64_H

#include <stdio.h>

void write_base64(FILE *file, const void *bytes, size_t length);

#endif
