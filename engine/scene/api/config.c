/// The small services: config, time, quitting, traces and plots.
#include "scene/state/services.h"

#include "render/raster/canvas.h"
#include "scene/core/guard.h"

#include <string.h>

enum { MAX_SERIES_NAME = 255 };

static const Config defaults = {.size = {1280, 720}, .rate = 60, .reload = RELOAD_AUTO};

/// `config`, with whatever `winner` gives instead.
static Config overlay(Config config, const Config *winner) {
    if (winner->title[0]) memcpy(config.title, winner->title, sizeof config.title);
    if (winner->size.x > 0) config.size = winner->size;
    if (winner->rate > 0) config.rate = winner->rate;
    if (winner->reload != RELOAD_UNSET) config.reload = winner->reload;
    if (winner->loop > 0) config.loop = winner->loop;
    return config;
}

static void set_config(Scene *scene, Config config) {
    scene->state->config = overlay(config, &scene->options.flags);
    scene->state->input.size = scene->state->config.size;
}

void prepare_set_up(lua_State *L) {
    Scene *scene = scene_of(L);
    scene->state->tick = 0;
    scene->state->in_set_up = true;
    scene->state->input = (Input){0};
    scene->state->random = lob_random_seeded(scene->options.seed);
    set_config(scene, defaults);
    prepare_params(L);
}

static void read_title(lua_State *L, int index, void *member) {
    const char *title = check_string(L, index);
    if (strlen(title) >= sizeof defaults.title) bind_refuse(L, index, "a title has at most 255 bytes");
    memcpy(member, title, strlen(title) + 1);
}

static bool is_side(double side) {
    return side >= 1 && side <= MAX_PICTURE_SIDE && side == floor(side);
}

static void read_size(lua_State *L, int index, void *member) {
    LobVec2 size = check_finite_vec2(L, index);
    char wanted[60];
    snprintf(wanted, sizeof wanted, "two whole numbers from 1 to %d", MAX_PICTURE_SIDE);
    if (!is_side(size.x) || !is_side(size.y)) bind_wrong(L, index, wanted);
    *(LobVec2 *)member = size;
}

static void read_rate(lua_State *L, int index, void *member) {
    *(double *)member = check_range(L, index, 1, MAX_RATE);
}

static void read_reload(lua_State *L, int index, void *member) {
    *(ReloadMode *)member = (ReloadMode)(RELOAD_AUTO + check_choice(L, index, reload_mode_names));
}

const char *const reload_mode_names[] = {"auto", "replay", "restart", NULL};

static int scene_config(lua_State *L) {
    static const Kind kind_title = {read_title}, kind_size = {read_size}, kind_rate = {read_rate},
                      kind_reload = {read_reload};
    static const Field options[] = {{MEMBER(Config, title, title)},      {MEMBER(Config, size, size)},
                                    {MEMBER(Config, rate, rate)},        {MEMBER(Config, reload, reload)},
                                    {MEMBER(Config, loop, nonnegative)}, {NULL}};
    if (!state_of(L)->in_set_up) bind_error(L, "lob.config belongs in set-up: the file's top level or lob.init");
    Config config = state_of(L)->config;
    read_options(L, 1, options, &config);
    set_config(scene_of(L), config);
    return 0;
}

static int scene_tick_number(lua_State *L) {
    lua_pushinteger(L, state_of(L)->tick);
    return 1;
}

static int scene_time(lua_State *L) {
    lua_pushnumber(L, (double)state_of(L)->tick / state_of(L)->config.rate);
    return 1;
}

static int scene_size(lua_State *L) {
    push_vec2(L, state_of(L)->input.size);
    return 1;
}

void request_quit(lua_State *L) {
    Scene *scene = scene_of(L);
    int status = lua_isboolean(L, 1) ? !lua_toboolean(L, 1) : is_given(L, 1) ? (int)check_integer(L, 1, 0, 255) : 0;
    if (scene->muted) return;
    scene->wants_quit = true;
    scene->quit_status = status;
}

static int scene_quit(lua_State *L) {
    request_quit(L);
    return 0;
}

static int record(lua_State *L, const double *values, int width) {
    Scene *scene = scene_of(L);
    const char *name = check_string(L, 1);
    if (strlen(name) > MAX_SERIES_NAME) bind_error(L, "a name has at most %d bytes", MAX_SERIES_NAME);
    if (scene->unrecorded) return 0;
    LobError error;
    guard_hold();
    bool recorded = series_record(&scene->series, name, width, scene->state->tick, values, &error);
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

static int engine_raise(lua_State *L) {
    bind_error(L, "%s", check_string(L, 1));
}

static int engine_unknown(lua_State *L) {
    int last = lua_gettop(L);
    Nearest nearest = {bind_key_text(L, 2)};
    for (int index = 4; index <= last; index++) bind_offer_keys(L, index, &nearest);
    bind_unknown(L, check_string(L, 1), lua_tostring(L, 3), &nearest);
}

static int engine_renew_deadline(lua_State *L) {
    (void)L;
    guard_renew();
    return 0;
}

static int engine_rate(lua_State *L) {
    lua_pushnumber(L, state_of(L)->config.rate);
    return 1;
}

static int engine_serial(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)serial_of(L, 1));
    return 1;
}

void open_scene_services(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"config", scene_config}, {"tick", scene_tick_number}, {"time", scene_time}, {"size", scene_size},
        {"quit", scene_quit},     {"trace", scene_trace},      {"plot", scene_plot}, {NULL}};
    static const luaL_Reg engine[] = {
        {"raise", engine_raise}, {"unknown", engine_unknown}, {"renew_deadline", engine_renew_deadline},
        {"rate", engine_rate},   {"serial", engine_serial},   {NULL}};
    luaL_setfuncs(L, functions, 0);
    add_engine_functions(L, engine);
    lua_pushvalue(L, -1);
    set_engine_field(L, "lob");
}
