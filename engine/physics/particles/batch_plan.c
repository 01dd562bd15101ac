#include "physics/particles/batch_plan.h"

#include "base/processor.h"
#include "physics/tiles/tile_map.h"

/// Drag times seconds, below which a bounce reaches full precision with fewer series terms and Newton steps.
#define LIGHT_DRAG 0.003

static bool is_met(const CollisionProxy *proxy, const Collider *collider) {
    return filters_meet(proxy->filter, collider_filter(collider));
}

/// The highest static, level plane, if the kernel can bounce particles off it; else NULL.
static const Collider *find_floor(const FlightBatch *batch, const CollisionProxy *proxy) {
    const LazyTree *tree = &proxy->world->collider_trees[0];
    const Collider *floor = NULL;
    double height = -INFINITY;
    for (size_t i = tree->bvh.item_count; i < tree->count; i++) {
        const Collider *collider = collider_at(proxy->world, tree->slots[i]);
        const LobPlane *plane = &collider->plane;
        if (collider->shape.kind != LOB_SHAPE_PLANE || !lob_vec3_equal(plane->normal, lob_vec3(0, 1, 0))) continue;
        if (plane->point.y <= height || is_one_way(collider) || !is_met(proxy, collider)) continue;
        height = plane->point.y;
        floor = collider;
    }
    bool simple = batch->force.y < 0 && batch->drag * batch->duration <= PHI2_SERIES_LIMIT;
    return floor && simple && collider_material(proxy, floor).friction == 0 ? floor : NULL;
}

static void set_floor(FlightBatch *batch, const CollisionProxy *proxy, const Collider *floor) {
    double z = batch->drag * batch->duration;
    batch->floor = floor->plane.point.y + shape_radius(proxy->shape);
    batch->material = collider_material(proxy, floor);
    batch->terms = z == 0 ? 1 : z < LIGHT_DRAG ? 5 : PHI2_TERMS;
    batch->newton_steps = z == 0 ? 0 : z < LIGHT_DRAG ? 2 : 4;
}

static void add_box(FlightBatch *batch, LobBounds box) {
    LobBounds *last = &batch->boxes[MAX_EXCLUSIONS - 1];
    if (batch->box_count < MAX_EXCLUSIONS) batch->boxes[batch->box_count++] = box;
    else *last = bounds_union(*last, box);
}

/// The colliders of one map share a zone if they lie alike. False if the map is turned, or there is no room.
static bool add_tiles(FlightBatch *batch, const Collider *collider, bool flat, LobBounds box, double margin) {
    if (!is_unturned(collider->rotation) || is_spinning(collider)) return false;
    const LobTilesDef *map = &collider->def.tiles->def;
    LobVec3 corner = lob_vec3_add(first_tile_center(map, flat), collider->offset);
    corner = lob_vec3_add_scaled(corner, lob_vec3(-0.5, 0.5, 0), map->size);
    TileZone *zone = batch->tile_zones, *end = zone + batch->tile_zone_count;
    while (zone < end && (zone->map != map || !lob_vec3_equal(zone->corner, corner))) zone++;
    if (zone == batch->tile_zones + MAX_TILE_ZONES) return false;
    if (zone == end) *zone = (TileZone){map, corner}, batch->tile_zone_count++;
    double overhang = tile_reach(&collider->shape) - map->size / 2;
    zone->margin = greater(zone->margin, margin + greater(overhang, 0));
    batch->tiled_bounds = bounds_union(batch->tiled_bounds, box);
    zone->blocks[collider->def.sign % SIGN_CLASSES] = 1;
    return true;
}

