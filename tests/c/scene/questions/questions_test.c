/// Adds the window's questions to the driver's `host`. Each is worked in the shortest slices, one tick at a time.
#include "../driver.h"

#include "scene/questions/futures.h"
#include "scene/questions/inspection.h"
#include "scene/questions/slack.h"
#include "scene/questions/when.h"
#include "scene/questions/why.h"

static Pins pins;

static void work_out(lua_State *L, Question *question) {
    while (question->is_open) question_work(question, 0);
    lua_pushstring(L, question->problem.message[0] ? question->problem.message : NULL);
}

static Pins *pins_of_session(void) {
    if (pins.count == 0) {
        pins_free(&pins);
        pins = (Pins){driven};
    }
    return &pins;
}

/// host.value(expression): its text, or nil and why it has none.
static int host_value(lua_State *L) {
    Value value;
    LobError error;
    char text[2 * VALUE_TEXT_SIZE];
    bool has_value = inspect_value(driven, luaL_checkstring(L, 1), &value, &error);
    if (has_value) value_text(&value, ALL_DIGITS, text, sizeof text);
    lua_pushstring(L, has_value ? text : NULL);
    lua_pushstring(L, has_value ? NULL : error.message);
    return 2;
}

/// host.when(condition): the problem or nil, and the tick or -1.
static int host_when(lua_State *L) {
    When when = when_ask(driven, luaL_checkstring(L, 1), driven->input.last_tick);
    work_out(L, &when.question);
    lua_pushinteger(L, when.found);
    when_free(&when);
    return 2;
}

/// host.why(expression): "tick place change", and the source line.
static int host_why(lua_State *L) {
    Why why;
    char place[256], change[600];
    why_ask(&why, driven, luaL_checkstring(L, 1), session_tick(driven));
    work_out(L, &why.question);
    why_place(&why, place, sizeof place);
    why_change(&why, 6, "->", change, sizeof change);
    lua_pushfstring(L, "%I %s %s", (lua_Integer)why.tick, place, change);
    lua_pushstring(L, why.culprit.place.source_line);
    why_free(&why);
    return 2;
}

/// host.pin(expression) adds one if it is given. It then brings all up to date, and returns any problem.
static int host_pin(lua_State *L) {
    Expression expression;
    snprintf(expression.text, sizeof expression.text, "%s", luaL_optstring(L, 1, ""));
    if (expression.text[0]) pins_add(pins_of_session(), &expression, NULL);
    while (pins_update(&pins)) pins_work(&pins, 0);
    lua_pushstring(L, pins.problem.message);
    return 1;
}

static int host_unpin_all(lua_State *L) {
    (void)L;
    while (pins.count > 0) pins_remove(&pins, 0);
    pins_update(&pins);
    return 0;
}

static void ask_futures(lua_State *L, Futures *futures) {
    const ParamList *params = &driven->scene->params;
    futures_ask(futures, pins_of_session(), param_named(params->items, params->count, luaL_checkstring(L, 1)),
                luaL_checkinteger(L, 2));
}

/// host.fan(param, ticks): by the param's value, the height of the first trace at the end of that future.
static int host_fan(lua_State *L) {
    Futures futures;
    ask_futures(L, &futures);
    work_out(L, &futures.question);
    lua_newtable(L);
    for (size_t i = 0; i < futures.search.count; i++) {
        const SeriesList *list = futures.search.trials[i].data;
        const double *end =
            list->count > 0 && list->items[0].width == 3 ? samples_at(&list->items[0].samples, 3, futures.last) : NULL;
        lua_pushnumber(L, futures.search.trials[i].value);
        lua_pushnumber(L, end ? end[1] : NAN);
        lua_settable(L, -3);
    }
    futures_free(&futures);
    return 1;
}

/// host.aim(param, ticks, trace, held_tick, x, y): the value whose trail passes nearest to that point of the XY plane.
static int host_aim(lua_State *L) {
    const SceneState *state = driven->scene->state;
    Futures futures;
    Aim aim = {"", false, luaL_checkinteger(L, 4), camera_view(state->camera, (Orbit){0}, state->config.size)};
    snprintf(aim.name, sizeof aim.name, "%s", luaL_checkstring(L, 3));
    view_project(&aim.view, lob_vec3(luaL_checknumber(L, 5), luaL_checknumber(L, 6), 0), &aim.target, &(double){0});
    ask_futures(L, &futures);
    futures_aim(&futures, &aim);
    work_out(L, &futures.question);
    double best = NAN;
    futures_best(&futures, &best);
    futures_free(&futures);
    lua_pushnumber(L, best);
    return 1;
}

