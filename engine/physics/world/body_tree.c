#include "physics/world/body_tree.h"

#include "physics/state/body_geometry.h"

/// Building the tree costs about as much as this many scans. A few bodies are always scanned.
enum { SCANS_BEFORE_BUILD = 12, MIN_BODIES = 12 };

/// Includes the distance within which it counts as touching.
static LobBounds leaf_bounds(const Body *body) {
    return bounds_grown(body_bounds(body), SLOP_RATIO * body->geometry.size + CONTACT_MARGIN);
}

static void insert(LobWorld *world, Body *body) {
    body->leaf = dynamic_tree_insert(&world->body_tree.tree, leaf_bounds(body), body->slot.index);
}

static bool reserve(LobWorld *world) {
    return dynamic_tree_reserve(world->context, &world->body_tree.tree, world->bodies.count);
}

void body_tree_add(LobWorld *world, Body *body) {
    if (!world->body_tree.is_current) return;
    if (reserve(world)) insert(world, body);
    else body_tree_mark_stale(world);
}

void body_tree_move(LobWorld *world, const Body *body) {
    if (!world->body_tree.is_current) return;
    LobBounds bounds = leaf_bounds(body);
    dynamic_tree_move(&world->body_tree.tree, body->leaf, bounds, bounds_grown(bounds, body->geometry.size / 2));
}

void body_tree_remove(LobWorld *world, const Body *body) {
    if (world->body_tree.is_current) dynamic_tree_remove(&world->body_tree.tree, body->leaf);
}

/// With too little memory, the tree stays stale.
static void build(LobWorld *world) {
    world->body_tree.scans = 0;
    if (!reserve(world)) return;
    dynamic_tree_begin_build(&world->body_tree.tree);
    EACH (Body, body, &world->bodies) insert(world, body);
    dynamic_tree_end_build(&world->body_tree.tree);
    world->body_tree.is_current = true;
}

void query_bodies(LobWorld *world, const BoxCast *cast, SlotCallback *callback, void *data) {
    BodyTree *bodies = &world->body_tree;
    if (!bodies->is_current && world->bodies.count >= MIN_BODIES && ++bodies->scans > SCANS_BEFORE_BUILD) build(world);
    if (bodies->is_current) dynamic_tree_query(&bodies->tree, cast, callback, data);
    else
        EACH (const Body, body, &world->bodies) callback(data, body->slot.index);
}
