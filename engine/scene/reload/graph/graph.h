/// A scene's state as a graph, for the Lua files in this folder.
///
/// A *node* is anything with an identity that a script can change: a table, a closure, a coroutine, an engine object,
/// or a *cell*, which is one captured variable, named by its `lua_upvalueid`. What a node holds are its *slots*:
///
///     table        its entries, and its metatable under `engine.metatable_key()`
///     Lua closure  its cells, by name
///     C closure    its upvalues, by number
///     cell         its value, at 1
///     coroutine    each call's function, locals and temporaries, by a number that `is_call_key` tells apart
///     object       its fields; its members, as "body 1", "body 2", "collider 1"; or a hash of them, as "contents"
///
/// A cell can be reached only through a closure that captures it: its *holder*.
#ifndef SCENE_RELOAD_GRAPH_GRAPH_H
#define SCENE_RELOAD_GRAPH_GRAPH_H

#include "scene/state/access.h"

/// Pushes a new table of the slots of the node. With `references_only`, it may leave out those that are plain data.
void push_slots(lua_State *L, int node, int owner, bool references_only);
void push_metatable_key(lua_State *L);
/// Whether the value at `key` names a coroutine's slot for a function that it is in the middle of.
bool is_frame_function_key(lua_State *L, int key);
/// Whether it is a table that an object's field makes afresh at each read, and that so counts as an immutable value.
bool is_field_table(lua_State *L, int index);
/// Pushes what the table at `replacements` maps the value to, or else the value itself. Returns whether it is mapped.
bool push_replaced(lua_State *L, int replacements, int index);

/// Each adds its functions to the `engine` table.
void open_node_slots(lua_State *L);
void open_traversal(lua_State *L);
void open_equality(lua_State *L);
void open_replacement(lua_State *L);

#endif
