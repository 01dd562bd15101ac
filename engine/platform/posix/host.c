#include "platform/host.h"

#include "platform/clock.h"

#include <SDL.h>

bool host_is_browser(void) {
    return false;
}

void host_page_size(int *width, int *height) {
    *width = *height = 0;
}

#ifdef __APPLE__

bool host_has_command_key(void) {
    return true;
}

double host_scale(void) {
    return 0;
}

#else

#include <X11/Xlib.h>

static const double PLAIN_DOTS_PER_INCH = 96;

bool host_has_command_key(void) {
    return false;
}

/// X11 desktops publish the user's choice as `Xft.dpi`. SDL_GetDisplayDPI is the panel's density, and not that.
static double read_x11_scale(void) {
    Display *server = XOpenDisplay(NULL);
    const char *text = server ? XGetDefault(server, "Xft", "dpi") : NULL;
    double dpi = text ? strtod(text, NULL) : 0;
    if (server) XCloseDisplay(server);
    return fmin(fmax(round(dpi / PLAIN_DOTS_PER_INCH * 4) / 4, 1), 4);
}

double host_scale(void) {
    static double scale;
    if (scale == 0 && SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) scale = read_x11_scale();
    return scale;
}

#endif

/// Not SDL_WaitEventTimeout: on X11 that wakes itself through a second connection, whose message can arrive after the
/// window has closed, and Xlib then ends the process with status 1.
int host_run(FrameLoop loop) {
    while (loop.frame(loop.data)) SDL_Delay((Uint32)ceil(loop.idle_seconds(loop.data) * 1000));
    return loop.close(loop.data);
}

double host_frame_time(void) {
    return clock_now();
}

bool host_present(SDL_Window *window) {
    return SDL_UpdateWindowSurface(window) == 0;
}

void host_note_saved(const char *path) {
    (void)path;
}

void host_note_param(const char *name, const char *value) {
    (void)name, (void)value;
}

void host_note_state(HostState state) {
    (void)state;
}
