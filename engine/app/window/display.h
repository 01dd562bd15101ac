/// The system's window: how large it is, how sharp, and getting pixels onto it. Only for the main thread.
#ifndef APP_WINDOW_DISPLAY_H
#define APP_WINDOW_DISPLAY_H

#include "app/workbench/pictures/picture.h"

typedef struct Display {
    struct SDL_Window *window;
    struct SDL_Renderer *renderer; ///< NULL if the pixels go straight to the window's surface.
    struct SDL_Texture *texture;
    LobVec2 scene_size;  ///< What the scene has asked for, in units.
    bool is_sized;       ///< That is not just the default. A page fits only such a size, and is otherwise filled.
    double wanted_scale; ///< From `--scale`, or 0.
    double coordinates_per_unit; ///< Of the window. 1 if the system scales windows itself.
    Viewport viewport;
    double frame_seconds; ///< Between two refreshes of the screen; 0 if the host paces the frames.
} Display;

/// The window starts hidden. Close it even if this fails.
bool display_open(Display *display, double wanted_scale, LobError *error);
void display_close(Display *display);
/// `size` is in units. If that would not fit the screen, the window is smaller, with the same shape.
void display_resize(Display *display, LobVec2 size, bool is_sized);
/// Resizes the window and centres it. It also hides it, because Wayland places a window only when it is shown.
void display_place(Display *display, LobVec2 size, bool is_sized);
void display_show(Display *display);
/// Brings the sizes up to date, after the window has changed or moved to another screen.
void display_measure(Display *display);
bool display_is_minimized(const Display *display);
void display_set_title(Display *display, const char *title);
/// The window's own pixels, if a picture for `viewport` can be drawn straight on them, and else NULL. They last until
/// the next call of this or of `display_present`.
uint32_t *display_pixels(Display *display, Viewport viewport);
/// Shows what has been drawn on `display_pixels`.
bool display_present_own(Display *display, LobError *error);
bool display_present(Display *display, Pixels pixels, LobError *error);

#endif
