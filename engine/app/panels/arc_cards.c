/// The measurements of each trace's arc, on a card near its apex.
#include "app/panels/panel.h"
#include "base/elementary/real.h"

#include "app/workbench/pictures/jump_arc.h"

#include <stdio.h>

enum { MAX_ARCS = 64, MAX_CARDS = 6 };
/// In points.
enum { APEX_REACH = 8, CARD_ROW = 16, CARD_SIDE = 10, CARD_TOP = 6 };
/// A card may lie this many times UI_GAP from its best place.
enum { SEARCH_STEPS = 40 };
/// Its index is the series'.
enum { WIDGET_APEX = FIRST_PANEL_WIDGET };

static const char *const titles[] = {"apex", "air time", "range"};
/// Arcs are sought this far back, in seconds.
static const double MAX_FALL_SECONDS = 60;

/// The measurements of one trace's arc.
typedef struct Card {
    const char *name;
    int index; ///< Of the series.
    ThemeColor color;
    int columns; ///< 2 if the ghost's arc differs.
    JumpArc arcs[2];
    char cells[2][3][32];
    double fan_top; ///< In points: the highest that a fan of futures takes this arc.
    Rect area;      ///< Of no size if the card has no place.
} Card;

static void measure(Card *card, int column, double rate) {
    const JumpArc *arc = &card->arcs[column];
    const char *bound = arc->lands ? "" : "> ";
    snprintf(card->cells[column][0], 32, "%.2f m", jump_height(arc));
    snprintf(card->cells[column][1], 32, "%s%.2f s", bound, (arc->landing.tick - arc->launch.tick) / rate);
    snprintf(card->cells[column][2], 32, "%s%.2f m", bound, jump_range(arc));
}

static bool arcs_differ(const JumpArc *a, const JumpArc *b) {
    return lob_vec3_distance(a->apex.position, b->apex.position) > 1e-6 ||
           lob_vec3_distance(a->landing.position, b->landing.position) > 1e-6;
}

static bool make_card(const Session *session, size_t index, Card *card) {
    const Series *series = &session->scene->series.items[index];
    Tick now = session_tick(session), around = session_ticks_in(session, LOOK_AHEAD_SECONDS);
    Tick first = now - session_ticks_in(session, MAX_FALL_SECONDS), last = now + around;
    *card = (Card){series->name, (int)index, series_color(index), 1};
    if (!series_is_shown(series, now)) return false;
    if (series->width != 3 || !find_jump_arc((Trail){&series->samples}, first, now, last, &card->arcs[0])) return false;
    if (card->arcs[0].landing.tick < (double)(now - around)) return false;
    if (series->ghost.count && find_jump_arc((Trail){&series->ghost}, first, now, last, &card->arcs[1]))
        card->columns += arcs_differ(&card->arcs[0], &card->arcs[1]);
    for (int i = 0; i < card->columns; i++) measure(card, i, session->scene->state->config.rate);
    return true;
}

static TrailPoint point_of(const JumpArc *arc, int index) {
    return index == 0 ? arc->launch : index == 1 ? arc->apex : arc->landing;
}

/// In points. False if it is behind the eye.
static bool project(const Ui *ui, const View *view, TrailPoint on_trail, LobVec2 *point) {
    double units_per_metre;
    if (!view_project(view, on_trail.position, point, &units_per_metre)) return false;
    *point = lob_vec2_scale(*point, 1 / ui->zoom);
    return true;
}

static double top_of_fan(const PanelFrame *frame, const Card *card) {
    const Futures *futures = &frame->workbench->inquiry.tuning.futures;
    const Series *series = &frame->workbench->session->scene->series.items[card->index];
    double top = INFINITY;
    for (size_t i = 0; i < futures->search.count; i++) {
        const Samples *fan = futures_fanned(futures, i, series);
        for (Tick tick = (Tick)card->arcs[0].launch.tick; fan && (double)tick < card->arcs[0].landing.tick; tick++) {
            TrailPoint at = {(double)tick};
            LobVec2 point;
            if (trail_at((Trail){fan}, tick, &at.position) && project(frame->ui, frame->view, at, &point))
                top = fmin(top, point.y);
        }
    }
    return top;
}

