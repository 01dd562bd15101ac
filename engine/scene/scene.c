#include "scene/scene.h"

#include "base/paths.h"
#include "bind/module.h"
#include "bind/motion/motion.h"
#include "platform/strings.h"
#include "scene/api/api.h"
#include "scene/api/drawing/drawing.h"
#include "scene/core/guard.h"
#include "scene/lualib/key_order.h"
#include "scene/lualib/libraries.h"
#include "scene/lualib/loading.h"
#include "scene/profiler.h"
#include "scene/state/engine_modules.h"
#include "scene/state/failure.h"

#include <lualib.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RUNNER_SLOTS = 4000 };

static const char runner_key, realm_key;

/// Other threads must not be abandoned in the middle of a job.
static void run_workers_held(void *state, LobJob *job, void *data, int count) {
    LobWorkers workers = ((Scene *)state)->options.workers;
    guard_hold();
    workers.run(workers.state, job, data, count);
    guard_release();
}

static bool workers_are_cancelled(void *state) {
    (void)state;
    return guard_wants_to_stop();
}

void prepare_set_up(lua_State *L) {
    Scene *scene = scene_of(L);
    guard_hold();
    scene->set_ups++;
    guard_release();
    scene->state->tick = 0;
    scene->state->version = -1;
    scene->state->in_set_up = true;
    scene->state->printed[0] = '\0';
    scene->state->input = (Input){0};
    scene->state->random = lob_random_seeded(scene->options.seed);
    set_config(scene, default_config);
    prepare_params(L);
}

static int open_everything(lua_State *L) {
    Scene *scene = scene_of(L);
    luaL_openlibs(L);
    open_standard_library(L);
    LobWorkers workers = {run_workers_held, scene, scene->options.workers.threads, workers_are_cancelled};
    bind_open(L, &(LobContext){.scratch = {scratch_resize, &scene->scratch}, .workers = workers});
    bind_use_generator(L, &scene->state->random);
    bind_seed_noise(L, scene->options.seed);
    scene->state->draw_list = draw_list_new(bind_context(L));
    start_picture(L);
    open_engine_basics(L);
    lua_pushvalue(L, -1);
    set_engine_field(L, "lob");
    open_config(L);
    open_run(L);
    open_traces(L);
    open_input(L);
    open_params(L);
    open_camera(L);
    open_drawing(L);
    open_loading(L);
    open_mesh_files(L);
    open_text_mesh(L);
    open_reflection(L);
    number_built_ins(L);
    push_engine_module(L, "scene/realm");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &realm_key);
    prepare_set_up(L);
    scene->state->in_set_up = false;
    scene->state->runner = lua_newthread(L);
    reserve_stack(scene->state->runner, RUNNER_SLOTS);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &runner_key);
    return 0;
}

static bool create_state(Scene *scene, LobError *error) {
    scene->state = heap_resize(scene->heap, NULL, 0, sizeof *scene->state);
    lua_State *L = scene->state ? lua_newstate(heap_resize, scene->heap) : NULL;
    if (!L) return error_no_memory(error);
    *scene->state = (SceneState){L};
    *(Scene **)lua_getextraspace(L) = scene;
    lua_pushcfunction(L, open_everything);
    if (lua_pcall(L, 0, 0, 0) != LUA_OK) return error_set(error, "cannot start Lua: %s", lua_tostring(L, -1));
    lua_gc(L, LUA_GCCOLLECT);
    scene->blank = malloc(heap_extent(scene->heap));
    if (!scene->blank) return error_no_memory(error);
    heap_save(scene->heap, scene->blank);
    return true;
}

static bool fill_scene(Scene *scene, LobError *error) {
    const char *path = scene->options.path;
    scene->folder = string_duplicate(path);
    scene->options.path = string_duplicate(path);
    if (!scene->folder || !scene->options.path) return error_no_memory(error);
    scene->folder[folder_length(path)] = '\0';
    scene->heap = heap_create(scene->options.memory, guard_on_out_of_memory, error);
    scene->scratch.limit = scene->options.memory;
    return scene->heap && create_state(scene, error);
}

Scene *scene_create(SceneOptions options, LobError *error) {
    Scene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        error_no_memory(error);
        return NULL;
    }
    scene->options = options;
    scene->start_time = time(NULL);
    if (fill_scene(scene, error)) return scene;
    scene_destroy(scene);
    return NULL;
}

// The Lua state is never closed: it owns nothing outside its heap.
void scene_destroy(Scene *scene) {
    if (!scene) return;
    heap_destroy(scene->heap);
    scratch_clear(&scene->scratch);
    sources_free(&scene->sources);
    param_list_free(&scene->params);
    overrides_free(&scene->overrides);
    series_free(&scene->series);
    image_cache_free(&scene->images);
    mesh_cache_free(&scene->meshes);
    outlines_destroy(scene->outlines);
    journal_free(&scene->journal);
    free(scene->blank);
    free(scene->folder);
    free((char *)scene->options.path);
    free(scene);
}

typedef struct Call {
    SceneState *state;
    lua_CFunction body;
    void *data;
    int status;
} Call;

/// Turns any error value into a message.
static int explain_error(lua_State *L) {
    if (lua_isnil(L, 1)) lua_pushliteral(L, "an error was raised with no message");
    else if (!lua_istable(L, 1) || luaL_getmetafield(L, 1, "__tostring") != LUA_TNIL) luaL_tolstring(L, 1, NULL);
    else if (lua_getfield(L, 1, "message") != LUA_TSTRING)
        lua_pushliteral(L, "an error was raised with a table as its message");
    return 1;
}

