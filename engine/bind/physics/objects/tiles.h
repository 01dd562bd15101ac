/// What the files that bind tile maps share. A map is one of its world's objects, and so is the collider of each entry
/// in its legend. `tiles` is the absolute stack index of a map.
#ifndef BIND_PHYSICS_OBJECTS_TILES_H
#define BIND_PHYSICS_OBJECTS_TILES_H

#include "bind/physics/shared.h"

/// What a map's userdata keeps in place of a definition.
typedef struct TileMap {
    LobTiles *tiles;
    bool is_text;        ///< Its signs are characters, not numbers.
    uint32_t list_index; ///< liblob has no handle for a map, so its handle's index is chosen here.
} TileMap;

static inline TileMap *tile_map_at(lua_State *L, int index) {
    return (TileMap *)object_at(L, index)->def;
}

/// Notes the collider at `index` as its map's collider for `sign`, and returns the map, or NULL if it has none.
LobTiles *join_tiles(lua_State *L, int index, uint32_t sign);
/// Takes the map and its colliders out of their world, as `discard_object` does.
void discard_tiles(lua_State *L, int tiles);

// tile_signs.c

/// A character or a whole number, whichever the map has.
uint32_t check_sign(lua_State *L, int index, const TileMap *map);
void push_sign(lua_State *L, const TileMap *map, uint32_t sign);
/// Tiled keeps a tile's flips in the top bits of its number. This clears them, unless the flipped number has a collider
/// of its own. Raises if the flip would matter to the plain tile's collider.
uint32_t resolve_flips(lua_State *L, int tiles, uint32_t sign);

// tile_contents.c

/// The `contents` and `merge_contents` of a map's BindType.
int push_tile_contents(lua_State *L);
int merge_tile_contents(lua_State *L);

// collider.c

extern const Field legend_entry_options[];
/// Like `push_new_object`, with all of a collider's options read.
void push_new_collider(lua_State *L, const Field *options);

#endif
