/// Writes ticks as a video, by piping them to the `ffmpeg` on the PATH. A write that fails or is interrupted leaves an
/// existing file intact.
#ifndef EXPORT_VIDEO_H
#define EXPORT_VIDEO_H

#include "export/frame_sink.h"

typedef enum VideoKind { VIDEO_MP4, VIDEO_WEBM } VideoKind;

/// Whether the file could be written, and there is an ffmpeg to do it.
bool video_check(const char *path, LobError *error);
/// A video that plays in real time, at up to 60 frames a second. `path` must outlive the sink.
FrameSink *video_begin(const char *path, VideoKind kind, FrameFormat format, LobError *error);

#endif
