/// Writes the triangles and discs of the 3D passes. SVG has no depth test, so they go from far to near (the painter's
/// algorithm), and are cut where that order is wrong.
#include "base/sort.h"
#include "export/svg/writer.h"
#include "export/visibility/visible_fills.h"

#include <stdlib.h>

/// In units: how far a texel may be from its place, and the size of a patch that is not halved to put it nearer.
static const double MAX_TEXTURE_ERROR = 0.5, MIN_PATCH_SIZE = 8;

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

static void end_face(Svg *svg, Paint paint) {
    // Anti-aliased edges would leave a seam between neighbouring triangles.
    fputs(" shape-rendering=\"crispEdges\"", svg->file);
    svg_end_painted(svg, paint);
}

/// A triangle with the affine mapping that touches `triangle`'s in the middle of `patch`. Sets `*spread` to the
/// fraction by which perspective's scale varies over the patch.
static ScreenTriangle tangent_mapping(const ScreenTriangle *triangle, const Polygon *patch, double *spread) {
    LobVec2 middle = {0};
    double least = INFINITY, most = 0;
    for (int i = 0; i < patch->count; i++) {
        middle = lob_vec2_add(middle, lob_vec2_scale(patch->corners[i], 1.0 / patch->count));
        double inverse_w = triangle_vertex_at(triangle, patch->corners[i]).inverse_w;
        least = lesser(least, inverse_w), most = greater(most, inverse_w);
    }
    *spread = (most - least) / most;
    ScreenTriangle tangent = *triangle;
    ScreenVertex center = triangle_vertex_at(triangle, middle);
    for (ScreenVertex *corner = tangent.corners; corner < tangent.corners + 3; corner++)
        corner->uv = lob_vec2_add(
            center.uv, lob_vec2_scale(lob_vec2_sub(corner->uv, center.uv), corner->inverse_w / center.inverse_w));
    return tangent;
}

/// SVG's patterns have no perspective, so the patch is halved until that makes no difference.
static void write_textured(Svg *svg, const ScreenTriangle *triangle, const Polygon *patch) {
    if (svg->failed || polygon_is_sliver(patch)) return;
    double spread;
    ScreenTriangle tangent = tangent_mapping(triangle, patch, &spread);
    LobBounds bounds = polygon_bounds(patch);
    LobVec3 size = lob_vec3_sub(bounds.max, bounds.min), middle = bounds_center(bounds);
    double longest = greater(size.x, size.y);
    if (longest > MIN_PATCH_SIZE && longest * spread / 4 > MAX_TEXTURE_ERROR) {
        Linear cut = size.x > size.y ? (Linear){1, 0, -middle.x} : (Linear){0, 1, -middle.y};
        for (int side = 0; side < 2; side++, cut = linear_negate(cut)) {
            Polygon half = *patch;
            polygon_clip(&half, cut);
            write_textured(svg, triangle, &half);
        }
    } else if (svg_count_element(svg)) {
        Paint paint = svg_define_paint(svg, &tangent);
        fputs("<polygon points=\"", svg->file);
        svg_write_points(svg, patch->corners, patch->count);
        fputc('"', svg->file);
        end_face(svg, paint);
    }
}

static void write_face(Svg *svg, const Surfaces *surfaces, const Surface *surface, const Pieces *pieces) {
    if (surface->textured < 0) {
        start_pieces(svg, pieces);
        end_face(svg, (Paint){surface->color});
        return;
    }
    const LobVec2 *corners = pieces->corners.items;
    for (size_t i = 0; i < pieces->counts.count; corners += pieces->counts.items[i++]) {
        Polygon piece;
        polygon_set(&piece, corners, pieces->counts.items[i]);
        write_textured(svg, &surfaces->textured.items[surface->textured], &piece);
    }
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
    stable_sort(turns, count, sizeof *turns, compare_turns);
    Fill fill = {0};
    for (size_t i = 0; i < count && !svg->failed && surfaces_check(surfaces); i++) {
        Surface *surface = &surfaces->all.items[turns[i].surface];
        surface->is_painted = find_fill(surfaces, surface, &fill);
        if (!surface->is_painted) continue;
        if (surface->is_disc) write_disc(svg, &surface->disc, &fill);
        else write_face(svg, surfaces, surface, &fill.pieces);
    }
    return !svg->failed && surfaces_check(surfaces);
}