static void draw_rings(Ui *ui, const View *view, const JumpArc *arc, ThemeColor color) {
    for (int i = 0; i < 2 + arc->lands; i++) {
        LobVec2 point;
        if (!project(ui, view, point_of(arc, i), &point) || ui_widget_at(ui, point).kind) continue;
        ui_dot(ui, point, 4, theme_color(color, 1));
        ui_dot(ui, point, 2.25, theme_color(COLOR_WELL, 1));
    }
}

static double column_width(Ui *ui, const Card *card, int column) {
    double width = 0;
    for (int row = 0; row < 3; row++)
        width =
            fmax(width, ui_text_width(ui, card->cells[column][row], (Label){.typeface = TYPEFACE_MONO, .small = true}));
    return ceil(width) + UI_PADDING;
}

static void draw_card(Ui *ui, const Card *card) {
    Rect area = card->area;
    ui_fill(ui, area, 6, theme_color(COLOR_PANEL, 1));
    area = rect_inset(area, CARD_SIDE, CARD_TOP);
    Rect heading = cut_top(&area, CARD_ROW);
    for (int column = card->columns; column-- > 0;) {
        Rect cells = cut_right(&area, column_width(ui, card, column));
        Label label = {column ? COLOR_FAINT : COLOR_TEXT, ALIGN_RIGHT, TYPEFACE_MONO, true};
        if (column)
            ui_text(ui, cut_right(&heading, cells.width), "before", (Label){COLOR_FAINT, ALIGN_RIGHT, .small = true});
        for (int row = 0; row < 3; row++) ui_text(ui, cut_top(&cells, CARD_ROW), card->cells[column][row], label);
    }
    ui_text(ui, heading, card->name, (Label){card->color, .typeface = TYPEFACE_BOLD, .small = true});
    for (int row = 0; row < 3; row++)
        ui_text(ui, cut_top(&area, CARD_ROW), titles[row], (Label){COLOR_DIM, .small = true});
}

/// The room for cards, and what they keep clear of besides the panels.
typedef struct Layout {
    Rect room;
    Rect cards[MAX_CARDS], arcs[MAX_ARCS];
    int card_count, arc_count;
} Layout;

static bool overlaps_any(Rect area, const Rect *others, int count) {
    for (int i = 0; i < count; i++)
        if (rects_overlap(area, others[i])) return true;
    return false;
}

static bool is_free(const Ui *ui, const Layout *layout, Rect area) {
    Rect spaced = rect_inset(area, 1 - UI_GAP, 1 - UI_GAP), room = rect_inset(layout->room, -0.5, -0.5);
    if (!rect_contains(room, lob_vec2(area.x, area.y)) ||
        !rect_contains(room, lob_vec2(area.x + area.width, area.y + area.height)))
        return false;
    for (int i = 0; i < ui->widget_count; i++)
        if (rects_overlap(spaced, ui->widgets[i].area)) return false;
    return !overlaps_any(spaced, layout->cards, layout->card_count);
}

/// Moves `area` to the nearest free place. Only the first card may cover an arc, and only if it must.
static bool find_place(const Ui *ui, const Layout *layout, Rect *area) {
    Rect room = layout->room, wanted = *area;
    wanted.x = round(fmax(fmin(wanted.x, room.x + room.width - wanted.width), room.x));
    wanted.y = round(fmax(fmin(wanted.y, room.y + room.height - wanted.height), room.y));
    double least = INFINITY;
    for (int down = -SEARCH_STEPS; down <= SEARCH_STEPS; down++) {
        for (int across = -SEARCH_STEPS; across <= SEARCH_STEPS; across++) {
            Rect place = {wanted.x + across * UI_GAP, wanted.y + down * UI_GAP, wanted.width, wanted.height};
            double cost = real_hypot(across, down);
            if (cost < least && overlaps_any(place, layout->arcs, layout->arc_count))
                cost += layout->card_count ? INFINITY : 2 * SEARCH_STEPS;
            if (cost >= least || !is_free(ui, layout, place)) continue;
            least = cost;
            *area = place;
        }
    }
    return isfinite(least);
}

