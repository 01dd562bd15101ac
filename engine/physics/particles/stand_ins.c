#include "physics/particles/stand_ins.h"

/// From this many stand-ins on, a particle finds its cell in a grid sooner than it tests each of them.
enum { MIN_GRIDDED = 5, GRID_SIDE = 128 };

void note_body_starts(Slice *slice) {
    const LobWorld *world = slice->world;
    bool needed = false;
    EACH (const ParticleSet, set, &world->particle_sets) needed |= set->def.filter.has_meets && set->count > 0;
    if (needed) slice->starts = slice_take(slice, world->bodies.used, sizeof *slice->starts);
    if (slice->starts)
        EACH (const Body, body, &world->bodies) slice->starts[body->slot.index] = body->def.position;
}

static bool is_met(const Body *body, Filter filter) {
    return is_solid(body) && filters_meet(filter, body_filter(body));
}

static Collider stand_in_for(const Slice *slice, const Body *body, int part) {
    const LobBodyDef *def = &body->def;
    LobVec3 start = slice->starts[body->slot.index], spin = def->turns ? def->spin : lob_vec3(0, 0, 0);
    Collider collider = {
        {.index = NULL_INDEX},
        {.parent = {id_of(slice->world, body)}, .bounce_scale = 1, .friction_scale = 1, .filter = def->filter},
        body_part(&body->geometry, part),
        start,
        lob_vec3_scale(lob_vec3_sub(def->position, start), 1 / slice->duration),
        spin,
        turned(body_frame(body).rotation, lob_vec3_scale(spin, -slice->duration))};
    collider_measure(slice->world, &collider);
    return collider;
}

static LobBounds slot_bounds(const void *stand_ins, uint32_t slot) {
    return collider_swept_bounds(&((const StandIns *)stand_ins)->colliders[slot], MAX_SLICE_DURATION);
}

/// The column or the row at this distance from the grid's left or top. It is never on the border.
static size_t inner_cell(const LobTilesDef *grid, double distance) {
    return (size_t)clamped(distance / grid->size, 1, GRID_SIDE - 2);
}

static void mark_grid(Slice *slice, StandIns *stand_ins) {
    uint32_t *signs = slice_take_zeroed(slice, (size_t)GRID_SIDE * GRID_SIDE, sizeof *signs);
    if (!signs) return;
    LobBounds all = bounds_empty();
    for (uint32_t i = 0; i < stand_ins->tree.count; i++) all = bounds_union(all, slot_bounds(stand_ins, i));
    double size =
        greater(largest_component(flattened(lob_vec3_sub(all.max, all.min))) / (GRID_SIDE - 2), MIN_SAFE_LENGTH);
    LobTilesDef *grid = &stand_ins->grid;
    *grid = (LobTilesDef){lob_vec3_sub(all.min, lob_vec3(size, size, 0)), size, GRID_SIDE, GRID_SIDE, signs};
    double left = grid->position.x, top = grid->position.y + GRID_SIDE * size;
    for (uint32_t i = 0; i < stand_ins->tree.count; i++) {
        LobBounds box = slot_bounds(stand_ins, i);
        size_t first = inner_cell(grid, box.min.x - left), last = inner_cell(grid, box.max.x - left);
        for (size_t row = inner_cell(grid, top - box.max.y); row <= inner_cell(grid, top - box.min.y); row++)
            for (size_t column = first; column <= last; column++) signs[row * GRID_SIDE + column] = 1;
    }
}

void make_stand_ins(Slice *slice, Filter filter, StandIns *stand_ins) {
    size_t count = 0;
    EACH (const Body, body, &slice->world->bodies) count += is_met(body, filter) ? part_count(body) : 0;
    *stand_ins = (StandIns){0};
    if (count == 0) return;
    Collider *colliders = slice_take(slice, count, sizeof *colliders);
    LazyTree *tree = &stand_ins->tree;
    tree->slots = slice_take(slice, count, sizeof *tree->slots);
    if (slice->out_of_memory) return;
    EACH (const Body, body, &slice->world->bodies)
        for (int part = 0; is_met(body, filter) && part < part_count(body); part++, tree->count++) {
            colliders[tree->count] = stand_in_for(slice, body, part);
            tree->slots[tree->count] = (uint32_t)tree->count;
        }
    stand_ins->colliders = colliders;
    lazy_tree_build_bvh(&slice->scratch, tree, slot_bounds, stand_ins);
    if (count >= MIN_GRIDDED) mark_grid(slice, stand_ins);
}
