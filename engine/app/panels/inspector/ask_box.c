#include "app/panels/inspector/parts.h"

#include "app/ui/paragraph.h"

/// In points.
enum { FIELD_HEIGHT = 24, BUTTON_HEIGHT = 20, ANSWER_LINE = 16 };
/// For each part of an answer.
enum { MAX_LINES = 3 };

static void draw_buttons(Ui *ui, Rect row, bool has_text) {
    static const char *const titles[] = {[ASK_PIN] = "Plot", [ASK_WHEN] = "When", [ASK_WHY] = "Why"};
    double width = (row.width + 4) / 3;
    for (int ask = ASK_PIN; ask <= ASK_WHY; ask++) {
        Rect button = {row.x + (ask - ASK_PIN) * width, row.y, width - 4, row.height};
        bool is_hot = ui_is_hot(ui, WIDGET_ASK, ask);
        ui_add_widget(ui, (Widget){WIDGET_ASK, ask, button});
        ui_fill(ui, button, 4, theme_color(is_hot ? COLOR_GROOVE : COLOR_WELL, 1));
        ui_text(ui, button, titles[ask],
                (Label){is_hot     ? COLOR_TEXT
                        : has_text ? COLOR_ACCENT
                                   : COLOR_DIM,
                        ALIGN_CENTER, .small = true});
    }
}

/// Returns its height. It only measures unless `is_drawn`.
static double lay_out_answer(Ui *ui, const Answer *answer, Rect area, bool is_drawn) {
    const char *const texts[] = {answer->headline, answer->source, answer->change, answer->note};
    const Label labels[] = {{answer->color, .small = true},
                            {COLOR_DIM, .typeface = TYPEFACE_MONO, true},
                            {COLOR_TEXT, .typeface = TYPEFACE_MONO, true},
                            {COLOR_DIM, .small = true}};
    double height = 0;
    for (int part = 0; part < 4; part++) {
        Line lines[MAX_LINES];
        int count = paragraph_wrap(ui, texts[part], area.width, labels[part], lines, MAX_LINES);
        for (int i = 0; i < count; i++, height += ANSWER_LINE)
            if (is_drawn) ui_text(ui, (Rect){area.x, area.y + height, area.width, ANSWER_LINE}, lines[i], labels[part]);
    }
    return height;
}

double ask_box_height(Ui *ui, const Asking *asking, double width) {
    double answer = lay_out_answer(ui, &asking->answer, (Rect){.width = width - 2 * UI_GAP}, false);
    return FIELD_HEIGHT + 4 + BUTTON_HEIGHT + UI_GAP + (answer > 0 ? answer + UI_PADDING + UI_GAP : 0);
}

void draw_ask_box(Ui *ui, const TextField *field, const Asking *asking, Rect *area) {
    Rect box = cut_top(area, FIELD_HEIGHT);
    ui_add_widget(ui, (Widget){WIDGET_FIELD, 0, box});
    field_draw(field, ui, box, "a value to plot, or a condition to find");
    cut_top(area, 4);
    draw_buttons(ui, cut_top(area, BUTTON_HEIGHT), field->text[0] != '\0');
    cut_top(area, UI_GAP);
    double height = lay_out_answer(ui, &asking->answer, rect_inset(*area, UI_GAP, 0), false);
    if (height == 0) return;
    Rect well = cut_top(area, height + UI_PADDING);
    ui_fill(ui, well, 4, theme_color(COLOR_WELL, 1));
    lay_out_answer(ui, &asking->answer, rect_inset(well, UI_GAP, UI_PADDING / 2.0), true);
    cut_top(area, UI_GAP);
}
