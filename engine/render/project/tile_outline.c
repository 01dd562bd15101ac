#include "render/project/tile_outline.h"

/// From a cell to its neighbour across each side.
static const Cell ACROSS[SIDE_COUNT] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/// The uncovered part of one side of one tile.
typedef struct Edge {
    Cell cell;
    const TileEntry *tile;
    TileSide side;
    LobVec2 from, to;
} Edge;

const TileEntry *tile_at(const TileWindow *window, Cell cell) {
    const LobTilesDef *map = &window->map;
    if ((size_t)cell.x >= map->columns || (size_t)cell.y >= map->rows) return NULL;
    uint32_t sign = map->signs[(map->rows - 1 - cell.y) * map->columns + cell.x];
    const TileEntry *entry = window->drawn->entries;
    for (size_t count = window->drawn->entry_count; count > 1; count -= count / 2)
        if (entry[count / 2].sign <= sign) entry += count / 2;
    return entry->sign == sign ? entry : NULL;
}

/// Whether two tiles are parts of one mass, or of one ledge. `b` may be NULL.
static bool are_joined(const TileWindow *window, const TileEntry *a, const TileEntry *b) {
    return a == b ||
           (b && window->drawn->joins_entries && a->kind == b->kind && is_same_length(a->half_depth, b->half_depth) &&
            a->one_way.x == b->one_way.x && a->one_way.y == b->one_way.y);
}

/// Sets the ends of the part of a side that `cover`, the tile across it, leaves bare. False if there is no such part.
static bool find_bare_part(const TileEntry *tile, TileSide side, const TileEntry *cover, LobVec2 *from, LobVec2 *to) {
    switch (side) {
    case SIDE_BOTTOM:
        *from = lob_vec2(0, 0), *to = lob_vec2(1, 0);
        return !cover || !is_same_length(lesser(cover->left, cover->right), 1);
    case SIDE_RIGHT:
        *from = lob_vec2(1, cover ? cover->left : 0), *to = lob_vec2(1, tile->right);
        return to->y - from->y > TILE_TOLERANCE;
    case SIDE_TOP:
        *from = lob_vec2(1, tile->right), *to = lob_vec2(0, tile->left);
        return !cover || !is_same_length(lesser(tile->left, tile->right), 1);
    default:
        *from = lob_vec2(0, tile->left), *to = lob_vec2(0, cover ? cover->right : 0);
        return from->y - to->y > TILE_TOLERANCE;
    }
}

static bool find_edge(const TileWindow *window, Cell cell, const TileEntry *tile, TileSide side, Edge *edge) {
    const TileEntry *across = tile_at(window, (Cell){cell.x + ACROSS[side].x, cell.y + ACROSS[side].y});
    bool is_covered =
        across && across->kind == TILE_BLOCK && (tile->kind == TILE_LEDGE || are_joined(window, tile, across));
    LobVec2 from, to, corner = {cell.x, cell.y};
    if (!find_bare_part(tile, side, is_covered ? across : NULL, &from, &to)) return false;
    *edge = (Edge){cell, tile, side, lob_vec2_add(corner, from), lob_vec2_add(corner, to)};
    return tile->kind == TILE_BLOCK || lob_vec2_cross(tile->one_way, lob_vec2_sub(to, from)) > TILE_TOLERANCE;
}

/// The cell in which a straight line would go on: past the edge's end if `way` is 1, and before its start if it is -1.
static Cell cell_beyond(const Edge *edge, int way) {
    Cell across = ACROSS[edge->side], cell = {edge->cell.x - way * across.y, edge->cell.y + way * across.x};
    if (edge->side != SIDE_TOP || is_same_length(edge->tile->left, edge->tile->right)) return cell;
    double height = way > 0 ? edge->tile->left : edge->tile->right;
    cell.y += is_same_length(height, 1) - is_same_length(height, 0);
    return cell;
}

/// Finds the edge that is in line with this one, and touches it. `way` is as for `cell_beyond`.
static bool find_continuation(const TileWindow *window, const Edge *edge, int way, Edge *next) {
    Cell cell = cell_beyond(edge, way);
    const TileEntry *tile = tile_at(window, cell);
    if (!are_joined(window, edge->tile, tile) || !find_edge(window, cell, tile, edge->side, next)) return false;
    LobVec2 gap = way > 0 ? lob_vec2_sub(next->from, edge->to) : lob_vec2_sub(edge->from, next->to);
    double turn = lob_vec2_cross(lob_vec2_sub(edge->to, edge->from), lob_vec2_sub(next->to, next->from));
    return is_same_length(gap.y, 0) && is_same_length(turn, 0);
}

static bool is_shown(const TileWindow *window, const Edge *edge) {
    Cell cell = edge->cell;
    return edge->tile->is_drawn && cell.x >= window->min.x && cell.x <= window->max.x && cell.y >= window->min.y &&
           cell.y <= window->max.y;
}

bool find_tile_run(const TileWindow *window, Cell cell, const TileEntry *tile, TileSide side, TileRun *run) {
    Edge edge, other;
    if (!find_edge(window, cell, tile, side, &edge)) return false;
    bool continues = find_continuation(window, &edge, -1, &other);
    if (continues && is_shown(window, &other)) return false;
    LobVec2 from = edge.from;
    while (find_continuation(window, &edge, 1, &other) && is_shown(window, &other)) edge = other;
    *run = (TileRun){from, edge.to, !continues};
    return true;
}
