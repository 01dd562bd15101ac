/// Which key does what in a text field.
#ifndef APP_WINDOW_TYPING_H
#define APP_WINDOW_TYPING_H

#include "app/ui/text_field.h"

#include <SDL_keyboard.h>

EditKey edit_key_of(SDL_Keysym key);
bool is_paste_key(SDL_Keysym key);

#endif
