#include "mesh/weld.h"

#include "base/context.h"
#include "base/elementary/real.h"
#include "geometry/bounds.h"
#include "mesh/hash.h"

#include <float.h>

/// In multiples of the tolerance. Cells are wide so that few vertices are near a cell's side, where the neighbouring
/// cell must be searched too.
static const double CELL_WIDTH = 250;

/// How many points ahead the hash table is fetched into the cache.
enum { PREFETCH_DISTANCE = 16 };

typedef struct Slot {
    uint32_t vertex; ///< Its index plus one, or 0 if the slot is empty.
    uint32_t hash;   ///< Of its cell.
} Slot;

/// A spatial hash of the vertices kept so far.
typedef struct Welder {
    LobVec3 *vertices;
    Slot *slots;
    size_t mask;
    double tolerance, cells_per_metre;
    uint32_t count;
} Welder;

typedef struct Cell {
    int64_t x, y, z;
} Cell;

static int64_t rounded(double number) {
    int64_t toward_zero = (int64_t)(number + 0.5);
    return toward_zero - ((double)toward_zero > number + 0.5);
}

/// The origin is at the centre of a cell.
static Cell cell_of(const Welder *welder, LobVec3 point) {
    LobVec3 position = lob_vec3_scale(point, welder->cells_per_metre);
    return (Cell){rounded(position.x), rounded(position.y), rounded(position.z)};
}

static uint32_t hash_of(Cell cell) {
    return (uint32_t)hash_words((uint64_t[]){cell.x, cell.y, cell.z}, 3);
}

/// Returns the slot of a vertex inside `around`, or else the empty slot that ends the cell's probe sequence.
static Slot *search_cell(const Welder *welder, uint32_t hash, LobBounds around) {
    for (size_t i = hash;; i++) {
        Slot *slot = &welder->slots[i & welder->mask];
        if (slot->vertex == 0) return slot;
        const LobVec3 *other = &welder->vertices[slot->vertex - 1];
        if (slot->hash == hash && bounds_overlap(around, (LobBounds){*other, *other})) return slot;
    }
}

/// `hash` is that of the vertex's own cell.
static uint32_t weld_vertex(Welder *welder, LobVec3 vertex, uint32_t hash) {
    LobBounds around = bounds_grown((LobBounds){vertex, vertex}, welder->tolerance);
    Cell low = cell_of(welder, around.min), high = cell_of(welder, around.max), cell;
    bool is_near_side = low.x < high.x || low.y < high.y || low.z < high.z;
    for (cell.x = low.x; is_near_side && cell.x <= high.x; cell.x++)
        for (cell.y = low.y; cell.y <= high.y; cell.y++)
            for (cell.z = low.z; cell.z <= high.z; cell.z++) {
                uint32_t found = search_cell(welder, hash_of(cell), around)->vertex;
                if (found) return found - 1;
            }
    Slot *slot = search_cell(welder, hash, around);
    if (slot->vertex == 0) {
        welder->vertices[welder->count++] = vertex;
        *slot = (Slot){welder->count, hash};
    }
    return slot->vertex - 1;
}

double weld_tolerance(LobBounds bounds) {
    return real_max(WELD_TOLERANCE * bounds_reach(bounds), DBL_MIN);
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
    Welder welder = {points, memory_allocate(scratch, size, sizeof(Slot)), size - 1, tolerance,
                     1 / (tolerance * CELL_WIDTH)};
    if (!welder.slots) return 0;
    uint32_t *hashes = numbers; // each until its point has a number
    for (size_t i = 0; i < count; i++) hashes[i] = hash_of(cell_of(&welder, points[i]));
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            __builtin_prefetch(&welder.slots[hashes[i + PREFETCH_DISTANCE] & welder.mask]);
        numbers[i] = weld_vertex(&welder, points[i], hashes[i]);
    }
    memory_free(scratch, welder.slots, size, sizeof(Slot));
    return welder.count;
}

bool draft_weld(MeshDraft *draft) {
    size_t count = draft->vertex_count;
    uint32_t *numbers = memory_allocate(&draft->scratch, count, sizeof *numbers);
    if (!numbers) return false;
    double tolerance = weld_tolerance(bounds_of(draft->vertices, count));
    draft->vertex_count = weld_points(&draft->scratch, draft->vertices, count, tolerance, numbers);
    bool welded = draft->vertex_count > 0 || count == 0;
    if (welded) renumber_faces(draft, numbers);
    memory_free(&draft->scratch, numbers, count, sizeof *numbers);
    return welded;
}
