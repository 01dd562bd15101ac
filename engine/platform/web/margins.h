/// The page centres a window that is smaller than itself.
#ifndef PLATFORM_WEB_MARGINS_H
#define PLATFORM_WEB_MARGINS_H

#include <SDL.h>

/// The window's top left corner, in the page's pixels.
SDL_Point window_corner(void);

#endif
