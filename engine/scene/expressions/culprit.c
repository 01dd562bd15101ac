/// The part of culprit.lua that lies outside the heap.
#include "scene/expressions/culprit.h"

#include "base/utf8.h"
#include "scene/state/access.h"
#include "scene/state/engine_modules.h"

#include <string.h>

typedef struct Pursuit {
    Probe *probe;
    Value value; ///< As last read.
    char path[MAX_PATH_LENGTH], note[sizeof(LobError)];
    int line;
} Pursuit;

static Pursuit *pursuit_of(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

static double distance_between(const Value *a, const Value *b) {
    double squares = 0;
    for (int i = 0; i < 4; i++) squares += (a->parts[i] - b->parts[i]) * (a->parts[i] - b->parts[i]);
    return sqrt(squares);
}

/// engine.moved()
static int moved(lua_State *L) {
    Pursuit *pursuit = pursuit_of(L);
    Value value;
    probe_read_within(pursuit->probe, L, &value);
    if (value.digest == pursuit->value.digest) return 0;
    lua_pushnumber(L, distance_between(&value, &pursuit->value));
    pursuit->value = value;
    return 1;
}

/// engine.was_read(object)
static int was_read(lua_State *L) {
    const Probe *probe = pursuit_of(L)->probe;
    bool is_found = false;
    for (int i = 0; i < probe->object_count; i++) is_found |= probe->objects[i] == lua_topointer(L, 1);
    lua_pushboolean(L, is_found);
    return 1;
}

/// engine.blame(path, line, note)
static int blame(lua_State *L) {
    Pursuit *pursuit = pursuit_of(L);
    snprintf(pursuit->path, sizeof pursuit->path, "%s", luaL_optstring(L, 1, ""));
    pursuit->line = (int)lua_tointeger(L, 2);
    readable_copy(pursuit->note, sizeof pursuit->note, luaL_checkstring(L, 3));
    return 0;
}

static int begin(lua_State *L) {
    static const luaL_Reg functions[] = {{"moved", moved}, {"was_read", was_read}, {"blame", blame}, {NULL}};
    for (const luaL_Reg *function = functions; function->name; function++) {
        lua_pushvalue(L, 1);
        lua_pushcclosure(L, function->func, 1);
        set_engine_field(L, function->name);
    }
    push_engine_module(L, "scene/expressions/culprit");
    lua_call(L, 0, 0);
    return 0;
}

bool culprit_find(Culprit *culprit, Probe *probe, Scene *scene, const InputLog *log) {
    Pursuit pursuit = {probe};
    scene->effects = EFFECTS_NONE;
    if (!probe_read(probe, scene, &pursuit.value)) return false;
    uint64_t before = pursuit.value.digest;
    if (!scene_call(scene, begin, &pursuit) || !scene_tick(scene, log)) return false;
    *culprit = (Culprit){pursuit.value.digest != before};
    if (pursuit.path[0]) failure_set_place(&culprit->place, scene, pursuit.path, pursuit.line);
    memcpy(culprit->place.message, pursuit.note, sizeof pursuit.note);
    return true;
}
