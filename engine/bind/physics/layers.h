/// The options and fields `layer` and `meets`. A script names a layer by a string, and liblob by a number.
///
/// A world numbers each name when one of its objects first uses it, for good. An object keeps its names, so that it can
/// move to a world that numbers them otherwise.
#ifndef BIND_PHYSICS_LAYERS_H
#define BIND_PHYSICS_LAYERS_H

#include "bind/physics/world_object.h"

/// Pushes a table for a world's WORLD_LAYERS.
void push_new_layer_table(lua_State *L);
/// After `push_new_object`: gives the new object the options `layer` and `meets`.
void read_filter_options(lua_State *L);
/// The filter that the object's names stand for in its current world.
LobFilter resolve_filter(lua_State *L, int index);

// For queries of the world at 1. These number no new names.

/// A filter that accepts the layers in the option `meets`.
LobFilter check_query_filter(lua_State *L, int options);
/// The option `layer`. A name that no object has used gives a layer that none is in or asks for.
uint32_t check_query_layer(lua_State *L, int options);

int get_layer(lua_State *L);
int set_layer(lua_State *L);
int get_meets(lua_State *L);
int set_meets(lua_State *L);

// clang-format off
#define FILTER_FIELDS {"layer", .get = get_layer, .set = set_layer}, {"meets", .get = get_meets, .set = set_meets}
// clang-format on

#endif
