/// The system's conventions for keyboard shortcuts.
#ifndef PLATFORM_KEYBOARD_H
#define PLATFORM_KEYBOARD_H

#include <stdbool.h>

/// Whether shortcuts start with the Command key, as on macOS.
bool keyboard_has_command_key(void);

#endif
