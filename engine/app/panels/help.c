/// The list of keys, behind F1.
#include "app/panels/panel.h"

#include "app/ui/pane.h"
#include "base/context.h"
#include "platform/host.h"

#include <stdio.h>

/// In points.
enum { HELP_WIDTH = 480, KEYS_WIDTH = 156, GROUP_GAP = 8 };

typedef struct Help {
    bool is_open;
    Pane pane;
} Help;

typedef enum Hosts { EVERYWHERE, DESKTOP, BROWSER } Hosts;

typedef struct HelpRow {
    bool with_ctrl;
    const char *keys, *meaning;
    bool starts_group;
    Hosts hosts;
} HelpRow;

static const HelpRow rows[] = {
    {true, "P", "Pause or play"},
    {true, "Left, Right", "One tick back or on; or drag the bar"},
    {true, "Down, Up", "Slower or faster"},
    {true, "Enter", "Replay the logged input from tick 0"},
    {true, "R", "Restart with an empty log", .hosts = DESKTOP},
    {true, "Backspace", "Restart with an empty log", .hosts = BROWSER},
    {true, "Z, Y", "Undo or redo a replay, restart or new course"},
    {true, "I", "Inspect variables; ask when and why", true},
    {false, "Drag a future trail", "Tune the last slider touched, while paused"},
    {false, "Click a press's bar", "Show its slack to the next lob.mark"},
    {true, "S", "Write the params into the source", true},
    {false, "Shift+drag", "Move a slider or the bar finely"},
    {false, "Right click", "Put a param back to its default"},
    {false, "Left drag, right drag", "Turn, pan; with Alt if the scene has the mouse", true},
    {false, "Wheel, middle drag", "Move closer or away"},
    {false, "One finger, two fingers", "Turn; pan, and pinch to move closer", .hosts = BROWSER},
    {true, "0", "Back to the scene's own view"},
    {true, "K", "Save the run so far, for lob --input", true},
    {false, "F12", "Save a PNG", .hosts = DESKTOP},
    {true, "E", "Save a PNG", .hosts = BROWSER},
    {false, "Shift+F12", "Save an SVG, and traces and plots as CSV", .hosts = DESKTOP},
    {true, "D", "Save an SVG, and traces and plots as CSV", .hosts = BROWSER},
    {true, "G", "Save the last seconds as a GIF", .hosts = DESKTOP},
    {false, "F1, F2", "Show this help; hide the panels", true},
    {true, "B", "Edit the code", .hosts = BROWSER},
    {false, "F10", "Open the menu", .hosts = BROWSER},
    {false, "Esc", "Stop a replay, a question or a stuck script"},
    {true, "Q", "Quit", .hosts = DESKTOP},
};

static bool is_shown(const HelpRow *row) {
    return row->hosts == EVERYWHERE || row->hosts == (host_is_browser() ? BROWSER : DESKTOP);
}

static double content_height(void) {
    double height = 4;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (is_shown(&rows[i])) height += UI_LINE + GROUP_GAP * rows[i].starts_group;
    return height;
}

static double height(const void *state, const Workbench *workbench) {
    (void)workbench;
    const Help *help = state;
    return help->is_open ? pane_height(&help->pane, content_height()) : 0;
}

static void draw(void *state, const PanelFrame *frame, Rect *room) {
    Help *help = state;
    Ui *ui = frame->ui;
    Rect area = rect_inset(*room, round(fmax(room->width - HELP_WIDTH, 0) / 2),
                           floor(fmax(room->height - height(help, frame->workbench), 0) / 2));
    Rect body = pane_begin(&help->pane, ui, area, (Heading){"Keys and mouse", ""}, content_height());
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (!is_shown(&rows[i])) continue;
        char keys[64];
        snprintf(keys, sizeof keys, "%s%s", rows[i].with_ctrl ? session_shortcut_prefix(frame->workbench->session) : "",
                 rows[i].keys);
        cut_top(&body, GROUP_GAP * rows[i].starts_group);
        Rect row = cut_top(&body, UI_LINE);
        ui_text(ui, cut_left(&row, KEYS_WIDTH), keys, (Label){COLOR_ACCENT});
        ui_text(ui, row, rows[i].meaning, (Label){COLOR_TEXT});
    }
    pane_end(ui);
}

/// Its heading closes it, where another pane's would fold it.
static Action on_pointer(void *state, Workbench *workbench, const PointerEvent *event) {
    (void)workbench;
    Help *help = state;
    if (event->widget.kind == WIDGET_HEADING && event->kind == POINTER_PRESS) return ACTION_HELP;
    pane_on_pointer(&help->pane, event);
    return ACTION_NONE;
}

static bool on_action(void *state, Workbench *workbench, Action action) {
    (void)workbench;
    Help *help = state;
    bool toggles = action == ACTION_HELP || (action == ACTION_CANCEL && help->is_open);
    if (toggles) help->is_open = !help->is_open;
    return toggles;
}

const Panel help_panel = {DOCK_DIALOG, .is_essential = true, sizeof(Help), height, draw, on_pointer, on_action};
