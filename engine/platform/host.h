/// What the window needs of its *host*, the desktop or a browser's page, beyond what SDL gives.
#ifndef PLATFORM_HOST_H
#define PLATFORM_HOST_H

#include <stdbool.h>

struct SDL_Window;

/// A page sets the window's size, paces its frames, and keeps some keys for the browser.
bool host_is_browser(void);
/// Whether shortcuts start with the Command key, as on macOS.
bool host_has_command_key(void);
/// The pixels to a unit that the user has chosen, if the host counts in pixels and leaves it to each program to grow on
/// a dense screen. 0 if it scales windows itself. SDL's video must have started.
double host_scale(void);

typedef struct FrameLoop {
    struct SDL_Window *window;
    bool (*frame)(void *data);          ///< False when the window should close.
    double (*idle_seconds)(void *data); ///< Until the next frame has something to do.
    int (*close)(void *data);           ///< Returns the exit status.
    void *data;
} FrameLoop;

/// Runs frames until the window closes, and returns the exit status. A browser runs them from its own loop, so there
/// this never returns, and leaves the callers' variables in place.
int host_run(FrameLoop loop);
/// The moment that this frame stands for, on `clock_now`. Where frames follow the screen, these are evenly spaced.
double host_frame_time(void);
/// Shows what has been drawn on the window's surface. SDL has the cause of a failure.
bool host_present(struct SDL_Window *window);
/// Tells a host whose user cannot see the disk that a file has been saved for them.
void host_note_saved(const char *path);
/// Tells a host that has an editor where the error on show is. `message` is NULL if there is none.
void host_mark_error(const char *file, int line, const char *message);

#endif
