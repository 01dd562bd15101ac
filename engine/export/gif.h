/// Writes ticks as an animated GIF file. A write that fails or is interrupted leaves an existing file intact.
#ifndef EXPORT_GIF_H
#define EXPORT_GIF_H

#include "render/raster/canvas.h"

enum { MAX_GIF_TICKS = 36000 };

/// A looping GIF at true speed. The format counts in hundredths of a second and players slow down anything shorter
/// than two, so at high rates some ticks get no frame.
typedef struct Gif Gif;

Gif *gif_begin(const char *path, int width, int height, double rate, LobError *error);
/// Call once for each tick, in order. If it is true, draw that tick and pass it to `gif_add`.
bool gif_next_tick(Gif *gif);
bool gif_add(Gif *gif, Pixels pixels, LobError *error);
/// Frees `gif`, whether or not it succeeds.
bool gif_finish(Gif *gif, LobError *error);
void gif_abandon(Gif *gif);

#endif