/// False if there are too many planes, or one that spins.
static bool add_exclusion(FlightBatch *batch, const CollisionProxy *proxy, const Collider *collider, double margin) {
    margin += 2 * SKIN * collider->tolerance + lob_vec3_length(collider->velocity) * batch->duration;
    if (collider->shape.kind != LOB_SHAPE_PLANE) {
        LobBounds box = bounds_grown(collider_swept_bounds(collider, 0), margin);
        if (!collider->def.tiles || !add_tiles(batch, collider, proxy->world->def.flat, box, margin))
            add_box(batch, box);
        return true;
    }
    if (batch->plane_count == MAX_EXCLUSIONS || is_spinning(collider)) return false;
    LobPlane plane = collider->plane;
    batch->planes[batch->plane_count++] =
        (LobPlane){lob_vec3_add_scaled(plane.point, plane.normal, margin), plane.normal};
    return true;
}

static void add_stand_ins(FlightBatch *batch, const CollisionProxy *proxy, double margin) {
    const StandIns *stand_ins = proxy->stand_ins;
    const Collider *first = stand_ins->colliders, *end = first + stand_ins->tree.count;
    const LobTilesDef *grid = &stand_ins->grid;
    if (!grid->signs || batch->tile_zone_count == MAX_TILE_ZONES) {
        for (const Collider *collider = first; collider < end; collider++)
            add_exclusion(batch, proxy, collider, margin);
        return;
    }
    TileZone *zone = &batch->tile_zones[batch->tile_zone_count++];
    *zone =
        (TileZone){grid, lob_vec3_add(grid->position, lob_vec3(0, (double)grid->rows * grid->size, 0)), .blocks[1] = 1};
    for (const Collider *collider = first; collider < end; collider++) {
        zone->margin = greater(zone->margin, margin + 2 * SKIN * collider->tolerance);
        LobBounds box = bounds_grown(collider_swept_bounds(collider, batch->duration), zone->margin);
        batch->tiled_bounds = bounds_union(batch->tiled_bounds, box);
    }
}

static bool find_exclusions(FlightBatch *batch, const CollisionProxy *proxy, const Collider *floor) {
    // A path that turns back overshoots its end points by no more than this.
    double overshoot = (lob_vec3_length(batch->force) + batch->brake) * batch->duration * batch->duration / 2;
    double margin = shape_radius(proxy->shape) + overshoot;
    for (int tree_index = 0; tree_index <= TREE_MOVING; tree_index++) {
        const LazyTree *tree = &proxy->world->collider_trees[tree_index];
        if (tree->bvh.item_count > 0) add_box(batch, bounds_grown(tree->bvh.nodes->bounds, margin));
        for (size_t i = tree->bvh.item_count; i < tree->count; i++) {
            const Collider *collider = collider_at(proxy->world, tree->slots[i]);
            if (collider != floor && is_met(proxy, collider) && !add_exclusion(batch, proxy, collider, margin))
                return false;
        }
    }
    if (proxy->stand_ins) add_stand_ins(batch, proxy, margin);
    return true;
}

static BatchKernel *kernel_for(const LobWorld *world) {
    return world->portable ? batch_portable : FASTEST(batch_avx2, batch_portable);
}

BatchKernel *plan_batch(FlightBatch *batch, const CollisionProxy *proxy, const LobParticlesDef *def, double duration) {
    Dynamics dynamics = world_dynamics(proxy->world, proxy->material, lob_vec3(0, 0, 0));
    LobVec3 force = lob_vec3_add_scaled(dynamics.acceleration, dynamics.wind, dynamics.drag);
    *batch = (FlightBatch){duration,
                           dynamics.drag,
                           dynamics.brake,
                           force,
                           drag_factors(dynamics.drag, duration),
                           -INFINITY,
                           .tiled_bounds = bounds_empty()};
    bool brakes_straight = is_vertical(force) && is_vertical(dynamics.up) && dynamics.up.y != 0;
    if (dynamics.quadratic_drag > 0 || (dynamics.brake > 0 && !brakes_straight)) return NULL;
    const Collider *floor = def->hits || def->vanish ? NULL : find_floor(batch, proxy);
    if (floor) set_floor(batch, proxy, floor);
    return find_exclusions(batch, proxy, floor) ? kernel_for(proxy->world) : NULL;
}
