#include "app/window/window.h"

#include "app/cli/messages.h"
#include "app/window/dispatch.h"
#include "app/window/events.h"
#include "platform/clock.h"
#include "platform/host.h"
#include "platform/interrupts.h"
#include "platform/script_thread.h"
#include "scene/core/guard.h"

#include <stdlib.h>

/// A script that holds up the window this long is stuck, and not just slow, so Esc stops it.
static const double STUCK_SECONDS = 1;

typedef struct Window {
    Display display;
    Workbench workbench;
    Panels *panels;
    Dispatcher dispatcher;
    SDL_Event event; ///< The one being dispatched.

    double waiting_since, drawn_at; ///< On `clock_now`.

    uint32_t *own_pixels; ///< The display's, if this frame's picture goes there and not to the canvas's.
    bool has_picture;
    LobError draw_error;
    bool draw_error_is_told;
    bool is_closing; ///< By a request that came while a script was running.
} Window;

// On the script thread.

static void start_scene(void *data) {
    Window *window = data;
    workbench_start(&window->workbench);
}

static void handle_event(void *data) {
    Window *window = data;
    dispatch_event(&window->dispatcher, &window->event, &window->display);
}

static void update(void *data) {
    Window *window = data;
    workbench_update(&window->workbench, window->dispatcher.pointer.press.button != 0);
}

static void draw(void *data) {
    Window *window = data;
    Workbench *workbench = &window->workbench;
    Picture picture = workbench_picture(workbench);
    window->has_picture = picture_fit_canvas(&picture, workbench->canvas, &window->draw_error);
    if (!window->has_picture) return;
    uint32_t *spare = window->own_pixels ? canvas_swap_pixels(workbench->canvas, window->own_pixels) : NULL;
    View view;
    LobError error;
    if (!picture_draw(&picture, workbench->canvas, &view, &error))
        notice_show(&workbench->notice, COLOR_ERROR, error.message);
    panels_draw(window->panels, &view);
    if (spare) canvas_swap_pixels(workbench->canvas, spare);
}

static void close_workbench(void *data) {
    Window *window = data;
    workbench_close(&window->workbench);
}

// On the main thread.

/// This alone runs at the same time as the script thread, so it leaves the workbench alone.
static void watch_for_stop(void *data) {
    Window *window = data;
    display_show(&window->display); // during a slow first set-up, so that there is a window to close
    events_pump();
    if (!guard_call_is_slow()) return;
    StopRequest request = events_take_stop_request(clock_now() - window->waiting_since > STUCK_SECONDS);
    window->is_closing |= request == STOP_AND_CLOSE || interrupt_has_arrived();
    if (window->is_closing || request == STOP_SCRIPT) guard_interrupt();
}

static void run_on_script_thread(Window *window, void (*work)(void *window)) {
    window->waiting_since = clock_now();
    script_thread_run(work, watch_for_stop, window);
}

static bool stays_open(const Window *window) {
    return !window->is_closing && !window->workbench.wants_to_close && !interrupt_has_arrived();
}

static void confirm_size(Window *window) {
    window->workbench.wanted_size = lob_vec2(0, 0);
    workbench_set_viewport(&window->workbench, window->display.viewport);
}

static void apply_wanted_size(Window *window) {
    if (window->workbench.wanted_size.x == 0) return;
    display_resize(&window->display, window->workbench.wanted_size, window->workbench.per_scene.is_sized);
    confirm_size(window);
}

static void update_title(Window *window) {
    const Session *session = window->workbench.session;
    const Scene *scene = session->scene;
    const char *name = scene->state->config.title;
    const char *state = session->error_source != ERROR_NONE ? " (error)" : session->is_paused ? " (paused)" : "";
    char title[512];
    snprintf(title, sizeof title, "%.400s%s - lob", *name ? name : scene_relative_path(scene, scene->options.path),
             state);
    display_set_title(&window->display, title);
}

static void note_state(const Session *session) {
    const Failure *failure = &session->failure;
    const Overrides *overrides = &session->scene->overrides;
    for (size_t i = 0; i < overrides->count; i++)
        if (!overrides->items[i].is_recorded) host_note_param(overrides->items[i].name, overrides->items[i].value.text);
    host_note_state((HostState){session->scene->reads_ctrl, failure->file, failure->line,
                                session->error_source == ERROR_NONE ? NULL : failure->message});
}

