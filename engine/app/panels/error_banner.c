/// The error banner: where, what, the source line, the calls that led there, and what happens next.
#include "app/panels/panel.h"

#include "app/ui/paragraph.h"

#include <stdio.h>
#include <string.h>

enum { MAX_MESSAGE_LINES = 6, MAX_CALLS = 3, SOURCE_HEIGHT = 26 };
/// Of the height above the timeline.
static const double MAX_FRACTION = 0.6;

static int split_calls(const char *traceback, Line *lines, int max_lines) {
    int count = 0;
    for (; count < max_lines && *(traceback += strspn(traceback, " \t\n")); count++) {
        size_t length = strcspn(traceback, "\n");
        line_copy(lines[count], traceback, length);
        traceback += length;
    }
    return count;
}

static const char *advice_for(SessionState state) {
    if (state == SESSION_BLANK) return "Save a fix to start";
    return state == SESSION_HALTED ? "Paused at the last good tick. Save a fix to go on"
                                   : "The last good version runs on";
}

static void draw_place(Ui *ui, const Session *session, Rect row) {
    const Failure *failure = &session->failure;
    const char *file = scene_relative_path(session->scene, failure->file);
    char place[MAX_PATH_LENGTH + 16];
    snprintf(place, sizeof place, failure->line > 0 ? "%s:%d" : "%s", file, failure->line);
    cut_left(&row, ui_text(ui, row, place, (Label){COLOR_ERROR, .typeface = TYPEFACE_BOLD}) + UI_PADDING);
    ui_text(ui, row, advice_for(session->state), (Label){COLOR_DIM, ALIGN_RIGHT, .small = true});
}

static void draw_source(Ui *ui, const Failure *failure, Rect row) {
    Line text;
    ui_fill(ui, row, 4, theme_color(COLOR_WELL, 1));
    row = rect_inset(row, UI_GAP, 0);
    snprintf(text, sizeof text, "%d", failure->line);
    cut_left(&row, ui_text(ui, row, text, (Label){COLOR_FAINT, .typeface = TYPEFACE_MONO}) + UI_PADDING);
    line_copy(text, failure->source_line + strspn(failure->source_line, " \t"), sizeof failure->source_line);
    ui_text(ui, row, text, (Label){COLOR_TEXT, .typeface = TYPEFACE_MONO});
}

static void draw(void *state, const PanelFrame *frame, Rect *room) {
    (void)state;
    Ui *ui = frame->ui;
    const Session *session = frame->workbench->session;
    if (session->error_source == ERROR_NONE) return;
    const Failure *failure = &session->failure;
    double source_height = *failure->source_line ? SOURCE_HEIGHT + UI_GAP : 0;
    double fixed_height = 2 * UI_PADDING - 4 + UI_LINE + source_height;
    int spare = (int)fmax((room->height * MAX_FRACTION - fixed_height) / UI_LINE, 1);
    Line message[MAX_MESSAGE_LINES], calls[MAX_CALLS];
    int lines = paragraph_wrap(ui, failure->message, room->width - 2 * UI_PADDING, (Label){COLOR_TEXT}, message,
                               (int)fmin(spare, MAX_MESSAGE_LINES));
    int call_count = split_calls(failure->traceback, calls, (int)fmin(spare - lines, MAX_CALLS));

    Rect area = cut_bottom(room, fixed_height + (lines + call_count) * UI_LINE);
    cut_bottom(room, UI_GAP);
    ui_panel(ui, area, COLOR_ERROR_PANEL);
    ui_clip(ui, area);
    area = rect_inset(area, UI_PADDING, UI_PADDING - 2);
    draw_place(ui, session, cut_top(&area, UI_LINE));
    for (int i = 0; i < lines; i++) ui_text(ui, cut_top(&area, UI_LINE), message[i], (Label){COLOR_TEXT});
    if (source_height > 0) draw_source(ui, failure, rect_inset(cut_top(&area, source_height), 0, UI_GAP / 2.0));
    for (int i = 0; i < call_count; i++)
        ui_text(ui, cut_top(&area, UI_LINE), calls[i], (Label){COLOR_DIM, .small = true});
    ui_clip(ui, ui->area);
}

const Panel error_banner_panel = {DOCK_BOTTOM, .is_essential = true, .draw = draw};
