/// `lob.config`.
#include "render/raster/canvas.h"
#include "scene/api/api.h"
#include "scene/core/guard.h"

#include <stdio.h>
#include <string.h>

void set_config(Scene *scene, Config config) {
    if (config.timeout == 0) config.timeout = config_timeout(scene->options.timeout);
    scene->state->config = config_merged(config, &scene->options.command_line);
    scene->state->input.size = scene->state->config.size;
    guard_set_timeout(scene->state->config.timeout);
}

static void read_title(lua_State *L, int index, void *member) {
    const char *title = check_string(L, index);
    if (strlen(title) >= sizeof default_config.title) bind_arg_error(L, index, "a title has at most 255 bytes");
    memcpy(member, title, strlen(title) + 1);
}

static bool is_side(double side) {
    return side >= 1 && side <= MAX_PICTURE_SIDE && side == floor(side);
}

static void read_size(lua_State *L, int index, void *member) {
    LobVec2 size = check_finite_vec2(L, index);
    char wanted[60];
    snprintf(wanted, sizeof wanted, "two whole numbers from 1 to %d", MAX_PICTURE_SIDE);
    if (!is_side(size.x) || !is_side(size.y)) bind_type_error(L, index, wanted);
    *(LobVec2 *)member = size;
}

static void read_rate(lua_State *L, int index, void *member) {
    *(double *)member = check_range(L, index, 1, MAX_RATE);
}

static void read_reload(lua_State *L, int index, void *member) {
    *(ReloadMode *)member = (ReloadMode)(RELOAD_AUTO + check_choice(L, index, reload_mode_names));
}

static void read_timeout(lua_State *L, int index, void *member) {
    *(double *)member = config_timeout(check_range(L, index, 0, MAX_TIMEOUT));
}

static int scene_config(lua_State *L) {
    static const FieldKind kind_title = {read_title}, kind_size = {read_size}, kind_rate = {read_rate},
                           kind_reload = {read_reload}, kind_timeout = {read_timeout};
    static const Field options[] = {{MEMBER(Config, title, title)},
                                    {MEMBER(Config, size, size)},
                                    {MEMBER(Config, rate, rate)},
                                    {MEMBER(Config, reload, reload)},
                                    {MEMBER(Config, loop, nonnegative)},
                                    {MEMBER(Config, timeout, timeout)},
                                    {NULL}};
    if (!state_of(L)->in_set_up) bind_error(L, "lob.config belongs in set-up: the file's top level or lob.init");
    Config config = state_of(L)->config;
    config.size.x = 0;
    read_options(L, 1, options, &config);
    config.is_sized |= config.size.x > 0;
    if (config.size.x == 0) config.size = state_of(L)->config.size;
    set_config(scene_of(L), config);
    return 0;
}

void open_config(lua_State *L) {
    lua_pushcfunction(L, scene_config);
    lua_setfield(L, -2, "config");
}
