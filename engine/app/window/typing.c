#include "app/window/typing.h"

#include "app/window/shortcuts.h"

EditKey edit_key_of(SDL_Keysym key) {
    if (has_ctrl(key, false)) return key.sym == SDLK_a ? EDIT_SELECT_ALL : EDIT_NONE;
    switch (key.sym) {
    case SDLK_LEFT: return EDIT_LEFT;
    case SDLK_RIGHT: return EDIT_RIGHT;
    case SDLK_HOME: return EDIT_HOME;
    case SDLK_END: return EDIT_END;
    case SDLK_BACKSPACE: return EDIT_BACKSPACE;
    case SDLK_DELETE: return EDIT_DELETE;
    case SDLK_UP: return EDIT_OLDER;
    case SDLK_DOWN: return EDIT_NEWER;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return EDIT_SUBMIT;
    case SDLK_ESCAPE: return EDIT_LEAVE;
    default: return EDIT_NONE;
    }
}

bool is_paste_key(SDL_Keysym key) {
    return (key.sym == SDLK_v && has_ctrl(key, false)) || (key.sym == SDLK_INSERT && (key.mod & KMOD_SHIFT));
}
