#include "render/assets/outlines.h"

#include "base/elementary/real.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <stdlib.h>

/// The most that a line strays from its curve, as a multiple of the font's size.
static const double FLATNESS = 0.002;

struct Outlines {
    FontSearch *search;
    FT_Library library;
    FT_Face face; ///< The one used last, from `file`.
    FontFile file;
};

typedef struct Tracer {
    Arena *arena;
    GlyphOutline outline;
    double scale;
    LobVec2 at;
} Tracer;

Outlines *outlines_create(void) {
    Outlines *outlines = calloc(1, sizeof *outlines);
    if (outlines && (outlines->search = font_search_create()) && FT_Init_FreeType(&outlines->library) == 0)
        return outlines;
    outlines_destroy(outlines);
    return NULL;
}

void outlines_destroy(Outlines *outlines) {
    if (!outlines) return;
    FT_Done_FreeType(outlines->library);
    font_search_destroy(outlines->search);
    free(outlines);
}

static bool open_face(Outlines *outlines, FontFile file) {
    if (outlines->face && outlines->file.path == file.path && outlines->file.face == file.face) return true;
    FT_Done_Face(outlines->face);
    outlines->face = NULL;
    outlines->file = file;
    return FT_New_Face(outlines->library, file.path, file.face, &outlines->face) == 0;
}

/// NULL if no font has it.
static FT_GlyphSlot load_glyph(Outlines *outlines, Typeface typeface, uint32_t code_point) {
    for (int rank = 0; rank < font_search_count(outlines->search, typeface); rank++) {
        FontFile file;
        if (font_search_match(outlines->search, typeface, rank, code_point, &file) && open_face(outlines, file) &&
            FT_Load_Char(outlines->face, code_point, FT_LOAD_NO_SCALE) == 0 &&
            outlines->face->glyph->format == FT_GLYPH_FORMAT_OUTLINE)
            return outlines->face->glyph;
    }
    return NULL;
}

static LobVec2 scaled(const Tracer *tracer, const FT_Vector *point) {
    return lob_vec2((double)point->x * tracer->scale, (double)point->y * tracer->scale);
}

static void draw_to(Tracer *tracer, LobVec2 point) {
    tracer->at = point;
    LIST_ADD(tracer->arena, tracer->outline.points, point);
    if (!tracer->arena->failed)
        tracer->outline.ends.items[tracer->outline.ends.count - 1] = tracer->outline.points.count;
}

/// The last line of a contour ends at its start, which is added then.
static void start_contour(Tracer *tracer, LobVec2 point) {
    tracer->at = point;
    LIST_ADD(tracer->arena, tracer->outline.ends, tracer->outline.points.count);
}

/// A Bézier curve, in as many equal steps as Wang's formula gives.
static void draw_curve(Tracer *tracer, const LobVec2 *controls, int degree) {
    double bend = 0;
    for (int i = 2; i <= degree; i++)
        bend = real_max(bend, real_hypot(controls[i].x - 2 * controls[i - 1].x + controls[i - 2].x,
                                         controls[i].y - 2 * controls[i - 1].y + controls[i - 2].y));
    int steps = (int)ceil(sqrt(degree * (degree - 1) * bend / (8 * FLATNESS)));
    for (int step = 1; step < steps; step++) {
        LobVec2 p[4] = {{0}};
        for (int i = 0; i <= degree; i++) p[i] = controls[i];
        for (int count = degree; count > 0; count--)
            for (int i = 0; i < count; i++)
                p[i] = lob_vec2_add(p[i], lob_vec2_scale(lob_vec2_sub(p[i + 1], p[i]), (double)step / steps));
        draw_to(tracer, p[0]);
    }
    draw_to(tracer, controls[degree]);
}

static int on_move(const FT_Vector *to, void *tracer) {
    start_contour(tracer, scaled(tracer, to));
    return 0;
}

static int on_line(const FT_Vector *to, void *tracer) {
    draw_to(tracer, scaled(tracer, to));
    return 0;
}

static int on_quadratic(const FT_Vector *control, const FT_Vector *to, void *data) {
    Tracer *tracer = data;
    draw_curve(tracer, (LobVec2[]){tracer->at, scaled(tracer, control), scaled(tracer, to)}, 2);
    return 0;
}

static int on_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *data) {
    Tracer *tracer = data;
    draw_curve(tracer, (LobVec2[]){tracer->at, scaled(tracer, first), scaled(tracer, second), scaled(tracer, to)}, 3);
    return 0;
}

static void draw_box(Tracer *tracer) {
    static const LobVec2 CORNERS[] = {{0.07, 0},    {0.57, 0},    {0.57, 0.75}, {0.07, 0.75},
                                      {0.14, 0.07}, {0.14, 0.68}, {0.5, 0.68},  {0.5, 0.07}};
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        if (i % 4 == 0) start_contour(tracer, CORNERS[i]);
        draw_to(tracer, CORNERS[i]);
    }
    tracer->outline.advance = 0.64;
}

GlyphOutline outlines_take_glyph(Outlines *outlines, Arena *arena, TextLine *line) {
    static const FT_Outline_Funcs callbacks = {on_move, on_line, on_quadratic, on_cubic};
    uint32_t code_point = take_code_point(line);
    FT_GlyphSlot glyph = load_glyph(outlines, line->typeface, code_point == '\t' ? ' ' : code_point);
    Tracer tracer = {arena};
    if (glyph) {
        tracer.scale = 1.0 / glyph->face->units_per_EM;
        if (FT_Outline_Get_Orientation(&glyph->outline) == FT_ORIENTATION_FILL_RIGHT)
            FT_Outline_Reverse(&glyph->outline);
        FT_Outline_Decompose(&glyph->outline, &callbacks, &tracer);
        tracer.outline.advance =
            (double)glyph->metrics.horiAdvance * tracer.scale * (code_point == '\t' ? TAB_SPACES : 1);
    } else {
        draw_box(&tracer);
    }
    return arena->failed ? (GlyphOutline){0} : tracer.outline;
}
