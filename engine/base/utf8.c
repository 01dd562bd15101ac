#include "base/utf8.h"

#include <stdbool.h>

Utf8Character utf8_decode(const char *text, size_t length) {
    static const uint32_t least_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const Utf8Character stray = {UTF8_INVALID, 1};
    uint32_t code = (unsigned char)text[0];
    if (code < 0x80) return (Utf8Character){code, 1};
    size_t bytes = code < 0xc0 ? 0 : code < 0xe0 ? 2 : code < 0xf0 ? 3 : code < 0xf8 ? 4 : 0;
    if (bytes == 0 || bytes > length) return stray;
    code &= 0x7fU >> bytes;
    for (size_t i = 1; i < bytes; i++) {
        if ((text[i] & 0xc0) != 0x80) return stray;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool is_valid = code >= least_code[bytes] && code < UTF8_INVALID && (code < 0xd800 || code > 0xdfff);
    return (Utf8Character){is_valid ? code : UTF8_INVALID, bytes};
}
