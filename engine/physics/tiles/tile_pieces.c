#include "physics/tiles/tile_pieces.h"

#include "shapes/flatten.h"

/// Cells. `cell_at` looks no farther than this for a tile that reaches out of its cell.
enum { MAX_REACH = 64 };

static bool tiles_abut(const TiledShape *shape) {
    const LobShape *tile = shape->tile.shape;
    return !shape->apart && tile->kind == LOB_SHAPE_BOX && is_unturned(tile->box.rotation) &&
           tile->box.size.x == shape->map->size;
}

static LobVec3 turned_center(const TiledShape *shape, size_t row, double column) {
    LobVec3 center = first_tile_center(shape->map, shape->tile.flat);
    center.x += column * shape->map->size;
    center.y -= (double)row * shape->map->size;
    return is_unturned(shape->tile.rotation) ? center : lob_quat_rotate(shape->tile.rotation, center);
}

static void place_run(const TiledShape *shape, size_t row, size_t first, size_t length, ConvexPiece *piece) {
    LobVec3 middle = turned_center(shape, row, (double)first + (double)(length - 1) / 2);
    place_shape(piece, shape->tile.shape, &(Frame){middle, shape->tile.rotation});
    piece->half.x *= (double)length;
    if (shape->tile.flat) piece->half.z = greater(piece->half.z, PRISM_DEPTH_RATIO * piece->half.x);
}

bool find_tile_piece(const TiledShape *shape, uint32_t number, ConvexPiece *piece) {
    const LobTilesDef *map = shape->map;
    size_t cell = number / NUMBERS_IN_CELL, row = cell / map->columns, column = cell % map->columns;
    size_t length = tiles_abut(shape) ? number % NUMBERS_IN_CELL + 1 : 1;
    if (row >= map->rows || column + length > map->columns) return false;
    for (size_t i = 0; i < length; i++)
        if (map->signs[cell + i] != shape->sign) return false;
    if (tiles_abut(shape)) place_run(shape, row, column, length, piece);
    else if (!find_shape_piece(&shape->tile, number % NUMBERS_IN_CELL, piece)) return false;
    else shift_piece(piece, turned_center(shape, row, (double)column));
    return true;
}

/// A cast along the map's columns or rows, in cells: at time t, it reaches the tiles from `low` + t * `speed` to
/// `high` + t * `speed`.
typedef struct Reach {
    double low, high, speed;
    size_t count;
} Reach;

/// Cells in the order in which a cast reaches them. It is empty if `step` leads away from `last`.
typedef struct CellRange {
    long first, last, step;
} CellRange;

static CellRange cells_reached(const Reach *reach, double start, double end) {
    bool backward = reach->speed < 0;
    double count = (double)reach->count;
    long low = (long)ceil(clamped(reach->low + (backward ? end : start) * reach->speed, 0, count));
    long high = (long)floor(clamped(reach->high + (backward ? start : end) * reach->speed, -1, count - 1));
    return backward ? (CellRange){high, low, -1} : (CellRange){low, high, 1};
}

static bool is_within(CellRange range, long cell) {
    return (range.last - cell) * range.step >= 0;
}

/// Narrows the times from `*start` to `*end` to those at which the cast reaches the cells from `first` to `last`.
static void clip_times(const Reach *reach, double first, double last, double *start, double *end) {
    if (reach->speed != 0) bvh_clip_to_slab(first - reach->high, last - reach->low, 1 / reach->speed, start, end);
}

size_t cell_at(const TiledShape *shape, LobVec3 point) {
    const LobTilesDef *map = shape->map;
    LobVec3 at = lob_vec3_sub(unrotate(shape->tile.rotation, point), first_tile_center(map, shape->tile.flat));
    double x = at.x / map->size, y = -at.y / map->size, least = INFINITY;
    double reach = lesser(1 + tile_reach(shape->tile.shape) / map->size, MAX_REACH);
    CellRange columns = cells_reached(&(Reach){x - reach, x + reach, 0, map->columns}, 0, 0);
    CellRange rows = cells_reached(&(Reach){y - reach, y + reach, 0, map->rows}, 0, 0);
    size_t nearest = 0;
    for (long row = rows.first; row <= rows.last; row++)
        for (long column = columns.first; column <= columns.last; column++) {
            size_t cell = (size_t)row * map->columns + (size_t)column;
            double square = (x - (double)column) * (x - (double)column) + (y - (double)row) * (y - (double)row);
            if (map->signs[cell] == shape->sign && square < least) least = square, nearest = cell;
        }
    return nearest;
}

