/// The panel of params, and what the pointer and the keys do to each.
#include "app/panels/panel.h"

#include "app/panels/param_rows.h"
#include "app/ui/color_picker.h"
#include "app/ui/pane.h"
#include "scene/params/slider.h"

#include <stdio.h>

/// In points. A press this near to a knob takes hold of it without moving it.
enum { KNOB_REACH = 8 };

/// A param is known by its name, since a save may move it in the list.
typedef struct ParamsPanel {
    Pane pane;
    double drag_fraction; ///< Of the held slider's track.
    TextField field;
    char typed[MAX_PARAM_NAME + 1]; ///< The param that the field is for, while that has the focus.
    ColorPicker picker;
    char picked[MAX_PARAM_NAME + 1]; ///< The param whose picker is open; or empty.
} ParamsPanel;

static double picker_height(const ParamsPanel *panel, const Param *param) {
    return param->kind == PARAM_COLOR && strcmp(param->name, panel->picked) == 0 ? COLOR_PICKER_HEIGHT : 0;
}

static double content_height(const ParamsPanel *panel, const ParamList *params) {
    double height = 0;
    for (size_t i = 0; i < params->count; i++)
        height += param_row_height(&params->items[i]) + picker_height(panel, &params->items[i]);
    return height;
}

static bool has_changes(const ParamList *params) {
    for (size_t i = 0; i < params->count; i++)
        if (param_is_changed(&params->items[i])) return true;
    return false;
}

static double height(const void *state, const Workbench *workbench) {
    const ParamsPanel *panel = state;
    return pane_height(&panel->pane, content_height(panel, &workbench->session->scene->params));
}

/// It covers the row's line, but for the start of the name.
static void draw_field(const ParamsPanel *panel, Ui *ui, Rect row, int index, const Param *param) {
    Rect line = cut_top(&row, UI_LINE + 1);
    ui_fill(ui, rect_inset(line, -4, 0), 0, theme_color(COLOR_PANEL, 1));
    Rect box = cut_right(&line, round(line.width * (param_is_number(param->kind) ? 0.5 : 0.7)));
    ui_add_widget(ui, (Widget){WIDGET_VALUE, index, box});
    field_draw(&panel->field, ui, box, "");
    cut_right(&line, UI_GAP);
    ui_text(ui, cut_top(&line, UI_LINE), param->name, (Label){COLOR_TEXT});
}

static void draw(void *state, const PanelFrame *frame, Rect *room) {
    ParamsPanel *panel = state;
    Ui *ui = frame->ui;
    const ParamList *params = &frame->workbench->session->scene->params;
    char remark[40] = "";
    if (has_changes(params))
        snprintf(remark, sizeof remark, "%sS saves", session_shortcut_prefix(frame->workbench->session));
    Rect body = pane_begin(&panel->pane, ui, *room, (Heading){"Params", remark}, content_height(panel, params));
    for (size_t i = 0; i < params->count; i++) {
        const Param *param = &params->items[i];
        Rect row = cut_top(&body, param_row_height(param)), picker = cut_top(&body, picker_height(panel, param));
        if (rects_overlap(row, ui->clip)) draw_param_row(ui, row, (int)i, param);
        if (panel->field.has_focus && strcmp(param->name, panel->typed) == 0) draw_field(panel, ui, row, (int)i, param);
        if (rects_overlap(picker, ui->clip)) picker_draw(&panel->picker, ui, picker, param->value.color);
    }
    pane_end(ui);
}

/// NULL if the widget is not a param's, or if a save has taken the param away since it was drawn.
static const Param *find_param(const Workbench *workbench, Widget widget) {
    const ParamList *params = &workbench->session->scene->params;
    return widget.kind >= FIRST_PANEL_WIDGET && (size_t)widget.index < params->count ? &params->items[widget.index]
                                                                                     : NULL;
}

static void move_slider(const ParamsPanel *panel, ParamMove *move, bool is_fine) {
    param_move_to(move, &(ParamValue){.number = slider_value(&move->param, panel->drag_fraction, is_fine)});
}

static void press_slider(ParamsPanel *panel, ParamMove *move, const PointerEvent *event) {
    Rect track = event->widget.track;
    double pressed = ui_track_fraction(event, AXIS_X, 0),
           knob = slider_fraction(&move->param, move->param.value.number);
    bool jumps = event->position.y >= track.y - KNOB_REACH && fabs(pressed - knob) * track.width > KNOB_REACH;
    move->is_held = true;
    panel->drag_fraction = jumps ? pressed : knob;
    if (jumps) move_slider(panel, move, false);
}

