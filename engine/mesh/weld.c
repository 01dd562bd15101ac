#include "mesh/weld.h"

#include "base/context.h"
#include "geometry/bounds.h"
#include "mesh/hash.h"

#include <float.h>

/// In multiples of the tolerance. Cells are wide so that few vertices are near a cell's side, where the neighbouring
/// cell must be searched too.
static const double CELL_WIDTH = 250;

/// A spatial hash of the vertices kept so far. A slot holds a vertex's index plus one, or 0 if it is empty.
typedef struct Welder {
    LobVec3 *vertices;
    uint32_t *slots, count;
    size_t mask;
    double tolerance;
} Welder;

typedef struct Cell {
    int64_t x, y, z;
} Cell;

/// The origin is at the centre of a cell.
static Cell cell_of(const Welder *welder, LobVec3 point) {
    LobVec3 position = lob_vec3_scale(point, 1 / (welder->tolerance * CELL_WIDTH));
    return (Cell){(int64_t)floor(position.x + 0.5), (int64_t)floor(position.y + 0.5), (int64_t)floor(position.z + 0.5)};
}

/// Returns the slot of a vertex inside `around`, or else the empty slot that ends the cell's probe sequence.
static uint32_t *search_cell(const Welder *welder, Cell cell, LobBounds around) {
    size_t slot = hash_words((uint64_t[]){cell.x, cell.y, cell.z}, 3) & welder->mask;
    for (; welder->slots[slot]; slot = (slot + 1) & welder->mask) {
        LobVec3 other = welder->vertices[welder->slots[slot] - 1];
        if (bounds_overlap(around, (LobBounds){other, other})) break;
    }
    return &welder->slots[slot];
}

static uint32_t weld_vertex(Welder *welder, LobVec3 vertex) {
    LobBounds around = bounds_grown((LobBounds){vertex, vertex}, welder->tolerance);
    Cell low = cell_of(welder, around.min), high = cell_of(welder, around.max), cell;
    for (cell.x = low.x; cell.x <= high.x; cell.x++)
        for (cell.y = low.y; cell.y <= high.y; cell.y++)
            for (cell.z = low.z; cell.z <= high.z; cell.z++) {
                uint32_t found = *search_cell(welder, cell, around);
                if (found) return found - 1;
            }
    *search_cell(welder, cell_of(welder, vertex), around) = welder->count + 1;
    welder->vertices[welder->count] = vertex;
    return welder->count++;
}

static double weld_tolerance(const MeshDraft *draft) {
    return fmax(WELD_TOLERANCE * bounds_reach(bounds_of(draft->vertices, draft->vertex_count)), DBL_MIN);
}

/// Averages the normals and UVs of two corners whose edge has collapsed to a point, as at a sphere's pole.
static void merge_corners(LobCorner *kept, const LobCorner *other) {
    if (!lob_vec3_equal(kept->normal, other->normal))
        kept->normal = lob_vec3_normalized(lob_vec3_add(kept->normal, other->normal));
    kept->uv = lob_vec2_add(lob_vec2_scale(kept->uv, 0.5), lob_vec2_scale(other->uv, 0.5));
}

/// Copies the corners from `first` up to `end` to `kept`, with their welded vertex indices, and merges neighbours that
/// now share a vertex. Returns how many are left.
static uint32_t renumber_face(LobCorner *kept, const LobCorner *first, const LobCorner *end, const uint32_t *numbers) {
    uint32_t count = 0;
    for (; first < end; first++) {
        LobCorner corner = {numbers[first->vertex], first->normal, first->uv};
        if (count > 0 && kept[count - 1].vertex == corner.vertex) merge_corners(&kept[count - 1], &corner);
        else kept[count++] = corner;
    }
    if (count > 1 && kept[count - 1].vertex == kept->vertex) merge_corners(kept, &kept[--count]);
    return count;
}

static void renumber_faces(MeshDraft *draft, const uint32_t *numbers) {
    size_t faces = draft->face_count;
    draft->face_count = draft->corner_count = 0;
    for (uint32_t face = 0, first = 0; face < faces; face++) {
        uint32_t end = draft->face_starts[face + 1];
        uint32_t count =
            renumber_face(draft->corners + draft->corner_count, draft->corners + first, draft->corners + end, numbers);
        first = end;
        if (count < 3) continue;
        draft->corner_count += count;
        draft->face_starts[++draft->face_count] = (uint32_t)draft->corner_count;
    }
}

size_t weld_points(const LobContext *scratch, LobVec3 *points, size_t count, double tolerance, uint32_t *numbers) {
    size_t size = hash_table_size(count);
    Welder welder = {points, memory_allocate(scratch, size, sizeof(uint32_t)), 0, size - 1, tolerance};
    if (!welder.slots) return 0;
    for (size_t i = 0; i < count; i++) numbers[i] = weld_vertex(&welder, points[i]);
    memory_free(scratch, welder.slots, size, sizeof(uint32_t));
    return welder.count;
}

bool draft_weld(MeshDraft *draft) {
    size_t count = draft->vertex_count;
    uint32_t *numbers = memory_allocate(&draft->scratch, count, sizeof *numbers);
    if (!numbers) return false;
    draft->vertex_count = weld_points(&draft->scratch, draft->vertices, count, weld_tolerance(draft), numbers);
    bool welded = draft->vertex_count > 0 || count == 0;
    if (welded) renumber_faces(draft, numbers);
    memory_free(&draft->scratch, numbers, count, sizeof *numbers);
    return welded;
}
