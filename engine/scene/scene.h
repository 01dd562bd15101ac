/// One scene: its heap, its Lua state, its set-up and its ticks. It knows nothing of the past; see session.h.
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "render/assets/image_files.h"
#include "render/draw_list.h"
#include "scene/assets/mesh_cache.h"
#include "scene/assets/open_files.h"
#include "scene/assets/sources.h"
#include "scene/core/heap.h"
#include "scene/input/input.h"
#include "scene/state/params.h"

#include <lua.h>

typedef enum ReloadMode { RELOAD_UNSET, RELOAD_AUTO, RELOAD_REPLAY, RELOAD_RESTART } ReloadMode;

/// From RELOAD_AUTO on, ending with NULL.
extern const char *const reload_mode_names[];

enum { MAX_RATE = 10000 };

/// What both `lob.config` and the command line can set. Zero is "not given".
typedef struct Config {
    char title[256];
    LobVec2 size;
    double rate;
    ReloadMode reload;
    double loop; ///< Seconds.
} Config;

typedef struct SceneOptions {
    const char *path;
    /// If given, the Lua to run in place of the file, with `path` as its argument.
    const char *script;
    Config flags;
    uint64_t seed;
    size_t memory;  ///< Bytes.
    double timeout; ///< Seconds for one callback; 0 is none.
    LobWorkers workers;
} SceneOptions;

typedef struct Failure {
    char file[MAX_PATH_LENGTH];
    int line; ///< 0 if there is none.
    char message[1024];
    char source_line[256];
    char traceback[2048]; ///< The scripts' calls that led there, one a line. Every text here is valid UTF-8.
} Failure;

/// The part in the heap, at a fixed address. A restore rewinds all of it.
typedef struct SceneState {
    lua_State *L;
    lua_State *runner; ///< Runs every callback. An error leaves its stack standing, which is how lines are found.
    Tick tick;
    int version; ///< Which edit this code is; the session counts them.
    bool in_set_up;
    Config config; ///< With the flags and defaults filled in.
    const Camera *camera;
    Input input;
    DrawList draw_list;
    DrawList before_draw; ///< How far the list had got when `lob.draw` began.
    bool picture_is_old;  ///< The code has changed since this tick drew.
    bool collects_early;
    Params params;
    LobRandom random;
} SceneState;

typedef struct Scene {
    SceneOptions options;
    char *folder; ///< Of the scene's file: empty, or ending with a slash.
    Heap *heap, *scratch;
    SceneState *state;
    void *blank; ///< A snapshot from before any script.
    int64_t start_time;

    Sources sources;
    Overrides overrides;
    SeriesList series;
    ImageCache images;
    LoadedMesh *meshes;
    OpenFiles open_files;

    bool muted;      ///< Nothing is printed or written, though the calls succeed.
    bool unrecorded; ///< Traces and plots go nowhere.
    bool reads_ctrl; ///< The script has asked about a Ctrl key.
    bool wants_quit;
    int quit_status;
    Failure failure; ///< Of the last call that returned false.
} Scene;

Scene *scene_create(SceneOptions options, LobError *error);
void scene_destroy(Scene *scene);

// When one of these fails, the heap is in no state to go on: restore a snapshot, or reset.

/// Back to an empty picture at tick 0, with no script.
void scene_reset(Scene *scene);
/// Resets, then runs the file's top level and `lob.init`.
bool scene_set_up(Scene *scene);
bool scene_tick(Scene *scene, const InputLog *log);
/// Runs this tick's `lob.draw` a second time, in place of the first.
bool scene_draw_again(Scene *scene);
/// Runs `body` under the guard, with `data` as a light userdata at index 1.
bool scene_call(Scene *scene, lua_CFunction body, void *data);

/// What the scene's own `project` and `ray` see.
View scene_view(const Scene *scene);
/// Writes `file:line: message` and the traceback to stderr.
void failure_print(const Failure *failure);

#endif
