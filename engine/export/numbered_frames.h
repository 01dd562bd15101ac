/// Writes each tick as a PNG file of its own.
#ifndef EXPORT_NUMBERED_FRAMES_H
#define EXPORT_NUMBERED_FRAMES_H

#include "export/frame_sink.h"

/// Whether the name holds a `%0Nd`, which stands for the tick, padded with zeros to N digits. Any other `%` is text.
bool has_frame_number(const char *pattern);
/// Whether the first tick's file could be written.
bool numbered_frames_check(const char *pattern, LobError *error);
/// `pattern` must outlive the sink. Frames that are written stay, even if it is abandoned.
FrameSink *numbered_frames_begin(const char *pattern, LobError *error);

#endif
