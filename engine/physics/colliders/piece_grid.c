#include "physics/colliders/piece_grid.h"

#include "physics/tiles/tile_map.h"

/// The work of building is kept below that of the queries. There may be ITEMS_PER_QUERY items for each, and a cell for
/// every QUERIES_PER_CELL. Passing over TILES_PER_ITEM cells of a tile map costs as much as an item.
enum { ITEMS_PER_QUERY = 2, MIN_ITEMS = 16, QUERIES_PER_CELL = 16, TILES_PER_ITEM = 32 };
/// A mesh has a tree of its own, so it is taken apart only if its pieces need less than this fraction of the items.
enum { MESH_SHARE = 8 };
/// More cells than BASE_CELLS, and CELLS_PER_ITEM for each item, tell little more.
enum { BASE_CELLS = 2048, CELLS_PER_ITEM = 8 };

static LobVec3 half_of(LobBounds bounds) {
    return lob_vec3_scale(lob_vec3_sub(bounds.max, bounds.min), 0.5);
}

/// Whether the item's slab reaches the box.
static bool slab_meets_box(const GridItem *item, LobBounds box) {
    double middle = lob_vec3_dot(item->axis, bounds_center(box));
    double extent = lob_vec3_dot(lob_vec3_abs(item->axis), half_of(box));
    return middle + extent >= item->low && middle - extent <= item->high;
}

// Packed bounds: six fields of ten bits, so that one subtraction compares them all. The top bit of each takes the
// borrow.

enum { FIELD_BITS = 10, FIELD_MAX = 511 };
static const uint64_t FIELD_TOPS = UINT64_C(0x0802008020080200);

/// The fields grow with `rising` and shrink with `falling`.
static inline uint64_t pack(const PieceGrid *grid, LobVec3 rising, LobVec3 falling) {
    uint64_t fields = 0;
    for (int axis = 0; axis < 3; axis++) {
        double start = lob_vec3_component(grid->corner, axis), scale = lob_vec3_component(grid->packing, axis);
        int up = (int)clamped((lob_vec3_component(rising, axis) - start) * scale, 0, FIELD_MAX);
        int down = FIELD_MAX - (int)clamped((lob_vec3_component(falling, axis) - start) * scale, 0, FIELD_MAX);
        fields = fields << 2 * FIELD_BITS | (uint64_t)(up << FIELD_BITS | down);
    }
    return fields;
}

/// An item is packed from its min and max, and a query from its max and min.
static bool packed_overlap(uint64_t query, uint64_t item) {
    return (((query | FIELD_TOPS) - item) & FIELD_TOPS) == FIELD_TOPS;
}

// Gathering the items.

typedef struct Gatherer {
    PieceGrid *grid;
    Arena *arena;
    ColliderQuery colliders, pieces; ///< A limit below 0 ends either.
    size_t allowance;                ///< Of items.
    size_t wasted;                   ///< Items made for colliders that then proved too large.
    size_t last_piece;               ///< The count of items at which to give up on the collider's pieces.
} Gatherer;

static void add_piece(void *data, const ColliderPiece *piece) {
    Gatherer *gatherer = data;
    if (gatherer->grid->items.count >= gatherer->last_piece) {
        gatherer->pieces.cast.limit = -1;
        return;
    }
    LIST_ADD(gatherer->arena, gatherer->grid->items, piece_item(piece, gatherer->grid->duration));
}

static bool may_take_apart(const Gatherer *gatherer, const Collider *collider) {
    if (is_spinning(collider) || collider->shape.kind == LOB_SHAPE_HULL) return false;
    if (!collider->def.tiles) return true;
    const LobTilesDef *map = &collider->def.tiles->def;
    double side = 2 * magnitude(gatherer->pieces.cast.half) / map->size;
    return lesser(side, (double)map->columns) * lesser(side, (double)map->rows) <=
           (double)gatherer->allowance * TILES_PER_ITEM;
}

