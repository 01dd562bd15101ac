// Shares the mouse out among the panels, the orbit and the scene.
#include "app/ui/slider.h"
#include "app/workbench/workbench.h"

enum { LEFT = FIRST_MOUSE_BUTTON, MIDDLE, RIGHT };

/// In units.
static const double CLICK_SLACK = 3, DRAG_PER_NOTCH = 25;
/// In points.
static const double KNOB_REACH = 8, SCROLL_PER_NOTCH = 40;

static LobVec2 in_points(const Window *window, LobVec2 units) {
    return lob_vec2_scale(units, 1 / window->ui.zoom);
}

const Param *param_at(const Window *window, Target target) {
    const Params *params = &window_state(window)->params;
    bool is_param = target.control == CONTROL_SLIDER || target.control == CONTROL_SWITCH;
    return is_param && (size_t)target.index < params->count ? &params->items[target.index] : NULL;
}

static bool is_on_panel(const Ui *ui) {
    return ui->hovered.control && ui->hovered.control != CONTROL_APEX;
}

static void move_param(Window *window, double value) {
    ParamMove *move = &window->playback.move;
    move->is_due |= value != move->param.value;
    move->param.value = value;
}

static void follow_share(Window *window, bool fine) {
    Target held = window->ui.held;
    double share = window->pointer.share;
    if (held.control == CONTROL_SLIDER) move_param(window, slider_value(&window->playback.move.param, share, fine));
    if (held.control == CONTROL_TIMELINE)
        window->playback.wanted_tick = (Tick)round(fmin(fmax(share, 0), 1) * (double)window->session->input.last_tick);
    if (held.control == CONTROL_SCROLL_BAR) {
        Pane *pane = &window->ui.panes[held.index];
        pane_scroll_to(pane, share * pane->overflow);
    }
}

/// How far along its track the control is taken by a step of the pointer, in points.
static double share_of_step(Target target, LobVec2 step) {
    if (target.control == CONTROL_SCROLL_BAR) return step.y / fmax(target.track.height, 1);
    return step.x / fmax(target.track.width, 1);
}

/// False if the press leaves the value as it is, as taking hold of the knob does.
static bool press_param(Window *window, Target target, const Param *param, int button) {
    Param shown = param_as_shown(window, param);
    double knob = slider_share(&shown, shown.value);
    window->playback.move = (ParamMove){shown};
    if (button == RIGHT) move_param(window, shown.default_value);
    else if (button == LEFT && target.control == CONTROL_SWITCH) move_param(window, shown.value == 0);
    bool is_on_track = in_points(window, window->pointer.position).y >= target.track.y - KNOB_REACH;
    if (is_on_track && fabs(window->pointer.share - knob) * target.track.width > KNOB_REACH) return true;
    window->pointer.share = knob;
    return false;
}

static void press_control(Window *window, Target target, int button) {
    Ui *ui = &window->ui;
    LobVec2 point = in_points(window, window->pointer.position);
    window->pointer.share = share_of_step(target, lob_vec2_sub(point, lob_vec2(target.track.x, target.track.y)));
    if (!window->clip.gif) playback_move_param(window);
    const Param *param = window->clip.gif ? NULL : param_at(window, target);
    bool is_gone = !param && (target.control == CONTROL_SLIDER || target.control == CONTROL_SWITCH);
    ui->held = button == LEFT && !is_gone && !window->clip.gif ? target : (Target){CONTROL_PANEL};
    if (param && !press_param(window, target, param, button)) return;
    if (ui->held.control == CONTROL_BUTTON) shortcut_run(window, (Shortcut)target.index);
    if (ui->held.control == CONTROL_HEADING) ui->panes[target.index].folded = !ui->panes[target.index].folded;
    if (ui->held.control == CONTROL_TIMELINE) window->session->is_paused = true;
    follow_share(window, false);
}

static bool user_orbits(const Window *window, bool alt) {
    return alt || window_is_still(window) || window_state(window)->camera->orbits;
}

