/// Contours may overlap, within a glyph and between glyphs, so their prisms are combined by booleans. That is done on
/// the floor, where `lob_mesh_extrude` builds, at a size and depth of 1.
#include "render/assets/text_mesh.h"

#include "base/error.h"
#include "base/sort.h"
#include "geometry/bounds.h"
#include "mesh/boolean/unite.h"

#include <lob/mesh_builders.h>
#include <lob/modelling.h>

#include <stdlib.h>

typedef struct Contour {
    LobVec2 *points;
    size_t count;
    double area; ///< Negative for a hole.
} Contour;

typedef struct Setter {
    const LobContext *context;
    LobError *error;
} Setter;

static int compare_contours(const void *first, const void *second) {
    const Contour *a = first, *b = second;
    if (fabs(a->area) != fabs(b->area)) return fabs(a->area) > fabs(b->area) ? -1 : 1;
    return a->points < b->points ? -1 : 1;
}

/// The largest come first, so that a hole follows what it is in.
static Contour *sort_contours(Arena *arena, const GlyphOutline *outline) {
    Contour *contours = arena_array(arena, outline->ends.count, sizeof *contours);
    if (!contours) return NULL;
    for (size_t i = 0, first = 0; i < outline->ends.count; first = outline->ends.items[i++]) {
        Contour *contour = &contours[i];
        *contour = (Contour){outline->points.items + first, outline->ends.items[i] - first};
        for (size_t j = 0; j < contour->count; j++)
            contour->area -= lob_vec2_cross(contour->points[j], contour->points[(j + 1) % contour->count]) / 2;
    }
    stable_sort(contours, outline->ends.count, sizeof *contours, compare_contours);
    return contours;
}

/// Releases both operands, of which the second may be NULL.
static LobMesh *combine(const Setter *setter, LobMesh *a, LobMesh *b, bool adds) {
    LobMesh *result = b ? (adds ? lob_mesh_union : lob_mesh_subtract)(setter->context, a, b, setter->error) : NULL;
    lob_mesh_release(a);
    lob_mesh_release(b);
    return result;
}

/// Leaves `*solid` NULL if the glyph has no ink.
static bool make_solid(const Setter *setter, const Contour *contours, size_t count, LobMesh **solid) {
    for (size_t i = 0; i < count && fabs(contours[i].area) > 1e-9; i++) {
        LobMesh *prism = lob_mesh_extrude(setter->context, contours[i].points, contours[i].count, 1, setter->error);
        *solid = i == 0 ? prism : combine(setter, *solid, prism, contours[i].area > 0);
        if (!*solid) return false;
    }
    return true;
}

static LobMesh *unite_glyphs(const Setter *setter, Arena *arena, const SetText *text) {
    LobMesh **solids = arena_array(arena, text->glyphs.count, sizeof(LobMesh *));
    if (!solids) error_no_memory(setter->error);
    size_t count = 0;
    bool ok = solids;
    for (const GlyphOutline *glyph = text->glyphs.items; ok && glyph < text->glyphs.items + text->glyphs.count;
         glyph++) {
        const Contour *contours = sort_contours(arena, glyph);
        ok =
            contours ? make_solid(setter, contours, glyph->ends.count, &solids[count]) : error_no_memory(setter->error);
        count += solids[count] != NULL;
    }
    LobMesh *united = ok ? unite_solids(setter->context, solids, count, setter->error) : NULL;
    for (size_t i = 0; i < count; i++) lob_mesh_release(solids[i]);
    return united;
}

SetText set_text(Outlines *outlines, Arena *arena, TextLine text) {
    SetText set = {0};
    for (LobVec2 pen = {0}; text.length > 0 && !arena->failed;) {
        if (*text.text == '\n' || *text.text == '\r') {
            if (*text.text == '\n') pen = lob_vec2(0, pen.y - LINE_HEIGHT);
            text.text++, text.length--;
            continue;
        }
        GlyphOutline glyph = outlines_take_glyph(outlines, arena, &text);
        for (size_t i = 0; i < glyph.points.count; i++)
            glyph.points.items[i] = lob_vec2(pen.x + glyph.points.items[i].x, -pen.y - glyph.points.items[i].y);
        LIST_ADD(arena, set.glyphs, glyph);
        pen.x += glyph.advance;
    }
    return set;
}

static LobMesh *stand_up(const Setter *setter, const LobMesh *flat, double size, double depth) {
    LobMatrix centre = lob_mat4_translate(lob_vec3_negate(bounds_center(lob_mesh_data(flat)->bounds)));
    LobMatrix turn = {4, 4, {{size, 0, 0, 0}, {0, 0, -size, 0}, {0, depth, 0, 0}, {0, 0, 0, 1}}};
    LobMatrix whole = lob_matrix_mul(&turn, &centre);
    return lob_mesh_transform(setter->context, flat, &whole, setter->error);
}

LobMesh *text_mesh(const LobContext *context, Arena *arena, const SetText *text, double size, double depth,
                   LobError *error) {
    Setter setter = {context, error};
    LobMesh *flat = unite_glyphs(&setter, arena, text), *mesh = flat ? stand_up(&setter, flat, size, depth) : NULL;
    lob_mesh_release(flat);
    return mesh;
}
