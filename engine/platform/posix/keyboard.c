#include "platform/keyboard.h"

bool keyboard_has_command_key(void) {
#ifdef __APPLE__
    return true;
#else
    return false;
#endif
}
