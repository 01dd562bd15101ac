/// Contours may overlap, within a glyph and between glyphs, so their prisms are combined by booleans. That is done on
/// the floor, where `lob_mesh_extrude` builds, at a size and depth of 1.
#include "render/assets/text_mesh.h"

#include "base/error.h"
#include "geometry/bounds.h"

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
    Arena arena;
    LIST(LobMesh *) glyphs;
} Setter;

static int compare_contours(const void *first, const void *second) {
    const Contour *a = first, *b = second;
    if (fabs(a->area) != fabs(b->area)) return fabs(a->area) > fabs(b->area) ? -1 : 1;
    return a->points < b->points ? -1 : 1;
}

/// The largest come first, so that a hole follows what it is in. The points are moved to the pen, with -Z as up.
static Contour *place_contours(Arena *arena, GlyphOutline *outline, LobVec2 pen) {
    Contour *contours = arena_array(arena, outline->ends.count, sizeof *contours);
    if (!contours) return NULL;
    for (size_t i = 0, first = 0; i < outline->ends.count; first = outline->ends.items[i++]) {
        Contour *contour = &contours[i];
        *contour = (Contour){outline->points.items + first, outline->ends.items[i] - first};
        for (size_t j = 0; j < contour->count; j++)
            contour->area += lob_vec2_cross(contour->points[j], contour->points[(j + 1) % contour->count]) / 2;
        for (LobVec2 *point = contour->points; point < contour->points + contour->count; point++)
            *point = lob_vec2(pen.x + point->x, -pen.y - point->y);
    }
    qsort(contours, outline->ends.count, sizeof *contours, compare_contours);
    return contours;
}

/// Releases both operands, of which the second may be NULL.
static LobMesh *combine(const Setter *setter, LobMesh *a, LobMesh *b, bool adds) {
    LobMesh *result = b ? (adds ? lob_mesh_union : lob_mesh_subtract)(setter->context, a, b, setter->error) : NULL;
    lob_mesh_release(a);
    lob_mesh_release(b);
    return result;
}

static bool add_glyph(Setter *setter, GlyphOutline outline, LobVec2 pen) {
    const Contour *contours = place_contours(&setter->arena, &outline, pen);
    if (!contours) return error_no_memory(setter->error);
    LobMesh *glyph = NULL;
    for (size_t i = 0; i < outline.ends.count && fabs(contours[i].area) > 1e-9; i++) {
        LobMesh *prism = lob_mesh_extrude(setter->context, contours[i].points, contours[i].count, 1, setter->error);
        glyph = i == 0 ? prism : combine(setter, glyph, prism, contours[i].area > 0);
        if (!glyph) return false;
    }
    for (size_t i = setter->glyphs.count; glyph && i-- > 0;) {
        LobMesh *other = setter->glyphs.items[i];
        if (!bounds_overlap(lob_mesh_data(other)->bounds, lob_mesh_data(glyph)->bounds)) continue;
        setter->glyphs.items[i] = setter->glyphs.items[--setter->glyphs.count];
        if (!(glyph = combine(setter, other, glyph, true))) return false;
    }
    if (glyph) LIST_ADD(&setter->arena, setter->glyphs, glyph);
    if (!setter->arena.failed) return true;
    lob_mesh_release(glyph);
    return error_no_memory(setter->error);
}

static bool set_text(Setter *setter, Outlines *outlines, TextLine text) {
    for (LobVec2 pen = {0}; text.length > 0;) {
        if (*text.text == '\n' || *text.text == '\r') {
            if (*text.text == '\n') pen = lob_vec2(0, pen.y - LINE_HEIGHT);
            text.text++, text.length--;
            continue;
        }
        GlyphOutline outline = outlines_take_glyph(outlines, &setter->arena, &text);
        if (!add_glyph(setter, outline, pen)) return false;
        pen.x += outline.advance;
    }
    return true;
}

static LobMesh *stand_up(const Setter *setter, const LobMesh *flat, double size, double depth) {
    LobMatrix centre = lob_mat4_translate(lob_vec3_negate(bounds_center(lob_mesh_data(flat)->bounds)));
    LobMatrix turn = {4, 4, {{size, 0, 0, 0}, {0, 0, -size, 0}, {0, depth, 0, 0}, {0, 0, 0, 1}}};
    LobMatrix whole = lob_matrix_mul(&turn, &centre);
    return lob_mesh_transform(setter->context, flat, &whole, setter->error);
}

LobMesh *text_mesh(const LobContext *context, Outlines *outlines, TextLine text, double depth, LobError *error) {
    Setter setter = {context, error, arena_start(context)};
    LobMesh *flat = set_text(&setter, outlines, text)
                        ? lob_mesh_merge(context, (const LobMesh **)setter.glyphs.items, setter.glyphs.count, error)
                        : NULL;
    for (size_t i = 0; i < setter.glyphs.count; i++) lob_mesh_release(setter.glyphs.items[i]);
    arena_free(&setter.arena);
    LobMesh *mesh = flat ? stand_up(&setter, flat, text.size, depth) : NULL;
    lob_mesh_release(flat);
    return mesh;
}