static bool present(Window *window) {
    if (window->own_pixels) return display_present_own(&window->display, &window->draw_error);
    return display_present(&window->display, canvas_pixels(window->workbench.canvas), &window->draw_error);
}

/// Failing to draw is no reason to lose the run. The error is printed once, until a picture succeeds.
static void show_picture(Window *window) {
    window->own_pixels = display_pixels(&window->display, workbench_picture(&window->workbench).viewport);
    run_on_script_thread(window, draw);
    bool is_shown = window->has_picture && present(window);
    if (is_shown) workbench_note_frame(&window->workbench, clock_now() - window->drawn_at);
    else if (!window->draw_error_is_told) log_message("%s", window->draw_error.message);
    window->draw_error_is_told = !is_shown;
}

/// Pictures come no faster than the screen shows them. One that is due just before a tick waits for that tick.
static double seconds_until_picture(const Window *window) {
    const Workbench *workbench = &window->workbench;
    if (!workbench->needs_redraw || playback_delays_redraw(&workbench->playback)) return INFINITY;
    double refresh = window->display.frame_seconds, since_picture = clock_now() - window->drawn_at;
    if (workbench->playback.undrawn_tick_seconds > 0) return fmax(0.6 * refresh - since_picture, 0);
    bool tick_is_near =
        workbench_is_playing(workbench) && since_picture + playback_idle_seconds(&workbench->playback) < 1.5 * refresh;
    return tick_is_near ? INFINITY : fmax(refresh - since_picture, 0);
}

/// Handles the waiting events, moves the scene on, and shows its picture if that has changed. It does not wait for
/// time to pass. False when the window should close.
static bool window_frame(void *data) {
    Window *window = data;
    while (stays_open(window) && events_read(&window->event, &window->display, panels_are_typing(window->panels))) {
        run_on_script_thread(window, handle_event);
        apply_wanted_size(window);
    }
    if (!stays_open(window)) return false;
    run_on_script_thread(window, update);
    apply_wanted_size(window);
    if (seconds_until_picture(window) == 0) {
        window->drawn_at = clock_now();
        window->workbench.needs_redraw = false;
        if (!display_is_minimized(&window->display)) show_picture(window);
        update_title(window);
        note_state(window->workbench.session);
    }
    return stays_open(window);
}

static double idle_seconds(void *data) {
    const Window *window = data;
    return fmin(workbench_idle_seconds(&window->workbench), seconds_until_picture(window));
}

static bool open_parts(Window *window, const Options *options, LobWorkers workers) {
    LobError error;
    if (!display_open(&window->display, options->scale, &error)) {
        log_message("%s; --headless and --out need no window", error.message);
        return false;
    }
    events_open();
    window->panels = panels_create(&window->workbench);
    window->dispatcher = dispatcher_new(&window->workbench, window->panels);
    if (window->panels && script_thread_start()) return workbench_open(&window->workbench, options, workers);
    log_message("not enough memory");
    return false;
}

/// A slow set-up shows the window before the scene has given its size, so it starts at the likeliest one.
static void place_and_start(Window *window, const Options *options) {
    LobVec2 likely_size = config_merged(default_config, &options->config).size;
    display_place(&window->display, likely_size, false);
    run_on_script_thread(window, start_scene);
    LobVec2 size = window->workbench.wanted_size;
    bool is_sized = window->workbench.per_scene.is_sized;
    if (is_sized || size.x != likely_size.x || size.y != likely_size.y) display_place(&window->display, size, is_sized);
    confirm_size(window);
}

static void destroy(Window *window) {
    panels_destroy(window->panels);
    display_close(&window->display);
    free(window);
}

static int close_window(void *data) {
    Window *window = data;
    run_on_script_thread(window, close_workbench);
    int status = window->workbench.exit_status;
    destroy(window);
    return status;
}

int run_window(const Options *options, LobWorkers workers) {
    Window *window = calloc(1, sizeof *window);
    if (!window) {
        log_message("not enough memory");
        return STATUS_FAILED;
    }
    if (!open_parts(window, options, workers)) {
        destroy(window);
        return STATUS_FAILED;
    }
    place_and_start(window, options);
    update_title(window);
    display_show(&window->display);
    return host_run((FrameLoop){window->display.window, window_frame, idle_seconds, close_window, window});
}
