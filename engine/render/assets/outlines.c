#include "render/assets/outlines.h"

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

typedef struct Pen {
    Arena *arena;
    GlyphOutline outline;
    double scale;
    LobVec2 at;
} Pen;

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

static LobVec2 scaled(const Pen *pen, const FT_Vector *point) {
    return lob_vec2((double)point->x * pen->scale, (double)point->y * pen->scale);
}

static void draw_to(Pen *pen, LobVec2 point) {
    pen->at = point;
    LIST_ADD(pen->arena, pen->outline.points, point);
    if (!pen->arena->failed) pen->outline.ends.items[pen->outline.ends.count - 1] = pen->outline.points.count;
}

/// The last line of a contour ends at its start, which is added then.
static void start_contour(Pen *pen, LobVec2 point) {
    pen->at = point;
    LIST_ADD(pen->arena, pen->outline.ends, pen->outline.points.count);
}

/// A Bézier curve, in as many equal steps as Wang's formula gives.
static void draw_curve(Pen *pen, const LobVec2 *controls, int degree) {
    double bend = 0;
    for (int i = 2; i <= degree; i++)
        bend = fmax(bend, hypot(controls[i].x - 2 * controls[i - 1].x + controls[i - 2].x,
                                controls[i].y - 2 * controls[i - 1].y + controls[i - 2].y));
    int steps = (int)ceil(sqrt(degree * (degree - 1) * bend / (8 * FLATNESS)));
    for (int step = 1; step < steps; step++) {
        LobVec2 p[4] = {{0}};
        for (int i = 0; i <= degree; i++) p[i] = controls[i];
        for (int count = degree; count > 0; count--)
            for (int i = 0; i < count; i++)
                p[i] = lob_vec2_add(p[i], lob_vec2_scale(lob_vec2_sub(p[i + 1], p[i]), (double)step / steps));
        draw_to(pen, p[0]);
    }
    draw_to(pen, controls[degree]);
}

static int on_move(const FT_Vector *to, void *pen) {
    start_contour(pen, scaled(pen, to));
    return 0;
}

static int on_line(const FT_Vector *to, void *pen) {
    draw_to(pen, scaled(pen, to));
    return 0;
}

static int on_quadratic(const FT_Vector *control, const FT_Vector *to, void *data) {
    Pen *pen = data;
    draw_curve(pen, (LobVec2[]){pen->at, scaled(pen, control), scaled(pen, to)}, 2);
    return 0;
}

static int on_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *data) {
    Pen *pen = data;
    draw_curve(pen, (LobVec2[]){pen->at, scaled(pen, first), scaled(pen, second), scaled(pen, to)}, 3);
    return 0;
}

static void draw_box(Pen *pen) {
    static const LobVec2 CORNERS[] = {{0.07, 0},    {0.57, 0},    {0.57, 0.75}, {0.07, 0.75},
                                      {0.14, 0.07}, {0.14, 0.68}, {0.5, 0.68},  {0.5, 0.07}};
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        if (i % 4 == 0) start_contour(pen, CORNERS[i]);
        draw_to(pen, CORNERS[i]);
    }
    pen->outline.advance = 0.64;
}

GlyphOutline outlines_take_glyph(Outlines *outlines, Arena *arena, TextLine *line) {
    static const FT_Outline_Funcs callbacks = {on_move, on_line, on_quadratic, on_cubic};
    uint32_t code_point = take_code_point(line);
    FT_GlyphSlot glyph = load_glyph(outlines, line->typeface, code_point == '\t' ? ' ' : code_point);
    Pen pen = {arena};
    if (glyph) {
        pen.scale = 1.0 / glyph->face->units_per_EM;
        if (FT_Outline_Get_Orientation(&glyph->outline) == FT_ORIENTATION_FILL_RIGHT)
            FT_Outline_Reverse(&glyph->outline);
        FT_Outline_Decompose(&glyph->outline, &callbacks, &pen);
        pen.outline.advance = (double)glyph->metrics.horiAdvance * pen.scale * (code_point == '\t' ? TAB_SPACES : 1);
    } else {
        draw_box(&pen);
    }
    return arena->failed ? (GlyphOutline){0} : pen.outline;
}
