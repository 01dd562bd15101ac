/// Drives the steps of keep.lua, and merges the state that is held in C: tick, input, random generator and draw list.
#include "scene/reload/keep.h"

#include "scene/history/snapshots.h"
#include "scene/reload/bytecode/prototypes.h"
#include "scene/reload/graph/graph.h"
#include "scene/state/engine_modules.h"

#include <stdio.h>

/// Registry key of the base's background colour.
static const char background_key;

static void call_step(lua_State *L, const char *name) {
    push_engine_module(L, "scene/reload/keep");
    lua_getfield(L, -1, name);
    lua_call(L, 0, 1);
}

static int record_base(lua_State *L) {
    open_node_slots(L);
    open_traversal(L);
    open_equality(L);
    open_replacement(L);
    open_prototypes(L);
    push_color(L, state_of(L)->draw_list.background);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &background_key);
    call_step(L, "record_base");
    return 0;
}

void keep_record_base(Scene *scene) {
    Snapshot set_up = {0};
    if (!snapshot_take(&set_up, scene->heap)) return;
    if (!scene_call(scene, record_base, NULL)) heap_restore(scene->heap, set_up.bytes);
    snapshot_free(&set_up);
}

typedef struct Save {
    SceneState running; ///< The live state, copied before the new set-up overwrites it.
    char *reason;
    bool has_base, has_stale_state;
} Save;

static int set_up_beside(lua_State *L) {
    Save *save = lua_touserdata(L, 1);
    save->has_base = lua_rawgetp(L, LUA_REGISTRYINDEX, &background_key) != LUA_TNIL;
    if (!save->has_base) return 0;
    SceneState *state = state_of(L);
    prepare_set_up(L);
    state->draw_list = draw_list_new(state->draw_list.context);
    call_step(L, "set_up");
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

/// Keeps the new config and params, and the live tick, input and generator. Returns the reason for a replay, or NULL.
static const char *merge_state(lua_State *L, const SceneState *running) {
    SceneState *state = state_of(L);
    state->tick = running->tick;
    if (running->tick > 0) {
        state->input = running->input;
        state->random = running->random;
    }
    if (state->config.rate != running->config.rate) return "the rate changed";
    if (!merge_picture(L, running->draw_list)) return "the background changed";
    call_step(L, "merge");
    return lua_tostring(L, -1);
}

static void set_reason(Save *save, const char *reason) {
    snprintf(save->reason, KEEP_REASON_SIZE, "%s", reason ? reason : "");
}

static int merge(lua_State *L) {
    Save *save = lua_touserdata(L, 1);
    set_reason(save, merge_state(L, &save->running));
    call_step(L, "has_stale_state");
    save->has_stale_state = lua_toboolean(L, -1);
    return 0;
}

static int find_stale_state(lua_State *L) {
    call_step(L, "find_stale_state");
    set_reason(lua_touserdata(L, 1), lua_tostring(L, -1));
    return 0;
}

static int finish(lua_State *L) {
    call_step(L, "finish");
    return 0;
}

/// A stale value is harmless if every tick overwrites it. So this runs one tick, looks for stale state again, and
/// undoes the tick. A failing tick is ignored: the session will meet the same error. False if the check could not be
/// made.
static bool run_trial_tick(Scene *scene, Save *save) {
    Snapshot merged = {0};
    if (!snapshot_take(&merged, scene->heap)) return false;
    bool is_checked = !scene_tick(scene, &(InputLog){0}) || scene_call(scene, find_stale_state, save);
    heap_restore(scene->heap, merged.bytes);
    snapshot_free(&merged);
    return is_checked && scene_call(scene, finish, NULL);
}

KeepResult keep_state(Scene *scene, char reason[KEEP_REASON_SIZE]) {
    Save save = {*scene->state, reason};
    bool is_set_up = scene_call(scene, set_up_beside, &save);
    if (!is_set_up && !heap_is_out_of_memory(scene->heap)) return KEEP_BROKEN;
    bool is_merged = is_set_up && save.has_base && scene_call(scene, merge, &save);
    bool is_checked = is_merged && (!save.has_stale_state || run_trial_tick(scene, &save));
    if (!is_checked) set_reason(&save, "the scene is too large to compare");
    return reason[0] ? KEEP_NEEDS_REPLAY : KEEP_DONE;
}
