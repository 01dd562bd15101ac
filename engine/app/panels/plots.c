/// A graph for each `lob.plot` and pinned number, with a cursor at the shown tick.
#include "app/panels/panel.h"
#include "app/ui/pane.h"
#include "base/elementary/real.h"

#include <stdio.h>

/// In points.
enum { PLOT_HEIGHT = 78, SCALE_WIDTH = 42 };

/// Its index is the series'.
enum { WIDGET_PLOT = FIRST_PANEL_WIDGET };

/// NaN at both ends if there are no values.
typedef struct Bounds {
    double low, high;
} Bounds;

typedef struct Graph {
    Rect area;
    Tick first, now, last;
    Bounds bounds;
} Graph;

static bool is_shown_plot(const Session *session, const Series *series) {
    return series->width == 1 && series_is_shown(series, session_tick(session));
}

static double content_height(const Session *session) {
    const SeriesList *series = &session->scene->series;
    double height = 0;
    for (size_t i = 0; i < series->count; i++) height += is_shown_plot(session, &series->items[i]) ? PLOT_HEIGHT : 0;
    return height;
}

static Bounds bounds_of(const Samples *samples, Tick first, Tick last) {
    Bounds bounds = {NAN, NAN};
    for (Tick tick = first; tick <= last; tick++) {
        const double *value = samples_at(samples, 1, tick);
        if (value) bounds = (Bounds){fmin(bounds.low, *value), fmax(bounds.high, *value)};
    }
    return bounds;
}

/// Widened to round numbers, so that the scale holds still and is easy to read.
static Bounds rounded(Bounds bounds) {
    double half_span = fmax(bounds.high / 2 - bounds.low / 2, fabs(bounds.high) * 1e-3);
    if (!(half_span > 1e-300)) return (Bounds){0, 1};
    double step = real_pow(10, floor(real_log10(half_span)));
    Bounds wide = {floor(bounds.low / step + 1e-6) * step + 0.0, ceil(bounds.high / step - 1e-6) * step + 0.0};
    if (wide.low == wide.high) wide = (Bounds){wide.low - step, wide.high + step};
    return isfinite(wide.low) && isfinite(wide.high) ? wide : bounds;
}

static LobVec2 point_of(const Graph *graph, Tick tick, double value) {
    double across = (double)(tick - graph->first) / (double)(graph->last - graph->first);
    double up = (value / 2 - graph->bounds.low / 2) / (graph->bounds.high / 2 - graph->bounds.low / 2);
    return lob_vec2(graph->area.x + graph->area.width * across, graph->area.y + graph->area.height * (1 - up));
}

/// Where several ticks share a pixel, the line spans all their values, so that no spike is lost.
static void draw_curve(Ui *ui, const Graph *graph, const Samples *samples, LobColor past, LobColor future) {
    Tick stride = (Tick)fmax((double)(graph->last - graph->first) * ui->pixel / graph->area.width, 1);
    for (Tick tick = graph->first; tick < graph->last; tick += stride) {
        Tick end = tick + stride < graph->last ? tick + stride : graph->last;
        Bounds bounds = bounds_of(samples, tick, end);
        if (isnan(bounds.low)) continue;
        const double *start = samples_at(samples, 1, tick);
        bool falls = start && bounds.high - *start < *start - bounds.low;
        ui_line(ui, point_of(graph, tick, falls ? bounds.high : bounds.low),
                point_of(graph, end, falls ? bounds.low : bounds.high), 1.3, tick < graph->now ? past : future);
    }
}

static void draw_number(Ui *ui, Rect box, double value) {
    char text[32];
    Label label = {COLOR_FAINT, ALIGN_RIGHT, .small = true};
    int digits = 5;
    do snprintf(text, sizeof text, "%.*g", digits, value);
    while (--digits > 0 && ui_text_width(ui, text, label) > box.width);
    ui_text(ui, box, text, label);
}

static Bounds bounds_with_fan(const Graph *graph, const Series *series, const Futures *futures) {
    Bounds bounds = bounds_of(&series->samples, graph->first, graph->last);
    for (size_t i = 0; i < futures->search.count; i++) {
        const Samples *samples = futures_fanned(futures, i, series);
        Bounds more = samples ? bounds_of(samples, graph->now, graph->last) : bounds;
        bounds = (Bounds){fmin(bounds.low, more.low), fmax(bounds.high, more.high)};
    }
    return bounds;
}

