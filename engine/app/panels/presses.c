/// While paused, a close view of the timeline around the shown tick: a lane of bars for each key, and flags for the
/// marks. A click on a bar asks for that press's slack.
#include "app/panels/panel.h"

#include "app/panels/timeline.h"
#include "scene/input/input_names.h"

#include <inttypes.h>
#include <stdio.h>

/// In points.
enum { LANE_HEIGHT = 15, FLAGS_HEIGHT = 20, NAME_WIDTH = 76, MIN_BAR_WIDTH = 4 };
enum { MAX_LANES = 6, MAX_BARS = 200 };
/// Its index is that of the press in the input log.
enum { WIDGET_BAR = FIRST_PANEL_WIDGET };

typedef struct Bar {
    size_t index;
    int code;
    Tick down, up;
} Bar;

typedef struct Strip {
    Tick first, now, last;
    int codes[MAX_LANES], lane_count;
    Bar bars[MAX_BARS];
    int bar_count;
    Rect track; ///< Across which the ticks lie.
} Strip;

static void add_bar(Strip *strip, const InputLog *log, size_t index, Tick up) {
    const InputEvent *press = &log->events[index];
    int lane = 0;
    while (lane < strip->lane_count && strip->codes[lane] != press->code) lane++;
    if (up < strip->first || lane == MAX_LANES || strip->bar_count == MAX_BARS) return;
    if (lane == strip->lane_count) strip->codes[strip->lane_count++] = press->code;
    strip->bars[strip->bar_count++] = (Bar){index, press->code, press->tick, up};
}

static void find_bars(Strip *strip, const InputLog *log) {
    size_t held[BUTTON_COUNT] = {0}; // for each key that is down, one more than the index of its press
    for (size_t i = 0; i < log->count && log->events[i].tick <= strip->last; i++) {
        const InputEvent *event = &log->events[i];
        if (event->kind != EVENT_BUTTON || event_is_press(event) == (held[event->code] > 0)) continue;
        if (held[event->code]) add_bar(strip, log, held[event->code] - 1, event->tick);
        held[event->code] = event_is_press(event) ? i + 1 : 0;
    }
    for (int code = 0; code < BUTTON_COUNT; code++)
        if (held[code]) add_bar(strip, log, held[code] - 1, strip->last);
}

/// In order of code, so that lanes keep their places as presses come into view.
static Rect lane_of(const Strip *strip, Rect column, int code) {
    for (int i = 0; i < strip->lane_count; i++) column.y += strip->codes[i] < code ? LANE_HEIGHT : 0;
    return cut_top(&column, LANE_HEIGHT);
}

static double x_of(const Strip *strip, double tick) {
    double fraction = (tick - (double)strip->first) / (double)(strip->last - strip->first);
    return round(strip->track.x + strip->track.width * fmin(fmax(fraction, 0), 1));
}

/// A name is left out if the next flag leaves it no room.
static void draw_flags(Ui *ui, const Strip *strip, const Marks *marks, Rect row) {
    for (const Mark *mark = marks_next_onset(marks, NULL, strip->first - 1), *next; mark && mark->tick <= strip->last;
         mark = next) {
        next = marks_next_onset(marks, NULL, mark->tick);
        double x = x_of(strip, (double)mark->tick), end = next ? x_of(strip, (double)next->tick) : row.x + row.width;
        ui_fill(ui, (Rect){x, row.y + row.height - 5, 1, strip->track.height + 5}, 0, theme_color(COLOR_MARK, 0.3));
        draw_flag(ui, lob_vec2(x, row.y + row.height - 5));
        if (end - x > 40)
            ui_text(ui, (Rect){x + 10, row.y, end - x - 14, row.height}, mark->name,
                    (Label){COLOR_MARK, .small = true});
    }
}

/// Beside the ticks that reach the mark, on the side where the bar is not.
static void draw_slack(Ui *ui, const Strip *strip, const Timing *timing, Rect lane, Rect bar) {
    const Slack *slack = &timing->slack;
    Rect band = {bar.x, lane.y + 1, 0, lane.height - 2};
    if (slack->pins) {
        band.x = x_of(strip, (double)slack->early.reached - 0.5);
        band.width = x_of(strip, (double)slack->late.reached + 0.5) - band.x;
        ui_fill(ui, band, 2, theme_color(COLOR_GOOD, 0.45));
    }
    char text[NOTICE_SIZE];
    timing_text(timing, text);
    Label label = {slack->pins ? COLOR_GOOD : COLOR_CHANGED, ALIGN_CENTER, .small = true};
    double width = fmin(ceil(ui_text_width(ui, text, label)) + UI_GAP, lane.width);
    double after = fmax(band.x + band.width, bar.x + bar.width) + 4;
    Rect box = {band.x - width - 4 >= lane.x ? band.x - width - 4 : fmin(after, lane.x + lane.width - width), lane.y,
                width, lane.height};
    ui_fill(ui, box, 3, theme_color(COLOR_PANEL, 1));
    ui_text(ui, box, text, label);
}

