#include "fuzz.h"

#include "mesh/files/io/decimal.h"

#include <math.h>

/// As text, the input reads as it does with strtod. As the bits of a double, it prints and reads back the same.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size), *wanted_end;
    double number = 0, wanted = strtod(text, &wanted_end);
    const char *end = decimal_parse(text, text + size, &number);
    if (end && *end != 'x' && *end != 'X') require(end == wanted_end && number == wanted); // strtod reads hex too
    free(text);
    if (size >= sizeof number) memcpy(&number, data, sizeof number);
    if (!isfinite(number)) return 0;
    char printed[MAX_DECIMAL_LENGTH];
    *decimal_print(printed, number) = '\0';
    require(strtod(printed, NULL) == number);
    return 0;
}
