#include "export/visibility/surfaces.h"

#include "base/elementary/real.h"
#include "base/error.h"
#include "mesh/hash.h"
#include "platform/interrupts.h"

#include <string.h>

/// In units: how far a disc's polygon may stray from it, and the room left round it for anti-aliasing.
static const double DISC_TOLERANCE = 0.1, DISC_MARGIN = 1;
/// In units. It exceeds the rounding error of a line's ends, which are floats.
static const double BOUNDS_MARGIN = 0.01;

static double widest_line(const DrawList *list) {
    double widest = 0;
    for (const Command *command = NULL; (command = draw_list_next(list, command, PASS_LINES));)
        widest = greater(widest, command->style.width);
    return widest;
}

Surfaces surfaces_new(const DrawList *list, const View *view, LobError *error) {
    LobBounds picture = {.max = {view->size.x, view->size.y, 0}};
    return (Surfaces){{projection_from_view(view, 1), .error = error},
                      arena_start(NULL),
                      bounds_grown(picture, widest_line(list) / 2 + 2),
                      argb_with_alpha(argb_from_color(list->background), 255)};
}

void surfaces_free(Surfaces *surfaces) {
    bvh_free(NULL, &surfaces->faces);
    bvh_free(NULL, &surfaces->discs);
    bvh_free(NULL, &surfaces->dimming_faces);
    arena_free(&surfaces->arena);
}

bool surfaces_check(Surfaces *surfaces) {
    Projector *projector = &surfaces->projector;
    if (projector->failed) return false;
    if (surfaces->arena.failed) error_no_memory(projector->error);
    else if (interrupt_has_arrived()) error_set(projector->error, "interrupted");
    else if (surfaces->all.count > MAX_SURFACES)
        error_set(projector->error, "an SVG may have at most %d triangles and discs in view", MAX_SURFACES);
    else if (surfaces->tests > MAX_VISIBILITY_TESTS)
        error_set(projector->error, "too much overlaps: an SVG may take at most %d million tests of what hides what",
                  MAX_VISIBILITY_TESTS / 1000000);
    else return true;
    projector->failed = true;
    return false;
}

double surfaces_nearness(const Surfaces *surfaces, double reversed_z) {
    const Projection *projection = &surfaces->projector.projection;
    double nearness = projection->is_ortho ? reversed_z : real_log(greater(reversed_z, DBL_MIN));
    return clamped(nearness * fabs(projection->focal), -1e30, 1e30);
}

int disc_sides(const ScreenDisc *disc, double margin, Linear sides[MAX_CIRCLE_SIDES]) {
    int count = circle_side_count(disc->radius, DISC_TOLERANCE, MAX_CIRCLE_SIDES);
    LobVec2 inward = {1, 0}, turn = lob_vec2_polar(1, 2 * LOB_PI / count);
    for (int i = 0; i < count; i++, inward = lob_vec2_cmul(inward, turn))
        sides[i] =
            (Linear){inward.x, inward.y, disc->radius + margin - inward.x * disc->center.x - inward.y * disc->center.y};
    return count;
}

void surface_outline(const Surfaces *surfaces, const Surface *surface, Polygon *outline) {
    Linear round[MAX_CIRCLE_SIDES];
    int count = surface->is_disc ? disc_sides(&surface->disc, DISC_MARGIN, round) : 3;
    polygon_from_bounds(outline, surfaces->frame);
    for (int i = 0; i < count; i++) polygon_clip(outline, surface->is_disc ? round[i] : surface->sides[i]);
}

ScreenVertex triangle_vertex_at(const ScreenTriangle *triangle, LobVec2 point) {
    LobVec2 sum = {0};
    double total = 0, whole_area = 0;
    for (int i = 0; i < 3; i++) {
        ScreenPoint b = triangle->corners[(i + 1) % 3].point, c = triangle->corners[(i + 2) % 3].point;
        double area = lob_vec2_cross(lob_vec2(b.x - point.x, b.y - point.y), lob_vec2(c.x - point.x, c.y - point.y));
        double weight = area * triangle->corners[i].inverse_w;
        sum = lob_vec2_add(sum, lob_vec2_scale(triangle->corners[i].uv, weight));
        total += weight, whole_area += area;
    }
    return (ScreenVertex){{point.x, point.y}, lob_vec2_scale(sum, 1 / total), total / whole_area};
}

