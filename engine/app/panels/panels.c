// Where each panel goes.
#include "app/panels/panels.h"

static const double LEAST_COLUMN = 184, MOST_COLUMN = 248, COLUMN_SHARE = 0.19;
/// A window smaller than this, in points, has no room for the column beside its scene.
static const LobVec2 LEAST_ROOM = {320, 120};

static double wanted_height(const Ui *ui, PaneName name, double content) {
    return content == 0 ? 0 : ui->panes[name].folded ? PANE_HEADING : PANE_HEADING + content + UI_GAP;
}

/// Params above plots. If both do not fit, each has a claim to half.
static void draw_column(Window *window, Rect room) {
    if (room.width < LEAST_ROOM.x || room.height < LEAST_ROOM.y) return;
    Rect column = cut_right(&room, round(fmin(fmax(room.width * COLUMN_SHARE, LEAST_COLUMN), MOST_COLUMN)));
    double params = wanted_height(&window->ui, PANE_PARAMS, params_height(window));
    double plots = wanted_height(&window->ui, PANE_PLOTS, plots_height(window));
    if (params > 0) {
        double left_for_plots = plots > 0 ? fmin(plots + UI_GAP, round(column.height / 2)) : 0;
        draw_params(window, cut_top(&column, fmin(params, column.height - left_for_plots)));
        cut_top(&column, UI_GAP);
    }
    if (plots > 0) draw_plots(window, cut_top(&column, plots));
}

void draw_panels(Window *window, const View *view) {
    Ui *ui = &window->ui;
    ui_begin(ui, window->canvas, window->display.size, window->display.scale);
    Rect room = rect_inset(ui->area, UI_GAP, UI_GAP);
    bool shown = !window->hides_panels, still = window_is_still(window) && !session_has_goal(window->session);
    if (shown) draw_trails(window, window->canvas, view, still);
    if (shown) draw_bar(window, &room);
    if (window->session->error_source != ERROR_NONE) draw_banner(window, &room);
    if (window->shows_help) draw_help(window, room);
    else if (shown) draw_column(window, room);
    if (shown && still && !window->shows_help) draw_arcs(window, view, room);
    canvas_clip(window->canvas, NULL);
}
