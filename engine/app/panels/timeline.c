// The bar along the bottom: the timeline, and the status line under it.
#include "app/panels/panels.h"

#include "platform/clock.h"

#include <inttypes.h>
#include <stdio.h>

enum { TIMELINE_HEIGHT = 30, STATUS_HEIGHT = 20, BUTTON_WIDTH = 26 };
/// Bars narrower than these, in points, leave out what matters least.
enum { WIDTH_FOR_TICK = 560, WIDTH_FOR_SPEED = 380, WIDTH_FOR_TIMES = 480 };

static const double NOTICEABLE_LAG = 0.12;

static LobVec2 center_of(Rect rect) {
    return lob_vec2(round(rect.x + rect.width / 2), round(rect.y + rect.height / 2));
}

/// Returns the colour for what goes on it.
static Ink draw_button(Ui *ui, Rect area, Shortcut shortcut, Ink color) {
    ui_target(ui, (Target){CONTROL_BUTTON, shortcut, area});
    if (!ui_is_hot(ui, CONTROL_BUTTON, shortcut)) return color;
    ui_fill(ui, rect_inset(area, 1, area.height > STATUS_HEIGHT ? 4 : 2), 4, ink(INK_GROOVE, 1));
    return INK_TEXT;
}

static void draw_arrowhead(Ui *ui, LobVec2 base, double length, double reach, Ink color) {
    ui_triangle(ui, lob_vec2(base.x, base.y - reach), lob_vec2(base.x + length, base.y),
                lob_vec2(base.x, base.y + reach), ink(color, 1));
}

static void draw_step_button(Ui *ui, Rect area, Shortcut shortcut, double direction) {
    Ink color = draw_button(ui, area, shortcut, INK_DIM);
    LobVec2 center = center_of(area);
    draw_arrowhead(ui, lob_vec2(center.x - 4 * direction, center.y), 7 * direction, 4.5, color);
    ui_fill(ui, (Rect){center.x + 4 * direction - 1, center.y - 4, 2, 8}, 0, ink(color, 1));
}

static void draw_play_button(Ui *ui, Rect area, bool paused) {
    Ink color = draw_button(ui, area, SHORTCUT_PAUSE, paused ? INK_ACCENT : INK_TEXT);
    LobVec2 center = center_of(area);
    if (paused) draw_arrowhead(ui, lob_vec2(center.x - 4, center.y), 11, 6.5, color);
    for (int i = 0; i < 2 && !paused; i++)
        ui_fill(ui, (Rect){center.x - 5 + 6 * i, center.y - 6, 4, 12}, 0, ink(color, 1));
}

static void draw_text_button(Ui *ui, Rect area, Shortcut shortcut, const char *text, Label label) {
    label.ink = draw_button(ui, area, shortcut, label.ink);
    label.align = ALIGN_CENTER;
    ui_text(ui, area, text, label);
}

static void draw_speed(Window *window, Rect *row) {
    int speed = window->playback.speed;
    char text[16];
    snprintf(text, sizeof text, speed < 0 ? "1/%d×" : "%d×", 1 << (speed < 0 ? -speed : speed));
    draw_text_button(&window->ui, cut_right(row, 20), SHORTCUT_FASTER, "+", (Label){INK_DIM});
    draw_text_button(&window->ui, cut_right(row, 44), SHORTCUT_REAL_TIME, text, (Label){speed ? INK_CHANGED : INK_DIM});
    draw_text_button(&window->ui, cut_right(row, 20), SHORTCUT_SLOWER, "−", (Label){INK_DIM});
}

/// The widths are fixed, so that the track stays put under a drag.
static void draw_clock(Window *window, Rect *row, bool with_tick) {
    Tick tick = session_tick(window->session);
    char text[40];
    snprintf(text, sizeof text, "%.2f s", (double)tick / window_state(window)->config.rate);
    ui_text(&window->ui, cut_left(row, 68), text, (Label){INK_TEXT, ALIGN_RIGHT, TYPEFACE_MONO});
    if (!with_tick) return;
    snprintf(text, sizeof text, "tick %" PRId64, tick);
    ui_text(&window->ui, rect_inset(cut_right(row, 88), 2, 0), text,
            (Label){INK_FAINT, ALIGN_LEFT, TYPEFACE_MONO, true});
}

static double place_of(Rect track, Tick tick, Tick last) {
    return track.x + track.width * (last > 0 ? fmin((double)tick / (double)last, 1) : 0);
}

static void draw_marks(Ui *ui, const Session *session, Rect track, Tick last) {
    double taken = -1;
    for (size_t i = session->history.edit_count; i-- > 0;) {
        double x = round(place_of(track, session->history.edits[i].tick, last));
        if (x != taken)
            ui_fill(ui, (Rect){x - 1, track.y - 7, 2, 5}, 0,
                    ink(session->history.edits[i].kept_state ? INK_GOOD : INK_CHANGED, 1));
        taken = x;
    }
}

static void draw_track(Window *window, Rect area) {
    Ui *ui = &window->ui;
    const Session *session = window->session;
    Rect track = {area.x + UI_PADDING, center_of(area).y - 2, fmax(area.width - 2 * UI_PADDING, 0), 4};
    Tick last = session_has_goal(session) && session->goal > session->input.last_tick ? session->goal
                                                                                      : session->input.last_tick,
         tick = session_tick(session);
    double now = place_of(track, tick, last);
    ui_target(ui, (Target){CONTROL_TIMELINE, 0, area, track});
    ui_fill(ui, track, 2, ink(INK_GROOVE, 1));
    ui_fill(ui, (Rect){track.x, track.y, now - track.x, track.height}, 2,
            ink(!session_has_goal(session) ? INK_ACCENT : INK_CHANGED, 0.8));
    draw_marks(ui, session, track, last);
    LobVec2 knob = {!session_has_goal(session) ? now : place_of(track, session->goal, last), track.y + 2};
    ui_dot(ui, knob, ui_is_hot(ui, CONTROL_TIMELINE, 0) ? 7 : 5.5,
           ink(session->state == SESSION_HALTED ? INK_ERROR : INK_TEXT, 1));
}

