/// Writes ticks as an animated GIF file. A write that fails or is interrupted leaves an existing file intact.
#ifndef EXPORT_GIF_H
#define EXPORT_GIF_H

#include "render/raster/canvas.h"

enum { MAX_GIF_TICKS = 36000 };

/// A looping GIF that plays in real time. Frame delays are in hundredths of a second, and players slow down any delay
/// under two, so at high tick rates some ticks get no frame.
typedef struct Gif Gif;

Gif *gif_begin(const char *path, int width, int height, double rate, LobError *error);
/// Call once for each tick, in order. If it returns true, draw that tick and pass the pixels to `gif_add`.
bool gif_next_tick(Gif *gif);
bool gif_add(Gif *gif, Pixels pixels, LobError *error);
/// Frees `gif`, whether or not it succeeds.
bool gif_finish(Gif *gif, LobError *error);
void gif_abandon(Gif *gif);

#endif
