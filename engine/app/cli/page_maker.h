/// `--out FILE.html`: gathers what a headless run reads, and writes it into a web page.
#ifndef APP_CLI_PAGE_MAKER_H
#define APP_CLI_PAGE_MAKER_H

#include "app/cli/options.h"
#include "export/page/glyph_check.h"
#include "scene/assets/read_log.h"

/// Starts zeroed. Free it even if it fails to begin.
typedef struct PageMaker {
    const char *scene; ///< The path to run the scene by. NULL if no page is wanted.
    FileContents *runtime, *recording;
    ReadLog log;
    GlyphCheck glyphs;
} PageMaker;

/// If the options ask for a page, reads the runtime, `--input` and `--include`. Call it before the scene first runs.
bool page_maker_begin(PageMaker *maker, const Options *options, LobError *error);
/// Call it after set-up and each tick. False once the page cannot be made.
bool page_maker_follow(PageMaker *maker, const Scene *scene, LobError *error);
/// Also lists on stderr what went in.
bool page_maker_write(const PageMaker *maker, const Options *options, const char *path, LobError *error);
void page_maker_free(PageMaker *maker);

#endif