/// host.slack(tick): for that tick's press, the first and last ticks that reach the next mark, and its arcs by shift.
static int host_slack(lua_State *L) {
    const InputLog *log = &driven->input.log;
    KeyPress press;
    for (size_t i = input_log_up_to(log, luaL_checkinteger(L, 1) - 1); !key_press_at(log, i, &press);) i++;
    const Mark *mark = marks_next_onset(&driven->scene->series.marks, NULL, press.down);
    Slack slack;
    slack_ask(&slack, driven, press, *mark, mark->tick + 60, pins_of_session());
    work_out(L, &slack.question);
    lua_pushinteger(L, slack.early.reached);
    lua_pushinteger(L, slack.late.reached);
    lua_newtable(L);
    for (size_t i = 0; i < slack.arc_count; i++) {
        lua_pushboolean(L, slack.arcs[i].reaches);
        lua_rawseti(L, -2, slack.arcs[i].shift);
    }
    slack_free(&slack);
    return 3;
}

/// host.tree(path...): opens those in turn. Returns a line a row, "path = text", with a "*" if it has just changed.
static int host_tree(lua_State *L) {
    Inspection inspection = {0};
    for (int i = 1; i <= lua_gettop(L); i++) {
        Row row = {ROW_BRANCH};
        snprintf(row.path.text, sizeof row.path.text, "%s", luaL_checkstring(L, i));
        tree_toggle(&inspection.view, &row);
    }
    inspection_ask(&inspection, driven, true);
    work_out(L, &inspection.question);
    lua_newtable(L);
    for (size_t i = 0; i < inspection.rows.count; i++) {
        const Row *row = &inspection.rows.items[i];
        if (row->kind == ROW_HEADING || row->kind == ROW_MORE) lua_pushfstring(L, "(%s)", row->label);
        else lua_pushfstring(L, "%s = %s%s", row->path.text, row->text, row->has_changed ? "*" : "");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    inspection_free(&inspection);
    return 1;
}

/// host.pick(x, y, z): an expression for the body that a click on that point of the world selects.
static int host_pick(lua_State *L) {
    const SceneState *state = driven->scene->state;
    View view = camera_view(state->camera, (Orbit){0}, state->config.size);
    LobVec2 place;
    Expression found;
    view_project(&view, lob_vec3(lua_tonumber(L, 1), lua_tonumber(L, 2), lua_tonumber(L, 3)), &place, &(double){0});
    lua_pushstring(L, inspect_body_at(driven, &view, place, &found) ? found.text : NULL);
    return 1;
}

static int host_printed(lua_State *L) {
    lua_pushstring(L, driven->scene->state->printed);
    return 1;
}

/// Every byte of the heap, the input log, the overrides, the scene's own series and its marks, and the history's size.
static int host_run_bytes(lua_State *L) {
    const Scene *scene = driven->scene;
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    size_t extent = heap_extent(scene->heap);
    heap_save(scene->heap, luaL_prepbuffsize(&bytes, extent));
    luaL_addsize(&bytes, extent);
    luaL_addlstring(&bytes, (const char *)driven->input.log.events, driven->input.log.count * sizeof(InputEvent));
    luaL_addlstring(&bytes, (const char *)scene->overrides.items, scene->overrides.count * sizeof(Override));
    luaL_addlstring(&bytes, (const char *)scene->params.items, scene->params.count * sizeof(Param));
    luaL_addlstring(&bytes, (const char *)scene->series.marks.items, scene->series.marks.count * sizeof(Mark));
    for (const Series *series = scene->series.items; series < scene->series.items + scene->series.count; series++)
        if (!series->is_pinned)
            luaL_addlstring(&bytes, (const char *)series->samples.values,
                            series->samples.count * series->width * sizeof(double));
    lua_pushfstring(L, "%I %I %d", (lua_Integer)driven->history.simulated, (lua_Integer)driven->history.snapshots.count,
                    driven->revision);
    luaL_addvalue(&bytes);
    luaL_pushresult(&bytes);
    return 1;
}

int main(void) {
    static const luaL_Reg questions[] = {{"value", host_value},
                                         {"when", host_when},
                                         {"why", host_why},
                                         {"pin", host_pin},
                                         {"unpin_all", host_unpin_all},
                                         {"fan", host_fan},
                                         {"aim", host_aim},
                                         {"slack", host_slack},
                                         {"tree", host_tree},
                                         {"pick", host_pick},
                                         {"printed", host_printed},
                                         {"run_bytes", host_run_bytes},
                                         {NULL}};
    int status = run_cases_with("tests/c/scene/questions/questions_cases.lua", questions);
    pins_free(&pins);
    return status;
}