static void draw_curves(Ui *ui, const Graph *graph, const Series *series, const Futures *futures, ThemeColor color) {
    LobColor past = theme_color(color, 1), well = theme_color(COLOR_WELL, 1), faint = lob_color_mix(past, well, 0.75);
    for (size_t i = 0; i < futures->search.count; i++) {
        const Samples *samples = futures_fanned(futures, i, series);
        if (samples) draw_curve(ui, graph, samples, faint, faint);
    }
    draw_curve(ui, graph, &series->samples, past, lob_color_mix(past, well, futures->search.count > 0 ? 0 : 0.5));
}

static void draw_plot(Ui *ui, Graph graph, const Series *series, const Futures *futures, ThemeColor color) {
    const double *value = samples_at(&series->samples, 1, graph.now);
    char text[32] = "–";
    if (value) snprintf(text, sizeof text, fabs(*value) < 1e5 && fabs(*value) >= 1e-3 ? "%.3f" : "%.3g", *value + 0.0);
    Rect line = cut_top(&graph.area, UI_LINE);
    cut_right(&line, ui_text(ui, line, text, (Label){color, ALIGN_RIGHT, TYPEFACE_MONO}) + UI_GAP);
    ui_text(ui, line, series->name, (Label){COLOR_DIM});

    cut_top(&graph.area, 2);
    cut_bottom(&graph.area, UI_GAP - 2);
    graph.bounds = rounded(bounds_with_fan(&graph, series, futures));
    Rect scale = cut_right(&graph.area, SCALE_WIDTH), well = graph.area;
    draw_number(ui, cut_top(&scale, 13), graph.bounds.high);
    draw_number(ui, cut_bottom(&scale, 13), graph.bounds.low);
    ui_fill(ui, well, 3, theme_color(COLOR_WELL, 1));
    graph.area = rect_inset(well, 4, 4);
    if (graph.bounds.low < 0 && graph.bounds.high > 0)
        ui_fill(ui, (Rect){well.x, point_of(&graph, graph.now, 0).y - 0.5, well.width, 1}, 0,
                theme_color(COLOR_GROOVE, 1));
    ui_fill(ui, (Rect){point_of(&graph, graph.now, 0).x - 0.5, well.y, 1, well.height}, 0, theme_color(COLOR_FAINT, 1));
    draw_curves(ui, &graph, series, futures, color);
    if (value) ui_dot(ui, point_of(&graph, graph.now, *value), 2.5, theme_color(COLOR_TEXT, 1));
}

static double height(const void *pane, const Workbench *workbench) {
    return pane_height(pane, content_height(workbench->session));
}

static void draw(void *pane, const PanelFrame *frame, Rect *room) {
    Ui *ui = frame->ui;
    const Session *session = frame->workbench->session;
    const SeriesList *series = &session->scene->series;
    Tick now = session_tick(session), span = 2 * session_ticks_in(session, LOOK_AHEAD_SECONDS);
    Tick last = session_is_stopped(session) ? now + span / 2 : now;
    Graph graph = {.first = last > span ? last - span : 0, now, last > span ? last : span};
    double rate = session->scene->state->config.rate;
    char times[64];
    snprintf(times, sizeof times, "%.1f to %.1f s", (double)graph.first / rate, (double)graph.last / rate);
    Rect body = pane_begin(pane, ui, *room, (Heading){"Plots", times}, content_height(session));
    for (size_t i = 0; i < series->count; i++) {
        if (!is_shown_plot(session, &series->items[i])) continue;
        graph.area = cut_top(&body, PLOT_HEIGHT);
        if (!rects_overlap(graph.area, ui->clip)) continue;
        ui_add_widget(ui, (Widget){WIDGET_PLOT, (int)i, graph.area});
        draw_plot(ui, graph, &series->items[i], &frame->workbench->inquiry.tuning.futures, series_color(i));
    }
    pane_end(ui);
}

static Action on_pointer(void *pane, Workbench *workbench, const PointerEvent *event) {
    (void)workbench;
    pane_on_pointer(pane, event);
    return ACTION_NONE;
}

static void describe(const Workbench *workbench, Widget widget, char hint[NOTICE_SIZE]) {
    const SeriesList *list = &workbench->session->scene->series;
    if (widget.kind != WIDGET_PLOT || (size_t)widget.index >= list->count) return;
    const Series *series = &list->items[widget.index];
    const double *value = samples_at(&series->samples, series->width, session_tick(workbench->session));
    if (value) snprintf(hint, NOTICE_SIZE, "%s: %.15g", series->name, *value);
    else snprintf(hint, NOTICE_SIZE, "%s: no value at this tick", series->name);
}

const Panel plots_panel = {DOCK_SIDE, .state_size = sizeof(Pane), height, draw, on_pointer, .describe = describe};
