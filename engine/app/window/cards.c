// The measurements of each trace's arc, on a card near its apex.
#include "app/window/panels.h"

#include "app/window/arc.h"

#include <stdio.h>

enum { MOST_CARDS = 8, CARD_ROW = 16 };
/// Arcs are sought this far back, in seconds.
static const double LONGEST_FALL = 60;

/// What there is to say of one trace.
typedef struct Card {
    const char *name;
    Ink color;
    int columns; ///< 2 if the ghost's arc differs.
    Arc arcs[2];
    char cells[2][3][32];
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
    *card = (Card){series->name, series_ink(index), 1};
    if (series->width != 3 || !arc_find((Trail){&series->samples}, first, now, last, &card->arcs[0])) return false;
    if (card->arcs[0].landing.tick < (double)(now - around)) return false;
    if (series->ghost.count && arc_find((Trail){&series->ghost, &series->samples}, first, now, last, &card->arcs[1]))
        card->columns += arcs_differ(&card->arcs[0], &card->arcs[1]);
    for (int i = 0; i < card->columns; i++) measure(card, i, window_state(window)->config.rate);
    return true;
}

/// False if the place is behind the eye, out of the window or under a panel.
static bool find_point(const Ui *ui, const View *view, LobVec3 position, LobVec2 *point) {
    double units_per_metre;
    if (!view_project(view, position, point, &units_per_metre)) return false;
    *point = lob_vec2_scale(*point, 1 / ui->zoom);
    return rect_holds(ui->area, *point) && !ui_target_at(ui, *point).control;
}

static void draw_ends(Ui *ui, const View *view, const Arc *arc, Ink color) {
    const Moment *moments[] = {&arc->launch, &arc->apex, &arc->landing};
    for (int i = 0; i < 2 + arc->lands; i++) {
        LobVec2 point;
        if (!find_point(ui, view, moments[i]->position, &point)) continue;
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

static void draw_card(Ui *ui, const Card *card, Rect area) {
    static const char *const titles[] = {"apex", "air time", "range"};
    ui_fill(ui, area, 6, ink(INK_PANEL, 0.9));
    area = rect_inset(area, UI_GAP + 2, UI_GAP - 2);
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

typedef struct Spots {
    Rect room, taken[MOST_CARDS];
    int count;
} Spots;

static bool is_free(const Ui *ui, const Spots *spots, Rect area) {
    Rect room = spots->room, spaced = rect_inset(area, 1 - UI_GAP, 1 - UI_GAP);
    if (area.x < room.x || area.x + area.width > room.x + room.width || area.y + area.height > room.y + room.height)
        return false;
    for (int i = 0; i < ui->target_count; i++)
        if (rects_overlap(spaced, ui->targets[i].area)) return false;
    for (int i = 0; i < spots->count; i++)
        if (rects_overlap(spaced, spots->taken[i])) return false;
    return true;
}

/// Above the apex if it can be, or else at the free place nearest to that.
static bool find_place(const Ui *ui, const Spots *spots, LobVec2 apex, Rect *area) {
    Rect room = spots->room, wanted = *area;
    wanted.x = round(fmax(fmin(apex.x - area->width / 2, room.x + room.width - area->width), room.x));
    wanted.y = round(fmax(fmin(apex.y - UI_LINE, room.y + room.height) - area->height, room.y));
    double nearest = INFINITY;
    for (int down = -40; down <= 40; down++) {
        for (int across = -40; across <= 40; across++) {
            Rect place = {wanted.x + across * UI_GAP, wanted.y + down * UI_GAP, wanted.width, wanted.height};
            double distance = across * across + down * down * (down > 0 ? 4 : 1);
            if (distance >= nearest || place.y < room.y ||
                rect_holds(rect_inset(place, -UI_LINE + 1, -UI_LINE + 1), apex))
                continue;
            if (!is_free(ui, spots, place)) continue;
            nearest = distance;
            *area = place;
        }
    }
    return isfinite(nearest);
}

static void place_card(Ui *ui, const View *view, const Card *card, Spots *spots) {
    LobVec2 apex, ghost;
    double units_per_metre;
    if (!view_project(view, card->arcs[0].apex.position, &apex, &units_per_metre)) return;
    apex = lob_vec2_scale(apex, 1 / ui->zoom);
    if (card->columns > 1 && find_point(ui, view, card->arcs[1].apex.position, &ghost)) apex.y = fmin(apex.y, ghost.y);
    Rect area = {0, 0, 2 * (UI_GAP + 2) + ceil(ui_text_width(ui, "air time", (Label){.small = true})),
                 4 * CARD_ROW + 2 * (UI_GAP - 2)};
    for (int column = 0; column < card->columns; column++) area.width += column_width(ui, card, column);
    if (!find_place(ui, spots, apex, &area)) return;
    spots->taken[spots->count++] = area;
    draw_card(ui, card, area);
}

void draw_arcs(Window *window, const View *view, Rect room) {
    Card cards[MOST_CARDS];
    int count = 0;
    for (size_t i = 0; i < window->session->scene->series.count && count < MOST_CARDS; i++)
        count += make_card(window, i, &cards[count]);
    for (int i = 0; i < count; i++)
        for (int column = cards[i].columns; column-- > 0;)
            draw_ends(&window->ui, view, &cards[i].arcs[column], column ? INK_FAINT : cards[i].color);
    Spots spots = {room};
    for (int i = 0; i < count; i++) place_card(&window->ui, view, &cards[i], &spots);
}
