/// Finds every node that is reachable from some roots. The search is breadth first, so each gets its shortest name.
#include "scene/reload/graph/graph.h"
#include "scene/state/engine_modules.h"

/// Stack indices during a traversal. NODES to REFERRERS are the results, and NODES is also the queue. DEFERRED holds a
/// (node, parent, key) triple for each root and each node held by an engine object. These wait until the queue is
/// empty, so that a body is named `balls[2]` rather than through its world.
enum {
    ROOTS = 1,
    LAST_SHARED,
    REPLACEMENTS,
    NODES,
    NUMBERS,
    PARENTS,
    KEYS,
    SLOTS,
    REFERRERS,
    DEFERRED,
    NODE,
    OWNER,
    NODE_SLOTS,
    KEY,
    VALUE
};

typedef struct Traversal {
    lua_State *L;
    uint64_t last_shared; ///< Objects up to this serial belong to the engine, and to every realm alike.
    bool is_record;       ///< True for `Graph.record`, which copies slots; false for `Graph.scan`.
    lua_Integer count, current, deferred_count;
    bool is_referrer; ///< The current node holds something that has a replacement.
} Traversal;

static bool is_node(const Traversal *traversal, int index) {
    lua_State *L = traversal->L;
    if (serial_of(L, index) <= traversal->last_shared) return false;
    const BindType *type = bind_type_of(L, index);
    return !type || !type->is_value;
}

/// Pops a node, and queues it unless it has been seen.
static void enqueue(Traversal *traversal, lua_Integer parent, int key) {
    lua_State *L = traversal->L;
    lua_pushvalue(L, -1);
    bool is_new = lua_rawget(L, NUMBERS) == LUA_TNIL;
    lua_pop(L, is_new ? 1 : 2);
    if (!is_new) return;
    lua_pushvalue(L, -1);
    lua_rawseti(L, NODES, ++traversal->count);
    lua_pushinteger(L, traversal->count);
    lua_rawset(L, NUMBERS);
    lua_pushinteger(L, parent);
    lua_rawseti(L, PARENTS, traversal->count);
    lua_pushvalue(L, key);
    lua_rawseti(L, KEYS, traversal->count);
}

/// Pops a node into DEFERRED.
static void defer(Traversal *traversal, lua_Integer parent, int key) {
    lua_State *L = traversal->L;
    lua_rawseti(L, DEFERRED, ++traversal->deferred_count);
    lua_pushinteger(L, parent);
    lua_rawseti(L, DEFERRED, ++traversal->deferred_count);
    lua_pushvalue(L, key);
    lua_rawseti(L, DEFERRED, ++traversal->deferred_count);
}

/// Whether any entry of the list at `index` has a replacement.
static bool has_replaced_entry(lua_State *L, int index) {
    bool found = false;
    for (lua_Integer i = (lua_Integer)lua_rawlen(L, index); i > 0 && !found; i--) {
        lua_rawgeti(L, index, i);
        found = lua_rawget(L, REPLACEMENTS) != LUA_TNIL;
        lua_pop(L, 1);
    }
    return found;
}

/// Follows the edge to the current slot's KEY or VALUE, or to its replacement. A frame's function stays as it is.
static void follow(Traversal *traversal, int index) {
    lua_State *L = traversal->L;
    if (lua_type(L, index) < LUA_TTABLE) return;
    bool is_object = lua_type(L, NODE) == LUA_TUSERDATA;
    if (is_object && is_field_table(L, index)) {
        traversal->is_referrer |= !traversal->is_record && has_replaced_entry(L, index);
        return;
    }
    if (traversal->is_record || (lua_isthread(L, NODE) && is_frame_function_key(L, KEY))) lua_pushvalue(L, index);
    else if (push_replaced(L, REPLACEMENTS, index)) traversal->is_referrer = true;
    if (!is_node(traversal, -1)) lua_pop(L, 1);
    else if (is_object) defer(traversal, traversal->current, KEY);
    else enqueue(traversal, traversal->current, KEY);
}

static void follow_slots(Traversal *traversal) {
    lua_State *L = traversal->L;
    bool is_lua_closure = lua_isfunction(L, NODE) && !lua_iscfunction(L, NODE);
    for (lua_pushnil(L); lua_next(L, NODE_SLOTS); lua_settop(L, KEY)) {
        if (is_lua_closure) {
            enqueue(traversal, traversal->current, KEY);
        } else {
            follow(traversal, KEY);
            follow(traversal, VALUE);
        }
    }
    if (!lua_rawequal(L, NODE, NODE_SLOTS)) return;
    push_metatable_key(L);
    if (lua_getmetatable(L, NODE)) follow(traversal, VALUE);
}

static void visit(Traversal *traversal) {
    lua_State *L = traversal->L;
    lua_rawgeti(L, NODES, traversal->current);
    lua_rawgeti(L, PARENTS, traversal->current);
    lua_rawget(L, NODES);
    if (!traversal->is_record && lua_istable(L, NODE)) lua_pushvalue(L, NODE);
    else push_slots(L, NODE, OWNER, !traversal->is_record);
    traversal->is_referrer = false;
    follow_slots(traversal);
    lua_settop(L, NODE_SLOTS);
    if (traversal->is_record) lua_rawseti(L, SLOTS, traversal->current);
    if (traversal->is_referrer) {
        lua_pushinteger(L, traversal->current);
        lua_rawseti(L, REFERRERS, (lua_Integer)lua_rawlen(L, REFERRERS) + 1);
    }
    lua_settop(L, DEFERRED);
}

static void traverse_from_root(Traversal *traversal) {
    lua_State *L = traversal->L;
    traversal->deferred_count = 0;
    lua_pushboolean(L, false);
    lua_insert(L, -2);
    defer(traversal, 0, -2);
    lua_settop(L, DEFERRED);
    for (lua_Integer next = 1; next < traversal->deferred_count; next += 3) {
        lua_rawgeti(L, DEFERRED, next + 1);
        lua_rawgeti(L, DEFERRED, next + 2);
        lua_rawgeti(L, DEFERRED, next);
        enqueue(traversal, lua_tointeger(L, DEFERRED + 1), DEFERRED + 2);
        lua_settop(L, DEFERRED);
        while (traversal->current < traversal->count) {
            traversal->current++;
            visit(traversal);
        }
    }
}

/// engine.traverse(roots, last_shared [, replacements]) returns the fields of a lob.Graph. With `replacements`, it
/// copies no slots, and follows edges as if the replacements had been made.
static int traverse(lua_State *L) {
    lua_settop(L, REPLACEMENTS);
    luaL_checkstack(L, VALUE + LUA_MINSTACK, NULL);
    Traversal traversal = {L, (uint64_t)lua_tointeger(L, LAST_SHARED), lua_isnil(L, REPLACEMENTS)};
    while (lua_gettop(L) < DEFERRED) lua_newtable(L);
    for (lua_Integer i = 1; lua_rawgeti(L, ROOTS, i) != LUA_TNIL; i++) traverse_from_root(&traversal);
    lua_settop(L, REFERRERS);
    return REFERRERS - REPLACEMENTS;
}

void open_traversal(lua_State *L) {
    static const luaL_Reg functions[] = {{"traverse", traverse}, {NULL}};
    add_engine_functions(L, functions);
}
