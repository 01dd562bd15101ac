// What each shortcut, and each button of the bar, does.
#include "app/workbench/workbench.h"

enum { SLOWEST = -5, FASTEST = 4 };

static void cancel(Window *window) {
    if (window->shows_help) window->shows_help = false;
    else if (window->clip.gif) clip_cancel(window);
    else session_cancel_goal(window->session);
}

static void reload(Window *window, ReloadMode mode) {
    window->playback.wanted_tick = window->playback.looked_from = -1;
    session_reload(window->session, mode, window->session->scene->options.path);
}

void shortcut_run(Window *window, Shortcut shortcut) {
    Playback *playback = &window->playback;
    window->is_stale = true;
    if (window->clip.gif && shortcut != SHORTCUT_CANCEL && shortcut != SHORTCUT_QUIT) return;
    switch (shortcut) {
    case SHORTCUT_NONE: break;
    case SHORTCUT_PAUSE: window->session->is_paused = !window->session->is_paused; break;
    case SHORTCUT_STEP_BACK: playback_step(window, -1); break;
    case SHORTCUT_STEP_ON: playback_step(window, 1); break;
    case SHORTCUT_SLOWER: playback->speed -= playback->speed > SLOWEST; break;
    case SHORTCUT_FASTER: playback->speed += playback->speed < FASTEST; break;
    case SHORTCUT_REAL_TIME: playback->speed = 0; break;
    case SHORTCUT_REPLAY: reload(window, RELOAD_REPLAY); break;
    case SHORTCUT_RESTART: reload(window, RELOAD_RESTART); break;
    case SHORTCUT_SAVE_PARAMS: save_params(window); break;
    case SHORTCUT_RESET_VIEW: feed_orbit(window, (Orbit){0}); break;
    case SHORTCUT_HELP: window->shows_help = !window->shows_help; break;
    case SHORTCUT_HIDE_PANELS: window->hides_panels = !window->hides_panels; break;
    case SHORTCUT_SAVE_PNG: capture_png(window); break;
    case SHORTCUT_SAVE_DATA: capture_data(window); break;
    case SHORTCUT_SAVE_GIF: clip_begin(window); break;
    case SHORTCUT_CANCEL: cancel(window); break;
    case SHORTCUT_QUIT: window->closing = true; break;
    }
}
