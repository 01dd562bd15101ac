#include "physics/particles/kernel/clearance.h"

static const LobVec3 UP = {0, 1, 0};
/// A slab whose axis has less Y than this is too steep to give a useful top.
static const double MIN_SLAB_RISE = 0.1;

/// The top face of an item, if it can be a floor.
typedef struct Deck {
    double height; ///< Of a resting particle's centre; -infinity if there is no such face.
    int border_count;
    LobPlane borders[4];
} Deck;

static bool is_level(const ConvexPiece *piece) {
    if (piece->kind == PIECE_PLANE) return lob_vec3_equal(piece->plane.normal, UP);
    if (piece->kind == PIECE_TRIANGLE)
        return piece->triangle.a.y == piece->triangle.b.y && piece->triangle.a.y == piece->triangle.c.y;
    return piece->kind == PIECE_BOX && (piece->basis.axes[1].x == 0 && piece->basis.axes[1].z == 0);
}

/// The first floor decides the material, and a face of any other is no floor.
static bool adopt_material(Surroundings *surroundings, const CollisionProxy *proxy, const Collider *collider) {
    if (!surroundings->movement.lands || is_moving(collider) || is_one_way(collider)) return false;
    ContactMaterial material = collider_material(proxy, collider), *known = &surroundings->material;
    if (surroundings->tolerance == 0) *known = material;
    surroundings->tolerance = greater(surroundings->tolerance, collider->tolerance);
    return material.bounce == known->bounce && material.friction == known->friction;
}

static Deck deck_of(Surroundings *surroundings, const CollisionProxy *proxy, const GridItem *item) {
    const Collider *collider = item->collider;
    ColliderPiece found;
    const ConvexPiece *piece = &found.convex;
    if (item->kind == ITEM_WHOLE || !find_piece(proxy, collider, item->number, collider->offset, &found) ||
        !is_level(piece) || !adopt_material(surroundings, proxy, collider))
        return (Deck){-INFINITY};
    if (piece->kind == PIECE_PLANE) return (Deck){collider->plane.point.y + surroundings->radius};
    Deck deck = {piece_support(piece, UP).y + collider->offset.y +
                 greater(surroundings->radius, SKIN * collider->tolerance)};
    LobPlane borders[MAX_BORDERS];
    deck.border_count = face_borders(piece, proxy->shape, UP, borders);
    for (int i = 0; i < deck.border_count; i++)
        deck.borders[i] = (LobPlane){lob_vec3_add(borders[i].point, collider->offset), borders[i].normal};
    return deck;
}

/// The least of `direction` . point in the box.
static double least_along(LobVec3 direction, LobBounds box) {
    return lob_vec3_dot(direction,
                        lob_vec3(direction.x > 0 ? box.min.x : box.max.x, direction.y > 0 ? box.min.y : box.max.y,
                                 direction.z > 0 ? box.min.z : box.max.z));
}

static bool deck_fills(const Deck *deck, LobBounds reach) {
    for (const LobPlane *border = deck->borders; border < deck->borders + deck->border_count; border++)
        if (!(least_along(border->normal, reach) > lob_vec3_dot(border->normal, border->point))) return false;
    return true;
}

/// The height above which a particle's centre is clear of the item, within the box.
static double item_top(const GridItem *item, LobBounds box, double radius) {
    double top = item->bounds.max.y + radius;
    if (item->axis.y < MIN_SLAB_RISE) return top;
    double aside = least_along(lob_vec3(item->axis.x, 0, item->axis.z), box);
    return lesser(top, (item->high + radius - aside) / item->axis.y);
}

/// What rises no higher than this is hidden by the floor. It allows for the margin round the floor's own item.
static double above_floor(const Surroundings *surroundings, double floor) {
    return floor + 4 * SKIN * surroundings->tolerance;
}

