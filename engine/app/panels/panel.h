/// What a panel gives the window. Each is one file of this folder, with its own state, drawing and events, and is
/// declared and listed in panels.c.
#ifndef APP_PANELS_PANEL_H
#define APP_PANELS_PANEL_H

#include "app/ui/text_field.h"
#include "app/workbench/actions.h"

/// Docks are laid out in this order, each in the room that the earlier ones leave.
typedef enum Dock {
    DOCK_BOTTOM, ///< It cuts a strip from the bottom of the room.
    DOCK_DIALOG, ///< Centred in the room. While one is open the later docks are hidden, and Esc is for it.
    DOCK_LEFT,   ///< It cuts a column from the left of the room.
    DOCK_SIDE,   ///< It shares the column on the right.
    DOCK_SCENE   ///< Over the scene, clear of the other panels' widgets.
} Dock;

/// What a panel draws with.
typedef struct PanelFrame {
    Ui *ui;
    const Workbench *workbench;
    const View *view; ///< Of the scene beneath.
    const char *hint; ///< For the widget under the pointer; may be empty.
    bool is_on_shelf; ///< A left or side panel then takes the whole width.
} PanelFrame;

/// `state` is the panel's own `state_size` bytes, which start zeroed. `draw` is required, and so is `height` for a side
/// panel. The other functions may be NULL.
typedef struct Panel {
    Dock dock;
    bool is_essential; ///< It shows even when the user has hidden the panels.
    size_t state_size;
    /// The height that it wants, in points, or 0 while it has nothing to show. In the other docks only 0 counts.
    double (*height)(const void *state, const Workbench *workbench);
    /// Draws within `room`, and cuts from it what the later panels must leave alone.
    void (*draw)(void *state, const PanelFrame *frame, Rect *room);
    /// For an event on one of its own widgets. Returns an action to run, or ACTION_NONE.
    Action (*on_pointer)(void *state, Workbench *workbench, const PointerEvent *event);
    /// Returns true if the action was for this panel, and goes no further.
    bool (*on_action)(void *state, Workbench *workbench, Action action);
    /// Writes the status line's hint for one of its own widgets, if that has one.
    void (*describe)(const Workbench *workbench, Widget widget, char hint[NOTICE_SIZE]);
    /// Its text field, which has the keyboard for as long as it has the focus; and what Enter does there.
    TextField *(*field)(void *state);
    void (*on_submit)(void *state, Workbench *workbench);
} Panel;

/// Where a point of the world is, in points. False if it is behind the eye or under a panel.
bool scene_point(const PanelFrame *frame, LobVec3 position, LobVec2 *point);

#endif
