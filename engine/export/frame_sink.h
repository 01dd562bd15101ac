/// Where the frames of a run go: a GIF, a video or numbered pictures.
#ifndef EXPORT_FRAME_SINK_H
#define EXPORT_FRAME_SINK_H

#include "render/raster/canvas.h"

/// The size of every frame in pixels, and the ticks a second.
typedef struct FrameFormat {
    int width, height;
    double rate;
} FrameFormat;

/// A writer makes this its first member. It ends with a call to `finish` or `abandon`, either of which frees it.
typedef struct FrameSink FrameSink;
struct FrameSink {
    /// Adds the frame of the tick that `frame_sink_next_tick` last counted. Before the first, it is that of set-up.
    bool (*add)(FrameSink *self, Pixels pixels, LobError *error);
    bool (*finish)(FrameSink *self, LobError *error);
    /// Leaves an existing file as it was.
    void (*abandon)(FrameSink *self);
    int64_t ticks_per_frame, ticks;
};

/// Evenly spaced frames move more smoothly than the greatest number that would fit.
static inline int64_t ticks_per_frame(double rate, double max_frame_rate) {
    return (int64_t)ceil(rate / max_frame_rate);
}

/// Call once for each tick, in order. If it returns true, draw that tick and pass the pixels to `add`.
static inline bool frame_sink_next_tick(FrameSink *sink) {
    return sink->ticks++ % sink->ticks_per_frame == 0;
}

#endif
