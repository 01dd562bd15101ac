// The sliders and switches.
#include "app/panels/panels.h"

#include "app/ui/slider.h"

#include <stdio.h>

enum { SLIDER_HEIGHT = 36, SWITCH_HEIGHT = 26 };

static double height_of(const Param *param) {
    return !param->current ? 0 : param->kind == PARAM_BOOLEAN ? SWITCH_HEIGHT : SLIDER_HEIGHT;
}

double params_height(const Window *window) {
    const Params *params = &window_state(window)->params;
    double height = 0;
    for (size_t i = 0; i < params->count; i++) height += height_of(&params->items[i]);
    return height;
}

static void draw_switch(Ui *ui, Rect row, int index, const Param *param) {
    double value = param->value;
    ui_target(ui, (Target){CONTROL_SWITCH, index, row});
    bool changed = value != param->default_value, hot = ui_is_hot(ui, CONTROL_SWITCH, index);
    Rect line = cut_top(&row, UI_LINE), pill = rect_inset(cut_right(&line, 26), 0, 2);
    ui_fill(ui, pill, 7, ink(value == 0 ? INK_GROOVE : changed ? INK_CHANGED : INK_ACCENT, 0.8));
    ui_dot(ui, lob_vec2(pill.x + (value != 0 ? 19 : 7), pill.y + 7), 5,
           ink(changed && value == 0 ? INK_CHANGED : INK_TEXT, 1));
    cut_right(&line, UI_GAP);
    ui_text(ui, line, param->name, (Label){hot ? INK_TEXT : INK_DIM});
}

static void draw_slider(Ui *ui, Rect row, int index, const Param *param) {
    double value = param->value;
    Rect track = {row.x, row.y + 23, row.width, 4};
    ui_target(ui, (Target){CONTROL_SLIDER, index, rect_inset(row, -UI_PADDING, 0), track});
    bool changed = value != param->default_value, hot = ui_is_hot(ui, CONTROL_SLIDER, index);
    char text[40];
    snprintf(text, sizeof text, param->kind == PARAM_INTEGER ? "%.0f" : "%.7g", value);
    Rect line = cut_top(&row, UI_LINE);
    cut_right(&line,
              ui_text(ui, line, text, (Label){changed ? INK_CHANGED : INK_TEXT, ALIGN_RIGHT, TYPEFACE_MONO}) + UI_GAP);
    ui_text(ui, line, param->name, (Label){hot ? INK_TEXT : INK_DIM});

    double knob = track.width * slider_share(param, value), zero = track.width * slider_share(param, 0);
    double home = track.width * slider_share(param, param->default_value);
    ui_fill(ui, track, 2, ink(INK_GROOVE, 1));
    ui_fill(ui, (Rect){track.x + fmin(zero, knob), track.y, fabs(knob - zero), 4}, 2,
            ink(changed ? INK_CHANGED : INK_ACCENT, 0.8));
    if (changed) ui_fill(ui, (Rect){track.x + home - 1, track.y - 3, 2, 10}, 0, ink(INK_DIM, 1));
    ui_dot(ui, lob_vec2(track.x + knob, track.y + 2), hot ? 6 : 5, ink(INK_TEXT, 1));
}

static bool has_changes(const Window *window) {
    const Params *params = &window_state(window)->params;
    for (size_t i = 0; i < params->count; i++) {
        Param param = param_as_shown(window, &params->items[i]);
        if (param.current && param.value != param.default_value) return true;
    }
    return false;
}

void draw_params(Window *window, Rect area) {
    Ui *ui = &window->ui;
    const Params *params = &window_state(window)->params;
    char hint[40] = "";
    if (has_changes(window)) snprintf(hint, sizeof hint, "%sS saves", ctrl_prefix(window));
    Rect body = ui_begin_pane(ui, PANE_PARAMS, area, (Heading){"Params", hint}, params_height(window));
    for (size_t i = 0; i < params->count; i++) {
        Rect row = cut_top(&body, height_of(&params->items[i]));
        if (!rects_overlap(row, ui->clip)) continue;
        Param param = param_as_shown(window, &params->items[i]);
        (param.kind == PARAM_BOOLEAN ? draw_switch : draw_slider)(ui, row, (int)i, &param);
    }
    ui_end_pane(ui);
}
