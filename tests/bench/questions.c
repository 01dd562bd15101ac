/// Times the window's questions about `platformer` after ten minutes, and the bare ticks that each simulates. Figures
/// are in milliseconds.
///   questions played|idle
#include "measure.h"

#include "scene/history/trail.h"
#include "scene/input/input_names.h"
#include "scene/questions/futures.h"

enum { RUN_TICKS = 36000, FUTURE_TICKS = 180, ROUNDS = 15 };
/// As the window gives them.
static const double SLICE_SECONDS = 0.012;

static void hold(InputLog *log, const char *key, Tick tick, Tick period, Tick start, Tick length) {
    Codes codes;
    ensure(input_codes(DEVICE_KEY, key, &codes, NULL), key);
    if (tick % period == start || tick % period == start + length)
        ensure(input_log_add(log, (InputEvent){tick, EVENT_BUTTON, codes.left, {tick % period == start}}), "");
}

/// The hero runs left and right by turns, and jumps once a second.
static void play(InputLog *log) {
    for (Tick tick = 1; tick <= RUN_TICKS + FUTURE_TICKS; tick++) {
        hold(log, "left", tick, 240, 1, 100);
        hold(log, "right", tick, 240, 121, 100);
        hold(log, "space", tick, 60, 20, 25);
    }
}

/// The seconds of so many ticks with nothing around them. They start from the shown tick, again and again.
static double bare_seconds(Session *session, Tick ticks, Tick stretch) {
    Snapshot shown = {0};
    Scene *scene = session->scene;
    ensure(snapshot_take(&shown, scene->heap), "");
    scene->effects = EFFECTS_NONE;
    double seconds = 0;
    for (; ticks > 0; ticks -= stretch) {
        double start = clock_now();
        for (Tick i = 0; i < tick_min(ticks, stretch); i++)
            ensure(scene_tick(scene, &session->input.log), scene->failure.message);
        seconds += clock_now() - start;
        heap_restore(scene->heap, shown.bytes);
    }
    snapshot_free(&shown);
    return seconds;
}

typedef struct Times {
    double asked[ROUNDS], bare[ROUNDS], longest_slice;
} Times;

/// Each round has its own ratio, since the machine's speed drifts.
static void report_times(const char *name, Times *times) {
    double ratios[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) ratios[i] = times->asked[i] / times->bare[i];
    printf("ratio_");
    report(name, median(ratios, ROUNDS));
    report(name, 1000 * median(times->asked, ROUNDS));
    printf("bare_");
    report(name, 1000 * median(times->bare, ROUNDS));
    printf("slice_");
    report(name, 1000 * times->longest_slice);
}

static void finish(Question *question, Times *times) {
    while (question->is_open) {
        double start = clock_now();
        question_work(question, SLICE_SECONDS);
        times->longest_slice = fmax(times->longest_slice, clock_now() - start);
    }
    ensure(!question->problem.message[0], question->problem.message);
}

static void time_fan(Pins *pins, const Param *param) {
    Times times = {0};
    for (int round = 0; round < ROUNDS; round++) {
        Futures futures;
        double start = clock_now();
        futures_ask(&futures, pins, param, FUTURE_TICKS);
        finish(&futures.question, &times);
        times.asked[round] = clock_now() - start;
        ensure(futures.search.count == FAN_SIZE, "the fan is not whole");
        times.bare[round] = bare_seconds(pins->session, futures.question.ticks_run, FUTURE_TICKS);
        futures_free(&futures);
    }
    report_times("fan", &times);
}

/// A step is a move of the pointer by 4 units, the search that follows, the slider's move and its new future.
static void time_drag(Pins *pins, const Param *param) {
    Session *session = pins->session;
    const SceneState *state = session->scene->state;
    Aim aim = {"hero", false, session_tick(session) + 40, camera_view(state->camera, (Orbit){0}, state->config.size)};
    session_look_ahead(session, FUTURE_TICKS, INFINITY);
    aim.target =
        trail_nearest((Trail){&session->scene->series.items[0].samples}, aim.tick, aim.tick, &aim.view, aim.target)
            .point;
    Times times = {0};
    Futures futures;
    futures_ask(&futures, pins, param, FUTURE_TICKS);
    finish(&futures.question, &times);
    for (int round = 0; round < ROUNDS; round++) {
        Tick before = futures.question.ticks_run;
        ParamValue best = {0};
        double start = clock_now();
        aim.target.y -= 4;
        futures_aim(&futures, &aim);
        finish(&futures.question, &times);
        ensure(futures_best(&futures, &best.number), "the drag found no value");
        session_set_param(session, param, &best, false);
        session_work(session, INFINITY);
        session_look_ahead(session, FUTURE_TICKS, INFINITY);
        times.asked[round] = clock_now() - start;
        times.bare[round] = bare_seconds(session, futures.question.ticks_run - before + FUTURE_TICKS, FUTURE_TICKS);
    }
    futures_free(&futures);
    report_times("drag", &times);
}

static void time_past(Pins *pins) {
    Session *session = pins->session;
    Times times = {0};
    for (int round = 0; round < ROUNDS; round++) {
        double start = clock_now();
        ensure(pins_add(pins, &(Expression){"hero.velocity.y"}, NULL), "");
        for (double slice = start; pins_update(pins); slice = clock_now()) {
            pins_work(pins, SLICE_SECONDS);
            times.longest_slice = fmax(times.longest_slice, clock_now() - slice);
        }
        times.asked[round] = clock_now() - start;
        const Series *series = series_find(&session->scene->series, (SeriesKey){"hero.velocity.y", 1, true});
        ensure(series && series->samples.count == RUN_TICKS + 1, "the past is not whole");
        pins_remove(pins, 0);
        pins_update(pins);
        session_seek(session, 0);
        times.bare[round] = bare_seconds(session, RUN_TICKS, RUN_TICKS);
        session_seek(session, RUN_TICKS);
        session_work(session, INFINITY);
    }
    report_times("past", &times);
}

int main(int count, char **arguments) {
    Session *session =
        session_create((SceneOptions){"scripts/platformer.lua", .seed = 1, .memory = 1 << 30}, true, NULL);
    ensure(session && count == 2, "usage: questions played|idle");
    bool is_played = strcmp(arguments[1], "played") == 0;
    if (is_played) play(&session->input.log);
    ensure(session_start(session), "the scene does not start");
    while (session_tick(session) < RUN_TICKS) ensure(session_advance(session), "the scene fails");
    session->is_paused = true;
    Pins pins = {session};
    Param height = session->scene->params.items[0];
    time_past(&pins);
    time_fan(&pins, &height);
    if (is_played) time_drag(&pins, &height); // an idle hero has no arc to drag
    pins_free(&pins);
    session_destroy(session);
    return 0;
}
