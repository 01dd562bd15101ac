// The window's life: opening it, its loop, and each frame.
#include "app/panels/panels.h"

#include "platform/clock.h"
#include "platform/interrupts.h"
#include "platform/strings.h"
#include "scene/core/guard.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double NOTICE_SECONDS = 5;
/// A script that keeps the loop waiting this long is stuck, and not just slow, so Esc stops it.
static const double STUCK_SECONDS = 1;
/// A param may be declared in a tick, so a `--set` name gets this many seconds of scene time to meet it.
static const double SET_PATIENCE = 1;

void window_show_notice(Window *window, Ink color, const char *text) {
    Notice *notice = &window->playback.notice;
    *notice = (Notice){.ink = color, .until = clock_now() + NOTICE_SECONDS};
    snprintf(notice->text, sizeof notice->text, "%s", text);
    window->is_stale = true;
}

void window_tell(Window *window, Ink color, const char *format, ...) {
    char text[sizeof window->playback.notice.text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    app_say("%s", text);
    window_show_notice(window, color, text);
}

/// The user's own resizing stands until the scene asks for another size.
static void follow_size(Window *window) {
    LobVec2 size = window_state(window)->config.size, *asked = &window->playback.asked_size;
    if (size.x == asked->x && size.y == asked->y) return;
    *asked = size;
    display_resize(&window->display, size);
    feed_size(window);
}

static void follow_title(Window *window) {
    const Scene *scene = window->session->scene;
    const char *name =
        *scene->state->config.title ? scene->state->config.title : scene->options.path + strlen(scene->folder);
    const char *state = window->session->error_source != ERROR_NONE ? " (error)"
                        : window->session->is_paused                ? " (paused)"
                                                                    : "";
    char title[512];
    snprintf(title, sizeof title, "%.400s%s - lob", name, state);
    display_set_title(&window->display, title);
}

static void check_overrides(Window *window) {
    const Scene *scene = window->session->scene;
    LobError error;
    if (window->playback.overrides_checked || window->session->state == SESSION_BLANK) return;
    window->playback.overrides_checked = true;
    if (!overrides_all_met(&scene->overrides, &scene->state->params, &error))
        window_tell(window, INK_CHANGED, "%s", error.message);
}

/// Catches up with what the session has done.
static void follow_session(Window *window) {
    Playback *playback = &window->playback;
    if (playback->reports_seen != window->session->reloads.report_count) {
        playback->reports_seen = window->session->reloads.report_count;
        // Ctrl+S causes a reload, whose report must not hide what Ctrl+S had to say.
        if (!playback->expects_reload) window_show_notice(window, INK_GOOD, window->session->reloads.report);
        playback->expects_reload = false;
        follow_size(window);
    }
    if (playback->notice.until > 0 && clock_now() > playback->notice.until) {
        playback->notice.until = 0;
        window->is_stale = true;
    }
    if (session_tick(window->session) >= window_ticks_in(window, SET_PATIENCE)) check_overrides(window);
}

bool window_draw_scene(Window *window, Canvas *canvas, LobVec2 size, View *view, LobError *error) {
    bool is_preview = window_is_still(window) && session_begin_preview(window->session);
    *view = window_view(window, size);
    bool drawn = canvas_draw_scene(canvas, &window_state(window)->draw_list, view, error);
    if (is_preview) session_end_preview(window->session);
    return drawn;
}

static bool draw(Window *window, LobError *error) {
    Display *display = &window->display;
    double start = clock_now();
    if (!canvas_resize(window->canvas, display->width, display->height, display->scale, error)) return false;
    View view;
    LobError problem;
    if (!window_draw_scene(window, window->canvas, display->size, &view, &problem))
        window_show_notice(window, INK_ERROR, problem.message);
    draw_panels(window, &view);
    if (!display_present(display, canvas_pixels(window->canvas), error)) return false;

    double seconds = clock_now() - start;
    window->picture_seconds += (seconds - window->picture_seconds) * 0.05;
    if (window->options.stats) timings_add(&window->stats.picture, seconds);
    if (window->options.stats && window->last_tick_seconds > 0)
        timings_add(&window->stats.frame, window->last_tick_seconds + seconds);
    window->last_tick_seconds = 0;
    return true;
}

/// Failing to draw is no reason to lose the run: it says so, once until a frame succeeds.
static void show_frame(Window *window) {
    LobError error;
    bool failed = !display_is_minimized(&window->display) && !draw(window, &error);
    if (failed && !window->cannot_draw) app_say("%s", error.message);
    window->cannot_draw = failed;
    window->is_stale = false;
    follow_title(window);
}

/// Frames come no faster than the screen shows them. When the next tick is about to come, the frame waits for it.
static double frame_wait(const Window *window, double since_frame) {
    double frame = window->display.frame_seconds;
    if (!window->is_stale || playback_is_hurrying(window)) return INFINITY;
    bool has_ticked = window->last_tick_seconds > 0;
    bool tick_is_near = window_is_playing(window) && !has_ticked && since_frame + playback_wait(window) < 1.5 * frame;
    return tick_is_near ? INFINITY : fmax((has_ticked ? 0.6 : 1) * frame - since_frame, 0);
}

static void loop(Window *window) {
    double shown = 0;
    while (!window->closing && !interrupt_has_arrived()) {
        double now = clock_now(), elapsed = now - window->updated;
        window->updated = now;
        playback_update(window, elapsed);
        follow_session(window);
        now = clock_now();
        if (frame_wait(window, now - shown) == 0) {
            shown = now;
            show_frame(window);
        }
        now = clock_now();
        double wait = fmin(fmin(playback_wait(window), SOURCES_POLL_INTERVAL) - (now - window->updated),
                           frame_wait(window, now - shown));
        if (!window->closing) events_handle(window, fmax(wait, 0));
    }
}

static bool asks_to_stop(void *data) {
    Window *window = data;
    display_show(&window->display);
    return interrupt_has_arrived() || events_ask_to_stop(window, clock_now() - window->updated > STUCK_SECONDS);
}

static void start(Window *window, Session *session) {
    window->session = session;
    window->playback = (Playback){.wanted_tick = -1, .looked_from = -1};
    window->pointer = (Pointer){window->pointer.position};
    window->ui = (Ui){.zoom = 1};
    window->updated = clock_now();
    session_start(session);
    follow_size(window);
    follow_title(window);
    display_show(&window->display);
    window->updated = clock_now();
}

static void finish(Window *window) {
    if (window->clip.gif) clip_cancel(window);
    check_overrides(window);
    if (!app_close(&window->options, window->session)) window->status = STATUS_FAILED;
    free(window->dropped);
}

void window_open(Window *window, const char *path) {
    // What the command line says of values and input was meant for the first scene.
    Options options = window->options;
    options.overrides = (Overrides){0};
    options.record = options.input = NULL;
    char *copy = string_duplicate(path);
    Session *session = copy && app_can_open(path) ? app_open(&options, copy, window->workers, true) : NULL;
    if (!session) {
        free(copy);
        window_tell(window, INK_ERROR, "cannot open %s: drop a scene or a model", path);
        return;
    }
    finish(window);
    window->options = options;
    window->dropped = copy;
    start(window, session);
    window_tell(window, INK_GOOD, "opened %s", path);
}

static bool open_system(Window *window) {
    LobError error;
    if (display_open(&window->display, window->options.scale, &error))
        window->canvas = canvas_create(window->workers, &error);
    if (window->canvas) events_open();
    else app_say("%s; --headless and --out need no window", error.message);
    return window->canvas;
}

int run_window(const Options *options, LobWorkers workers) {
    Window window = {*options, workers};
    Session *session = open_system(&window) ? app_open(options, options->scene, workers, true) : NULL;
    if (session) {
        guard_watch(asks_to_stop, &window);
        start(&window, session);
        loop(&window);
        guard_watch(NULL, NULL);
        finish(&window);
        if (options->stats) stats_finish(&window.stats);
    }
    if (window.canvas) canvas_destroy(window.canvas);
    display_close(&window.display);
    return session ? window.status : STATUS_FAILED;
}
