/// The files that a scene is made from, and the watch on them. They are compared by content, by path.
///
/// Each has its latest text and its accepted one: the last with which the scene set up. A broken save is never
/// accepted, so sliders and rewinds go on working from good files.
#ifndef SCENE_ASSETS_SOURCES_H
#define SCENE_ASSETS_SOURCES_H

#include "base/file_contents.h"
#include "platform/files.h"

/// How often `sources_poll` wants calling, in seconds.
#define SOURCES_POLL_INTERVAL 0.008

typedef struct Source {
    char *path;
    FileContents *accepted, *latest; ///< Often the same.
    FileContents *settling;          ///< A change that may be a save still in progress, or NULL.
    double settling_since;
    FileStatus status;
    double suspect_until; ///< A second write can share the first one's time stamp, so until then it is read anyway.
} Source;

typedef struct Sources {
    Source *items;
    size_t count, capacity;
    bool reads_latest; ///< `sources_read` gives the latest texts.
} Sources;

/// The file is watched from now on, even if it is missing. NULL only if memory is short. Valid until the next poll or
/// acceptance. Under the guard, hold it.
const FileContents *sources_read(Sources *sources, const char *path);
/// The path of a file whose save has finished, or NULL. `now` is in seconds.
const char *sources_poll(Sources *sources, double now);
/// The index of a watched file, or -1.
int sources_find(const Sources *sources, const char *path);
void sources_accept(Sources *sources);
void sources_free(Sources *sources);

#endif
