/// Weak stand-ins for parts that are declared but not built yet. A real definition takes the place of each.
#include "app/app.h"

#define WEAK __attribute__((weak))
#pragma GCC diagnostic ignored "-Wunused-parameter"

// NOLINTBEGIN
WEAK bool keep_remember(Scene *scene) {
    return true;
}
WEAK KeepResult keep_state(Scene *scene, char reason[KEEP_REASON_SIZE]) {
    return KEEP_NEEDS_REPLAY;
}
// NOLINTEND
