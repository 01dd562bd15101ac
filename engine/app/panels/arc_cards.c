// The measurements of each trace's arc, on a card near its apex.
#include "app/panels/panels.h"

#include "app/workbench/jump_arc.h"

#include <stdio.h>

enum { MOST_ARCS = 64, MOST_CARDS = 6 };
/// In points.
enum { APEX_REACH = 8, CARD_ROW = 16, CARD_SIDE = 10, CARD_TOP = 6 };
/// A card may stray this many gaps from its apex.
enum { SEARCH_STEPS = 40 };
static const char *const titles[] = {"apex", "air time", "range"};
/// Arcs are sought this far back, in seconds.
static const double LONGEST_FALL = 60;

/// What there is to say of one trace.
typedef struct Card {
    const char *name;
    int index; ///< Of the series.
    Ink color;
    int columns; ///< 2 if the ghost's arc differs.
    Arc arcs[2];
    char cells[2][3][32];
    Rect area; ///< Of no size if the card has no place.
} Card;

static void measure(Card *card, int column, double rate) {
    const Arc *arc = &card->arcs[column];
    const char *bound = arc->lands ? "" : "> ";
    snprintf(card->cells[column][0], 32, "%.2f m", arc_height(arc));
    snprintf(card->cells[column][1], 32, "%s%.2f s", bound, (arc->landing.tick - arc->launch.tick) / rate);
    snprintf(card->cells[column][2], 32, "%s%.2f m", bound, arc_range(arc));
}

static bool arcs_differ(const Arc *a, const Arc *b) {
    return lob_vec3_distance(a->apex.position, b->apex.position) > 1e-6 ||
           lob_vec3_distance(a->landing.position, b->landing.position) > 1e-6;
}

static bool make_card(const Window *window, size_t index, Card *card) {
    const Series *series = &window->session->scene->series.items[index];
    Tick now = session_tick(window->session), around = window_ticks_in(window, SECONDS_AROUND);
    Tick first = now - window_ticks_in(window, LONGEST_FALL), last = now + around;
    *card = (Card){series->name, (int)index, series_ink(index), 1};
    if (series->width != 3 || !arc_find((Trail){&series->samples}, first, now, last, &card->arcs[0])) return false;
    if (card->arcs[0].landing.tick < (double)(now - around)) return false;
    if (series->ghost.count && arc_find((Trail){&series->ghost, &series->samples}, first, now, last, &card->arcs[1]))
        card->columns += arcs_differ(&card->arcs[0], &card->arcs[1]);
    for (int i = 0; i < card->columns; i++) measure(card, i, window_state(window)->config.rate);
    return true;
}

static Moment moment_of(const Arc *arc, int index) {
    return index == 0 ? arc->launch : index == 1 ? arc->apex : arc->landing;
}

/// In points. False if it is behind the eye.
static bool project(const Ui *ui, const View *view, Moment moment, LobVec2 *point) {
    double units_per_metre;
    if (!view_project(view, moment.position, point, &units_per_metre)) return false;
    *point = lob_vec2_scale(*point, 1 / ui->zoom);
    return true;
}

