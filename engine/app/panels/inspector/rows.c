#include "app/panels/inspector/parts.h"

#include <stdio.h>

/// In points.
enum { INDENT = 11, PIN_WIDTH = 16, WHY_WIDTH = 32 };

double tree_height(const Inquiry *inquiry) {
    return ROW_HEIGHT * (double)(inquiry->inspection.rows.count + inquiry->pins.count + (inquiry->pins.count > 0));
}

static bool has_expression(const Row *row) {
    return (row->kind == ROW_LEAF || row->kind == ROW_BRANCH) && row->path.text[0] != '?';
}

/// Its plot or trail; NULL if it has had no value to draw.
static const Series *series_of(const Inquiry *inquiry, const char *expression) {
    const SeriesList *list = &inquiry->pins.session->scene->series;
    const Series *plot = series_find(list, (SeriesKey){expression, 1, true});
    return plot ? plot : series_find(list, (SeriesKey){expression, 3, true});
}

static ThemeColor pin_color(const Inquiry *inquiry, const char *expression) {
    const Series *series = series_of(inquiry, expression);
    return series ? series_color((size_t)(series - inquiry->pins.session->scene->series.items)) : COLOR_FAINT;
}

static void draw_pin(Ui *ui, Rect box, ThemeColor color, bool is_pinned) {
    LobVec2 center = {box.x + box.width - 5, box.y + box.height / 2};
    ui_dot(ui, center, 4, theme_color(color, 1));
    if (!is_pinned) ui_dot(ui, center, 2.75, theme_color(COLOR_PANEL, 1));
}

static void draw_heading(Ui *ui, Rect row, const char *title) {
    cut_left(&row, ui_text(ui, row, title, (Label){COLOR_FAINT, .typeface = TYPEFACE_BOLD, true}) + UI_GAP);
    ui_fill(ui, (Rect){row.x, row.y + row.height / 2, row.width, 1}, 0, theme_color(COLOR_GROOVE, 0.7));
}

static void draw_chevron(Ui *ui, Rect box, bool is_open) {
    LobVec2 at = {box.x + 3.5, box.y + box.height / 2};
    LobVec2 tip = is_open ? lob_vec2(0, 3) : lob_vec2(3, 0), wing = is_open ? lob_vec2(3.5, 0) : lob_vec2(0, 3.5);
    LobVec2 base = lob_vec2_sub(at, lob_vec2_scale(tip, 0.6));
    ui_triangle(ui, lob_vec2_add(at, tip), lob_vec2_add(base, wing), lob_vec2_sub(base, wing),
                theme_color(COLOR_FAINT, 1));
}

/// The pin, and while the pointer is on the row a button for why. Cuts their room from the right of the line.
static void draw_buttons(Ui *ui, const Inquiry *inquiry, int index, Rect *line, bool is_hot) {
    const Row *row = &inquiry->inspection.rows.items[index];
    Rect pin = cut_right(line, PIN_WIDTH);
    if (!has_expression(row)) return;
    bool is_pinned = pins_find(&inquiry->pins, row->path.text) >= 0;
    if (row->is_number || row->is_position) ui_add_widget(ui, (Widget){WIDGET_PIN, index, pin});
    if (is_pinned) draw_pin(ui, pin, pin_color(inquiry, row->path.text), true);
    else if (is_hot && (row->is_number || row->is_position))
        draw_pin(ui, pin, ui_is_hot(ui, WIDGET_PIN, index) ? COLOR_TEXT : COLOR_ACCENT, false);
    Rect why = {line->x + line->width - WHY_WIDTH, line->y, WHY_WIDTH, line->height};
    ui_add_widget(ui, (Widget){WIDGET_WHY, index, why});
    if (is_hot)
        ui_text(ui, cut_right(line, WHY_WIDTH), "why",
                (Label){ui_is_hot(ui, WIDGET_WHY, index) ? COLOR_TEXT : COLOR_ACCENT, ALIGN_RIGHT, .small = true});
}

