#include "platform/clock.h"

#include <emscripten.h>

double clock_now(void) {
    return emscripten_get_now() / 1000;
}