static void add_collider(void *data, const Collider *collider) {
    Gatherer *gatherer = data;
    PieceGrid *grid = gatherer->grid;
    size_t before = grid->items.count;
    if (before + gatherer->wasted < gatherer->allowance && may_take_apart(gatherer, collider)) {
        size_t mesh_end = before + MIN_ITEMS + gatherer->allowance / MESH_SHARE;
        bool is_mesh = collider->shape.kind == LOB_SHAPE_MESH && !collider->def.tiles;
        gatherer->last_piece = is_mesh && mesh_end < gatherer->allowance ? mesh_end : gatherer->allowance;
        gatherer->pieces.cast.limit = 1;
        find_pieces_of(&gatherer->pieces, collider, add_piece, gatherer);
        if (gatherer->pieces.cast.limit > 0) return;
        gatherer->wasted += grid->items.count - before;
    }
    grid->items.count = before;
    LIST_ADD(gatherer->arena, grid->items, whole_item(collider, grid->duration));
    if (grid->items.count > 2 * gatherer->allowance) gatherer->colliders.cast.limit = -1;
}

// Sorting them into cells.

/// Cubes cover the items' share of the region, with one more all round that is out of their reach.
static void choose_cells(PieceGrid *grid, double most) {
    LobBounds all = bounds_empty();
    for (size_t i = 0; i < grid->items.count; i++) all = bounds_union(all, grid->items.items[i].bounds);
    all = bounds_grown(all, grid->reach);
    LobVec3 min = bounds_clamp(grid->region, all.min), max = lob_vec3_max(min, bounds_clamp(grid->region, all.max));
    double size = greater(grid->reach, largest_component(lob_vec3_sub(max, min)) / most) / 1.25, count;
    do {
        size *= 1.25, count = 1;
        LobBounds box = bounds_grown((LobBounds){min, max}, size);
        grid->corner = lob_vec3_max(box.min, grid->region.min);
        LobVec3 sides = lob_vec3_sub(lob_vec3_min(box.max, grid->region.max), grid->corner);
        for (int axis = 0; axis < 3; axis++)
            count *= grid->counts[axis] = (int)greater(ceil(lob_vec3_component(sides, axis) / size), 1);
    } while (count > most);
    grid->size = size;
    grid->inverse_size = 1 / size;
    double steps = FIELD_MAX / size;
    grid->packing = lob_vec3(steps / grid->counts[0], steps / grid->counts[1], steps / grid->counts[2]);
}

static LobBounds reach_from(const PieceGrid *grid, const int at[3]) {
    double min[3], max[3];
    for (int axis = 0; axis < 3; axis++) {
        double start = lob_vec3_component(grid->corner, axis) + at[axis] * grid->size;
        min[axis] = at[axis] > 0 ? start : lob_vec3_component(grid->region.min, axis);
        max[axis] = at[axis] + 1 < grid->counts[axis] ? start + grid->size : lob_vec3_component(grid->region.max, axis);
    }
    return bounds_grown((LobBounds){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}}, grid->reach);
}

LobBounds piece_grid_cell_reach(const PieceGrid *grid, size_t cell) {
    int row = (int)cell / grid->counts[0];
    return reach_from(grid, (int[]){(int)cell % grid->counts[0], row % grid->counts[1], row / grid->counts[1]});
}

typedef struct Entry {
    uint32_t cell, item;
} Entry;

typedef LIST(Entry) Entries;

static void add_entries(const PieceGrid *grid, Arena *arena, uint32_t index, Entries *entries) {
    const GridItem *item = &grid->items.items[index];
    LobBounds box = bounds_grown(item->bounds, grid->reach);
    int first[3], last[3], at[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = piece_grid_index(grid, axis, lob_vec3_component(box.min, axis));
        last[axis] = piece_grid_index(grid, axis, lob_vec3_component(box.max, axis));
    }
    for (at[2] = first[2]; at[2] <= last[2]; at[2]++)
        for (at[1] = first[1]; at[1] <= last[1]; at[1]++)
            for (at[0] = first[0]; at[0] <= last[0]; at[0]++)
                if (slab_meets_box(item, reach_from(grid, at)))
                    LIST_ADD(arena, *entries,
                             (Entry){(at[2] * grid->counts[1] + at[1]) * grid->counts[0] + at[0], index});
}

