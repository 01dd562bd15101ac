#include "app/ui/ui.h"

#include "base/context.h"
#include "platform/strings.h"

#include <stdio.h>
#include <string.h>

/// Panels grow once the window is larger than this.
static const LobVec2 ROOMY_SIZE = {1536, 864};
static const double PANEL_RADIUS = 7, SHORTEST_THUMB = 20;
/// No line of a panel shows more bytes than this.
enum { LINE_SIZE = 512 };

bool rect_holds(Rect rect, LobVec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y && point.y < rect.y + rect.height;
}

static Rect rect_shared(Rect a, Rect b) {
    double x = fmax(a.x, b.x), y = fmax(a.y, b.y);
    return (Rect){x, y, fmin(a.x + a.width, b.x + b.width) - x, fmin(a.y + a.height, b.y + b.height) - y};
}

bool rects_overlap(Rect a, Rect b) {
    Rect shared = rect_shared(a, b);
    return shared.width > 0 && shared.height > 0;
}

Rect rect_inset(Rect rect, double x, double y) {
    return (Rect){rect.x + x, rect.y + y, fmax(rect.width - 2 * x, 0), fmax(rect.height - 2 * y, 0)};
}

Rect cut_left(Rect *rect, double width) {
    Rect strip = {rect->x, rect->y, fmin(width, rect->width), rect->height};
    rect->x += strip.width;
    rect->width -= strip.width;
    return strip;
}

Rect cut_right(Rect *rect, double width) {
    width = fmin(width, rect->width);
    rect->width -= width;
    return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}

Rect cut_top(Rect *rect, double height) {
    Rect strip = {rect->x, rect->y, rect->width, fmin(height, rect->height)};
    rect->y += strip.height;
    rect->height -= strip.height;
    return strip;
}

Rect cut_bottom(Rect *rect, double height) {
    height = fmin(height, rect->height);
    rect->height -= height;
    return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}

LobColor ink(Ink rgb, double alpha) {
    LobColor color = lob_color_from_rgb(rgb);
    color.a = alpha;
    return color;
}

Ink series_ink(size_t index) {
    static const uint32_t colors[] = {0x5fd4d0, 0xf4bf6e, 0xc49bff, 0xff94b1, 0x9ddb7a, 0x6cb6ff};
    return (Ink)colors[index % COUNT_OF(colors)];
}

void ui_begin(Ui *ui, Canvas *canvas, LobVec2 size, double scale) {
    ui->canvas = canvas;
    ui->zoom = fmax(floor(4 * fmin(size.x / ROOMY_SIZE.x, size.y / ROOMY_SIZE.y)) / 4, 1);
    ui->pixel = 1 / (ui->zoom * scale);
    ui->area = ui->clip = (Rect){0, 0, size.x / ui->zoom, size.y / ui->zoom};
    ui->target_count = 0;
    for (int i = 0; i < PANE_COUNT; i++) ui->panes[i].body = (Rect){0};
}

/// In units, on the nearest edge between pixels.
static double snapped(const Ui *ui, double points) {
    return round(points / ui->pixel) * ui->pixel * ui->zoom;
}

static Rect snapped_rect(const Ui *ui, Rect rect) {
    double x = snapped(ui, rect.x), y = snapped(ui, rect.y);
    return (Rect){x, y, snapped(ui, rect.x + rect.width) - x, snapped(ui, rect.y + rect.height) - y};
}

void ui_clip(Ui *ui, Rect area) {
    ui->clip = area;
    Rect units = snapped_rect(ui, area);
    canvas_clip(ui->canvas, &units);
}

void ui_target(Ui *ui, Target target) {
    target.area = rect_shared(target.area, ui->clip);
    if (ui->target_count < MAX_TARGETS) ui->targets[ui->target_count++] = target;
}

Target ui_target_at(const Ui *ui, LobVec2 point) {
    for (int i = ui->target_count; i-- > 0;)
        if (rect_holds(ui->targets[i].area, point)) return ui->targets[i];
    return (Target){CONTROL_NONE};
}

bool ui_is_hot(const Ui *ui, Control control, int index) {
    const Target *target = ui->held.control ? &ui->held : &ui->hovered;
    return target->control == control && target->index == index;
}

void ui_fill(Ui *ui, Rect rect, double radius, LobColor color) {
    if (rect.width > 0 && rect.height > 0)
        canvas_fill_rect(ui->canvas, snapped_rect(ui, rect), radius * ui->zoom, color);
}

void ui_line(Ui *ui, LobVec2 a, LobVec2 b, double width, LobColor color) {
    canvas_line(ui->canvas, lob_vec2_scale(a, ui->zoom), lob_vec2_scale(b, ui->zoom), width * ui->zoom, color);
}

void ui_dot(Ui *ui, LobVec2 center, double radius, LobColor color) {
    canvas_fill_circle(ui->canvas, lob_vec2_scale(center, ui->zoom), radius * ui->zoom, color);
}

void ui_triangle(Ui *ui, LobVec2 a, LobVec2 b, LobVec2 c, LobColor color) {
    LobVec2 corners[] = {lob_vec2_scale(a, ui->zoom), lob_vec2_scale(b, ui->zoom), lob_vec2_scale(c, ui->zoom)};
    canvas_fill_polygon(ui->canvas, corners, COUNT_OF(corners), color);
}

