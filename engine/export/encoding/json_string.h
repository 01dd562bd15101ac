/// Text as a JSON string.
#ifndef EXPORT_ENCODING_JSON_STRING_H
#define EXPORT_ENCODING_JSON_STRING_H

#include <stdio.h>

/// Invalid UTF-8 becomes U+FFFD. The ASCII characters in `unsafe` are escaped, besides those that JSON requires.
void write_json_string(FILE *file, const char *text, const char *unsafe);

#endif