static Gesture gesture_of(const Window *window, int button) {
    OrbitSpeeds speeds = window_state(window)->camera->speeds;
    if (button == LEFT) return speeds.rotate != 0 ? GESTURE_TURN : GESTURE_NONE;
    if (button == MIDDLE) return speeds.zoom != 0 ? GESTURE_DOLLY : GESTURE_NONE;
    return speeds.pan != 0 ? GESTURE_PAN : GESTURE_NONE;
}

static void drag_orbit(Window *window, LobVec2 step) {
    const Camera *camera = window_state(window)->camera;
    Orbit orbit = window->playback.orbit;
    switch (window->pointer.gesture) {
    case GESTURE_TURN: feed_orbit(window, orbit_turned(orbit, camera, step)); break;
    case GESTURE_DOLLY: feed_orbit(window, orbit_dollied(orbit, camera, -step.y / DRAG_PER_NOTCH)); break;
    case GESTURE_PAN: feed_orbit(window, orbit_panned(orbit, camera, window->display.size, step)); break;
    case GESTURE_NONE: break;
    }
}

void pointer_move(Window *window, LobVec2 position, bool fine) {
    Pointer *pointer = &window->pointer;
    Ui *ui = &window->ui;
    LobVec2 step = lob_vec2_sub(position, pointer->position), way = lob_vec2_sub(position, pointer->pressed_at);
    pointer->position = position;
    pointer->has_moved |= hypot(way.x, way.y) > CLICK_SLACK;
    Target hovered = pointer->button ? ui->held : ui_target_at(ui, in_points(window, position));
    window->is_stale |= hovered.control != ui->hovered.control || hovered.index != ui->hovered.index;
    ui->hovered = hovered;
    // The scene's pointer waits at the edge of a panel, so that a reach for a slider does not also steer.
    if (!is_on_panel(ui))
        session_input(window->session, (InputEvent){.kind = EVENT_MOUSE, .values = {position.x, position.y}});
    if (step.x == 0 && step.y == 0) return;
    drag_orbit(window, step);
    if (!ui->held.control) return;
    pointer->share += share_of_step(ui->held, in_points(window, step)) * (fine ? 0.1 : 1);
    follow_share(window, fine);
    window->is_stale = true;
}

void pointer_press(Window *window, int button, bool alt) {
    Pointer *pointer = &window->pointer;
    if (!pointer->button) {
        *pointer = (Pointer){pointer->position, pointer->position, button};
        window->is_stale = true;
        if (is_on_panel(&window->ui)) press_control(window, window->ui.hovered, button);
        else if (user_orbits(window, alt)) pointer->gesture = gesture_of(window, button);
    }
    if (window->ui.held.control || window_is_still(window) || (alt && pointer->gesture)) return;
    // Looking around must not drop the logged future.
    if (pointer->gesture && feed_is_logged(window)) pointer->may_be_a_click = true;
    else feed_switch(window, button, true);
}

void pointer_release(Window *window, int button) {
    Pointer *pointer = &window->pointer;
    if (button == pointer->button) {
        if (pointer->may_be_a_click && !pointer->has_moved) feed_switch(window, button, true);
        *pointer = (Pointer){pointer->position};
        window->ui.held = (Target){CONTROL_NONE};
        window->is_stale = true;
    }
    feed_switch(window, button, false);
}

static void scroll(Window *window, double notches) {
    for (int i = 0; i < PANE_COUNT; i++) {
        Pane *pane = &window->ui.panes[i];
        if (rect_holds(pane->body, in_points(window, window->pointer.position)))
            pane_scroll_to(pane, pane->scroll - notches * SCROLL_PER_NOTCH);
    }
    window->is_stale = true;
}

void pointer_wheel(Window *window, double notches, bool alt) {
    if (is_on_panel(&window->ui)) {
        scroll(window, notches);
        return;
    }
    const Camera *camera = window_state(window)->camera;
    bool dollies = user_orbits(window, alt) && camera->speeds.zoom != 0;
    if (dollies) feed_orbit(window, orbit_dollied(window->playback.orbit, camera, notches));
    if (notches != 0 && window_is_playing(window) && !(dollies && (alt || feed_is_logged(window))))
        session_input(window->session, (InputEvent){.kind = EVENT_WHEEL, .values = {notches}});
}