static Clearance measure_cell(const Surroundings *surroundings, const Deck *decks, size_t cell) {
    const PieceGrid *grid = &surroundings->grid;
    Clearance clearance = {-INFINITY, -INFINITY};
    if (grid->starts[cell] == grid->starts[cell + 1]) return clearance;
    LobBounds reach = piece_grid_cell_reach(grid, cell);
    for (uint32_t i = grid->starts[cell]; i < grid->starts[cell + 1]; i++) {
        const Deck *deck = &decks[grid->entries[i]];
        if (deck->height > clearance.floor && deck_fills(deck, reach)) clearance.floor = deck->height;
        clearance.top =
            greater(clearance.top, item_top(&grid->items.items[grid->entries[i]], reach, surroundings->radius));
    }
    bool is_hidden = clearance.top <= above_floor(surroundings, clearance.floor);
    clearance.top = is_hidden ? -INFINITY : clearance.top + surroundings->movement.overshoot;
    return clearance;
}

bool survey_bare_world(Surroundings *surroundings, const CollisionProxy *proxy) {
    const DynamicTree *trees = proxy->world->collider_trees;
    surroundings->only_floor = -INFINITY;
    if (proxy->stand_ins || trees[TREE_MOVING].count > 0 || trees[0].count > 1) return false;
    if (trees[0].count == 0) return true;
    const Collider *collider = collider_at(proxy->world, dynamic_tree_only_slot(&trees[0]));
    if (!filters_meet(proxy->filter, collider_filter(collider))) return true;
    if (collider->shape.kind != LOB_SHAPE_PLANE || !lob_vec3_equal(collider->plane.normal, UP) ||
        !adopt_material(surroundings, proxy, collider))
        return false;
    surroundings->only_floor = collider->plane.point.y + surroundings->radius;
    return true;
}

bool survey_region(Surroundings *surroundings, Arena *arena, const CollisionProxy *proxy, size_t particle_count) {
    Movement *movement = &surroundings->movement;
    PieceGrid *grid = &surroundings->grid;
    surroundings->rounding = 4 * SKIN * tolerance_for(bounds_reach(movement->region) + surroundings->radius);
    movement->overshoot += surroundings->rounding;
    double travel = movement->max_speed * movement->duration + 2 * movement->overshoot;
    if (!piece_grid_build(grid, arena, proxy, movement->region, surroundings->radius + travel, movement->duration,
                          particle_count))
        return false;
    Deck *decks = arena_array(arena, grid->items.count, sizeof *decks);
    surroundings->cells = arena_array(arena, piece_grid_cell_count(grid), sizeof(Clearance));
    if (arena->failed) return false;
    // A bounce that gains speed could leave a cell's reach.
    for (size_t i = 0; i < grid->items.count; i++) {
        const GridItem *item = &grid->items.items[i];
        bool gains = collider_material(proxy, item->collider).bounce > 1;
        decks[i] = gains ? (Deck){-INFINITY} : deck_of(surroundings, proxy, item);
    }
    for (size_t i = 0; i < piece_grid_cell_count(grid); i++)
        surroundings->cells[i] = measure_cell(surroundings, decks, i);
    return true;
}

double floor_under(const Surroundings *surroundings, LobVec3 position) {
    if (!surroundings->cells) return surroundings->only_floor;
    return surroundings->cells[piece_grid_cell_at(&surroundings->grid, position)].floor;
}

bool is_unobstructed(const Surroundings *surroundings, LobFlight flight, double *floor) {
    const Movement *movement = &surroundings->movement;
    LobVec3 from = flight.position, to = lob_vec3_add_scaled(from, flight.velocity, movement->duration);
    LobVec3 slack = {movement->overshoot, movement->overshoot, movement->overshoot};
    if (from.y < *floor - surroundings->tolerance) *floor = -INFINITY;
    double bottom = above_floor(surroundings, *floor);
    if (lesser(from.y, to.y) - slack.y <= bottom) {
        double top = greater(from.y, bottom) + fabs(to.y - from.y) + 2 * slack.y;
        from.y = to.y = (bottom + top) / 2;
        slack.y = (top - bottom) / 2;
    }
    size_t cell = piece_grid_cell_at(&surroundings->grid, flight.position);
    Sweep sweep = sweep_of(from, to, slack, surroundings->radius);
    return !piece_grid_meets(&surroundings->grid, cell, &sweep);
}
