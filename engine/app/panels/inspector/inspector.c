/// The inspector, behind Ctrl+I: its frame, what the shown tick has printed, and the corners around the selected body.
#include "app/panels/inspector/parts.h"

#include "app/ui/pane.h"
#include "app/ui/paragraph.h"

#include <inttypes.h>
#include <stdio.h>

/// It takes this fraction of the room, within these widths in points.
static const double WIDTH_FRACTION = 0.26, MIN_WIDTH = 230, MAX_WIDTH = 340;
/// PRINTED_LINE is in points.
enum { MAX_PRINTED_LINES = 4, PRINTED_LINE = 15, MIN_ROWS = 6 };

typedef struct Inspector {
    Pane pane;
    TextField field;
    bool has_printed; ///< Some tick has, so the room for that stays, and the tree holds still.
} Inspector;

static double printed_height(int lines) {
    return ROW_HEIGHT + 4 + lines * PRINTED_LINE + UI_GAP;
}

/// It gives up lines before the tree loses its last rows.
static void draw_printed(Ui *ui, const char *printed, double tree_wants, Rect *area) {
    int count = MAX_PRINTED_LINES;
    while (count > 0 && area->height - printed_height(count) < fmin(tree_wants, MIN_ROWS * ROW_HEIGHT)) count--;
    if (count == 0) return;
    Rect well = cut_bottom(area, printed_height(count)), heading = cut_top(&well, ROW_HEIGHT + 4);
    ui_text(ui, heading, "printed in this tick", (Label){COLOR_FAINT, .typeface = TYPEFACE_BOLD, true});
    ui_fill(ui, well, 4, theme_color(COLOR_WELL, 1));
    well = rect_inset(well, UI_GAP, UI_GAP / 2.0);
    Line lines[MAX_PRINTED_LINES];
    Label label = {COLOR_TEXT, .typeface = TYPEFACE_MONO, true};
    count = paragraph_wrap(ui, printed, well.width, label, lines, count);
    for (int i = 0; i < count; i++) ui_text(ui, cut_top(&well, PRINTED_LINE), lines[i], label);
}

static void draw_selection(const PanelFrame *frame) {
    const Inspection *inspection = &frame->workbench->inquiry.inspection;
    const Row *row = inspection->rows.count > 1 ? &inspection->rows.items[1] : NULL;
    LobVec2 center;
    if (!row || strcmp(row->path.text, inspection->view.selected.text) != 0 || !row->is_position ||
        !scene_point(frame, row->position, &center))
        return;
    for (int corner = 0; corner < 4; corner++) {
        double right = corner % 2, down = corner >= 2, x = round(center.x) - 12, y = round(center.y) - 12;
        Rect arms[] = {{x + 17 * right, y + 22 * down, 7, 2}, {x + 22 * right, y + 17 * down, 2, 7}};
        for (int i = 0; i < 2; i++) ui_fill(frame->ui, rect_inset(arms[i], -2, -2), 2, theme_color(COLOR_WELL, 0.9));
        for (int i = 0; i < 2; i++) ui_fill(frame->ui, arms[i], 0, theme_color(COLOR_ACCENT, 1));
    }
}

static double height(const void *state, const Workbench *workbench) {
    (void)state;
    return workbench->inquiry.is_inspecting;
}

static void draw(void *state, const PanelFrame *frame, Rect *room) {
    Inspector *inspector = state;
    Ui *ui = frame->ui;
    const Inquiry *inquiry = &frame->workbench->inquiry;
    const Session *session = frame->workbench->session;
    draw_selection(frame);
    double width = round(fmin(fmax(room->width * WIDTH_FRACTION, MIN_WIDTH), MAX_WIDTH));
    Rect area = cut_left(room, frame->is_on_shelf ? room->width : width);
    cut_left(room, UI_GAP);
    inspector->has_printed |= session->scene->state->printed[0] != '\0';
    double wanted = PANE_HEADING_HEIGHT + ask_box_height(ui, &inquiry->asking, area.width - 2 * UI_PADDING) +
                    tree_height(inquiry) + (inspector->has_printed ? printed_height(MAX_PRINTED_LINES) : 0) + UI_GAP;
    area = cut_top(&area, wanted);
    char remark[40];
    snprintf(remark, sizeof remark, "tick %" PRId64, session_tick(session));
    area = pane_draw_frame(&inspector->pane, ui, area, (Heading){"Inspector", remark});
    ui_clip(ui, area);
    Rect inner = rect_inset(area, UI_PADDING, 0);
    draw_ask_box(ui, &inspector->field, &inquiry->asking, &inner);
    if (inspector->has_printed) draw_printed(ui, session->scene->state->printed, tree_height(inquiry), &inner);
    draw_tree(ui, inquiry,
              pane_begin_body(&inspector->pane, ui, rect_inset(inner, -UI_PADDING, 0), tree_height(inquiry)));
    pane_end(ui);
}

static void ask(Inspector *inspector, Workbench *workbench, Ask kind) {
    asking_ask(&workbench->inquiry.asking, &workbench->inquiry.pins, kind, inspector->field.text);
}

/// Its heading closes it, where another pane's would fold it.
static Action on_pointer(void *state, Workbench *workbench, const PointerEvent *event) {
    Inspector *inspector = state;
    int kind = event->widget.kind;
    if (kind == WIDGET_HEADING && event->kind == POINTER_PRESS) return ACTION_INSPECT;
    pane_on_pointer(&inspector->pane, event);
    if (event->kind != POINTER_PRESS) return ACTION_NONE;
    if (kind == WIDGET_FIELD) field_open(&inspector->field, inspector->field.text);
    if (kind == WIDGET_ASK && inspector->field.text[0]) field_remember(&inspector->field);
    if (kind == WIDGET_ASK) ask(inspector, workbench, (Ask)event->widget.index);
    tree_on_press(&workbench->inquiry, event->widget);
    return ACTION_NONE;
}

/// The field takes the keys at once only while paused, when the scene has no use for them.
static bool on_action(void *state, Workbench *workbench, Action action) {
    Inspector *inspector = state;
    Inquiry *inquiry = &workbench->inquiry;
    if (action != ACTION_INSPECT) return false;
    inquiry->is_inspecting = !inquiry->is_inspecting || workbench->hides_panels;
    inquiry->tree_is_stale = true;
    workbench->hides_panels = false;
    if (inquiry->is_inspecting && session_is_stopped(workbench->session))
        field_open(&inspector->field, inspector->field.text);
    return true;
}

static void describe(const Workbench *workbench, Widget widget, char hint[NOTICE_SIZE]) {
    static const char *const hints[] = {[ASK_PIN] =
                                            "plot a number, or trace a position, through the past and the future",
                                        [ASK_WHEN] = "go to the first tick at which the condition holds",
                                        [ASK_WHY] = "go to the tick and the line that last changed the value"};
    if (widget.kind == WIDGET_ASK) snprintf(hint, NOTICE_SIZE, "%s", hints[widget.index]);
    tree_describe(&workbench->inquiry, widget, hint);
}

static TextField *field(void *state) {
    return &((Inspector *)state)->field;
}

static void on_submit(void *state, Workbench *workbench) {
    ask(state, workbench, ASK_BY_VALUE);
}

const Panel inspector_panel = {
    DOCK_LEFT, .state_size = sizeof(Inspector), height, draw, on_pointer, on_action, describe, field, on_submit};