static void draw_timeline(Window *window, Rect row) {
    Ui *ui = &window->ui;
    double width = row.width;
    draw_step_button(ui, cut_left(&row, BUTTON_WIDTH), SHORTCUT_STEP_BACK, -1);
    draw_play_button(ui, cut_left(&row, BUTTON_WIDTH), window->session->is_paused);
    draw_step_button(ui, cut_left(&row, BUTTON_WIDTH), SHORTCUT_STEP_ON, 1);
    if (width >= WIDTH_FOR_SPEED) draw_speed(window, &row);
    draw_clock(window, &row, width >= WIDTH_FOR_TICK);
    draw_track(window, row);
}

static int percent(Tick done, Tick all) {
    return all > 0 ? (int)(100 * done / all) : 0;
}

static void describe_param(Param param, Notice *notice) {
    if (param.kind == PARAM_BOOLEAN)
        snprintf(notice->text, sizeof notice->text, "%s: %s in the source", param.name,
                 param.default_value != 0 ? "true" : "false");
    else snprintf(notice->text, sizeof notice->text, "%s: %.15g in the source", param.name, param.default_value);
}

static void describe_plot(const Series *series, Tick tick, Notice *notice) {
    const double *value = samples_at(&series->samples, series->width, tick);
    if (value) snprintf(notice->text, sizeof notice->text, "%s: %.15g", series->name, *value);
    else snprintf(notice->text, sizeof notice->text, "%s: no value at this tick", series->name);
}

/// Of the param or plot under the pointer, with the whole name, which its panel may have had to cut short.
static Notice description_of(const Window *window, Target target) {
    const SeriesList *series = &window->session->scene->series;
    const Param *param = param_at(window, target);
    Notice notice = {.ink = INK_DIM};
    if (param) describe_param(param_as_shown(window, param), &notice);
    if (target.control == CONTROL_PLOT && (size_t)target.index < series->count)
        describe_plot(&series->items[target.index], session_tick(window->session), &notice);
    return notice;
}

/// The most pressing thing that there is to say.
static Notice status_of(const Window *window) {
    const Session *session = window->session;
    const Clip *clip = &window->clip;
    Notice status = {.ink = INK_CHANGED}, hovered = description_of(window, window->ui.hovered);
    if (clip->gif) {
        snprintf(status.text, sizeof status.text, "making a GIF: %d%%. Esc cancels",
                 percent(clip->next - clip->first, clip->last - clip->first + 1));
    } else if (session_has_goal(session)) {
        snprintf(status.text, sizeof status.text, "%s to tick %" PRId64 ": %d%%. Esc stops",
                 session->state == SESSION_REPLAYING ? "replaying" : "running", session->goal,
                 percent(session_tick(session), session->goal));
    } else if (window->playback.notice.until > clock_now()) {
        status = window->playback.notice;
    } else if (*hovered.text) {
        status = hovered;
    } else if (session->history.snapshots.too_large) {
        status = (Notice){"too large for snapshots: this scene can rewind only by replay", INK_DIM};
    } else if (!session->is_paused && feed_is_logged(window)) {
        status = (Notice){"playing the logged input; a press takes over", INK_DIM};
    } else {
        status.ink = INK_FAINT;
        snprintf(status.text, sizeof status.text, "%s",
                 *session->reloads.report ? session->reloads.report : session->scene->options.path);
    }
    return status;
}

static void draw_status(Window *window, Rect row) {
    Ui *ui = &window->ui;
    bool has_times = row.width >= WIDTH_FOR_TIMES;
    draw_text_button(ui, cut_right(&row, 56), SHORTCUT_HELP, "F1 help", (Label){INK_FAINT, .small = true});
    row = rect_inset(row, UI_GAP, 0);
    Notice status = status_of(window);
    Label label = {status.ink, .small = true};
    char times[96];
    bool lagging = window->playback.lag > NOTICEABLE_LAG && window_is_playing(window);
    snprintf(times, sizeof times, "%stick %.2f ms   picture %.1f ms", lagging ? "behind real time   " : "",
             window->session->history.tick_seconds * 1000, window->picture_seconds * 1000);
    Label times_label = {lagging ? INK_CHANGED : INK_FAINT, ALIGN_RIGHT, .small = true};
    double times_width = ui_text_width(ui, times, times_label) + 2 * UI_PADDING;
    // News may borrow the room of the times.
    if (status.until > 0 && ui_text_width(ui, status.text, label) > row.width - times_width) has_times = false;
    if (has_times) ui_text(ui, cut_right(&row, times_width), times, times_label);
    ui_text(ui, row, status.text, label);
}

void draw_bar(Window *window, Rect *room) {
    Rect bar = cut_bottom(room, TIMELINE_HEIGHT + STATUS_HEIGHT);
    cut_bottom(room, UI_GAP);
    ui_panel(&window->ui, bar, INK_PANEL);
    bar = rect_inset(bar, 4, 0);
    draw_timeline(window, cut_top(&bar, TIMELINE_HEIGHT));
    bar.y -= 3;
    draw_status(window, bar);
}