typedef struct TileSearch {
    const TiledShape *shape;
    const BoxCast *cast;
    const double *limit;
    ConvexPiece *piece;
    ShapePieceCallback *callback;
    void *data;
    Reach across;
    size_t cell; ///< The one being taken apart, and its centre.
    LobVec3 center;
} TileSearch;

static void visit_part(void *data, uint32_t triangle) {
    const TileSearch *search = data;
    shift_piece(search->piece, search->center);
    search->callback(search->data, (uint32_t)search->cell * NUMBERS_IN_CELL + triangle % NUMBERS_IN_CELL);
}

static void visit_tile(TileSearch *search, size_t row, size_t column) {
    BoxCast cast = *search->cast;
    search->cell = row * search->shape->map->columns + column;
    search->center = turned_center(search->shape, row, (double)column);
    cast.origin = lob_vec3_sub(cast.origin, search->center);
    find_shape_pieces(&search->shape->tile, &cast, search->limit, search->piece, visit_part, search);
}

static void visit_run(const TileSearch *search, size_t row, size_t first, size_t length) {
    place_run(search->shape, row, first, length, search->piece);
    search->callback(search->data,
                     (uint32_t)((row * search->shape->map->columns + first) * NUMBERS_IN_CELL + length - 1));
}

/// The cast is in the row from time `start` to `end`.
static void search_row(TileSearch *search, size_t row, double start, double end) {
    const TiledShape *shape = search->shape;
    const uint32_t *signs = shape->map->signs + row * shape->map->columns;
    CellRange range = cells_reached(&search->across, start, lesser(end, *search->limit));
    for (long column = range.first; is_within(range, column); column += range.step) {
        if (signs[column] != shape->sign) continue;
        if (tiles_abut(shape)) {
            long first = column, length = 1;
            for (; length < NUMBERS_IN_CELL && column != range.last && signs[column + range.step] == shape->sign;
                 length++)
                column += range.step;
            visit_run(search, row, (size_t)(first < column ? first : column), (size_t)length);
        } else visit_tile(search, row, (size_t)column);
        if (*search->limit < end) range = cells_reached(&search->across, start, *search->limit);
    }
}

void find_tile_pieces(const TiledShape *shape, const BoxCast *cast, const double *limit, ConvexPiece *piece,
                      ShapePieceCallback *callback, void *data) {
    const LobTilesDef *map = shape->map;
    BoxCast local = unturned_cast(cast, shape->tile.rotation);
    LobBounds tile = lob_shape_bounds(shape->tile.shape);
    LobVec3 from = lob_vec3_sub(local.origin, first_tile_center(map, shape->tile.flat));
    LobVec3 low = lob_vec3_sub(lob_vec3_sub(from, local.half), tile.max);
    LobVec3 high = lob_vec3_sub(lob_vec3_add(from, local.half), tile.min);
    double scale = 1 / map->size, start = 0, end = *limit;
    Reach across = {low.x * scale, high.x * scale, local.travel.x * scale, map->columns};
    Reach down = {-high.y * scale, -low.y * scale, -local.travel.y * scale, map->rows};
    clip_times(&across, 0, (double)map->columns - 1, &start, &end);
    clip_times(&down, 0, (double)map->rows - 1, &start, &end);
    clip_times(&(Reach){low.z, high.z, local.travel.z}, 0, 0, &start, &end);
    end = lesser(end, DBL_MAX);
    TileSearch search = {shape, cast, limit, piece, callback, data, across};
    CellRange rows = cells_reached(&down, start, end);
    for (long row = rows.first; start <= end && is_within(rows, row); row += rows.step) {
        double enter = start, leave = end;
        clip_times(&down, (double)row, (double)row, &enter, &leave);
        if (enter > *limit) return;
        search_row(&search, (size_t)row, enter, leave);
    }
}
