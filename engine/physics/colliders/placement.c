#include "physics/colliders/placement.h"

#include "physics/colliders/collider_tree.h"
#include "physics/tiles/tile_map.h"

/// A moving collider's leaf has room for this many slices of its travel, and for this share of its least width.
#define FAT_SLICES 8
#define FAT_RATIO 0.25

Frame collider_frame(const LobWorld *world, const Collider *collider) {
    Frame own = {in_plane(world, collider->def.position), collider->def.rotation};
    const Body *parent = find_body(collider->def.parent);
    if (!parent) return own;
    Frame frame = body_frame(parent);
    return (Frame){frame_to_world(&frame, own.origin), lob_quat_mul(frame.rotation, own.rotation)};
}

void collider_motion(const LobWorld *world, const Collider *collider, LobVec3 *velocity, LobVec3 *spin) {
    const Body *parent = find_body(collider->def.parent);
    *velocity = collider->def.velocity;
    *spin = collider->def.spin;
    if (!parent) return;
    LobQuat rotation = body_frame(parent).rotation;
    *velocity =
        lob_vec3_add(lob_quat_rotate(rotation, *velocity), velocity_at(parent, collider_frame(world, collider).origin));
    if (parent->def.turns) *spin = lob_vec3_add(lob_quat_rotate(rotation, *spin), parent->def.spin);
}

static LobBounds turned_bounds(const LobWorld *world, const Collider *collider) {
    LobBounds bounds = lob_shape_bounds(&collider->shape);
    if (collider->shape.kind == LOB_SHAPE_PLANE) return bounds;
    if (collider->def.tiles) bounds = tiled_bounds(&collider->def.tiles->def, world->def.flat, bounds);
    double reach = magnitude(lob_vec3_max(lob_vec3_abs(bounds.min), lob_vec3_abs(bounds.max)));
    if (!is_unturned(collider->rotation)) {
        Basis basis = basis_of(collider->rotation);
        LobVec3 half = bounds_half_size(bounds);
        bounds = bounds_around(basis_apply(&basis, bounds_center(bounds)), turned_extent(&basis, half));
    }
    return bounds_grown(bounds, reach * lesser(magnitude(collider->spin) * MAX_SLICE_DURATION, 2));
}

void collider_measure(const LobWorld *world, Collider *collider) {
    const LobShape *shape = &collider->shape;
    Frame frame = {collider->offset, collider->rotation};
    collider->bounds = turned_bounds(world, collider);
    collider->one_way = lob_vec3(0, 0, 0);
    if (!lob_vec3_is_zero(collider->def.one_way) && !collider->def.sensor)
        collider->one_way =
            lob_quat_rotate(frame.rotation, lob_vec3_normalized(in_plane(world, collider->def.one_way)));
    if (shape->kind == LOB_SHAPE_PLANE)
        collider->plane = (LobPlane){frame_to_world(&frame, shape->plane.point),
                                     lob_quat_rotate(frame.rotation, shape->plane.normal)};
    double extent = shape->kind == LOB_SHAPE_PLANE
                        ? largest_component(shape->plane.point)
                        : greater(largest_component(collider->bounds.min), largest_component(collider->bounds.max));
    collider->tolerance = tolerance_for((extent + largest_component(collider->offset)) / 16);
}

LobBounds collider_swept_bounds(const Collider *collider, double duration) {
    LobVec3 end = offset_at(collider, duration);
    LobBounds bounds = {lob_vec3_add(collider->bounds.min, lob_vec3_min(collider->offset, end)),
                        lob_vec3_add(collider->bounds.max, lob_vec3_max(collider->offset, end))};
    return bounds_grown(bounds, 2 * SKIN * collider->tolerance);
}

// Lists.

/// Finds a collider's links in one of the lists.
typedef ListLinks *LinksFunction(Collider *collider);

static ListLinks *animated_links(Collider *collider) {
    return &collider->among_animated;
}

static ListLinks *attached_links(Collider *collider) {
    return &collider->among_attached;
}

static void set_listed(LobWorld *world, uint32_t *first, LinksFunction *links_of, Collider *collider, bool listed) {
    ListLinks *links = links_of(collider);
    if (listed) *links = (ListLinks){NULL_INDEX, *first};
    Collider *previous = collider_at(world, links->previous), *next = collider_at(world, links->next);
    *(previous ? &links_of(previous)->next : first) = listed ? collider->slot.index : links->next;
    if (next) links_of(next)->previous = listed ? collider->slot.index : links->previous;
}

void set_attached(LobWorld *world, Collider *collider, bool attached) {
    Body *parent = find_body(collider->def.parent);
    if (parent) set_listed(world, &parent->first_attached, attached_links, collider, attached);
}

static void set_animated(LobWorld *world, Collider *collider, bool animated) {
    if (animated != collider->animated) set_listed(world, &world->first_animated, animated_links, collider, animated);
    collider->animated = animated;
}

// Leaves.

bool reserve_placement(LobWorld *world) {
    for (DynamicTree *tree = world->collider_trees; tree < world->collider_trees + COLLIDER_TREE_COUNT; tree++)
        if (!dynamic_tree_reserve(world->context, tree, tree->count + 1)) return false;
    return true;
}

static LobBounds fat_bounds(const Collider *collider) {
    double width = smallest_component(lob_vec3_sub(collider->bounds.max, collider->bounds.min));
    return bounds_grown(collider_swept_bounds(collider, FAT_SLICES * MAX_SLICE_DURATION), FAT_RATIO * width);
}

static void remove_leaf(LobWorld *world, Collider *collider) {
    if (collider->leaf != NO_NODE) dynamic_tree_remove(&world->collider_trees[collider->tree_index], collider->leaf);
    collider->leaf = NO_NODE;
}

static void update_leaf(LobWorld *world, Collider *collider) {
    int tree_index = tree_index_of(collider);
    if (tree_index != collider->tree_index) remove_leaf(world, collider);
    collider->tree_index = (uint8_t)tree_index;
    DynamicTree *tree = &world->collider_trees[tree_index];
    LobBounds bounds = collider_swept_bounds(collider, MAX_SLICE_DURATION * (1 + SLICE_COUNT_TOLERANCE));
    LobBounds fat = tree_index & TREE_MOVING ? fat_bounds(collider) : bounds;
    if (collider->leaf == NO_NODE) collider->leaf = dynamic_tree_insert(tree, fat, collider->slot.index);
    else dynamic_tree_move(tree, collider->leaf, bounds, fat);
}

void place_collider(LobWorld *world, Collider *collider) {
    Frame frame = collider_frame(world, collider);
    collider->offset = frame.origin;
    collider->rotation = frame.rotation;
    collider_motion(world, collider, &collider->velocity, &collider->spin);
    collider_measure(world, collider);
    update_leaf(world, collider);
    set_animated(world, collider,
                 is_moving(collider) || collider->def.parent.id.world || collider->move.stage != MOVE_NONE);
}

void place_attached_colliders(LobWorld *world, const Body *parent) {
    EACH_LISTED (collider, world, parent->first_attached, among_attached) place_collider(world, collider);
}

void unplace_collider(LobWorld *world, Collider *collider) {
    remove_leaf(world, collider);
    set_animated(world, collider, false);
}