static void fill_cells(PieceGrid *grid, Arena *arena) {
    Entries entries = {0};
    for (uint32_t i = 0; i < grid->items.count; i++) add_entries(grid, arena, i, &entries);
    size_t count = piece_grid_cell_count(grid);
    grid->starts = arena_array(arena, count + 1, sizeof *grid->starts);
    grid->entries = arena_array(arena, entries.count, sizeof *grid->entries);
    grid->boxes = arena_array(arena, grid->items.count, sizeof *grid->boxes);
    if (arena->failed) return;
    for (size_t i = 0; i < grid->items.count; i++)
        grid->boxes[i] = pack(grid, grid->items.items[i].bounds.min, grid->items.items[i].bounds.max);
    for (size_t i = 0; i < entries.count; i++) grid->starts[entries.items[i].cell]++;
    for (size_t i = 0; i < count; i++) grid->starts[i + 1] += grid->starts[i];
    for (size_t i = entries.count; i-- > 0;)
        grid->entries[--grid->starts[entries.items[i].cell]] = entries.items[i].item;
}

bool piece_grid_build(PieceGrid *grid, Arena *arena, const CollisionProxy *proxy, LobBounds region, double reach,
                      double duration, size_t query_count) {
    *grid = (PieceGrid){proxy, duration, region, reach};
    BoxCast cast = {bounds_center(region), {0, 0, 0}, half_of(bounds_grown(region, reach)), 1};
    ColliderQuery query = {proxy, cast, 0, duration, QUERY_SOLIDS};
    Gatherer gatherer = {grid, arena, query, query, MIN_ITEMS + ITEMS_PER_QUERY * query_count};
    find_colliders(&gatherer.colliders, add_collider, &gatherer);
    if (arena->failed || gatherer.colliders.cast.limit < 0) return false;
    size_t useful = BASE_CELLS + CELLS_PER_ITEM * grid->items.count, afforded = 1 + query_count / QUERIES_PER_CELL;
    choose_cells(grid, (double)(useful < afforded ? useful : afforded));
    fill_cells(grid, arena);
    return !arena->failed;
}

// Queries.

bool piece_grid_covers(const PieceGrid *grid, const BoxCast *cast) {
    LobVec3 farthest = lob_vec3_add_scaled(cast->half, lob_vec3_abs(cast->travel), cast->limit);
    return bounds_overlap(grid->region, (LobBounds){cast->origin, cast->origin}) &&
           largest_component(farthest) <= grid->reach;
}

static bool sweep_meets_capsule(const Sweep *sweep, const GridItem *item) {
    LobVec3 middle = lob_vec3_lerp(sweep->from, sweep->to, 0.5);
    double reach = magnitude(lob_vec3_add(lob_vec3_abs(lob_vec3_sub(sweep->to, middle)), sweep->slack));
    double distance = magnitude(lob_vec3_sub(closest_on_segment(item->core, middle), middle));
    return distance <= reach + sweep->radius + item->radius + 2 * SKIN * item->collider->tolerance;
}

static inline bool sweep_meets(const Sweep *sweep, const GridItem *item) {
    double from = lob_vec3_dot(item->axis, sweep->from), to = lob_vec3_dot(item->axis, sweep->to);
    double extent = lob_vec3_dot(lob_vec3_abs(item->axis), sweep->slack) + sweep->radius;
    return (greater(from, to) + extent >= item->low) & (lesser(from, to) - extent <= item->high) &&
           bounds_overlap(sweep->bounds, item->bounds) &&
           (item->kind != ITEM_CAPSULE || sweep_meets_capsule(sweep, item));
}

enum { SEARCH_SIZE = 32 };

/// Gives the items of one cell that a sweep may touch.
typedef struct Search {
    const PieceGrid *grid;
    const Sweep *sweep;
    uint64_t box;
    uint32_t next, end; ///< Of the entries.
    uint32_t near[SEARCH_SIZE], near_count;
} Search;