void ui_panel(Ui *ui, Rect rect, Ink ground) {
    ui_fill(ui, rect, PANEL_RADIUS, ink(ground, 1));
    ui_target(ui, (Target){CONTROL_PANEL, .area = rect});
}

static TextStyle style_of(const Ui *ui, Label label) {
    return (TextStyle){(label.small ? 11 : 12) * ui->zoom, ink(label.ink, 1), label.typeface};
}

double ui_text_width(Ui *ui, const char *text, Label label) {
    return canvas_text_size(ui->canvas, text, style_of(ui, label)).x / ui->zoom;
}

static size_t character_start(const char *text, size_t index) {
    while (index > 0 && (text[index] & 0xC0) == 0x80) index--;
    return index;
}

static bool start_fits(Ui *ui, const char *text, size_t length, double width, Label label) {
    char start[LINE_SIZE];
    snprintf(start, sizeof start, "%.*s", (int)character_start(text, length), text);
    return ui_text_width(ui, start, label) <= width + 0.01;
}

size_t ui_text_fit(Ui *ui, const char *text, double width, Label label) {
    size_t low = 0, high = string_length_up_to(text, LINE_SIZE - 4);
    if (start_fits(ui, text, high, width, label)) return character_start(text, high);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(start_fits(ui, text, middle, width, label) ? &low : &high) = middle;
    }
    return character_start(text, low);
}

double ui_text(Ui *ui, Rect box, const char *text, Label label) {
    char shortened[LINE_SIZE];
    if (!*text || !rects_overlap(box, ui->clip)) return 0;
    if (text[ui_text_fit(ui, text, box.width, label)]) {
        size_t length = ui_text_fit(ui, text, box.width - ui_text_width(ui, "…", label), label);
        if (!length) return 0;
        snprintf(shortened, sizeof shortened, "%.*s…", (int)length, text);
        text = shortened;
    }
    TextStyle style = style_of(ui, label);
    LobVec2 size = lob_vec2_scale(canvas_text_size(ui->canvas, text, style), 1 / ui->zoom);
    double x = box.x + (box.width - size.x) * label.align / 2, y = box.y + (box.height - size.y) / 2;
    canvas_text(ui->canvas, lob_vec2(snapped(ui, x), snapped(ui, y)), text, style);
    return size.x;
}

void pane_scroll_to(Pane *pane, double scroll) {
    pane->scroll = round(fmin(fmax(scroll, 0), pane->overflow));
}

static void draw_heading(Ui *ui, PaneName name, Rect area, Heading heading) {
    Ink color = ui_is_hot(ui, CONTROL_HEADING, name) ? INK_TEXT : INK_DIM;
    ui_target(ui, (Target){CONTROL_HEADING, name, area});
    area = rect_inset(area, UI_PADDING, 0);
    Rect mark = cut_right(&area, 8);
    double middle = mark.y + mark.height / 2, dip = ui->panes[name].folded ? 2 : -2;
    ui_line(ui, lob_vec2(mark.x, middle - dip), lob_vec2(mark.x + 4, middle + dip), 1.4, ink(color, 1));
    ui_line(ui, lob_vec2(mark.x + 8, middle - dip), lob_vec2(mark.x + 4, middle + dip), 1.4, ink(color, 1));
    cut_left(&area, ui_text(ui, area, heading.title, (Label){color, .typeface = TYPEFACE_BOLD, .small = true}));
    ui_text(ui, rect_inset(area, UI_GAP, 0), heading.remark, (Label){INK_DIM, ALIGN_RIGHT, .small = true});
}

static void draw_scroll_bar(Ui *ui, PaneName name) {
    const Pane *pane = &ui->panes[name];
    Rect body = pane->body, lane = cut_right(&body, UI_PADDING - 3);
    double length = fmin(fmax(lane.height * lane.height / (lane.height + pane->overflow), SHORTEST_THUMB), lane.height);
    Rect thumb = {lane.x + 2, lane.y + (lane.height - length) * pane->scroll / pane->overflow, 4, length};
    ui_fill(ui, thumb, 2, ink(ui_is_hot(ui, CONTROL_SCROLL_BAR, name) ? INK_DIM : INK_FAINT, 0.8));
    ui_target(ui, (Target){CONTROL_SCROLL_BAR, name, lane, rect_inset(lane, 0, length / 2)});
}

Rect ui_begin_pane(Ui *ui, PaneName name, Rect area, Heading heading, double content_height) {
    Pane *pane = &ui->panes[name];
    ui_panel(ui, area, INK_PANEL);
    draw_heading(ui, name, cut_top(&area, PANE_HEADING), heading);
    cut_bottom(&area, UI_GAP);
    pane->body = area;
    pane->overflow = fmax(content_height - area.height, 0);
    pane_scroll_to(pane, pane->scroll);
    if (pane->overflow >= 1 && area.height > 0) draw_scroll_bar(ui, name);
    ui_clip(ui, rect_inset(area, UI_PADDING / 2.0, 0));
    return rect_inset((Rect){area.x, area.y - pane->scroll, area.width, content_height}, UI_PADDING, 0);
}

void ui_end_pane(Ui *ui) {
    ui_clip(ui, ui->area);
}
