/// The bar along the bottom: buttons, the clock and the track of the run, with the status line under them.
#include "app/panels/timeline.h"

#include "app/panels/panel.h"
#include "app/panels/status_line.h"

#include <inttypes.h>
#include <stdio.h>

/// In points.
enum { TIMELINE_HEIGHT = 30, STATUS_HEIGHT = 20, BUTTON_WIDTH = 26, HELP_BUTTON_WIDTH = 56 };
/// Bars narrower than these, in points, leave out what matters least.
enum { WIDTH_FOR_TICK = 560, WIDTH_FOR_SPEED = 380 };

/// A button's index is its Action.
enum { WIDGET_BUTTON = FIRST_PANEL_WIDGET, WIDGET_TRACK };

typedef struct Timeline {
    double drag_fraction; ///< Of the track.
} Timeline;

static LobVec2 center_of(Rect rect) {
    return lob_vec2(round(rect.x + rect.width / 2), round(rect.y + rect.height / 2));
}

/// Returns the colour for its icon or text.
static ThemeColor draw_button(Ui *ui, Rect area, Action action, ThemeColor color) {
    ui_add_widget(ui, (Widget){WIDGET_BUTTON, action, area});
    if (!ui_is_hot(ui, WIDGET_BUTTON, action)) return color;
    ui_fill(ui, rect_inset(area, 1, area.height > STATUS_HEIGHT ? 4 : 2), 4, theme_color(COLOR_GROOVE, 1));
    return COLOR_TEXT;
}

static void draw_arrowhead(Ui *ui, LobVec2 base, double length, double reach, ThemeColor color) {
    ui_triangle(ui, lob_vec2(base.x, base.y - reach), lob_vec2(base.x + length, base.y),
                lob_vec2(base.x, base.y + reach), theme_color(color, 1));
}

static void draw_step_button(Ui *ui, Rect area, Action action, double direction) {
    ThemeColor color = draw_button(ui, area, action, COLOR_DIM);
    LobVec2 center = center_of(area);
    draw_arrowhead(ui, lob_vec2(center.x - 4 * direction, center.y), 7 * direction, 4.5, color);
    ui_fill(ui, (Rect){center.x + 4 * direction - 1, center.y - 4, 2, 8}, 0, theme_color(color, 1));
}

static void draw_play_button(Ui *ui, Rect area, bool paused) {
    ThemeColor color = draw_button(ui, area, ACTION_PAUSE, paused ? COLOR_ACCENT : COLOR_TEXT);
    LobVec2 center = center_of(area);
    if (paused) draw_arrowhead(ui, lob_vec2(center.x - 4, center.y), 11, 6.5, color);
    for (int i = 0; i < 2 && !paused; i++)
        ui_fill(ui, (Rect){center.x - 5 + 6 * i, center.y - 6, 4, 12}, 0, theme_color(color, 1));
}

static void draw_text_button(Ui *ui, Rect area, Action action, const char *text, Label label) {
    label.color = draw_button(ui, area, action, label.color);
    label.align = ALIGN_CENTER;
    ui_text(ui, area, text, label);
}

static void draw_speed(Ui *ui, int speed, Rect *row) {
    char text[16];
    snprintf(text, sizeof text, speed < 0 ? "1/%d×" : "%d×", 1 << (speed < 0 ? -speed : speed));
    draw_text_button(ui, cut_right(row, 20), ACTION_FASTER, "+", (Label){COLOR_DIM});
    draw_text_button(ui, cut_right(row, 44), ACTION_REAL_TIME, text, (Label){speed ? COLOR_CHANGED : COLOR_DIM});
    draw_text_button(ui, cut_right(row, 20), ACTION_SLOWER, "−", (Label){COLOR_DIM});
}

/// The widths are fixed, so that the track stays put under a drag.
static void draw_clock(Ui *ui, const Session *session, Rect *row, bool with_tick) {
    Tick tick = session->state == SESSION_SEEKING ? session->goal : session_tick(session);
    char text[40];
    snprintf(text, sizeof text, "%.2f s", (double)tick / session->scene->state->config.rate);
    ui_text(ui, cut_left(row, 68), text, (Label){COLOR_TEXT, ALIGN_RIGHT, TYPEFACE_MONO});
    if (!with_tick) return;
    snprintf(text, sizeof text, "tick %" PRId64, tick);
    ui_text(ui, rect_inset(cut_right(row, 88), 2, 0), text, (Label){COLOR_FAINT, ALIGN_LEFT, TYPEFACE_MONO, true});
}

static double x_of_tick(Rect track, Tick tick, Tick last) {
    return track.x + track.width * (last > 0 ? fmin((double)tick / (double)last, 1) : 0);
}

/// Where several share a pixel, the latest shows.
static void draw_edit_markers(Ui *ui, const History *history, Rect track, Tick last) {
    double taken = -1;
    for (size_t i = history->edit_count; i-- > 0;) {
        double x = round(x_of_tick(track, history->edits[i].tick, last));
        ThemeColor color = history->edits[i].outcome == EDIT_KEPT ? COLOR_GOOD : COLOR_CHANGED;
        if (x != taken) ui_fill(ui, (Rect){x - 1, track.y - 7, 2, 5}, 0, theme_color(color, 1));
        taken = x;
    }
}

void draw_flag(Ui *ui, LobVec2 foot) {
    LobColor color = theme_color(COLOR_MARK, 1);
    ui_fill(ui, (Rect){foot.x, foot.y - 10, 1, 10}, 0, color);
    ui_triangle(ui, lob_vec2(foot.x + 1, foot.y - 10), lob_vec2(foot.x + 7, foot.y - 7.5),
                lob_vec2(foot.x + 1, foot.y - 5), color);
}

