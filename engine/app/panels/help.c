// The panel behind F1.
#include "app/panels/panels.h"

#include "base/context.h"
#include "platform/keyboard.h"

#include <stdio.h>

enum { HELP_WIDTH = 480, KEYS_WIDTH = 156, GROUP_GAP = 8 };

typedef struct HelpRow {
    bool with_ctrl;
    const char *keys, *meaning;
    bool starts_group;
} HelpRow;

static const HelpRow rows[] = {
    {true, "P", "Pause or play"},
    {true, "Left, Right", "One tick back or on; or drag the bar"},
    {true, "Down, Up", "Slower or faster"},
    {true, "Enter", "Replay the logged input from tick 0"},
    {true, "R", "Restart with an empty log"},
    {true, "S", "Write the sliders into the source", true},
    {false, "Shift+drag", "Move a slider or the bar finely"},
    {false, "Right click", "Put a slider back to its default"},
    {false, "Left drag, right drag", "Turn, pan; with Alt if the scene has the mouse", true},
    {false, "Wheel, middle drag", "Move closer or away"},
    {true, "0", "Back to the scene's own view"},
    {false, "F12", "Save a PNG", true},
    {false, "Shift+F12", "Save an SVG, and traces and plots as CSV"},
    {true, "G", "Save the last seconds as a GIF"},
    {false, "F1, F2", "Show this help; hide the panels", true},
    {false, "Esc", "Stop a replay, or a script that is stuck"},
    {true, "Q", "Quit"},
};

const char *ctrl_prefix(const Window *window) {
    if (keyboard_has_command_key()) return window->session->scene->reads_ctrl ? "Cmd+Shift+" : "Cmd+";
    return window->session->scene->reads_ctrl ? "Ctrl+Shift+" : "Ctrl+";
}

void draw_help(Window *window, Rect room) {
    Ui *ui = &window->ui;
    double content = 4;
    for (size_t i = 0; i < COUNT_OF(rows); i++) content += UI_LINE + GROUP_GAP * rows[i].starts_group;
    Rect area = rect_inset(room, round(fmax(room.width - HELP_WIDTH, 0) / 2),
                           floor(fmax(room.height - PANE_HEADING - content - UI_GAP, 0) / 2));
    Rect body = ui_begin_pane(ui, PANE_HELP, area, (Heading){"Keys and mouse", ""}, content);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char keys[64];
        snprintf(keys, sizeof keys, "%s%s", rows[i].with_ctrl ? ctrl_prefix(window) : "", rows[i].keys);
        cut_top(&body, GROUP_GAP * rows[i].starts_group);
        Rect row = cut_top(&body, UI_LINE);
        ui_text(ui, cut_left(&row, KEYS_WIDTH), keys, (Label){INK_ACCENT});
        ui_text(ui, row, rows[i].meaning, (Label){INK_TEXT});
    }
    ui_end_pane(ui);
    ui_target(ui, (Target){CONTROL_BUTTON, SHORTCUT_HELP, cut_top(&area, PANE_HEADING)});
}