/// Leaves it out if it is outside the frame, or seen edge on.
static void add_surface(Surfaces *surfaces, const Surface *surface) {
    Polygon outline;
    surface_outline(surfaces, surface, &outline);
    if (polygon_is_sliver(&outline) || !surfaces_check(surfaces)) return;
    double farthest = INFINITY, nearest = -INFINITY;
    for (int i = 0; i < outline.count; i++) {
        double reversed_z = linear_at(surface->reversed_z, outline.corners[i]);
        farthest = lesser(farthest, reversed_z), nearest = greater(nearest, reversed_z);
    }
    LobBounds bounds = polygon_bounds(&outline);
    bounds.min.z = surfaces_nearness(surfaces, farthest);
    bounds.max.z = surfaces_nearness(surfaces, nearest);
    LIST_ADD(&surfaces->arena, surfaces->all, *surface);
    LIST_ADD(&surfaces->arena, surfaces->bounds, bounds_grown(bounds, BOUNDS_MARGIN));
}

static bool has_holes(Surfaces *surfaces, const Image *image) {
    for (size_t i = surfaces->textures.count; i-- > 0; surfaces->tests++)
        if (surfaces->textures.items[i].pixels == image->pixels) return surfaces->textures.items[i].has_holes;
    Texture texture = {image->pixels};
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        texture.has_holes |= !argb_is_opaque(image->pixels[i]);
    LIST_ADD(&surfaces->arena, surfaces->textures, texture);
    return texture.has_holes;
}

static Opacity opacity_of(Surfaces *surfaces, const ScreenTriangle *triangle) {
    if (triangle->pass == PASS_DIMMING) return OPACITY_DIMMING;
    if (!argb_is_opaque(triangle->color)) return OPACITY_TRANSLUCENT;
    if (triangle->texture) return has_holes(surfaces, triangle->texture) ? OPACITY_HOLED : OPACITY_SOLID;
    return triangle->color == surfaces->background ? OPACITY_BLANK : OPACITY_SOLID;
}

void surfaces_add_triangle(Surfaces *surfaces, const ScreenTriangle *triangle) {
    // The corner nearest to the picture comes first, since the others may be too far away to be precise.
    int first = 0;
    LobVec2 points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = lob_vec2(triangle->corners[i].point.x, triangle->corners[i].point.y);
        if (fabs(points[i].x) + fabs(points[i].y) < fabs(points[first].x) + fabs(points[first].y)) first = i;
    }
    ScreenPoint a = triangle->corners[first].point, b = triangle->corners[(first + 1) % 3].point,
                c = triangle->corners[(first + 2) % 3].point;
    LobVec3 normal = lob_vec3_cross(lob_vec3(b.x - a.x, b.y - a.y, b.reversed_z - a.reversed_z),
                                    lob_vec3(c.x - a.x, c.y - a.y, c.reversed_z - a.reversed_z));
    double dx = -normal.x / normal.z, dy = -normal.y / normal.z;
    Surface surface = {.reversed_z = {dx, dy, a.reversed_z - dx * a.x - dy * a.y}, triangle->color, -1};
    if (!isfinite(surface.reversed_z.at_origin)) return;
    surface.opacity = opacity_of(surfaces, triangle);
    for (int i = 0; i < 3; i++) {
        Linear side = side_through(points[i], points[(i + 1) % 3]);
        surface.sides[i] = normal.z > 0 ? side : linear_negate(side);
    }
    if (triangle->texture) surface.textured = (int32_t)surfaces->textured.count;
    size_t count = surfaces->all.count;
    add_surface(surfaces, &surface);
    if (triangle->texture && surfaces->all.count > count) LIST_ADD(&surfaces->arena, surfaces->textured, *triangle);
}

