/// The profiler behind `--stats`, which samples a scene's shown ticks and its set-up.
#ifndef SCENE_PROFILER_H
#define SCENE_PROFILER_H

#include "scene/core/sampler.h"
#include "scene/state/state.h"

/// Starts zeroed, and may outlive its scene.
struct Profiler {
    Profile ticks;  ///< Since the last save, which may have moved the lines.
    Profile set_up; ///< The last that was not muted.
    Sampler sampler;
    int64_t accepted_saves; ///< The count in the scene's Sources, when `ticks` began.
    double started_at;      ///< Of the call that is being sampled.
    size_t known_lines;     ///< Those that have their text.
};

/// Starts afresh with this scene, which must not have set up yet.
void profiler_attach(Profiler *profiler, Scene *scene);
void profiler_free(Profiler *profiler);

/// One of the first two and then `profiler_end` stand around a call into the scene. They do nothing if it has no
/// profiler.
void profiler_begin_set_up(Scene *scene);
void profiler_begin_tick(Scene *scene);
void profiler_end(Scene *scene);

#endif
