/// `lob.mesh.load` and `mesh:save` in a scene: beside its file, watched, cached, and silent when muted.
#include "scene/assets/mesh_cache.h"

#include "base/context.h"
#include "base/paths.h"
#include "bind/mesh/mesh.h"
#include "mesh/draft.h"
#include "mesh/files/import.h"
#include "platform/strings.h"
#include "platform/subprocess.h"
#include "scene/core/guard.h"
#include "scene/state/services.h"

#include <stdlib.h>
#include <string.h>

/// A file that went into a mesh: its own, or one that it refers to.
typedef struct Part {
    char *path;
    uint64_t hash;
    bool was_read;
} Part;

struct LoadedMesh {
    LoadedMesh *next;
    Sources *sources;
    Part *parts;
    size_t part_count, part_capacity;
    LobMesh *mesh;  ///< NULL if loading failed.
    LobError error; ///< Why it did.
    char path[];
};

static void forget(LoadedMesh *loaded) {
    for (size_t i = 0; i < loaded->part_count; i++) free(loaded->parts[i].path);
    loaded->part_count = 0;
    lob_mesh_release(loaded->mesh);
    loaded->mesh = NULL;
}

void loaded_meshes_free(LoadedMesh *list) {
    for (LoadedMesh *next; list; list = next) {
        next = list->next;
        forget(list);
        free(list->parts);
        free(list);
    }
}

static const Text *read_part(void *state, const char *path) {
    LoadedMesh *loaded = state;
    const Text *text = sources_read(loaded->sources, path);
    if (!text || !memory_reserve(NULL, &loaded->parts, &loaded->part_capacity, loaded->part_count + 1, sizeof(Part)))
        return NULL;
    Part part = {string_duplicate(path), text->hash, !text->problem};
    if (!part.path) return NULL;
    loaded->parts[loaded->part_count++] = part;
    return text;
}

static bool is_current(const LoadedMesh *loaded) {
    for (size_t i = 0; i < loaded->part_count; i++) {
        const Text *text = sources_read(loaded->sources, loaded->parts[i].path);
        if (!text || text->hash != loaded->parts[i].hash) return false;
    }
    return loaded->part_count > 0;
}

/// NULL only if memory is short.
static LoadedMesh *entry_for(Scene *scene, const char *path) {
    for (LoadedMesh *loaded = scene->meshes; loaded; loaded = loaded->next)
        if (strcmp(loaded->path, path) == 0) return loaded;
    LoadedMesh *loaded = malloc(sizeof *loaded + strlen(path) + 1);
    if (!loaded) return NULL;
    *loaded = (LoadedMesh){scene->meshes, &scene->sources};
    memcpy(loaded->path, path, strlen(path) + 1);
    return scene->meshes = loaded;
}

static void import(void *data) {
    LoadedMesh *loaded = data;
    loaded->mesh = mesh_import(NULL, loaded->path, (FileReader){read_part, loaded}, &loaded->error);
}

/// Well above what a sound file needs, if its mesh is to fit in the scene.
static SubprocessLimits limits_for(const Scene *scene, const Text *file) {
    double file_megabytes = (double)(file->length >> 20), scene_megabytes = (double)(scene->options.memory >> 20);
    return (SubprocessLimits){30 + file_megabytes, 256 + 3 * scene_megabytes + 32 * file_megabytes};
}

/// A damaged file can make Assimp abort or run for ever, which must not take the scene with it.
static bool is_safe_to_import(const Scene *scene, LoadedMesh *loaded) {
    static const char *const causes[] = {[SUBPROCESS_CRASHED] = "it is damaged, and crashed Assimp",
                                         [SUBPROCESS_OVER_LIMIT] =
                                             "it is damaged or too large; Assimp ran out of time or memory",
                                         [SUBPROCESS_CANCELLED] = "interrupted",
                                         [SUBPROCESS_NOT_STARTED] = "not enough memory for a second process"};
    if (mesh_import_checks(loaded->path)) return true;
    const Text *text = read_part(loaded, loaded->path);
    if (!text) return error_no_memory(&loaded->error);
    SubprocessResult result = subprocess_try(import, loaded, limits_for(scene, text), guard_wants_to_stop);
    if (result == SUBPROCESS_CANCELLED || result == SUBPROCESS_NOT_STARTED)
        loaded->parts[0].hash++; // so that it is tried again
    return result == SUBPROCESS_FINISHED || file_error(&loaded->error, "load", loaded->path, causes[result]);
}

/// A file is parsed only when its content is new, so leaving that out of the timeout cannot hide an endless loop.
static const LoadedMesh *load(Scene *scene, const char *path) {
    LoadedMesh *loaded = entry_for(scene, path);
    if (!loaded || is_current(loaded)) return loaded;
    forget(loaded);
    guard_pause_deadline(true);
    if (is_safe_to_import(scene, loaded)) import(loaded);
    guard_pause_deadline(false);
    return loaded;
}

static void push_loaded(lua_State *L, int name) {
    const char *path = check_path(L, name);
    guard_hold();
    const LoadedMesh *loaded = load(scene_of(L), path);
    guard_release();
    if (!loaded) bind_error(L, "not enough memory to load %s", path);
    for (size_t i = 0; i < loaded->part_count; i++) // so that a reload knows what this scene was made from
        if (loaded->parts[i].was_read) read_source(L, loaded->parts[i].path);
    LobMesh **mesh = new_mesh(L);
    bind_ensure(L, loaded->mesh, &loaded->error);
    LobError error;
    *mesh = mesh_copy(bind_context(L), loaded->mesh, &error);
    bind_ensure(L, *mesh, &error);
}

static void save(lua_State *L, const LobMesh *mesh, int name) {
    const char *path = check_path(L, name);
    if (scene_of(L)->muted) return;
    LobError error;
    guard_hold();
    bool saved = lob_mesh_save(mesh, path, &error);
    guard_release();
    bind_ensure(L, saved, &error);
}

void open_mesh_files(lua_State *L) {
    static const MeshFiles files = {push_loaded, save};
    set_mesh_files(L, &files);
}
