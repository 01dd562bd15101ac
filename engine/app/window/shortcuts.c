#include "app/window/shortcuts.h"

#include "platform/keyboard.h"

static Shortcut with_ctrl(SDL_Keycode key) {
    switch (key) {
    case SDLK_p: return (Shortcut){ACTION_PAUSE};
    case SDLK_LEFT: return (Shortcut){ACTION_STEP_BACK, .repeats = true};
    case SDLK_RIGHT: return (Shortcut){ACTION_STEP_ON, .repeats = true};
    case SDLK_DOWN: return (Shortcut){ACTION_SLOWER};
    case SDLK_UP: return (Shortcut){ACTION_FASTER};
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return (Shortcut){ACTION_REPLAY};
    case SDLK_r: return (Shortcut){ACTION_RESTART};
    case SDLK_z: return (Shortcut){ACTION_UNDO};
    case SDLK_y: return (Shortcut){ACTION_REDO};
    case SDLK_s: return (Shortcut){ACTION_SAVE_PARAMS};
    case SDLK_i: return (Shortcut){ACTION_INSPECT};
    case SDLK_0: return (Shortcut){ACTION_RESET_VIEW};
    case SDLK_g: return (Shortcut){ACTION_SAVE_GIF};
    case SDLK_q: return (Shortcut){ACTION_QUIT};
    default: return (Shortcut){ACTION_NONE};
    }
}

bool has_ctrl(SDL_Keysym key, bool needs_shift) {
    bool is_down = (key.mod & KMOD_CTRL) || (keyboard_has_command_key() && (key.mod & KMOD_GUI));
    return is_down && (!needs_shift || (key.mod & KMOD_SHIFT));
}

Shortcut shortcut_of(SDL_Keysym key, bool needs_shift) {
    switch (key.sym) {
    case SDLK_F1: return (Shortcut){ACTION_HELP};
    case SDLK_F2: return (Shortcut){ACTION_HIDE_PANELS};
    case SDLK_F12: return (Shortcut){key.mod & KMOD_SHIFT ? ACTION_SAVE_DATA : ACTION_SAVE_PNG};
    case SDLK_ESCAPE: return (Shortcut){ACTION_CANCEL};
    default: return has_ctrl(key, needs_shift) ? with_ctrl(key.sym) : (Shortcut){ACTION_NONE};
    }
}
