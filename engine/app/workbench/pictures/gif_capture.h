/// Ctrl+G: makes a GIF of the last few seconds by running them again, a few in each frame.
#ifndef APP_WORKBENCH_PICTURES_GIF_CAPTURE_H
#define APP_WORKBENCH_PICTURES_GIF_CAPTURE_H

#include "app/ui/notice.h"
#include "app/workbench/pictures/picture.h"
#include "export/gif.h"

/// Starts zeroed.
typedef struct GifCapture {
    FrameSink *gif; ///< NULL unless one is being made.
    Picture picture;
    Canvas *canvas;
    Tick first, next, last;
    Notice *notice;
    char path[MAX_PATH_LENGTH];
} GifCapture;

/// `shown` is the window's picture. The outcome goes to `notice`, now or when the capture ends.
void gif_capture_begin(GifCapture *capture, Picture shown, LobWorkers workers, Notice *notice);
/// Adds frames for about `seconds`. After the last one it finishes the file, and seeks back to where the user was.
void gif_capture_work(GifCapture *capture, Orbit orbit, double seconds);
void gif_capture_cancel(GifCapture *capture);

#endif
