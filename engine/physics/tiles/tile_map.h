/// A tile map's record, and where its cells lie.
#ifndef PHYSICS_TILES_TILE_MAP_H
#define PHYSICS_TILES_TILE_MAP_H

#include "geometry/bounds.h"
#include "physics/flight/vector_math.h"

#include <lob/tiles.h>

struct LobTiles {
    const LobContext *context;
    size_t references;
    LobTilesDef def;
    LobCollider first_collider; ///< Of a list of all that use the map, in any world.
};

/// The centre of the top left cell. In a flat world, its Z is 0.
static inline LobVec3 first_tile_center(const LobTilesDef *def, bool flat) {
    return lob_vec3(def->position.x + def->size / 2, def->position.y + ((double)def->rows - 0.5) * def->size,
                    flat ? 0 : def->position.z);
}

/// How far a tile reaches from its cell's centre, along X or Y.
static inline double tile_reach(const LobShape *tile) {
    LobBounds bounds = lob_shape_bounds(tile);
    return largest_component(flattened(lob_vec3_max(lob_vec3_negate(bounds.min), bounds.max)));
}

/// Of a map with a tile of these bounds in every cell.
static inline LobBounds tiled_bounds(const LobTilesDef *def, bool flat, LobBounds tile) {
    LobVec3 first = first_tile_center(def, flat);
    LobBounds bounds = {lob_vec3_add(tile.min, first), lob_vec3_add(tile.max, first)};
    bounds.max.x += (double)(def->columns - 1) * def->size;
    bounds.min.y -= (double)(def->rows - 1) * def->size;
    return bounds;
}

#endif
