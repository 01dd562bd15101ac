/// The operands as facets and patches.
#include "mesh/boolean/boolean.h"
#include "mesh/weld.h"

enum { WHOLE_OUTLINE = 7 };
/// Normals are parallel if their dot product is above this.
static const double PARALLEL_COSINE = 1 - 1e-12;

Triangle facet_triangle(const Boolean *boolean, const Facet *facet) {
    const LobVec3 *points = boolean->points.items;
    return (Triangle){points[facet->points[0]], points[facet->points[1]], points[facet->points[2]]};
}

LobVec2 facet_heights(const Boolean *boolean, const Facet *facet, const Facet *base) {
    const LobVec3 *points = boolean->points.items;
    LobVec3 origin = points[boolean->facets[base->patch].points[0]];
    LobVec2 range = {INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        double height = lob_vec3_dot(lob_vec3_sub(points[facet->points[i]], origin), base->normal);
        range = lob_vec2(height < range.x ? height : range.x, height > range.y ? height : range.y);
    }
    return range;
}

static bool lies_on(const Boolean *boolean, const Facet *facet, const Facet *base) {
    LobVec2 heights = facet_heights(boolean, facet, base);
    return -heights.x <= boolean->tolerance && heights.y <= boolean->tolerance;
}

/// The larger patch has the more accurate plane.
bool facets_are_coplanar(const Boolean *boolean, const Facet *a, const Facet *b) {
    return fabs(lob_vec3_dot(a->normal, b->normal)) > PARALLEL_COSINE &&
           (a->area < b->area ? lies_on(boolean, a, b) : lies_on(boolean, b, a));
}

/// The normal of a long, thin patch leans along it by rounding. This stands it square to the patch's length.
static LobVec3 patch_normal(const Boolean *boolean, const Facet *facets, uint32_t count, LobVec3 cross) {
    LobVec3 origin = boolean->points.items[facets->points[0]], longest = {0};
    for (uint32_t i = 0; i < 3 * count; i++) {
        LobVec3 chord = lob_vec3_sub(boolean->points.items[facets[i / 3].points[i % 3]], origin);
        if (lob_vec3_length2(chord) > lob_vec3_length2(longest)) longest = chord;
    }
    longest = lob_vec3_normalized(longest);
    return lob_vec3_normalized(lob_vec3_add_scaled(cross, longest, -lob_vec3_dot(cross, longest)));
}

/// Gives the facets from `first` one patch, and returns whether it is flat.
static bool make_patch(Boolean *boolean, uint32_t first, uint32_t count, LobVec3 cross) {
    LobVec3 normal = patch_normal(boolean, boolean->facets + first, count, cross);
    bool is_flat = true;
    for (Facet *facet = boolean->facets + first; facet < boolean->facets + first + count; facet++) {
        facet->patch = first;
        facet->normal = normal;
        facet->area = lob_vec3_dot(cross, normal) / 2;
        is_flat &= lies_on(boolean, facet, facet);
    }
    return is_flat;
}

static uint8_t face_outline(const uint32_t *face, LobTriangle triangle, const LobCorner *corners) {
    uint8_t outline = 0;
    for (int i = 0; i < 3; i++)
        if (corners[next_corner(face, triangle.corners[i])].vertex == corners[triangle.corners[(i + 1) % 3]].vertex)
            outline |= 1 << i;
    return outline;
}

/// A face that runs along one edge twice can have a diagonal there too, which would pass for part of its outline.
static bool has_plain_outline(const Facet *facets, uint32_t count) {
    uint32_t edges = 0;
    for (uint32_t i = 0; i < 3 * count; i++) edges += facets[i / 3].outline >> i % 3 & 1;
    return edges == count + 2;
}

static void load_face(Boolean *boolean, const Operand *operand, size_t index) {
    const LobMeshData *data = operand->data;
    const uint32_t *face = data->face_starts + index;
    uint32_t offset = (uint32_t)first_triangle(data, index), first = operand->first_facet + offset;
    uint32_t count = face[1] - face[0] - 2;
    Facet *facets = boolean->facets + first;
    for (uint32_t i = 0; i < count; i++) {
        LobTriangle triangle = data->triangles[offset + i];
        for (int j = 0; j < 3; j++)
            facets[i].points[j] = operand->first_point + data->corners[triangle.corners[j]].vertex;
        facets[i].outline = face_outline(face, triangle, data->corners);
    }
    if (has_plain_outline(facets, count) && make_patch(boolean, first, count, face_cross(data, face[0], count + 2)))
        return;
    for (uint32_t i = 0; i < count; i++) {
        Triangle triangle = facet_triangle(boolean, &facets[i]);
        facets[i].outline = WHOLE_OUTLINE;
        if (!make_patch(boolean, first + i, 1, triangle_cross(&triangle))) facets[i].normal = lob_vec3(0, 0, 0);
    }
}

void load_facets(Boolean *boolean) {
    const LobMeshData *a = boolean->operands[0].data, *b = boolean->operands[1].data;
    boolean->tolerance = weld_tolerance(bounds_union(a->bounds, b->bounds));
    boolean->vertex_count = a->vertex_count + b->vertex_count;
    boolean->facet_count = a->triangle_count + b->triangle_count;
    boolean->facets = arena_array(&boolean->arena, boolean->facet_count, sizeof(Facet));
    boolean->planes = arena_indices(&boolean->arena, boolean->facet_count);
    for (const Operand *operand = boolean->operands; operand < boolean->operands + 2; operand++) {
        const LobMeshData *data = operand->data;
        for (size_t i = 0; i < data->vertex_count; i++) LIST_ADD(&boolean->arena, boolean->points, data->vertices[i]);
        for (size_t i = 0; i < data->face_count && !boolean->arena.failed; i++) load_face(boolean, operand, i);
    }
}

/// A larger bent face might be cut into other triangles the next time, which would change its volume.
void rejoin_quads(Boolean *boolean) {
    for (const Operand *operand = boolean->operands; operand < boolean->operands + 2; operand++) {
        const LobMeshData *data = operand->data;
        for (size_t index = 0; index < data->face_count; index++) {
            const uint32_t *face = data->face_starts + index;
            size_t offset = first_triangle(data, index);
            Facet *facets = boolean->facets + operand->first_facet + offset;
            if (face[1] - face[0] != 4 || facets[0].patch == facets[1].patch) continue;
            for (int i = 0; i < 2 && !facets[0].is_near && !facets[1].is_near; i++) {
                facets[i].patch = facets[0].patch;
                facets[i].outline = face_outline(face, data->triangles[offset + i], data->corners);
                facets[i].normal = lob_vec3(0, 0, 0);
            }
        }
    }
}
