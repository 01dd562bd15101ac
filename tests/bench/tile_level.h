/// Makes a flat world's tile level.
#ifndef BENCH_TILE_LEVEL_H
#define BENCH_TILE_LEVEL_H

#include "measure.h"

#include <lob/tiles.h>

typedef enum Sign { EMPTY, BLOCK, SLOPE_UP, SLOPE_DOWN, SIGN_COUNT } Sign;

/// `sign_at` takes a cell's X and Y, from 0 at the bottom left. The map lasts as long as its colliders.
static inline LobTiles *add_tile_level(LobWorld *world, LobTilesDef def, Sign (*sign_at)(int x, int y)) {
    LobError error = {""};
    uint32_t *signs = malloc(def.columns * def.rows * sizeof *signs);
    ensure(signs != NULL, "");
    for (size_t i = 0; i < def.columns * def.rows; i++)
        signs[i] = sign_at((int)(i % def.columns), (int)(def.rows - 1 - i / def.columns));
    def.signs = signs;
    LobColliderDef collider = lob_default_collider();
    collider.tiles = lob_tiles_create(NULL, &def, &error);
    ensure(collider.tiles != NULL, error.message);
    for (collider.sign = BLOCK; collider.sign < SIGN_COUNT; collider.sign++) {
        double left = collider.sign != SLOPE_UP, right = collider.sign != SLOPE_DOWN;
        ensure(lob_tile_shape(NULL, def.size, def.size, left, right, &collider.shape, &error), error.message);
        ensure(lob_collider_exists(lob_collider_create(world, &collider, &error)), error.message);
        lob_shape_release(collider.shape);
    }
    free(signs);
    lob_tiles_release(collider.tiles);
    return collider.tiles;
}

#endif
