/// A web page that plays a scene: the runtime's HTML, and then the scene as JSON in a <script> element.
#ifndef EXPORT_PAGE_PAGE_H
#define EXPORT_PAGE_PAGE_H

#include "scene/assets/read_log.h"

typedef struct PageFile {
    const char *name; ///< See names.h.
    const FileContents *contents;
    bool is_converted;
} PageFile;

/// Starts zeroed. Free the arena afterwards; nothing else is the page's own.
typedef struct WebPage {
    Arena arena;
    const FileContents *runtime;
    const char *main;           ///< The name of the scene's file.
    LIST(const char *) options; ///< Words of a command line.
    LIST(PageFile) files;
} WebPage;

/// Adds the files of a scene whose paths start with `folder`, in the order of their names.
bool page_add_files(WebPage *page, const ReadLog *log, const char *folder, LobError *error);
void page_add_option(WebPage *page, const char *name, const char *value);
/// Adds `--input` and its file, under a name that none of the files so far has.
void page_add_input(WebPage *page, const FileContents *recording);
/// Sets `*size` to the bytes written, or to -1 for a pipe.
bool export_page(const WebPage *page, const char *path, int64_t *size, LobError *error);

#endif