/// Around the arc, its ghost and its fan, with a margin. It has no size if they are behind the eye.
static Rect bounds_of(const Ui *ui, const View *view, const Card *card) {
    LobVec2 min = {INFINITY, card->fan_top}, max = {-INFINITY, -INFINITY}, point;
    for (int i = 0; i < 3 * card->columns; i++) {
        if (!project(ui, view, point_of(&card->arcs[i / 3], i % 3), &point)) continue;
        min = lob_vec2(fmin(min.x, point.x), fmin(min.y, point.y));
        max = lob_vec2(fmax(max.x, point.x), fmax(max.y, point.y));
    }
    return min.x > max.x ? (Rect){0}
                         : rect_inset((Rect){min.x, min.y, max.x - min.x, max.y - min.y}, -UI_PADDING, -UI_PADDING);
}

/// A line to the apex, from a card that lies far from it.
static void draw_leader(Ui *ui, Rect area, LobVec2 apex, ThemeColor color) {
    Rect inner = rect_inset(area, CARD_TOP, CARD_TOP);
    LobVec2 from = {fmin(fmax(apex.x, inner.x), inner.x + inner.width),
                    fmin(fmax(apex.y, inner.y), inner.y + inner.height)};
    LobVec2 way = lob_vec2_sub(apex, from);
    double length = real_hypot(way.x, way.y);
    if (length > 2 * UI_LINE && rect_contains(ui->area, apex) && !ui_widget_at(ui, apex).kind)
        ui_line(ui, from, lob_vec2_sub(apex, lob_vec2_scale(way, 4 / length)), 0.75, theme_color(color, 0.4));
}

/// Places the card above its apex, or as near to there as is free.
static void place_card(Ui *ui, const View *view, Card *card, Layout *layout) {
    LobVec2 apex;
    if (!project(ui, view, card->arcs[0].apex, &apex)) return;
    Rect area = {0, 0, 2 * CARD_SIDE + ceil(ui_text_width(ui, titles[1], (Label){.small = true})),
                 4 * CARD_ROW + 2 * CARD_TOP};
    for (int column = 0; column < card->columns; column++) area.width += column_width(ui, card, column);
    area.x = apex.x - area.width / 2;
    area.y = bounds_of(ui, view, card).y - area.height - 1;
    if (!find_place(ui, layout, &area)) return;
    card->area = layout->cards[layout->card_count++] = area;
    draw_leader(ui, area, apex, card->color);
}

static void add_apex_widget(Ui *ui, const View *view, const Card *card) {
    LobVec2 apex;
    if (project(ui, view, card->arcs[0].apex, &apex) && !ui_widget_at(ui, apex).kind)
        ui_add_widget(ui,
                      (Widget){WIDGET_APEX, card->index, rect_inset((Rect){apex.x, apex.y}, -APEX_REACH, -APEX_REACH),
                               .is_hover_only = true});
}

static void draw(void *state, const PanelFrame *frame, Rect *room) {
    (void)state;
    Ui *ui = frame->ui;
    const View *view = frame->view;
    const Session *session = frame->workbench->session;
    if (!workbench_shows_future(frame->workbench)) return;
    Card cards[MAX_ARCS];
    Layout layout = {*room};
    Card *hovered = NULL;
    for (size_t i = 0; i < session->scene->series.count && layout.arc_count < MAX_ARCS; i++) {
        Card *card = &cards[layout.arc_count];
        if (!make_card(session, i, card)) continue;
        card->fan_top = top_of_fan(frame, card);
        layout.arcs[layout.arc_count++] = bounds_of(ui, view, card);
        if (ui_is_hot(ui, WIDGET_APEX, card->index)) hovered = card;
        for (int column = card->columns; column-- > 0;)
            draw_rings(ui, view, &card->arcs[column], column ? COLOR_FAINT : card->color);
    }
    if (hovered)
        place_card(ui, view, hovered, &(Layout){*room, .arcs = {bounds_of(ui, view, hovered)}, .arc_count = 1});
    for (int i = 0; i < layout.arc_count && i < MAX_CARDS && !hovered; i++) place_card(ui, view, &cards[i], &layout);
    for (int i = 0; i < layout.arc_count; i++) {
        if (cards[i].area.width > 0) draw_card(ui, &cards[i]);
        add_apex_widget(ui, view, &cards[i]);
    }
}

const Panel arc_cards_panel = {DOCK_SCENE, .draw = draw};
