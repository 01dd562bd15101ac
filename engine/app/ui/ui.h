/// The kit that the panels are drawn with. They are laid out afresh for each frame, in *points*: units, enlarged in a
/// large window. Drawing a control also notes where it is, and the pointer acts on those notes until the next frame.
#ifndef APP_UI_UI_H
#define APP_UI_UI_H

#include "render/raster/canvas.h"

/// 0xRRGGBB.
typedef enum Ink {
    INK_PANEL = 0x1d222e,
    INK_WELL = 0x12151c,
    INK_GROOVE = 0x363e52,
    INK_FAINT = 0x6b768f,
    INK_DIM = 0x9aa5bc,
    INK_TEXT = 0xe3e8f2,
    INK_ACCENT = 0x6cb6ff,
    INK_GOOD = 0x7fd6a4,
    INK_CHANGED = 0xf4bf6e,
    INK_ERROR = 0xff8a80,
    INK_ERROR_PANEL = 0x33191f
} Ink;

/// Between panels, inside them, and from one line of text to the next.
enum { UI_GAP = 8, UI_PADDING = 12, UI_LINE = 18 };

typedef enum Control {
    CONTROL_NONE,
    CONTROL_PANEL,  ///< Only keeps the pointer from the scene.
    CONTROL_BUTTON, ///< `index` is a Shortcut.
    CONTROL_TIMELINE,
    CONTROL_SLIDER, ///< `index` is the param's, as for a switch.
    CONTROL_SWITCH,
    CONTROL_PLOT,    ///< `index` is the series', as for an apex.
    CONTROL_APEX,    ///< Only to point at: a press there goes on to the orbit.
    CONTROL_HEADING, ///< `index` is a PaneName, as for a scroll bar.
    CONTROL_SCROLL_BAR
} Control;

typedef struct Target {
    Control control;
    int index;
    Rect area;
    Rect track; ///< What a drag is measured along.
} Target;

typedef enum PaneName { PANE_PARAMS, PANE_PLOTS, PANE_HELP, PANE_COUNT } PaneName;

/// A panel with a heading, whose body scrolls.
typedef struct Pane {
    bool folded;
    Rect body; ///< Empty if the last frame did not show it.
    double scroll, overflow;
} Pane;

typedef struct Heading {
    const char *title, *remark;
} Heading;

enum { MAX_TARGETS = 512, PANE_HEADING = 28 };

typedef struct Ui {
    Canvas *canvas;
    double zoom;  ///< Units a point.
    double pixel; ///< The size of one, in points.
    Rect area, clip;
    Target targets[MAX_TARGETS]; ///< Later ones lie on top.
    int target_count;
    Target hovered, held;
    Pane panes[PANE_COUNT];
} Ui;

typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct Label {
    Ink ink;
    Align align;
    Typeface typeface;
    bool small;
} Label;

bool rect_holds(Rect rect, LobVec2 point);
bool rects_overlap(Rect a, Rect b);
Rect rect_inset(Rect rect, double x, double y);
/// Each returns a strip of `rect`, and leaves the rest there.
Rect cut_left(Rect *rect, double width);
Rect cut_right(Rect *rect, double width);
Rect cut_top(Rect *rect, double height);
Rect cut_bottom(Rect *rect, double height);

LobColor ink(Ink rgb, double alpha);
/// The colour of the trace or plot with that index.
Ink series_ink(size_t index);

/// Starts a frame on a canvas of `size` units, at `scale` pixels a unit.
void ui_begin(Ui *ui, Canvas *canvas, LobVec2 size, double scale);
/// Confines drawing and targets.
void ui_clip(Ui *ui, Rect area);
void ui_target(Ui *ui, Target target);
Target ui_target_at(const Ui *ui, LobVec2 point);
/// Whether the control is held, or under the pointer while none is.
bool ui_is_hot(const Ui *ui, Control control, int index);

void ui_fill(Ui *ui, Rect rect, double radius, LobColor color);
void ui_line(Ui *ui, LobVec2 a, LobVec2 b, double width, LobColor color);
void ui_dot(Ui *ui, LobVec2 center, double radius, LobColor color);
void ui_triangle(Ui *ui, LobVec2 a, LobVec2 b, LobVec2 c, LobColor color);
void ui_panel(Ui *ui, Rect rect, Ink ground);

double ui_text_width(Ui *ui, const char *text, Label label);
/// How many bytes of `text`, in whole characters, fit `width`.
size_t ui_text_fit(Ui *ui, const char *text, double width, Label label);
/// One line, centred in the box's height, ending in an ellipsis if it is too long. Returns the width that it took.
double ui_text(Ui *ui, Rect box, const char *text, Label label);

/// Draws the pane, and clips to its body until `ui_end_pane`. Returns where its content lies, scrolled.
Rect ui_begin_pane(Ui *ui, PaneName name, Rect area, Heading heading, double content_height);
void ui_end_pane(Ui *ui);
void pane_scroll_to(Pane *pane, double scroll);

#endif