static void take_triangle(Projector *self, const ScreenTriangle *triangle) {
    surfaces_add_triangle((Surfaces *)self, triangle);
}

static void take_disc(Projector *self, const ScreenDisc *disc) {
    bool has_ring = disc->outline_width > 0 && argb_is_opaque(disc->outline_color);
    Opacity opacity = argb_is_opaque(disc->color) ? OPACITY_SOLID : has_ring ? OPACITY_HOLED : OPACITY_TRANSLUCENT;
    add_surface((Surfaces *)self,
                &(Surface){{.disc = *disc}, {0, 0, disc->center.reversed_z}, disc->color, -1, opacity, true});
}

void surfaces_add_scene(Surfaces *surfaces, const DrawList *list) {
    Projector *projector = &surfaces->projector;
    projector->draw_triangle = take_triangle;
    projector->draw_disc = take_disc;
    for (Pass pass = PASS_OPAQUE; pass < PASS_LINES && !projector->failed; pass *= 2)
        projector->failed = !project_pass(projector, list, pass);
}

/// The tree that a surface belongs in, if any.
static const Bvh *tree_of(const Surfaces *surfaces, const Surface *surface) {
    if (surface->opacity == OPACITY_TRANSLUCENT) return NULL;
    if (surface->opacity == OPACITY_DIMMING) return &surfaces->dimming_faces;
    return surface->is_disc ? &surfaces->discs : &surfaces->faces;
}

/// All that decides what a surface without holes hides.
typedef struct Footprint {
    uint64_t words[12];
} Footprint;

static Footprint footprint_of(const Surface *surface) {
    Linear parts[4] = {surface->reversed_z};
    if (surface->is_disc) parts[1] = (Linear){surface->disc.center.x, surface->disc.center.y, surface->disc.radius};
    else memcpy(parts + 1, surface->sides, sizeof surface->sides);
    Footprint footprint;
    memcpy(&footprint, parts, sizeof parts);
    return footprint;
}

/// Looks the surface up in a hash table of `size` slots, and adds it if it is new.
static bool is_copy(const Surface **table, size_t size, const Surface *surface) {
    Footprint footprint = footprint_of(surface);
    size_t slot = hash_words(footprint.words, COUNT_OF(footprint.words)) % size;
    for (; table[slot]; slot = (slot + 1) % size) {
        Footprint other = footprint_of(table[slot]);
        if (memcmp(&other, &footprint, sizeof other) == 0) return true;
    }
    table[slot] = surface;
    return false;
}

/// Of many copies in one place, such as new particles, only the last goes in, or every query would meet them all.
static void build_tree(Surfaces *surfaces, Bvh *bvh) {
    Arena arena = arena_start(NULL);
    size_t most = surfaces->all.count, count = 0;
    LobBounds *boxes = arena_array(&arena, most, sizeof *boxes);
    uint32_t *indices = arena_array(&arena, most, sizeof *indices);
    const Surface **table = arena_array(&arena, 2 * most, sizeof(const Surface *));
    for (size_t i = most; i-- > 0 && !arena.failed;) {
        const Surface *surface = &surfaces->all.items[i];
        if (tree_of(surfaces, surface) != bvh) continue;
        if (surface->opacity != OPACITY_HOLED && is_copy(table, 2 * most, surface)) continue;
        boxes[count] = surfaces->bounds.items[i];
        indices[count++] = (uint32_t)i;
    }
    surfaces->arena.failed |= arena.failed || !bvh_build(NULL, bvh, boxes, count);
    for (size_t i = 0; i < bvh->item_count; i++) bvh->items[i] = indices[bvh->items[i]];
    arena_free(&arena);
}

bool surfaces_index(Surfaces *surfaces) {
    if (!surfaces_check(surfaces)) return false;
    build_tree(surfaces, &surfaces->faces);
    build_tree(surfaces, &surfaces->discs);
    build_tree(surfaces, &surfaces->dimming_faces);
    return surfaces_check(surfaces);
}
