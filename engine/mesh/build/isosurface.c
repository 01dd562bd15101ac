/// Marching cubes, with no table. Each side of a cell links the crossings on its edges, as Nielson and Hamann's
/// asymptotic decider says, and the links form the cell's polygons. Neighbours decide their common side alike, so the
/// surface is closed. A layer of outside points round the grid cuts it off at the bounds.
#include "mesh/build/isosurface.h"
#include "base/arena.h"
#include "geometry/bounds.h"
#include "mesh/draft.h"

#include <string.h>

/// A point of the grid has a slot for a vertex on its edge along each axis, and one for a vertex at itself.
enum { AT_POINT = 3, SLOTS = 4, CELL_SLOTS = 8 * SLOTS };
/// A crossing this near the end of an edge is at that end.
static const double END_FRACTION = 1e-9;
/// Counter-clockwise from outside. Bit n of a corner's number is its offset along axis n.
static const int SIDES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};

/// Indices of points count the outside layer, so the first sample is at (1, 1, 1).
typedef struct March {
    MeshDraft draft;
    LobGrid grid;
    const double *samples;
    size_t width, area; ///< The points in a row and in a layer.
    uint8_t *is_inside; ///< For two layers, which take turns.
    uint32_t *vertices; ///< For the slots of those layers: a vertex plus one, or 0.
} March;

typedef struct Cell {
    int at[3], inside; ///< Its first corner, and a bit for each corner.
    double values[8];
} Cell;

bool grid_check(LobGrid grid, LobError *error) {
    LobVec3 size = lob_vec3_sub(grid.bounds.max, grid.bounds.min);
    if (!is_within_coordinate_limit(grid.bounds.min) || !is_within_coordinate_limit(grid.bounds.max))
        return error_set(error, "the bounds are not finite, or are beyond the limit of %g", LOB_MAX_COORDINATE);
    if (size.x <= 0 || size.y <= 0 || size.z <= 0) return error_set(error, "'max' must be above 'min' on every axis");
    if (grid.cells[0] < 1 || grid.cells[1] < 1 || grid.cells[2] < 1)
        return error_set(error, "'cells' must be at least 1 on every axis");
    return (grid.cells[0] + 1.0) * (grid.cells[1] + 1.0) * (grid.cells[2] + 1.0) <= LOB_MAX_GRID_POINTS ||
           error_set(error, "the grid would have more than the limit of %d points", LOB_MAX_GRID_POINTS);
}

static int index_of(const Cell *cell, int corner, int axis) {
    return cell->at[axis] + (corner >> axis & 1);
}

/// NULL in the outside layer.
static const double *sample_at(const March *march, int x, int y, int z) {
    const int *cells = march->grid.cells;
    if (x < 1 || y < 1 || z < 1 || x > cells[0] + 1 || y > cells[1] + 1 || z > cells[2] + 1) return NULL;
    return &march->samples[((size_t)(z - 1) * (cells[1] + 1) + y - 1) * (cells[0] + 1) + x - 1];
}

static uint32_t vertex_on_edge(March *march, const Cell *cell, int edge) {
    int corner = edge / SLOTS, slot = edge % SLOTS, other = corner | 1 << slot;
    double fraction = cell->values[corner] / (cell->values[corner] - cell->values[other]), position[3];
    if (!(fraction < 1 - END_FRACTION)) corner = other, fraction = 0;
    if (fraction < END_FRACTION) slot = AT_POINT;
    size_t point = index_of(cell, corner, 2) % 2 * march->area + index_of(cell, corner, 1) * march->width +
                   index_of(cell, corner, 0);
    uint32_t *vertex = &march->vertices[SLOTS * point + slot];
    if (*vertex) return *vertex - 1;
    for (int axis = 0; axis < 3; axis++)
        position[axis] =
            grid_coordinate(&march->grid, axis, index_of(cell, corner, axis) - 1 + (axis == slot) * fraction);
    *vertex = draft_add_vertex(&march->draft, lob_vec3(position[0], position[1], position[2])) + 1;
    return *vertex - 1;
}

static int edge_between(int a, int b) {
    return (a & b) * SLOTS + (a ^ b) / 2;
}

