#include "scene/state/access.h"

#include "scene/core/guard.h"

static const char retained_key;

uint64_t serial_of(lua_State *L, int index) {
    return lua_type(L, index) >= LUA_TTABLE ? heap_serial(scene_of(L)->heap, lua_topointer(L, index)) : 0;
}

void request_quit(lua_State *L) {
    Scene *scene = scene_of(L);
    int status = lua_isboolean(L, 1) ? !lua_toboolean(L, 1) : is_given(L, 1) ? (int)check_integer(L, 1, 0, 255) : 0;
    scene->state->has_quit = true;
    if (scene_is_muted(scene)) return;
    scene->wants_quit = true;
    scene->quit_status = status;
}

void note_compiled(lua_State *L, const char *path) {
    Scene *scene = scene_of(L);
    guard_hold();
    int index = sources_find(&scene->sources, path);
    if (index >= 0) scene->sources.items[index].compiled_in = scene->state->in_set_up ? scene->set_ups : -1;
    guard_release();
}

void push_retained_for_picture(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &retained_key);
}

void retain_for_picture(lua_State *L, int index) {
    index = lua_absindex(L, index);
    push_retained_for_picture(L);
    lua_pushvalue(L, index);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

void start_picture(lua_State *L) {
    draw_list_clear(&state_of(L)->draw_list);
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &retained_key);
}

View scene_view(const Scene *scene) {
    return camera_view(scene->state->camera, scene->state->input.orbit, scene->state->input.size);
}
