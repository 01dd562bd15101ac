/// The tree in which queries between steps find bodies. A step moves them all and makes no use of it, so it just marks
/// the tree stale. The next few queries look at every body, and only more than that pay to build it again. From then
/// until the next step, each change updates one leaf.
#ifndef PHYSICS_WORLD_BODY_TREE_H
#define PHYSICS_WORLD_BODY_TREE_H

#include "physics/state/world_state.h"

static inline void body_tree_mark_stale(LobWorld *world) {
    world->body_tree.is_current = false;
    world->body_tree.scans = 0;
}

void body_tree_add(LobWorld *world, Body *body);
void body_tree_move(LobWorld *world, const Body *body);
void body_tree_remove(LobWorld *world, const Body *body);

/// Reports the index of every body that the cast may hit or touch. Callers may not rely on the order.
void query_bodies(LobWorld *world, const BoxCast *cast, SlotCallback *callback, void *data);

#endif
