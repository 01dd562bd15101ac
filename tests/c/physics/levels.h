/// Tile maps with one collider for each sign.
#ifndef TESTS_PHYSICS_LEVELS_H
#define TESTS_PHYSICS_LEVELS_H

#include "variants.h"

static const double tile_depth = 4;

/// Two kinds of block, steep slopes up and down, the halves of a gentle slope up, and a one-way block.
static const struct {
    char sign;
    double left, right;
} legend[] = {{'#', 1, 1}, {'=', 1, 1}, {'/', 0, 1}, {'L', 1, 0}, {'_', 0, 0.5}, {'^', 0.5, 1}, {'-', 1, 1}};

static inline LobTiles *new_tiles(LobTilesDef def) {
    LobTiles *tiles = lob_tiles_create(NULL, &def, NULL);
    assert_non_null(tiles);
    return tiles;
}

/// Unit cells from the origin. Each row of `text` ends with a bar.
static inline LobTiles *tiles_of(const char *text) {
    uint32_t signs[256];
    size_t columns = strcspn(text, "|"), rows = strlen(text) / (columns + 1);
    assert_true(columns * rows <= COUNT(signs));
    for (size_t i = 0; i < columns * rows; i++) signs[i] = (uint8_t)text[i + i / columns];
    return new_tiles((LobTilesDef){zero, 1, columns, rows, signs});
}

static inline LobShape tile_shape(double size, double left, double right) {
    LobShape shape = {0};
    assert_true(lob_tile_shape(NULL, size, tile_depth, left, right, &shape, NULL));
    return shape;
}

static inline LobColliderDef tile_collider(LobTiles *tiles, uint32_t sign, LobShape shape) {
    LobColliderDef def = collider_of(shape);
    def.tiles = tiles;
    def.sign = sign;
    return def;
}

/// Takes ownership of the tiles, which last as long as the colliders.
static inline LobTiles *add_tiles(LobWorld *world, LobTiles *tiles) {
    for (size_t i = 0; i < COUNT(legend); i++) {
        LobShape shape = tile_shape(lob_tiles_get(tiles).size, legend[i].left, legend[i].right);
        LobColliderDef def = tile_collider(tiles, legend[i].sign, shape);
        if (legend[i].sign == '-') def.one_way = up;
        add_collider(world, def);
    }
    lob_tiles_release(tiles);
    return tiles;
}

static inline LobTiles *add_level(LobWorld *world, const char *text) {
    return add_tiles(world, tiles_of(text));
}

static inline LobCollider collider_for(LobWorld *world, uint32_t sign) {
    LobCollider collider = lob_world_first_collider(world);
    while (lob_collider_exists(collider) && lob_collider_get(collider).sign != sign)
        collider = lob_collider_next(collider);
    return collider;
}

/// A walled map of 48 x 32 cells, in which about one cell in `odds` holds a tile.
static inline LobTiles *random_tiles(Trial *trial, LobVec3 position, double size, int odds) {
    enum { COLUMNS = 48, ROWS = 32 };
    uint32_t signs[COLUMNS * ROWS];
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        bool is_wall = i % COLUMNS % (COLUMNS - 1) == 0 || i / COLUMNS % (ROWS - 1) == 0;
        char sign = legend[lob_random_up_to(&trial->random, COUNT(legend) - 2)].sign;
        signs[i] = is_wall ? '#' : one_in(trial, odds) ? sign : ' ';
    }
    return new_tiles((LobTilesDef){position, size, COLUMNS, ROWS, signs});
}

#endif