static void draw_bars(Ui *ui, const Strip *strip, const Timing *timing) {
    Rect selected = {0}, selected_lane = {0};
    for (const Bar *bar = strip->bars; bar < strip->bars + strip->bar_count; bar++) {
        Rect lane = lane_of(strip, strip->track, bar->code);
        double x = x_of(strip, (double)bar->down);
        Rect area = {x, lane.y + 4, fmax(x_of(strip, (double)bar->up) - x, MIN_BAR_WIDTH), LANE_HEIGHT - 8};
        ui_add_widget(ui, (Widget){WIDGET_BAR, (int)bar->index, rect_inset(area, -3, -4)});
        ui_fill(ui, area, 2, theme_color(COLOR_ACCENT, ui_is_hot(ui, WIDGET_BAR, (int)bar->index) ? 1 : 0.55));
        if (!timing->has_press || timing->press.index != bar->index) continue;
        selected = area;
        selected_lane = lane;
    }
    if (selected.width > 0) draw_slack(ui, strip, timing, selected_lane, selected);
    ui_fill(ui, selected, 2, theme_color(COLOR_TEXT, 1));
}

static void draw_names(Ui *ui, const Strip *strip, Rect column) {
    for (int lane = 0; lane < strip->lane_count; lane++) {
        char name[64];
        key_press_name(&(KeyPress){.code = strip->codes[lane]}, name, sizeof name);
        bool is_key = device_of_button(strip->codes[lane]) == DEVICE_KEY;
        ui_text(ui, lane_of(strip, column, strip->codes[lane]), is_key ? strchr(name, ' ') + 1 : name,
                (Label){COLOR_DIM, .small = true});
    }
}

static void draw(void *state, const PanelFrame *frame, Rect *room) {
    (void)state;
    Ui *ui = frame->ui;
    const Session *session = frame->workbench->session;
    if (!session->is_paused || session->state == SESSION_BLANK) return;
    Tick now = session_wanted_tick(session), around = session_ticks_in(session, LOOK_AHEAD_SECONDS);
    Strip strip = {tick_max(now - around, 0), now, tick_max(now + around, 2 * around)};
    find_bars(&strip, &session->input.log);
    const Marks *marks = &session->scene->series.marks;
    if (strip.bar_count == 0 && marks_up_to(marks, strip.first - 1) == marks_up_to(marks, strip.last)) return;
    double flags_height = marks->count > 0 ? FLAGS_HEIGHT : 5,
           height = flags_height + strip.lane_count * LANE_HEIGHT + 5;
    if (height > room->height / 3) return;

    Rect area = cut_bottom(room, height);
    cut_bottom(room, UI_GAP);
    ui_panel(ui, area, COLOR_PANEL);
    area = rect_inset(area, UI_PADDING, 0);
    cut_bottom(&area, 5);
    Rect flags = cut_top(&area, flags_height);
    draw_names(ui, &strip, cut_left(&area, NAME_WIDTH));
    strip.track = area;
    ui_fill(ui, (Rect){x_of(&strip, (double)now), flags.y + 4, 1, height - 8}, 0, theme_color(COLOR_FAINT, 1));
    draw_flags(ui, &strip, marks, flags);
    draw_bars(ui, &strip, &frame->workbench->inquiry.timing);
}

static Action on_pointer(void *state, Workbench *workbench, const PointerEvent *event) {
    (void)state;
    if (event->widget.kind == WIDGET_BAR && event->kind == POINTER_PRESS)
        timing_toggle(&workbench->inquiry.timing, workbench->session, (size_t)event->widget.index);
    return ACTION_NONE;
}

static void describe(const Workbench *workbench, Widget widget, char hint[NOTICE_SIZE]) {
    const InputLog *log = &workbench->session->input.log;
    KeyPress press;
    char name[64];
    if (widget.kind != WIDGET_BAR || (size_t)widget.index >= log->count ||
        !key_press_at(log, (size_t)widget.index, &press))
        return;
    key_press_name(&press, name, sizeof name);
    snprintf(hint, NOTICE_SIZE, "%s at tick %" PRId64 ". Click for how much earlier or later it could be", name,
             press.down);
}

const Panel presses_panel = {DOCK_BOTTOM, .draw = draw, .on_pointer = on_pointer, .describe = describe};