static inline void start_search(Search *search, const PieceGrid *grid, size_t cell, const Sweep *sweep) {
    search->grid = grid, search->sweep = sweep;
    search->box = pack(grid, sweep->bounds.max, sweep->bounds.min);
    search->next = grid->starts[cell], search->end = grid->starts[cell + 1];
    search->near_count = 0;
}

/// NULL at the end. Bounds are compared several at a go, with no branch to mispredict.
static inline const GridItem *next_item(Search *search) {
    const GridItem *items = search->grid->items.items;
    for (;;) {
        while (search->near_count > 0) {
            const GridItem *item = &items[search->near[--search->near_count]];
            if (sweep_meets(search->sweep, item)) return item;
        }
        if (search->next == search->end) return NULL;
        uint32_t count = 0, end = search->end - search->next > SEARCH_SIZE ? search->next + SEARCH_SIZE : search->end;
        for (uint32_t i = search->next; i < end; i++) {
            search->near[count] = search->grid->entries[i];
            count += packed_overlap(search->box, search->grid->boxes[search->grid->entries[i]]);
        }
        search->next = end, search->near_count = count;
    }
}

bool piece_grid_meets(const PieceGrid *grid, size_t cell, const Sweep *sweep) {
    Search search;
    start_search(&search, grid, cell, sweep);
    return next_item(&search);
}

typedef struct FacetSearch {
    const PieceGrid *grid;
    const Sweep *sweep;
    Facets *facets;
    bool failed;
} FacetSearch;

static void add_facet(FacetSearch *search, const GridItem *item) {
    GridItem *made = &search->facets->made[search->facets->count];
    if (item->kind == ITEM_BOX) *made = face_item(item, search->grid->proxy, search->sweep->from), item = made;
    search->failed |= item->kind > ITEM_PLANE || search->facets->count == MAX_FACETS - 1;
    if (!search->failed) search->facets->items[search->facets->count++] = item;
}

static void make_facet(void *data, const ColliderPiece *piece) {
    FacetSearch *search = data;
    if (search->failed) return;
    GridItem *item = &search->facets->made[search->facets->count];
    *item = piece_item(piece, search->grid->duration);
    if (sweep_meets(search->sweep, item)) add_facet(search, item);
}

bool piece_grid_facets(const PieceGrid *grid, size_t cell, const Sweep *sweep, Facets *facets) {
    Search search;
    start_search(&search, grid, cell, sweep);
    FacetSearch found = {grid, sweep, facets};
    facets->count = 0;
    for (const GridItem *item; !found.failed && (item = next_item(&search));) {
        if (item->kind != ITEM_WHOLE || item->collider->shape.kind != LOB_SHAPE_MESH || is_moving(item->collider)) {
            add_facet(&found, item);
            continue;
        }
        BoxCast cast = {bounds_center(sweep->bounds), {0, 0, 0}, half_of(sweep->bounds), 1};
        find_pieces_of(&(ColliderQuery){grid->proxy, cast, 0, 0, QUERY_SOLIDS}, item->collider, make_facet, &found);
    }
    return !found.failed;
}

void piece_grid_find(const PieceGrid *grid, const ColliderQuery *query, PieceCallback *callback, void *data) {
    const BoxCast *cast = &query->cast;
    BodyShape shape = query->proxy->shape;
    Sweep sweep = sweep_of(cast->origin, lob_vec3_add_scaled(cast->origin, cast->travel, cast->limit),
                           lob_vec3_sub(cast->half, shape.half), shape_radius(shape));
    Search search;
    start_search(&search, grid, piece_grid_cell_at(grid, cast->origin), &sweep);
    ColliderPiece piece;
    for (const GridItem *item; (item = next_item(&search));) {
        if (item->kind == ITEM_WHOLE) find_pieces_of(query, item->collider, callback, data);
        else if (find_piece(query->proxy, item->collider, item->number, cast->origin, &piece)) callback(data, &piece);
    }
}
