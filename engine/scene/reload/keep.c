/// Drives the steps of keep.lua, and merges the state that is held in C: tick, input, random generator and draw list.
#include "scene/reload/keep.h"

#include "scene/history/snapshots.h"
#include "scene/reload/bytecode/prototypes.h"
#include "scene/reload/graph/graph.h"
#include "scene/state/engine_modules.h"

#include <stdio.h>
#include <string.h>

/// From this size of Lua's heap on, the memory that a collection saves is worth its time.
enum { LARGE_KILOBYTES = 12 << 10 };

/// Registry key of the base's background colour.
static const char background_key;

/// Takes its arguments from the stack, and leaves two results there.
static void call_step(lua_State *L, const char *name, int arguments) {
    push_engine_function(L, "scene/reload/keep", name);
    lua_insert(L, -1 - arguments);
    lua_call(L, arguments, 2);
}

static void push_generator(lua_State *L) {
    lua_pushlstring(L, (const char *)&state_of(L)->random, sizeof(LobRandom));
}

static int record_base(lua_State *L) {
    open_node_slots(L);
    open_traversal(L);
    open_equality(L);
    open_digest(L);
    open_frames(L);
    open_replacement(L);
    open_prototypes(L);
    push_color(L, state_of(L)->draw_list.background);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &background_key);
    push_generator(L);
    call_step(L, "record_base", 1);
    return 0;
}

void keep_record_base(Scene *scene) {
    Snapshot set_up = {0};
    if (!snapshot_take(&set_up, scene->heap)) return;
    if (!scene_call(scene, record_base, NULL)) heap_restore(scene->heap, set_up.bytes);
    snapshot_free(&set_up);
}

static int collect_garbage(lua_State *L) {
    lua_gc(L, LUA_GCCOLLECT);
    return 0;
}

bool keep_make_room(Scene *scene) {
    return lua_gc(scene->state->L, LUA_GCCOUNT) < LARGE_KILOBYTES || scene_call(scene, collect_garbage, NULL);
}

typedef struct Save {
    SceneState running; ///< The live state, copied before the new set-up overwrites it.
    Conflicts *conflicts;
    bool seeks_stale;
    bool has_base, seems_stale;
} Save;

static int set_up_beside(lua_State *L) {
    Save *save = lua_touserdata(L, 1);
    save->has_base = lua_rawgetp(L, LUA_REGISTRYINDEX, &background_key) != LUA_TNIL;
    if (!save->has_base) return 0;
    SceneState *state = state_of(L);
    prepare_set_up(L);
    state->draw_list = draw_list_new(state->draw_list.context);
    call_step(L, "set_up", 0);
    state->in_set_up = false;
    return 0;
}

/// Keeps the live draw list until the next tick draws; at tick 0 takes the new set-up's. Returns false on a conflict:
/// both the edit and the run have changed the background.
static bool merge_picture(lua_State *L, DrawList running) {
    DrawList *shown = &state_of(L)->draw_list, new_list = *shown;
    bool is_from_set_up = state_of(L)->tick == 0;
    *shown = is_from_set_up ? new_list : running;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &background_key);
    push_color(L, running.background);
    push_color(L, new_list.background);
    bool is_edited = !bind_values_equal(L, -3, -1), run_changed = !bind_values_equal(L, -3, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &background_key);
    shown->background = is_edited ? new_list.background : running.background;
    draw_list_free(is_from_set_up ? &running : &new_list);
    return !is_edited || !run_changed;
}

/// Keeps the new config and params, and the live tick, input and generator. Returns a conflict, or NULL.
static const char *merge_state(lua_State *L, const SceneState *running) {
    SceneState *state = state_of(L);
    state->tick = running->tick;
    if (running->tick > 0) {
        state->input = running->input;
        state->random = running->random;
        memcpy(state->printed, running->printed, sizeof state->printed);
    }
    const char *conflict = merge_picture(L, running->draw_list) ? NULL : "the background changed";
    return state->config.rate != running->config.rate ? "the rate changed" : conflict;
}

static void read_conflicts(lua_State *L, Conflicts *conflicts) {
    call_step(L, "describe_conflicts", 0);
    snprintf(conflicts->first, sizeof conflicts->first, "%s", luaL_optstring(L, -2, ""));
    snprintf(conflicts->all, sizeof conflicts->all, "%s", luaL_optstring(L, -1, ""));
}

static int merge(lua_State *L) {
    Save *save = lua_touserdata(L, 1);
    push_generator(L);
    int generator = lua_gettop(L);
    const char *conflict = merge_state(L, &save->running);
    lua_settop(L, generator);
    lua_pushstring(L, conflict);
    lua_pushboolean(L, save->seeks_stale);
    call_step(L, "merge", 3);
    save->seems_stale = lua_toboolean(L, -2);
    save->conflicts->loses_state = lua_toboolean(L, -1);
    read_conflicts(L, save->conflicts);
    return 0;
}

static int check_again(lua_State *L) {
    call_step(L, "check_again", 0);
    read_conflicts(L, lua_touserdata(L, 1));
    return 0;
}

static int repair(lua_State *L) {
    call_step(L, "repair", 0);
    read_conflicts(L, lua_touserdata(L, 1));
    return 0;
}

static int finish(lua_State *L) {
    call_step(L, "finish", 0);
    return 0;
}

/// A stale value is harmless if every tick overwrites it. So this runs one tick, looks again, and undoes the tick. If
/// the tick fails, the stale state is to blame only if it works once that is repaired. False if there is no telling.
static bool run_trial_tick(Scene *scene, Conflicts *conflicts) {
    Snapshot merged = {0};
    if (!snapshot_take(&merged, scene->heap)) return false;
    bool has_ticked = scene_tick(scene, &(InputLog){0});
    if (!has_ticked) heap_restore(scene->heap, merged.bytes);
    bool is_checked = scene_call(scene, has_ticked ? check_again : repair, conflicts);
    if (is_checked && !has_ticked && !scene_tick(scene, &(InputLog){0})) *conflicts = (Conflicts){0};
    heap_restore(scene->heap, merged.bytes);
    snapshot_free(&merged);
    return is_checked;
}

static bool settle_stale_state(Scene *scene, Conflicts *conflicts) {
    Conflicts before_tick;
    bool needs_trial = !conflicts->first[0];
    if (needs_trial && !run_trial_tick(scene, conflicts)) return false;
    if (conflicts->first[0] && !scene_call(scene, repair, needs_trial ? &before_tick : conflicts)) return false;
    return scene_call(scene, finish, NULL);
}

KeepResult keep_state(Scene *scene, KeepSearch search, Conflicts *conflicts) {
    Save save = {*scene->state, conflicts, search == KEEP_SEARCH};
    bool is_set_up = scene_call(scene, set_up_beside, &save);
    if (!is_set_up && !heap_is_out_of_memory(scene->heap)) return KEEP_BROKEN;
    bool is_merged = is_set_up && save.has_base && scene_call(scene, merge, &save);
    bool is_settled = is_merged && (!save.seems_stale || settle_stale_state(scene, conflicts));
    conflicts->seemed_stale = save.seems_stale;
    if (is_settled) return KEEP_DONE;
    if (heap_is_out_of_memory(scene->heap) || !save.has_base)
        snprintf(conflicts->first, sizeof conflicts->first, "the scene is too large to compare");
    else if (scene->failure.is_stop) snprintf(conflicts->first, sizeof conflicts->first, "comparing took too long");
    else snprintf(conflicts->first, sizeof conflicts->first, "comparing failed: %.150s", scene->failure.message);
    return KEEP_IMPOSSIBLE;
}
