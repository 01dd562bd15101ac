/// `--include`: files for a page that the run may not read.
#ifndef EXPORT_PAGE_INCLUDE_H
#define EXPORT_PAGE_INCLUDE_H

#include "scene/assets/read_log.h"

typedef struct Includer {
    ReadLog *log;
    const char *scene_folder; ///< Empty, or ending with a slash.
    size_t heap_limit;        ///< The scene's, in bytes, which bounds the models that are converted.
    const uint64_t *pages;    ///< The FileStatus `id` of each page that is being replaced. These stay out.
    size_t page_count;
} Includer;

/// Logs a file as if the scene had read it, or all of a folder but its hidden files. A model that loads brings the
/// files that it refers to, and is converted if it needs Assimp. `path` is from the working directory.
bool include_in_page(const Includer *includer, const char *path, LobError *error);

#endif