static void draw_row(Ui *ui, const Inquiry *inquiry, int index, Rect line) {
    const Row *row = &inquiry->inspection.rows.items[index];
    bool is_hot =
        ui_is_hot(ui, WIDGET_ROW, index) || ui_is_hot(ui, WIDGET_PIN, index) || ui_is_hot(ui, WIDGET_WHY, index);
    ui_add_widget(ui, (Widget){WIDGET_ROW, index, line});
    if (is_hot) ui_fill(ui, rect_inset(line, -4, 0), 3, theme_color(COLOR_WELL, 1));
    draw_buttons(ui, inquiry, index, &line, is_hot);
    cut_left(&line, fmin(row->depth * INDENT, line.width / 2));
    Rect chevron = cut_left(&line, INDENT);
    if (row->kind == ROW_BRANCH) draw_chevron(ui, chevron, row->is_open);
    Label name = {row->kind == ROW_MORE ? COLOR_ACCENT : COLOR_DIM, .small = true};
    Label value = {row->has_changed ? COLOR_CHANGED : COLOR_TEXT, ALIGN_RIGHT, TYPEFACE_MONO, true};
    double room = fmax(line.width - ui_text_width(ui, row->text, value) - UI_GAP, line.width * 0.4);
    cut_left(&line, ui_text(ui, (Rect){line.x, line.y, room, line.height}, row->label, name) + UI_GAP);
    ui_text(ui, line, row->text, value);
}

static void draw_pinned(Ui *ui, const Inquiry *inquiry, int index, Rect line) {
    const char *expression = inquiry->pins.items[index].expression.text;
    bool is_hot = ui_is_hot(ui, WIDGET_UNPIN, index);
    ui_add_widget(ui, (Widget){WIDGET_UNPIN, index, line});
    if (is_hot) ui_fill(ui, rect_inset(line, -4, 0), 3, theme_color(COLOR_WELL, 1));
    draw_pin(ui, cut_right(&line, PIN_WIDTH), pin_color(inquiry, expression), true);
    const Series *series = series_of(inquiry, expression);
    bool has_value = series && samples_at(&series->samples, series->width, session_tick(inquiry->pins.session));
    Label remark = {is_hot ? COLOR_ACCENT : COLOR_FAINT, ALIGN_RIGHT, .small = true};
    cut_right(&line, ui_text(ui, line, is_hot ? "unpin" : has_value ? "" : "no value", remark) + UI_GAP);
    cut_left(&line, INDENT);
    ui_text(ui, line, expression, (Label){COLOR_TEXT, .typeface = TYPEFACE_MONO, true});
}

/// The pins come last, so that pinning a row does not move it from under the pointer.
void draw_tree(Ui *ui, const Inquiry *inquiry, Rect area) {
    const Rows *rows = &inquiry->inspection.rows;
    for (size_t i = 0; i < rows->count; i++) {
        Rect line = cut_top(&area, ROW_HEIGHT);
        if (!rects_overlap(line, ui->clip)) continue;
        if (rows->items[i].kind == ROW_HEADING) draw_heading(ui, line, rows->items[i].label);
        else draw_row(ui, inquiry, (int)i, line);
    }
    if (inquiry->pins.count > 0) draw_heading(ui, cut_top(&area, ROW_HEIGHT), "pinned");
    for (int i = 0; i < inquiry->pins.count; i++) draw_pinned(ui, inquiry, i, cut_top(&area, ROW_HEIGHT));
}

/// NULL if the widget is not a row's, or if the tree has shrunk since it was drawn.
static const Row *row_of(const Inquiry *inquiry, Widget widget) {
    const Rows *rows = &inquiry->inspection.rows;
    return widget.kind >= WIDGET_ROW && (size_t)widget.index < rows->count ? &rows->items[widget.index] : NULL;
}

void tree_on_press(Inquiry *inquiry, Widget widget) {
    const Row *row = row_of(inquiry, widget);
    int pin = widget.kind == WIDGET_UNPIN        ? widget.index
              : row && widget.kind == WIDGET_PIN ? pins_find(&inquiry->pins, row->path.text)
                                                 : -1;
    if (pin >= 0 && pin < inquiry->pins.count) {
        pins_remove(&inquiry->pins, pin);
    } else if (row && widget.kind != WIDGET_ROW && has_expression(row)) {
        asking_ask(&inquiry->asking, &inquiry->pins, widget.kind == WIDGET_PIN ? ASK_PIN : ASK_WHY, row->path.text);
    } else if (row && (row->kind == ROW_BRANCH || row->kind == ROW_MORE)) {
        tree_toggle(&inquiry->inspection.view, row);
        inquiry->tree_is_stale = true;
    }
}

void tree_describe(const Inquiry *inquiry, Widget widget, char hint[NOTICE_SIZE]) {
    const Row *row = row_of(inquiry, widget);
    if (!row || !has_expression(row)) return;
    if (widget.kind == WIDGET_ROW) snprintf(hint, NOTICE_SIZE, "%s = %s", row->path.text, row->text);
    else if (widget.kind == WIDGET_WHY) snprintf(hint, NOTICE_SIZE, "go to where %s last changed", row->path.text);
    else snprintf(hint, NOTICE_SIZE, "pin %s, for its past and its future", row->path.text);
}
