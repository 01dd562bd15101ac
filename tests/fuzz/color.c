#include "fuzz.h"

#include <lob/color.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size), hex[10];
    LobColor color, again;
    LobError error;
    if (lob_color_parse(text, &color, &error)) {
        const double parts[] = {color.r, color.g, color.b, color.a};
        for (int i = 0; i < 4; i++) require(parts[i] >= 0 && parts[i] <= 1);
        lob_color_hex(color, hex);
        require(lob_color_parse(hex, &again, NULL) && lob_color_to_rgba(again) == lob_color_to_rgba(color));
    }
    free(text);
    return 0;
}
