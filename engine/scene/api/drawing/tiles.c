/// Draws tile colliders. Those that share a map and a pose make one command, so that their tiles join up.
#include "base/sort.h"
#include "bind/shapes/shapes.h"
#include "scene/api/drawing/drawing.h"

#include <stdlib.h>

typedef struct TileCollider {
    LobCollider collider;
    uint32_t sign;
    size_t group; ///< The same for the colliders of one command.
    LobTiles *tiles;
    ShapePlace place;
    bool is_sensor;
} TileCollider;

static void release_tiles(void *drawn) {
    lob_tiles_release(((DrawnTiles *)drawn)->tiles);
}

/// A userdata that keeps a map alive for the picture, even if its colliders are removed.
const BindType drawn_tiles_type = {"drawn tiles", .destroy = release_tiles};

static bool is_selected(const LobColliderDef *def, const TileSelection *selection) {
    return def->tiles && (!selection->tiles || def->tiles == selection->tiles);
}

static size_t count_colliders(const TileSelection *selection) {
    size_t count = 0;
    for (LobCollider it = lob_world_first_collider(selection->world); lob_collider_exists(it);
         it = lob_collider_next(it)) {
        LobColliderDef def = lob_collider_get(it);
        count += is_selected(&def, selection);
    }
    return count;
}

static bool share_command(const TileCollider *a, const TileCollider *b) {
    LobQuat p = a->place.rotation, q = b->place.rotation;
    return a->tiles == b->tiles && a->is_sensor == b->is_sensor &&
           lob_vec3_is_zero(lob_vec3_sub(a->place.offset, b->place.offset)) && p.x == q.x && p.y == q.y && p.z == q.z &&
           p.w == q.w;
}

static int by_group_and_sign(const void *first, const void *second) {
    const TileCollider *a = first, *b = second;
    if (a->group != b->group) return a->group < b->group ? -1 : 1;
    return (a->sign > b->sign) - (a->sign < b->sign);
}

/// Lists up to `capacity` of the selected colliders, in order of group and sign, and returns their number.
static size_t list_colliders(const TileSelection *selection, TileCollider *list, size_t capacity) {
    bool is_flat = lob_world_get(selection->world).flat;
    size_t count = 0;
    for (LobCollider it = lob_world_first_collider(selection->world); lob_collider_exists(it) && count < capacity;
         it = lob_collider_next(it)) {
        LobColliderDef def = lob_collider_get(it);
        if (!is_selected(&def, selection)) continue;
        ShapePlace place = {lob_collider_offset(it), lob_collider_orientation(it), is_flat};
        TileCollider added = {it, def.sign, count, def.tiles, place, def.sensor};
        size_t earlier = count;
        while (earlier > 0 && !share_command(&list[earlier - 1], &added)) earlier--;
        if (earlier > 0) added.group = list[earlier - 1].group;
        list[count++] = added;
    }
    stable_sort(list, count, sizeof *list, by_group_and_sign);
    return count;
}

static bool is_drawn(const TileSelection *selection, LobCollider collider) {
    return !selection->only.id.world || selection->only.id.index == collider.id.index;
}

/// The mesh of a tile that is a shape of its own, in cells. It is NULL if the collider has gone.
static PlacedMesh tile_mesh(lua_State *L, const TileCollider *tile, double size) {
    LobShape *shape = bind_new(L, &shape_type, sizeof *shape, 0);
    PlacedMesh mesh = {0};
    if (lob_collider_exists(tile->collider)) {
        *shape = lob_shape_retain(lob_collider_get(tile->collider).shape);
        mesh = shape_as_mesh(L, shape, (ShapePlace){.rotation = lob_quat_identity(), .is_flat = tile->place.is_flat});
        LobMatrix to_cells = lob_mat4_scale(lob_vec3(1 / size, 1 / size, 1 / size));
        if (mesh.mesh) mesh.at = lob_matrix_mul(&to_cells, &mesh.at);
    }
    lua_pop(L, 1);
    return mesh;
}

static void add_entry(lua_State *L, DrawnTiles *drawn, const TileCollider *tile, bool is_drawn) {
    if (!lob_collider_exists(tile->collider)) return;
    LobColliderDef def = lob_collider_get(tile->collider);
    double size = lob_tiles_get(drawn->tiles).size;
    LobBounds bounds = lob_shape_bounds(&def.shape);
    TileEntry entry =
        tile_entry_of(&def.shape, size, def.sensor ? lob_vec3(0, 0, 0) : def.one_way, tile->place.is_flat);
    entry.sign = tile->sign;
    entry.is_drawn = is_drawn;
    if (entry.kind == TILE_SHAPE && is_drawn) entry.shape = tile_mesh(L, tile, size);
    if (entry.kind == TILE_SHAPE && !entry.shape.mesh) return;
    LobVec3 reach = lob_vec3_scale(lob_vec3_max(bounds.max, lob_vec3_negate(bounds.min)), 1 / size);
    drawn->reach = lob_vec3_max(drawn->reach, reach);
    drawn->entries[drawn->entry_count++] = entry;
}

static void add_group(lua_State *L, const TileSelection *selection, const TileCollider *group, size_t count,
                      const Style *style) {
    DrawnTiles *drawn = bind_new(L, &drawn_tiles_type, sizeof *drawn + count * sizeof *drawn->entries, 0);
    retain_for_picture(L, -1);
    lua_pop(L, 1);
    LobTiles *tiles = lob_collider_get(group->collider).tiles;
    if (!tiles) return;
    LobTilesDef map = lob_tiles_get(tiles);
    drawn->tiles = lob_tiles_retain(tiles);
    drawn->at =
        placed_matrix(group->place, (LobPose){map.position, lob_quat_identity(), {map.size, map.size, map.size}});
    drawn->reach = lob_vec3(1, 1, 0);
    drawn->joins_entries = !group->is_sensor;
    for (size_t i = 0; i < count; i++) add_entry(L, drawn, &group[i], is_drawn(selection, group[i].collider));
    if (drawn->entry_count == 0) return;
    for (const TileEntry *entry = drawn->entries; entry < drawn->entries + drawn->entry_count; entry++)
        if (entry->kind == TILE_SHAPE) prepare_mesh(L, entry->shape.mesh, style);
    TilesCommand *command = add_command(L, COMMAND_TILES, style, sizeof *command, (double)(map.columns * map.rows));
    command->drawn = drawn;
}

void add_tiles(lua_State *L, const TileSelection *selection, const Style *solid, const Style *sensor) {
    size_t capacity = count_colliders(selection);
    if (capacity == 0) return;
    TileCollider *list = bind_push_scratch(L, capacity, sizeof *list);
    size_t count = list_colliders(selection, list, capacity);
    for (size_t first = 0, end; first < count; first = end) {
        bool has_drawn = false;
        for (end = first; end < count && list[end].group == list[first].group; end++)
            has_drawn |= is_drawn(selection, list[end].collider);
        if (has_drawn) add_group(L, selection, list + first, end - first, list[first].is_sensor ? sensor : solid);
    }
    lua_pop(L, 1);
}
