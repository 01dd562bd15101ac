/// Writes the triangles and discs of the 3D passes. SVG has no depth test, so they go from far to near (the painter's
/// algorithm), and are cut where that order is wrong.
#include "export/svg/writer.h"
#include "export/visibility/visible_fills.h"

#include <stdlib.h>

/// As on the canvas, what can be seen through comes after what cannot, and translucent faces come last.
typedef enum Stage { STAGE_SOLID, STAGE_SEE_THROUGH, STAGE_TRANSLUCENT_FACES } Stage;

typedef struct Turn {
    Stage stage;
    uint32_t surface;
    double nearness;
} Turn;

static int compare_turns(const void *first, const void *second) {
    const Turn *a = first, *b = second;
    if (a->stage != b->stage) return a->stage < b->stage ? -1 : 1;
    if (a->stage != STAGE_TRANSLUCENT_FACES && a->nearness != b->nearness) return a->nearness < b->nearness ? -1 : 1;
    return a->surface < b->surface ? -1 : 1;
}

static Stage stage_of(const Surface *surface) {
    if (surface->opacity == OPACITY_SOLID) return STAGE_SOLID;
    return surface->opacity == OPACITY_HOLED || surface->is_disc ? STAGE_SEE_THROUGH : STAGE_TRANSLUCENT_FACES;
}

/// Starts one element for all the pieces. Each counts toward the limit.
static void start_pieces(Svg *svg, const Pieces *pieces) {
    const LobVec2 *corners = pieces->corners.items;
    bool is_one = pieces->counts.count == 1;
    fputs(is_one ? "<polygon points=\"" : "<path fill-rule=\"nonzero\" clip-rule=\"nonzero\" d=\"", svg->file);
    for (size_t i = 0; i < pieces->counts.count && svg_count_element(svg); corners += pieces->counts.items[i++]) {
        if (!is_one) fputc('M', svg->file);
        svg_write_points(svg, corners, pieces->counts.items[i]);
        if (!is_one) fputc('Z', svg->file);
    }
    fputc('"', svg->file);
}

static void write_disc(Svg *svg, const ScreenDisc *disc, const Fill *fill) {
    if (!svg_count_element(svg)) return;
    size_t id = svg->elements;
    if (fill->is_cut) {
        fprintf(svg->file, "<clipPath id=\"clip%zu\">", id);
        start_pieces(svg, &fill->pieces);
        fputs("/></clipPath>\n", svg->file);
    }
    double outline = lesser(disc->outline_width, disc->radius);
    fprintf(svg->file, "<circle cx=\"%.12g\" cy=\"%.12g\" r=\"%.12g\"", svg_number(disc->center.x),
            svg_number(disc->center.y), svg_number(disc->radius - outline / 2));
    if (fill->is_cut) fprintf(svg->file, " clip-path=\"url(#clip%zu)\"", id);
    svg_end_shape(svg, disc->color, disc->outline_color, outline);
}

static void write_face(Svg *svg, const Surfaces *surfaces, const Surface *surface, const Fill *fill) {
    Paint paint = {surface->color};
    if (surface->textured >= 0) paint = svg_define_paint(svg, &surfaces->textured.items[surface->textured]);
    start_pieces(svg, &fill->pieces);
    // Anti-aliased edges would leave a seam between neighbouring triangles.
    fputs(" shape-rendering=\"crispEdges\"", svg->file);
    svg_end_painted(svg, paint);
}

bool svg_write_fills(Svg *svg, Surfaces *surfaces) {
    Turn *turns = arena_array(&surfaces->arena, surfaces->all.count, sizeof *turns);
    if (!turns) return surfaces_check(surfaces);
    size_t count = 0;
    for (uint32_t i = 0; i < surfaces->all.count; i++) {
        const Surface *surface = &surfaces->all.items[i];
        if (surface->opacity != OPACITY_BLANK && surface->opacity != OPACITY_DIMMING)
            turns[count++] = (Turn){stage_of(surface), i, surfaces->bounds.items[i].min.z};
    }
    qsort(turns, count, sizeof *turns, compare_turns);
    Fill fill = {0};
    for (size_t i = 0; i < count && !svg->failed && surfaces_check(surfaces); i++) {
        Surface *surface = &surfaces->all.items[turns[i].surface];
        surface->is_painted = find_fill(surfaces, surface, &fill);
        if (!surface->is_painted) continue;
        if (surface->is_disc) write_disc(svg, &surface->disc, &fill);
        else write_face(svg, surfaces, surface, &fill);
    }
    return !svg->failed && surfaces_check(surfaces);
}