/// Links each edge on which the side's border goes in to one on which it comes out. Returns a bit for each of the
/// first.
static uint32_t link_side(const Cell *cell, const int corners[4], uint8_t links[CELL_SLOTS]) {
    uint32_t linked = 0;
    for (int i = 0; i < 4; i++) {
        int a = corners[i], b = corners[(i + 1) % 4], c = corners[(i + 2) % 4], d = corners[(i + 3) % 4];
        if (cell->inside >> a & 1 || !(cell->inside >> b & 1)) continue;
        bool goes_on = cell->inside >> c & 1, ends_inside = cell->inside >> d & 1;
        if (!goes_on && ends_inside) goes_on = cell->values[b] * cell->values[d] > cell->values[a] * cell->values[c];
        links[edge_between(a, b)] = !goes_on      ? edge_between(b, c)
                                    : ends_inside ? edge_between(d, a)
                                                  : edge_between(c, d);
        linked |= 1u << edge_between(a, b);
    }
    return linked;
}

/// Normals are smoothing groups: one for the surface, and one for each side of the bounds.
static void add_polygons(March *march, Cell *cell) {
    double group[3];
    for (int axis = 0; axis < 3; axis++)
        group[axis] = (cell->at[axis] > march->grid.cells[axis]) - (cell->at[axis] == 0);
    for (int i = 0; i < 8; i++) {
        const double *sample = sample_at(march, index_of(cell, i, 0), index_of(cell, i, 1), index_of(cell, i, 2));
        cell->values[i] = !sample ? INFINITY : *sample < -1e150 ? -1e150 : *sample;
    }
    uint8_t links[CELL_SLOTS];
    uint32_t unused = 0;
    for (int side = 0; side < 6; side++) unused |= link_side(cell, SIDES[side], links);
    for (int first = 0; unused; first++) {
        LobCorner corners[12];
        size_t count = 0;
        for (int edge = first; unused >> edge & 1; edge = links[edge]) {
            unused &= ~(1u << edge);
            corners[count] = (LobCorner){vertex_on_edge(march, cell, edge), {group[0], group[1], group[2]}};
            count += count == 0 || corners[count].vertex != corners[count - 1].vertex;
        }
        if (count > 1 && corners[0].vertex == corners[count - 1].vertex) count--;
        if (count >= 3) draft_add_face(&march->draft, corners, count);
    }
}

static void start_layer(March *march, int z) {
    uint8_t *is_inside = memset(march->is_inside + z % 2 * march->area, 0, march->area);
    memset(march->vertices + z % 2 * SLOTS * march->area, 0, SLOTS * march->area * sizeof(uint32_t));
    const double *sample = sample_at(march, 1, 1, z);
    for (int y = 1; sample && y <= march->grid.cells[1] + 1; y++) {
        for (int x = 1; x <= march->grid.cells[0] + 1; x++, sample++) {
            is_inside[y * march->width + x] = *sample < 0;
            if (isnan(*sample))
                draft_fail(&march->draft, "the field is NaN at (%g, %g, %g)", grid_coordinate(&march->grid, 0, x - 1),
                           grid_coordinate(&march->grid, 1, y - 1), grid_coordinate(&march->grid, 2, z - 1));
        }
    }
}

static void march_row(March *march, int y, int z) {
    const uint8_t *near = march->is_inside + z % 2 * march->area + y * march->width,
                  *far = march->is_inside + (z + 1) % 2 * march->area + y * march->width;
    size_t up = march->width;
    for (int x = 1, inside = 0; x <= march->grid.cells[0] + 2; x++) {
        inside = (inside >> 1 & 0x55) | near[x] << 1 | near[x + up] << 3 | far[x] << 5 | far[x + up] << 7;
        if (inside != 0 && inside != 0xff) add_polygons(march, &(Cell){{x - 1, y, z}, inside});
    }
}

LobMesh *lob_mesh_isosurface(const LobContext *context, LobGrid grid, const double *samples, LobError *error) {
    if (!grid_check(grid, error)) return NULL;
    March march = {draft_start(context, error), grid, samples, grid.cells[0] + 3};
    march.area = march.width * (grid.cells[1] + 3);
    march.draft.keep_vertices = march.draft.smooth = march.draft.may_be_empty = true;
    Arena arena = arena_start(context);
    march.is_inside = arena_array(&arena, march.area, 2);
    march.vertices = arena_array(&arena, march.area, 2 * SLOTS * sizeof(uint32_t));
    for (int z = 0; z <= grid.cells[2] + 1 && draft_check_memory(&march.draft, !arena.failed); z++) {
        start_layer(&march, z + 1);
        for (int y = 0; y <= grid.cells[1] + 1 && !march.draft.failed; y++) march_row(&march, y, z);
    }
    arena_free(&arena);
    LobMesh *mesh = draft_finish(&march.draft);
    if (mesh) mesh->is_one_surface = true;
    return mesh;
}
