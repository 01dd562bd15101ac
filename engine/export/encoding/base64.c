#include "export/encoding/base64.h"

#include <stdint.h>

void write_base64(FILE *file, const void *bytes, size_t length) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *octets = bytes;
    char text[4096];
    size_t used = 0;
    for (size_t i = 0; i < length; i += 3) {
        uint32_t bits = 0;
        for (size_t j = 0; j < 3; j++) bits = bits << 8 | (i + j < length ? octets[i + j] : 0);
        for (size_t j = 0; j < 4; j++) text[used++] = (char)(i + j <= length ? DIGITS[bits >> (18 - 6 * j) & 63] : '=');
        if (used < sizeof text && i + 3 < length) continue;
        fwrite(text, 1, used, file);
        used = 0;
    }
}
