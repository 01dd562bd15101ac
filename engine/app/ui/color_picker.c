#include "app/ui/color_picker.h"

/// A widget's index.
typedef enum Part { PART_SQUARE, PART_HUE, PART_ALPHA } Part;

/// In points.
enum { BAR_HEIGHT = 8 };

static LobColor color_of(ColorPicker picker) {
    LobColor pure = lob_color_hsl(picker.hue, 1, 0.5), color = {.a = round(picker.alpha * 255) / 255};
    double grey = picker.value * (1 - picker.saturation), vivid = picker.value * picker.saturation;
    color.r = round((grey + vivid * pure.r) * 255) / 255;
    color.g = round((grey + vivid * pure.g) * 255) / 255;
    color.b = round((grey + vivid * pure.b) * 255) / 255;
    return color;
}

static void follow(ColorPicker *picker, LobColor color) {
    if (lob_color_to_rgba(color_of(*picker)) == lob_color_to_rgba(color)) return;
    double high = fmax(fmax(color.r, color.g), color.b), chroma = high - fmin(fmin(color.r, color.g), color.b);
    double sixths = high == color.r   ? (color.g - color.b) / chroma + 6
                    : high == color.g ? (color.b - color.r) / chroma + 2
                                      : (color.r - color.g) / chroma + 4;
    *picker =
        (ColorPicker){chroma > 0 ? fmod(sixths / 6, 1) : picker->hue, high > 0 ? chroma / high : 0, high, color.a};
}

/// The picker as it would be with the pointer there. `across` and `down` are 0 to 1.
static ColorPicker moved(ColorPicker picker, Part part, double across, double down) {
    *(part == PART_HUE ? &picker.hue : part == PART_ALPHA ? &picker.alpha : &picker.saturation) = across;
    if (part == PART_SQUARE) picker.value = 1 - down;
    return picker;
}

/// A column a point, and then for the square a row of shadow a point.
static void draw_part(ColorPicker picker, Ui *ui, Rect area, Part part, LobVec2 knob) {
    ui_add_widget(ui, (Widget){WIDGET_PICKER, part, rect_inset(area, -4, -3), area});
    ColorPicker base = part == PART_HUE ? (ColorPicker){0, 0.7, 0.95, 1} : picker;
    base.alpha = 1;
    ui_fill(ui, area, 0, theme_color(COLOR_WELL, 1));
    for (int x = 0; x < (int)area.width; x++)
        ui_fill(ui, (Rect){area.x + x, area.y, 1, area.height}, 0, color_of(moved(base, part, x / area.width, 0)));
    for (int y = 0; part == PART_SQUARE && y < (int)area.height; y++)
        ui_fill(ui, (Rect){area.x, area.y + y, (int)area.width, 1}, 0, (LobColor){0, 0, 0, y / area.height});
    LobVec2 center = {area.x + knob.x * area.width, area.y + knob.y * area.height};
    ui_dot(ui, center, 5.5, theme_color(COLOR_WELL, 1));
    ui_dot(ui, center, 4.25, theme_color(COLOR_TEXT, 1));
}

void picker_draw(ColorPicker *picker, Ui *ui, Rect area, LobColor color) {
    if (ui->held.kind != WIDGET_PICKER) follow(picker, color);
    cut_bottom(&area, UI_GAP);
    draw_part(*picker, ui, cut_bottom(&area, BAR_HEIGHT), PART_ALPHA, lob_vec2(picker->alpha, 0.5));
    cut_bottom(&area, UI_GAP);
    draw_part(*picker, ui, cut_bottom(&area, BAR_HEIGHT), PART_HUE, lob_vec2(picker->hue, 0.5));
    cut_bottom(&area, UI_GAP);
    draw_part(*picker, ui, area, PART_SQUARE, lob_vec2(picker->saturation, 1 - picker->value));
}

LobColor picker_on_pointer(ColorPicker *picker, const PointerEvent *event) {
    Rect track = event->widget.track;
    double across = (event->position.x - track.x) / track.width, down = (event->position.y - track.y) / track.height;
    *picker = moved(*picker, (Part)event->widget.index, fmin(fmax(across, 0), 1), fmin(fmax(down, 0), 1));
    return color_of(*picker);
}