static void draw_rings(Ui *ui, const View *view, const Arc *arc, Ink color) {
    for (int i = 0; i < 2 + arc->lands; i++) {
        LobVec2 point;
        if (!project(ui, view, moment_of(arc, i), &point) || ui_target_at(ui, point).control) continue;
        ui_dot(ui, point, 4, ink(color, 1));
        ui_dot(ui, point, 2.25, ink(INK_WELL, 1));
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
    ui_fill(ui, area, 6, ink(INK_PANEL, 1));
    area = rect_inset(area, CARD_SIDE, CARD_TOP);
    Rect heading = cut_top(&area, CARD_ROW);
    for (int column = card->columns; column-- > 0;) {
        Rect cells = cut_right(&area, column_width(ui, card, column));
        Label label = {column ? INK_FAINT : INK_TEXT, ALIGN_RIGHT, TYPEFACE_MONO, true};
        if (column)
            ui_text(ui, cut_right(&heading, cells.width), "before", (Label){INK_FAINT, ALIGN_RIGHT, .small = true});
        for (int row = 0; row < 3; row++) ui_text(ui, cut_top(&cells, CARD_ROW), card->cells[column][row], label);
    }
    ui_text(ui, heading, card->name, (Label){card->color, .typeface = TYPEFACE_BOLD, .small = true});
    for (int row = 0; row < 3; row++)
        ui_text(ui, cut_top(&area, CARD_ROW), titles[row], (Label){INK_DIM, .small = true});
}

/// What cards keep clear of, besides the panels.
typedef struct Crowd {
    Rect room;
    Rect cards[MOST_CARDS], arcs[MOST_ARCS];
    int card_count, arc_count;
} Crowd;

static bool overlaps_any(Rect area, const Rect *others, int count) {
    for (int i = 0; i < count; i++)
        if (rects_overlap(area, others[i])) return true;
    return false;
}

static bool is_free(const Ui *ui, const Crowd *crowd, Rect area) {
    Rect spaced = rect_inset(area, 1 - UI_GAP, 1 - UI_GAP), room = rect_inset(crowd->room, -0.5, -0.5);
    if (!rect_holds(room, lob_vec2(area.x, area.y)) ||
        !rect_holds(room, lob_vec2(area.x + area.width, area.y + area.height)))
        return false;
    for (int i = 0; i < ui->target_count; i++)
        if (rects_overlap(spaced, ui->targets[i].area)) return false;
    return !overlaps_any(spaced, crowd->cards, crowd->card_count);
}

/// Moves `area` to the nearest free place. Only the first card may cover an arc, and only if it must.
static bool find_place(const Ui *ui, const Crowd *crowd, Rect *area) {
    Rect room = crowd->room, wanted = *area;
    wanted.x = round(fmax(fmin(wanted.x, room.x + room.width - wanted.width), room.x));
    wanted.y = round(fmax(fmin(wanted.y, room.y + room.height - wanted.height), room.y));
    double least = INFINITY;
    for (int down = -SEARCH_STEPS; down <= SEARCH_STEPS; down++) {
        for (int across = -SEARCH_STEPS; across <= SEARCH_STEPS; across++) {
            Rect place = {wanted.x + across * UI_GAP, wanted.y + down * UI_GAP, wanted.width, wanted.height};
            double cost = hypot(across, down);
            if (cost < least && overlaps_any(place, crowd->arcs, crowd->arc_count))
                cost += crowd->card_count ? INFINITY : 2 * SEARCH_STEPS;
            if (cost >= least || !is_free(ui, crowd, place)) continue;
            least = cost;
            *area = place;
        }
    }
    return isfinite(least);
}

/// Around the arc and its ghost, with a margin. It has no size if both are behind the eye.
static Rect bounds_of(const Ui *ui, const View *view, const Card *card) {
    LobVec2 min = {INFINITY, INFINITY}, max = {-INFINITY, -INFINITY}, point;
    for (int i = 0; i < 3 * card->columns; i++) {
        if (!project(ui, view, moment_of(&card->arcs[i / 3], i % 3), &point)) continue;
        min = lob_vec2(fmin(min.x, point.x), fmin(min.y, point.y));
        max = lob_vec2(fmax(max.x, point.x), fmax(max.y, point.y));
    }
    return min.x > max.x ? (Rect){0}
                         : rect_inset((Rect){min.x, min.y, max.x - min.x, max.y - min.y}, -UI_PADDING, -UI_PADDING);
}

/// From a card that lies away from its apex.
static void draw_leader(Ui *ui, Rect area, LobVec2 apex, Ink color) {
    Rect inner = rect_inset(area, CARD_TOP, CARD_TOP);
    LobVec2 from = {fmin(fmax(apex.x, inner.x), inner.x + inner.width),
                    fmin(fmax(apex.y, inner.y), inner.y + inner.height)};
    LobVec2 way = lob_vec2_sub(apex, from);
    double length = hypot(way.x, way.y);
    if (length > 2 * UI_LINE && rect_holds(ui->area, apex) && !ui_target_at(ui, apex).control)
        ui_line(ui, from, lob_vec2_sub(apex, lob_vec2_scale(way, 4 / length)), 0.75, ink(color, 0.4));
}

/// Above the apex, if it can be.
static void place_card(Ui *ui, const View *view, Card *card, Crowd *crowd) {
    LobVec2 apex;
    if (!project(ui, view, card->arcs[0].apex, &apex)) return;
    Rect area = {0, 0, 2 * CARD_SIDE + ceil(ui_text_width(ui, titles[1], (Label){.small = true})),
                 4 * CARD_ROW + 2 * CARD_TOP};
    for (int column = 0; column < card->columns; column++) area.width += column_width(ui, card, column);
    area.x = apex.x - area.width / 2;
    area.y = bounds_of(ui, view, card).y - area.height - 1;
    if (!find_place(ui, crowd, &area)) return;
    card->area = crowd->cards[crowd->card_count++] = area;
    draw_leader(ui, area, apex, card->color);
}

static void target_apex(Ui *ui, const View *view, const Card *card) {
    LobVec2 apex;
    if (project(ui, view, card->arcs[0].apex, &apex) && !ui_target_at(ui, apex).control)
        ui_target(ui,
                  (Target){CONTROL_APEX, card->index, rect_inset((Rect){apex.x, apex.y}, -APEX_REACH, -APEX_REACH)});
}

void draw_arcs(Window *window, const View *view, Rect room) {
    Ui *ui = &window->ui;
    Card cards[MOST_ARCS];
    Crowd crowd = {room};
    Card *hovered = NULL;
    for (size_t i = 0; i < window->session->scene->series.count && crowd.arc_count < MOST_ARCS; i++) {
        Card *card = &cards[crowd.arc_count];
        if (!make_card(window, i, card)) continue;
        crowd.arcs[crowd.arc_count++] = bounds_of(ui, view, card);
        if (ui_is_hot(ui, CONTROL_APEX, card->index)) hovered = card;
        for (int column = card->columns; column-- > 0;)
            draw_rings(ui, view, &card->arcs[column], column ? INK_FAINT : card->color);
    }
    if (hovered) place_card(ui, view, hovered, &(Crowd){room, .arcs = {bounds_of(ui, view, hovered)}, .arc_count = 1});
    for (int i = 0; i < crowd.arc_count && i < MOST_CARDS && !hovered; i++) place_card(ui, view, &cards[i], &crowd);
    for (int i = 0; i < crowd.arc_count; i++) {
        if (cards[i].area.width > 0) draw_card(ui, &cards[i]);
        target_apex(ui, view, &cards[i]);
    }
}
