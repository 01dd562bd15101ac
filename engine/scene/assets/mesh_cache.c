#include "scene/assets/mesh_cache.h"

#include "base/context.h"
#include "mesh/files/import.h"
#include "platform/strings.h"
#include "platform/subprocess.h"
#include "scene/core/guard.h"

#include <stdlib.h>
#include <string.h>

static void forget(LoadedMesh *loaded) {
    for (size_t i = 0; i < loaded->part_count; i++) free(loaded->parts[i].path);
    loaded->part_count = 0;
    lob_mesh_release(loaded->mesh);
    loaded->mesh = NULL;
}

void mesh_cache_free(MeshCache *cache) {
    for (LoadedMesh *list = cache->first, *next; list; list = next) {
        next = list->next;
        forget(list);
        free(list->parts);
        free(list);
    }
}

static const FileContents *read_part(void *state, const char *path) {
    LoadedMesh *loaded = state;
    const FileContents *text = sources_read(loaded->sources, path);
    if (!text ||
        !memory_reserve(NULL, &loaded->parts, &loaded->part_capacity, loaded->part_count + 1, sizeof(MeshSource)))
        return NULL;
    MeshSource part = {string_duplicate(path), text->hash, !text->problem};
    if (!part.path) return NULL;
    loaded->parts[loaded->part_count++] = part;
    return text;
}

static bool is_current(const LoadedMesh *loaded) {
    for (size_t i = 0; i < loaded->part_count; i++) {
        const FileContents *text = sources_read(loaded->sources, loaded->parts[i].path);
        if (!text || text->hash != loaded->parts[i].hash) return false;
    }
    return loaded->part_count > 0;
}

static void *resize_within_limit(void *state, void *block, size_t old_size, size_t new_size) {
    LoadedMesh *loaded = state;
    double growth = (double)new_size - (double)old_size;
    if (growth > 0 && growth > loaded->bytes_left) return NULL;
    if (new_size == 0) free(block);
    void *resized = new_size > 0 ? realloc(block, new_size) : NULL;
    if (resized || new_size == 0) loaded->bytes_left -= growth;
    return resized;
}

/// NULL only if memory is short.
static LoadedMesh *entry_for(MeshCache *cache, Sources *sources, const char *path) {
    for (LoadedMesh *loaded = cache->first; loaded; loaded = loaded->next)
        if (strcmp(loaded->path, path) == 0) return loaded;
    LoadedMesh *loaded = malloc(sizeof *loaded + strlen(path) + 1);
    if (!loaded) return NULL;
    LobAllocator limited = {resize_within_limit, loaded};
    *loaded = (LoadedMesh){cache->first, sources, .context = {limited, limited}};
    memcpy(loaded->path, path, strlen(path) + 1);
    return cache->first = loaded;
}

/// One call of `mesh_cache_load`.
typedef struct Load {
    LoadedMesh *loaded;
    size_t heap_limit;
    bool needs_assimp;
} Load;

static const FileContents *read_for_load(void *state, const char *path) {
    return read_part(((Load *)state)->loaded, path);
}

static void import_in_subprocess(void *data) {
    LoadedMesh *loaded = data;
    loaded->mesh = mesh_import(NULL, loaded->path, (FileReader){read_part, loaded}, &loaded->error);
}

/// Well above what a valid file needs, if its mesh is to fit in the scene's heap.
static SubprocessLimits limits_for(size_t heap_limit, const FileContents *file) {
    double file_megabytes = (double)(file->length >> 20), scene_megabytes = (double)(heap_limit >> 20);
    return (SubprocessLimits){30 + file_megabytes, 256 + 3 * scene_megabytes + 32 * file_megabytes};
}

/// A file can make Assimp abort or run for ever, which must not take the scene with it.
static bool is_safe_for_assimp(void *state, LobError *error) {
    static const char *const causes[] = {[SUBPROCESS_CRASHED] = "Assimp could not read it, and crashed",
                                         [SUBPROCESS_OVER_LIMIT] =
                                             "Assimp could not read it within the limits of time and memory",
                                         [SUBPROCESS_CANCELLED] = "interrupted",
                                         [SUBPROCESS_NOT_STARTED] = "not enough memory for a second process"};
    Load *load = state;
    load->needs_assimp = true;
    LoadedMesh *loaded = load->loaded;
    const FileContents *text = sources_read(loaded->sources, loaded->path);
    if (!text) return error_no_memory(error);
    SubprocessResult result =
        subprocess_try(import_in_subprocess, loaded, limits_for(load->heap_limit, text), guard_wants_to_stop);
    if (result == SUBPROCESS_CANCELLED || result == SUBPROCESS_NOT_STARTED)
        loaded->parts[0].hash++; // a wrong hash, so that the next load tries again
    return result == SUBPROCESS_FINISHED || error_set(error, "%s", causes[result]);
}

/// A file is parsed only when its content is new, so leaving that out of the timeout cannot hide an endless loop: a
/// loop that rewrites the file is timed while it writes.
const LoadedMesh *mesh_cache_load(MeshCache *cache, Sources *sources, const char *path, size_t heap_limit) {
    LoadedMesh *loaded = entry_for(cache, sources, path);
    if (!loaded || is_current(loaded)) return loaded;
    forget(loaded);
    const FileContents *text = sources_read(sources, path);
    if (!text) return NULL;
    loaded->bytes_left = limits_for(heap_limit, text).megabytes * 0x1p20;
    guard_pause_timeout(true);
    Load load = {loaded, heap_limit};
    FileReader reader = {read_for_load, &load, is_safe_for_assimp};
    loaded->mesh = mesh_import(&loaded->context, loaded->path, reader, &loaded->error);
    if (loaded->mesh && load.needs_assimp) read_log_note_import(sources->log, path, loaded->mesh);
    guard_pause_timeout(false);
    return loaded;
}