/// A flag that would touch the one before it is left out.
static void draw_marks(Ui *ui, const Marks *marks, Rect track, Tick last) {
    double free = 0;
    for (const Mark *mark = marks->items, *end = mark + marks_up_to(marks, last); mark < end; mark++) {
        double x = round(x_of_tick(track, mark->tick, last));
        if (!mark->is_onset || x < free) continue;
        draw_flag(ui, lob_vec2(x, track.y));
        free = x + UI_GAP;
    }
}

/// Under the track, a bar for each stretch in which anything is held down. Bars that would touch are one.
static void draw_presses(Ui *ui, const InputLog *log, Rect track, Tick last) {
    bool is_down[BUTTON_COUNT] = {false};
    int held = 0;
    Rect bar = {0, track.y + track.height + 3, 0, 2};
    for (const InputEvent *event = log->events; event < log->events + log->count; event++) {
        if (event->kind != EVENT_BUTTON || is_down[event->code] == event_is_press(event)) continue;
        double x = round(x_of_tick(track, event->tick, last));
        if (held == 0 && x > bar.x + bar.width) {
            ui_fill(ui, bar, 0, theme_color(COLOR_FAINT, 0.7));
            bar.x = x;
        }
        is_down[event->code] = !is_down[event->code];
        held += is_down[event->code] ? 1 : -1;
        bar.width = fmax(x - bar.x, 1);
    }
    if (held > 0) bar.width = track.x + track.width - bar.x;
    ui_fill(ui, bar, 0, theme_color(COLOR_FAINT, 0.7));
}

static void draw_track(Ui *ui, const Session *session, Rect area) {
    Rect track = {area.x + UI_PADDING, center_of(area).y - 2, fmax(area.width - 2 * UI_PADDING, 0), 4};
    Tick tick = session_tick(session), knob_tick = session_wanted_tick(session);
    Tick last = knob_tick > session->input.last_tick ? knob_tick : session->input.last_tick;
    Rect done = track, wanted = track;
    done.width = x_of_tick(track, tick, last) - track.x;
    wanted.width = x_of_tick(track, knob_tick, last) - track.x;
    ui_add_widget(ui, (Widget){WIDGET_TRACK, 0, area, track});
    ui_fill(ui, track, 2, theme_color(COLOR_GROOVE, 1));
    if (session->state == SESSION_SEEKING) ui_fill(ui, wanted, 2, theme_color(COLOR_ACCENT, 0.3));
    ui_fill(ui, done, 2, theme_color(session->state == SESSION_REPLAYING ? COLOR_CHANGED : COLOR_ACCENT, 0.8));
    draw_presses(ui, &session->input.log, track, last);
    draw_marks(ui, &session->scene->series.marks, track, last);
    draw_edit_markers(ui, &session->history, track, last);
    ui_dot(ui, lob_vec2(x_of_tick(track, knob_tick, last), track.y + 2), ui_is_hot(ui, WIDGET_TRACK, 0) ? 7 : 5.5,
           theme_color(session->state == SESSION_HALTED ? COLOR_ERROR : COLOR_TEXT, 1));
}

static void draw_controls(Ui *ui, const Workbench *workbench, Rect row) {
    const Session *session = workbench->session;
    double width = row.width;
    draw_step_button(ui, cut_left(&row, BUTTON_WIDTH), ACTION_STEP_BACK, -1);
    draw_play_button(ui, cut_left(&row, BUTTON_WIDTH), session->is_paused);
    draw_step_button(ui, cut_left(&row, BUTTON_WIDTH), ACTION_STEP_ON, 1);
    if (width >= WIDTH_FOR_SPEED) draw_speed(ui, workbench->playback.speed, &row);
    draw_clock(ui, session, &row, width >= WIDTH_FOR_TICK);
    draw_track(ui, session, row);
}

static void draw(void *state, const PanelFrame *frame, Rect *room) {
    (void)state;
    Rect bar = cut_bottom(room, TIMELINE_HEIGHT + STATUS_HEIGHT);
    cut_bottom(room, UI_GAP);
    ui_panel(frame->ui, bar, COLOR_PANEL);
    bar = rect_inset(bar, 4, 0);
    draw_controls(frame->ui, frame->workbench, cut_top(&bar, TIMELINE_HEIGHT));
    bar.y -= 3;
    draw_text_button(frame->ui, cut_right(&bar, HELP_BUTTON_WIDTH), ACTION_HELP, "F1 help",
                     (Label){COLOR_FAINT, .small = true});
    draw_status_line(frame, rect_inset(bar, UI_GAP, 0));
}

static Action on_pointer(void *state, Workbench *workbench, const PointerEvent *event) {
    Timeline *timeline = state;
    bool is_press = event->kind == POINTER_PRESS;
    if (event->widget.kind == WIDGET_BUTTON && is_press) return (Action)event->widget.index;
    if (event->widget.kind == WIDGET_TRACK && (is_press || event->kind == POINTER_DRAG)) {
        timeline->drag_fraction = ui_track_fraction(event, AXIS_X, timeline->drag_fraction);
        double tick = fmin(fmax(timeline->drag_fraction, 0), 1) * (double)workbench->session->input.last_tick;
        playback_scrub(&workbench->playback, (Tick)round(tick));
        workbench->session->is_paused |= is_press;
    }
    return ACTION_NONE;
}

const Panel timeline_panel = {DOCK_BOTTOM, .state_size = sizeof(Timeline), .draw = draw, .on_pointer = on_pointer};
