/// `lob.trace`, `lob.plot` and `lob.mark`.
#include "scene/api/api.h"
#include "scene/core/guard.h"

#include <string.h>

enum { MAX_SERIES_NAME = 255 };

static int record(lua_State *L, const double *values, int width) {
    Scene *scene = scene_of(L);
    const char *name = check_string(L, 1);
    if (strlen(name) > MAX_SERIES_NAME) bind_error(L, "a name has at most %d bytes", MAX_SERIES_NAME);
    if (scene->effects == EFFECTS_NONE) return 0;
    LobError error;
    guard_hold();
    bool recorded = series_record(&scene->series, (SeriesKey){name, width}, scene->state->tick, values, &error);
    guard_release();
    bind_ensure(L, recorded, &error);
    return 0;
}

static int scene_trace(lua_State *L) {
    LobVec3 point = check_location(L, 2);
    return record(L, (double[]){point.x, point.y, point.z}, 3);
}

static int scene_plot(lua_State *L) {
    return record(L, (double[]){check_finite(L, 2)}, 1);
}

static int scene_mark(lua_State *L) {
    Scene *scene = scene_of(L);
    const char *name = check_string(L, 1);
    if (!name[0] || strlen(name) > MAX_MARK_NAME) bind_error(L, "a mark's name has 1 to %d bytes", MAX_MARK_NAME);
    if (scene->effects == EFFECTS_NONE) return 0;
    LobError error;
    guard_hold();
    bool recorded = marks_add(&scene->series.marks, name, scene->state->tick, &error);
    guard_release();
    bind_ensure(L, recorded, &error);
    return 0;
}

void open_traces(lua_State *L) {
    luaL_setfuncs(L, (const luaL_Reg[]){{"trace", scene_trace}, {"plot", scene_plot}, {"mark", scene_mark}, {NULL}}, 0);
}
