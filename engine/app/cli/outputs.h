/// What the kinds of `--out` need before a run: a check, and for some a sink for its frames.
#ifndef APP_CLI_OUTPUTS_H
#define APP_CLI_OUTPUTS_H

#include "app/cli/options.h"
#include "export/frame_sink.h"

bool output_can_be_written(Output output, LobError *error);
/// For an output that takes the frames of a run of so many ticks.
FrameSink *output_begin_frames(Output output, FrameFormat format, Tick ticks, LobError *error);

static inline bool output_takes_frames(Output output) {
    return output.kind >= OUTPUT_GIF && output.kind <= OUTPUT_NUMBERED_FRAMES;
}

#endif
