/// A tile map in a reload: its cells as a string, and their three-way merge.
#include "bind/physics/objects/tiles.h"

#include <string.h>

/// The start of the string. The signs follow it.
typedef struct Header {
    double size;
    uint64_t columns, rows, is_text; ///< All of one width, so that there is no padding to compare.
} Header;

/// Signs row by row from the top, at any alignment.
typedef struct Grid {
    Header header;
    const char *signs;
} Grid;

static Grid live_grid(lua_State *L) {
    LobTilesDef def = lob_tiles_get(check_tiles(L, 1));
    return (Grid){{def.size, def.columns, def.rows, tile_map_at(L, 1)->is_text}, (const char *)def.signs};
}

static Grid grid_in_string(lua_State *L, int index) {
    const char *bytes = luaL_checkstring(L, index);
    Grid grid = {.signs = bytes + sizeof(Header)};
    memcpy(&grid.header, bytes, sizeof(Header));
    return grid;
}

int push_tile_contents(lua_State *L) {
    Grid grid = live_grid(L);
    lua_pushlstring(L, (const char *)&grid.header, sizeof(Header));
    lua_pushlstring(L, grid.signs, grid.header.columns * grid.header.rows * sizeof(uint32_t));
    lua_concat(L, 2);
    return 1;
}

/// Grids line up at the bottom left, as they do in the world, so `level` counts rows from the bottom. False outside.
static bool read_cell(const Grid *grid, size_t column, size_t level, uint32_t *sign) {
    if (column >= grid->header.columns || level >= grid->header.rows) return false;
    size_t cell = (grid->header.rows - 1 - level) * grid->header.columns + column;
    memcpy(sign, grid->signs + cell * sizeof *sign, sizeof *sign);
    return true;
}

/// Puts into `signs`, which start as the edited grid's, each cell that only the run has changed. Returns whether both
/// have changed any cell, in different ways.
static bool keep_run_changes(const Grid *old, const Grid *live, Header edited, uint32_t *signs) {
    bool has_conflict = false;
    for (size_t level = 0; level < edited.rows; level++) {
        uint32_t *row = signs + (edited.rows - 1 - level) * edited.columns, was, is;
        for (size_t column = 0; column < edited.columns; column++) {
            if (!read_cell(old, column, level, &was) || !read_cell(live, column, level, &is) || is == was) continue;
            if (row[column] == was) row[column] = is;
            has_conflict |= row[column] != is;
        }
    }
    return has_conflict;
}

int merge_tile_contents(lua_State *L) {
    Grid old = grid_in_string(L, 2), edited = grid_in_string(L, 3);
    Header header = edited.header;
    uint32_t *signs = bind_push_scratch(L, header.columns * header.rows, sizeof *signs);
    memcpy(signs, edited.signs, header.columns * header.rows * sizeof *signs);
    Grid live = live_grid(L);
    bool has_conflict = keep_run_changes(&old, &live, header, signs);
    TileMap *map = tile_map_at(L, 1);
    LobTilesDef def = {lob_tiles_get(map->tiles).position, header.size, header.columns, header.rows, signs};
    LobError error;
    bind_ensure(L, lob_tiles_set(map->tiles, &def, &error), &error);
    map->is_text = header.is_text;
    lua_pushboolean(L, has_conflict);
    return 1;
}