static void press(ParamsPanel *panel, ParamMove *move, const Param *param, const PointerEvent *event) {
    int kind = event->widget.kind;
    const char *choice = kind >= WIDGET_CHOICE ? param_choice(param, kind - WIDGET_CHOICE) : NULL;
    ParamValue chosen = choice ? choice_value(choice) : (ParamValue){.number = param->value.number == 0};
    *move = (ParamMove){*param};
    if (event->kind == POINTER_RIGHT_CLICK) param_move_to(move, &param->default_value);
    else if (choice || param->kind == PARAM_BOOLEAN) param_move_to(move, &chosen);
    else if (kind == WIDGET_SLIDER && param_is_number(param->kind)) press_slider(panel, move, event);
    else if (kind == WIDGET_SWATCH)
        snprintf(panel->picked, sizeof panel->picked, "%s", picker_height(panel, param) > 0 ? "" : param->name);
    if (event->kind != POINTER_PRESS || kind != WIDGET_VALUE) return;
    memcpy(panel->typed, param->name, sizeof panel->typed);
    field_open(&panel->field, param_text(param->kind, &param->value).text);
}

static void pick(ParamsPanel *panel, Workbench *workbench, const PointerEvent *event) {
    const ParamList *params = &workbench->session->scene->params;
    const Param *param = param_named(params->items, params->count, panel->picked);
    ParamMove *move = &workbench->playback.param_move;
    if (event->kind == POINTER_PRESS && param && param->kind == PARAM_COLOR) *move = (ParamMove){*param, true};
    if (move->is_held) param_move_to(move, &(ParamValue){.color = picker_on_pointer(&panel->picker, event)});
}

static Action on_pointer(void *state, Workbench *workbench, const PointerEvent *event) {
    ParamsPanel *panel = state;
    ParamMove *move = &workbench->playback.param_move;
    Tuning *tuning = &workbench->inquiry.tuning;
    const Param *param = find_param(workbench, event->widget);
    pane_on_pointer(&panel->pane, event);
    if (event->kind == POINTER_ENTER && param) memcpy(tuning->pointed, param->name, sizeof tuning->pointed);
    if (event->kind == POINTER_LEAVE) tuning->pointed[0] = '\0';
    if (event->kind == POINTER_RELEASE) move->is_held = false;
    if (event->widget.kind == WIDGET_PICKER && (event->kind == POINTER_PRESS || event->kind == POINTER_DRAG)) {
        pick(panel, workbench, event);
    } else if (param && (event->kind == POINTER_PRESS || event->kind == POINTER_RIGHT_CLICK)) {
        if (param_is_number(param->kind)) memcpy(tuning->touched, param->name, sizeof tuning->touched);
        press(panel, move, param, event);
    } else if (event->kind == POINTER_DRAG && move->is_held) {
        panel->drag_fraction = ui_track_fraction(event, AXIS_X, panel->drag_fraction);
        move_slider(panel, move, event->is_fine);
    }
    return ACTION_NONE;
}

static TextField *field(void *state) {
    return &((ParamsPanel *)state)->field;
}

/// A value that does not suit stays in the field, to be put right.
static void on_submit(void *state, Workbench *workbench) {
    ParamsPanel *panel = state;
    const ParamList *params = &workbench->session->scene->params;
    const Param *param = param_named(params->items, params->count, panel->typed);
    char text[FIELD_SIZE];
    size_t length = (size_t)snprintf(text, sizeof text, "%s", panel->field.text + strspn(panel->field.text, " "));
    while (length > 0 && text[length - 1] == ' ') text[--length] = '\0';
    ParamValue value;
    LobError error;
    if (param && !param_parse(param, text, &value, &error)) {
        notice_print(&workbench->notice, COLOR_ERROR, "%s: %s", param->name, error.message);
        return;
    }
    panel->field.has_focus = false;
    if (!param) return;
    workbench->playback.param_move = (ParamMove){*param};
    param_move_to(&workbench->playback.param_move, &value);
    playback_hand_over(&workbench->playback);
}

/// The hint has the whole name, which the panel may have cut short.
static void describe(const Workbench *workbench, Widget widget, char hint[NOTICE_SIZE]) {
    const Param *param = find_param(workbench, widget);
    if (param)
        snprintf(hint, NOTICE_SIZE, "%s: %s in the source%s", param->name,
                 param_text(param->kind, &param->default_value).text,
                 widget.kind == WIDGET_VALUE ? ". Click to type another" : "");
}

const Panel params_panel = {
    DOCK_SIDE, .state_size = sizeof(ParamsPanel), height, draw, on_pointer, .describe = describe, field, on_submit};
