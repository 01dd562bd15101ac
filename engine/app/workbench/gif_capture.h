/// Ctrl+G: makes a GIF of the last few seconds by running them again, a slice in each frame.
#ifndef APP_WORKBENCH_GIF_CAPTURE_H
#define APP_WORKBENCH_GIF_CAPTURE_H

#include "app/workbench/notice.h"
#include "app/workbench/picture.h"
#include "export/gif.h"

/// Starts zeroed.
typedef struct Clip {
    Gif *gif; ///< NULL unless one is being made.
    Picture picture;
    Canvas *canvas;
    Tick first, next, last;
    Notice *notice;
    char path[MAX_PATH_LENGTH];
} Clip;

/// `shown` is the window's picture. The outcome goes to `notice`, now or when the clip ends.
void clip_begin(Clip *clip, Picture shown, LobWorkers workers, Notice *notice);
/// Adds frames for about `seconds`. After the last one it finishes the file, and seeks back to where the user was.
void clip_work(Clip *clip, Orbit orbit, double seconds);
void clip_cancel(Clip *clip);

#endif
