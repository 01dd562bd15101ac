#include "app/workbench/pictures/fans.h"

#include "app/workbench/pictures/trails.h"

/// With no colour of its own, the brush takes each trace's.
static void draw_run(Brush brush, const SeriesList *own, const SeriesList *other, Tick first, Tick last,
                     ThemeColor color) {
    for (size_t i = 0; i < own->count; i++) {
        const Series *series = own->items[i].width == 3 ? series_find(other, series_key(&own->items[i])) : NULL;
        if (!series || !trails_differ(&series->samples, &own->items[i].samples, first, last)) continue;
        brush.color = theme_color(color ? color : series_color(i), brush.color.a);
        draw_trail(brush, (Trail){&series->samples, &own->items[i].samples}, first, last);
    }
}

static void draw_futures(Brush brush, const SeriesList *own, const Futures *futures) {
    const Search *search = &futures->search;
    for (const Trial *trial = search->trials; trial < search->trials + search->count; trial++)
        if (search_is_on_grid(search, trial->value))
            draw_run(brush, own, trial->data, futures->first, futures->last, 0);
}

/// Those that reach the mark lie on top.
static void draw_slack(Brush brush, const SeriesList *own, const Slack *slack) {
    for (int reaches = 0; reaches < 2; reaches++)
        for (const ShiftedRun *arc = slack->arcs; arc < slack->arcs + slack->arc_count; arc++)
            if (arc->reaches == reaches)
                draw_run(brush, own, &arc->series, slack->press.down + arc->shift - 1, arc->last,
                         reaches ? COLOR_GOOD : COLOR_ERROR);
}

void draw_fans(const Inquiry *inquiry, Canvas *canvas, const View *view) {
    const SeriesList *own = &inquiry->pins.session->scene->series;
    Brush brush = {canvas, view, ui_zoom(view->size), {.a = inquiry->tuning.grip == GRIP_NONE ? 0.34 : 0.18}};
    draw_futures(brush, own, &inquiry->tuning.futures);
    brush.color.a = 0.6;
    if (!inquiry->tuning.futures.pins) draw_slack(brush, own, &inquiry->timing.slack);
}
