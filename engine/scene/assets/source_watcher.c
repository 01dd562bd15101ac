#include "scene/assets/source_watcher.h"

#include "base/context.h"
#include "platform/clock.h"
#include "platform/strings.h"

#include <stdlib.h>
#include <string.h>

/// How long new contents must stay unchanged to count as a save. Editors remove or empty a file while saving it, so
/// those two states wait much longer.
static const double DEBOUNCE_SECONDS = 0.006, EMPTY_DEBOUNCE_SECONDS = 1;
/// Seconds: the coarsest time stamps in common use. A small file is reread for this long after each change. A large one
/// is not, since writing it takes longer than the usual resolution of a few milliseconds.
static const double STAMP_RESOLUTION = 2;
enum { MAX_REREAD_BYTES = 1 << 20 };

static bool same_text(const FileContents *a, const FileContents *b) {
    return b && a->problem == b->problem && a->length == b->length && memcmp(a->bytes, b->bytes, a->length) == 0;
}

static bool same_status(const FileStatus *a, const FileStatus *b) {
    return a->size == b->size && memcmp(a->stamp, b->stamp, sizeof a->stamp) == 0;
}

static Source *add_source(Sources *sources, const char *path) {
    if (!memory_reserve(NULL, &sources->items, &sources->capacity, sources->count + 1, sizeof(Source))) return NULL;
    Source source = {string_duplicate(path), .status = file_status(path),
                     .suspect_until = clock_now() + STAMP_RESOLUTION};
    source.accepted = source.latest = file_contents_read(path);
    if (source.path && source.latest) {
        sources->items[sources->count] = source;
        return &sources->items[sources->count++];
    }
    free(source.path);
    free(source.latest);
    return NULL;
}

int sources_find(const Sources *sources, const char *path) {
    for (size_t i = 0; i < sources->count; i++)
        if (strcmp(sources->items[i].path, path) == 0) return (int)i;
    return -1;
}

const FileContents *sources_read(Sources *sources, const char *path) {
    int index = sources_find(sources, path);
    const Source *source = index >= 0 ? &sources->items[index] : add_source(sources, path);
    if (!source) return NULL;
    return sources->reads_latest ? source->latest : source->accepted;
}

static void check_for_change(Source *source, double now) {
    FileStatus status = file_status(source->path);
    bool stamped = !same_status(&status, &source->status);
    if (!stamped && (now > source->suspect_until || status.size > MAX_REREAD_BYTES)) return;
    FileContents *text = file_contents_read(source->path);
    if (!text) return;
    if (stamped) source->suspect_until = now + STAMP_RESOLUTION;
    source->status = status;
    if (same_text(text, source->settling)) {
        free(text);
        return;
    }
    free(source->settling);
    source->settling = same_text(text, source->latest) ? NULL : text;
    source->settling_since = now;
    if (!source->settling) free(text);
}

static bool has_settled(const Source *source, double now) {
    return now - source->settling_since >= (source->settling->length > 0 ? DEBOUNCE_SECONDS : EMPTY_DEBOUNCE_SECONDS);
}

const char *sources_poll(Sources *sources, double now) {
    bool more_coming = false;
    for (size_t i = 0; i < sources->count; i++) {
        Source *source = &sources->items[i];
        check_for_change(source, now);
        more_coming |= source->settling && source->settling->length > 0 && !has_settled(source, now);
    }
    const char *saved = NULL;
    for (size_t i = 0; i < sources->count && !more_coming; i++) { // files saved together reload together
        Source *source = &sources->items[i];
        if (!source->settling || !has_settled(source, now)) continue;
        if (source->latest != source->accepted) free(source->latest);
        source->latest = source->settling;
        source->settling = NULL;
        if (!saved) saved = source->path;
    }
    return saved;
}

void sources_accept(Sources *sources) {
    for (size_t i = 0; i < sources->count; i++) {
        Source *source = &sources->items[i];
        if (source->accepted != source->latest) free(source->accepted);
        source->accepted = source->latest;
    }
}

void sources_free(Sources *sources) {
    sources_accept(sources);
    for (size_t i = 0; i < sources->count; i++) {
        free(sources->items[i].path);
        free(sources->items[i].latest);
        free(sources->items[i].settling);
    }
    free(sources->items);
    *sources = (Sources){0};
}
