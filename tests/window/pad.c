// Preloaded into lob, this plays a game pad through SDL's virtual joystick. Creating a file called `plug`, `push` or
// `unplug` in the working folder has it do that.
#include <SDL.h>

#include <dlfcn.h>
#include <unistd.h>

static void play(void) {
    static int device;
    if (unlink("plug") == 0)
        device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0);
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    if (pad && unlink("push") == 0) {
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    }
    if (unlink("unplug") == 0) SDL_JoystickDetachVirtual(device);
}

void SDL_Delay(Uint32 ms) {
    void (*delay)(Uint32);
    *(void **)&delay = dlsym(RTLD_NEXT, "SDL_Delay");
    play();
    delay(ms);
}