/// On an error, leaves its message on top of the main thread's stack.
static void run_call(void *data) {
    Call *call = data;
    lua_State *L = call->state->L, *runner = call->state->runner;
    int results;
    lua_pushcfunction(runner, call->body);
    lua_pushlightuserdata(runner, call->data);
    call->status = lua_resume(runner, L, 1, &results);
    if (call->status == LUA_OK) {
        lua_pop(runner, results);
        return;
    }
    guard_set_coroutine(L);
    lua_pushcfunction(L, explain_error);
    lua_xmove(runner, L, 1);
    lua_pcall(L, 1, 1, 0);
}

static void describe_stop(Scene *scene, GuardVerdict verdict) {
    char message[200] = "interrupted";
    if (verdict == GUARD_TIMED_OUT)
        snprintf(message, sizeof message,
                 "still running after %g s; is this an endless loop? (see lob.config{ timeout } and --timeout)",
                 scene->state->config.timeout);
    if (verdict == GUARD_OUT_OF_MEMORY)
        snprintf(message, sizeof message, "the scene needs more than %zu MB (see --memory)",
                 scene->options.memory >> 20);
    failure_describe(scene, guard_coroutine(), message, strlen(message));
    scene->failure.is_stop = true;
}

static void describe_error(Scene *scene) {
    const char *message = "an error was raised with a value that cannot be shown";
    size_t length = strlen(message);
    if (lua_type(scene->state->L, -1) == LUA_TSTRING) message = lua_tolstring(scene->state->L, -1, &length);
    failure_describe(scene, scene->state->runner, message, length);
}

bool scene_call(Scene *scene, lua_CFunction body, void *data) {
    Call call = {scene->state, body, data};
    GuardVerdict verdict = guard_run(scene->state->runner, scene->state->config.timeout, run_call, &call);
    open_files_close(&scene->open_files);
    sources_end_call(&scene->sources);
    bool succeeded = verdict == GUARD_FINISHED && call.status == LUA_OK;
    journal_end_call(&scene->journal, succeeded);
    if (succeeded) return true;
    if (verdict == GUARD_FINISHED) describe_error(scene);
    else describe_stop(scene, verdict);
    scratch_clear(&scene->scratch);
    return false;
}

void scene_reset(Scene *scene) {
    heap_restore(scene->heap, scene->blank);
}

static void push_realm_function(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &realm_key);
    lua_getfield(L, -1, name);
}

static int set_up(lua_State *L) {
    prepare_set_up(L);
    push_realm_function(L, "set_up");
    lua_call(L, 0, 0);
    state_of(L)->in_set_up = false;
    return 0;
}

bool scene_set_up(Scene *scene) {
    scene_reset(scene);
    if (!scene_is_muted(scene)) profiler_begin_set_up(scene);
    bool works = scene_call(scene, set_up, NULL);
    profiler_end(scene);
    return works;
}

static int draw(lua_State *L) {
    push_realm_function(L, "draw");
    lua_call(L, 0, 0);
    return 0;
}

/// Leaves a setting that the script has made with `collectgarbage`.
static void change_collector_setting(lua_State *L, int option, int from, int to) {
    int present = lua_gc(L, option, to);
    if (present != from) lua_gc(L, option, present);
}

/// Snapshots copy garbage too, so a small heap is collected more often. For a large heap that would double a tick's
/// time. Its collections go in slower steps instead, or each would fall within one tick and stall it.
static void pace_collector(lua_State *L, SceneState *state) {
    enum { SMALL_KILOBYTES = 4096 };
    static const int pauses[] = {[PACE_STOCK] = 200, [PACE_SMALL_HEAP] = 132, [PACE_LARGE_HEAP] = 200};
    static const int steps[] = {[PACE_STOCK] = 100, [PACE_SMALL_HEAP] = 100, [PACE_LARGE_HEAP] = 8};
    bool is_small = lua_gc(L, LUA_GCCOUNT) < (state->pace == PACE_SMALL_HEAP ? 2 : 1) * SMALL_KILOBYTES;
    CollectorPace pace = is_small ? PACE_SMALL_HEAP : PACE_LARGE_HEAP;
    if (pace == state->pace) return;
    change_collector_setting(L, LUA_GCSETPAUSE, pauses[state->pace], pauses[pace]);
    change_collector_setting(L, LUA_GCSETSTEPMUL, steps[state->pace], steps[pace]);
    state->pace = pace;
}

static int tick(lua_State *L) {
    SceneState *state = state_of(L);
    pace_collector(L, state);
    state->picture_is_old = state->has_quit = false;
    state->printed[0] = '\0';
    start_picture(L);
    push_realm_function(L, "tick");
    lua_pushnumber(L, 1 / state->config.rate);
    lua_call(L, 1, 0);
    state->before_draw = state->draw_list;
    return draw(L);
}

bool scene_tick(Scene *scene, const InputLog *log) {
    input_play(&scene->state->input, log, ++scene->state->tick);
    if (!scene_is_muted(scene)) journal_begin_tick(&scene->journal, scene->state->tick);
    return scene_call(scene, tick, NULL);
}

bool scene_draw_again(Scene *scene) {
    draw_list_rewind(&scene->state->draw_list, &scene->state->before_draw);
    return scene_call(scene, draw, NULL);
}
