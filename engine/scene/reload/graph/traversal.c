/// Finds every node that is reachable from some roots. The search is breadth first, so each gets its shortest name.
/// Ties go by the order of `pairs`, which unlike that of `next` is the same in every run.
#include "scene/lualib/key_order.h"
#include "scene/reload/graph/graph.h"
#include "scene/state/engine_modules.h"

/// A list is searched for bulk if it has this many entries, or a list of lists this many in all.
enum { LONG_LIST = 500 };
/// A *branch* is a slot that leads to a node which is yet to be found. This many are sorted on the stack.
enum { FEW_BRANCHES = 4 };

/// Stack indices during a traversal. NODES to BULK_LISTS are the results, and NODES is also the queue. LONG_LISTS holds
/// the numbers of lists whose tables, but for the first, wait until the queue is empty: what they share with the first,
/// such as a class, then has a number. DEFERRED holds a (node, parent, key) triple for each root and each node held by
/// an engine object. These wait longest, so that a body is named `balls[2]` rather than through its world.
enum {
    ROOTS = 1,
    LAST_SHARED,
    LIKELY_NODES,
    LIKELY_BULK,
    REPLACEMENTS,
    NODES,
    NUMBERS,
    PARENTS,
    KEYS,
    SLOTS,
    REFERRERS,
    BULK_SLOTS,
    BULK_TABLES,
    BULK_REMOVED,
    BULK_REFERENCES,
    BULK_LISTS,
    LONG_LISTS,
    DEFERRED,
    NODE,
    OWNER,
    NODE_SLOTS,
    BRANCHES,
    KEY = BRANCHES + FEW_BRANCHES,
    VALUE
};

typedef struct Traversal {
    lua_State *L;
    uint64_t last_shared;
    bool is_record; ///< True for `Graph.record`, which copies slots; false for `Graph.scan`.
    bool seeks_bulk;
    BulkSearch bulk;
    lua_Integer count, current, deferred_count, long_lists_done;
    bool is_closure;  ///< The current node is a Lua closure.
    bool is_referrer; ///< It holds something that has a replacement.
} Traversal;

static void append_integer(lua_State *L, int list, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
}

/// The number of the value on top of the stack, or 0.
static lua_Integer number_of_top(lua_State *L) {
    lua_pushvalue(L, -1);
    lua_rawget(L, NUMBERS);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return number;
}

static void set_parent(lua_State *L, lua_Integer number, lua_Integer parent, int key) {
    lua_pushvalue(L, key);
    lua_rawseti(L, KEYS, number);
    lua_pushinteger(L, parent);
    lua_rawseti(L, PARENTS, number);
}

/// Pops a node that has no number, and queues it.
static void enqueue(Traversal *traversal, lua_Integer parent, int key) {
    lua_State *L = traversal->L;
    if (traversal->bulk.table_count > 0) remove_from_bulk(&traversal->bulk, lua_gettop(L), traversal->count + 1);
    lua_pushvalue(L, -1);
    lua_rawseti(L, NODES, ++traversal->count);
    lua_pushinteger(L, traversal->count);
    lua_rawset(L, NUMBERS);
    set_parent(L, traversal->count, parent, key);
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

/// Pushes the node that the current slot's KEY or VALUE leads to, if it is yet to be found. That may be its
/// replacement, but a frame's function stays as it is.
static bool push_unfound_target(Traversal *traversal, int index) {
    lua_State *L = traversal->L;
    bool is_upvalue = traversal->is_closure && index == VALUE;
    if (!is_upvalue && lua_type(L, index) < LUA_TTABLE) return false;
    if (lua_type(L, NODE) == LUA_TUSERDATA && is_field_table(L, index)) {
        traversal->is_referrer |= !traversal->is_record && has_replaced_entry(L, index);
        return false;
    }
    bool stays = is_upvalue || traversal->is_record || (lua_isthread(L, NODE) && is_frame_function_key(L, KEY));
    if (stays) lua_pushvalue(L, index);
    else if (push_replaced(L, REPLACEMENTS, index)) traversal->is_referrer = true;
    if ((is_upvalue || is_node(L, -1, traversal->last_shared)) && number_of_top(L) == 0) return true;
    lua_pop(L, 1);
    return false;
}

static void follow(Traversal *traversal, int index) {
    if (!push_unfound_target(traversal, index)) return;
    if (lua_type(traversal->L, NODE) == LUA_TUSERDATA) defer(traversal, traversal->current, KEY);
    else enqueue(traversal, traversal->current, KEY);
}

/// The number of entries of the current node if it is a long list of tables, and otherwise 0.
static lua_Integer long_list_length(const Traversal *traversal) {
    lua_State *L = traversal->L;
    if (!traversal->seeks_bulk || !lua_istable(L, NODE)) return 0;
    lua_Integer length = (lua_Integer)lua_rawlen(L, NODE_SLOTS);
    bool has_tables = lua_rawgeti(L, NODE_SLOTS, 1) == LUA_TTABLE;
    bool is_long = has_tables && (length >= LONG_LIST || length * (lua_Integer)lua_rawlen(L, -1) >= LONG_LIST);
    lua_pop(L, 1);
    return is_long ? length : 0;
}

static bool is_waiting_entry(lua_State *L, lua_Integer length) {
    lua_Integer index = length > 0 && lua_isinteger(L, KEY) ? lua_tointeger(L, KEY) : 0;
    return index > 1 && index <= length && lua_istable(L, VALUE);
}

/// Puts the keys of the branches in order, from BRANCHES on. Returns their count, which stops above FEW_BRANCHES.
static int sort_few_branches(Traversal *traversal, lua_Integer length) {
    lua_State *L = traversal->L;
    int count = 0;
    for (lua_settop(L, KEY); lua_next(L, NODE_SLOTS); lua_settop(L, KEY)) {
        if (is_waiting_entry(L, length)) continue;
        if (!push_unfound_target(traversal, KEY) && !push_unfound_target(traversal, VALUE)) continue;
        int place = BRANCHES + count++;
        if (count > FEW_BRANCHES) break;
        for (; place > BRANCHES && key_comes_before(L, KEY, place - 1); place--) lua_copy(L, place - 1, place);
        lua_copy(L, KEY, place);
    }
    lua_settop(L, KEY - 1);
    return count;
}

/// Pops the slot's key.
static void follow_slot(Traversal *traversal, lua_Integer length) {
    lua_State *L = traversal->L;
    lua_pushvalue(L, KEY);
    if (lua_rawget(L, NODE_SLOTS) != LUA_TNIL && !is_waiting_entry(L, length)) {
        follow(traversal, KEY);
        follow(traversal, VALUE);
    }
    lua_settop(L, KEY - 1);
}

static void follow_all_in_order(Traversal *traversal, lua_Integer length) {
    lua_State *L = traversal->L;
    lua_pushnil(L);
    lua_replace(L, BRANCHES);
    int count = push_ordered_keys(L, NODE_SLOTS, BRANCHES);
    lua_replace(L, BRANCHES);
    for (int i = 1; i <= count; i++) {
        if (lua_isnil(L, BRANCHES)) lua_pushinteger(L, i);
        else lua_rawgeti(L, BRANCHES, i);
        follow_slot(traversal, length);
    }
}

static void follow_slots(Traversal *traversal) {
    lua_State *L = traversal->L;
    lua_Integer length = long_list_length(traversal);
    if (length > 0) append_integer(L, LONG_LISTS, traversal->current);
    int count = sort_few_branches(traversal, length);
    if (count > FEW_BRANCHES) {
        follow_all_in_order(traversal, length);
    } else {
        for (int i = 0; i < count; i++) {
            lua_pushvalue(L, BRANCHES + i);
            follow_slot(traversal, length);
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
    traversal->is_closure = lua_isfunction(L, NODE) && !lua_iscfunction(L, NODE);
    traversal->is_referrer = false;
    follow_slots(traversal);
    lua_settop(L, NODE_SLOTS);
    if (traversal->is_record) lua_rawseti(L, SLOTS, traversal->current);
    if (traversal->is_referrer) append_integer(L, REFERRERS, traversal->current);
    lua_settop(L, DEFERRED);
}

static void visit_queue(Traversal *traversal) {
    while (traversal->current < traversal->count) {
        traversal->current++;
        visit(traversal);
    }
}

/// Pushes the key and the value of a recorded list's entry. Returns whether that is a table which is yet to be found.
static bool push_unfound_entry(const Traversal *traversal, lua_Integer list, lua_Integer index) {
    lua_State *L = traversal->L;
    lua_rawgeti(L, SLOTS, list);
    lua_pushinteger(L, index);
    return lua_rawgeti(L, -2, index) == LUA_TTABLE && is_node(L, -1, traversal->last_shared) && number_of_top(L) == 0;
}

/// An entry that cannot be bulk is visited at once, for the sake of later ones that share something with it.
static void visit_long_list(Traversal *traversal, lua_Integer list) {
    lua_State *L = traversal->L;
    bool has_bulk = false;
    lua_rawgeti(L, SLOTS, list);
    for (lua_Integer index = 2, length = (lua_Integer)lua_rawlen(L, -1); index <= length; index++) {
        lua_settop(L, DEFERRED);
        if (!push_unfound_entry(traversal, list, index)) continue;
        if (add_to_bulk(&traversal->bulk, lua_gettop(L), index)) {
            has_bulk = true;
        } else {
            enqueue(traversal, list, lua_gettop(L) - 1);
            lua_settop(L, DEFERRED);
            visit_queue(traversal);
        }
    }
    lua_settop(L, DEFERRED);
    if (has_bulk) append_integer(L, BULK_LISTS, list);
}

static void visit_long_lists(Traversal *traversal) {
    lua_State *L = traversal->L;
    while (traversal->long_lists_done < (lua_Integer)lua_rawlen(L, LONG_LISTS)) {
        lua_rawgeti(L, LONG_LISTS, ++traversal->long_lists_done);
        visit_long_list(traversal, lua_tointeger(L, -1));
    }
}

/// An entry that was found some other way only because it had to wait is still known by its place in the list.
static void reclaim_entries(lua_State *L, lua_Integer list) {
    lua_rawgeti(L, SLOTS, list);
    int slots = lua_gettop(L), key = slots + 1;
    for (lua_Integer index = (lua_Integer)lua_rawlen(L, slots); index > 0; index--, lua_settop(L, slots)) {
        lua_pushinteger(L, index);
        lua_Integer number = lua_rawgeti(L, slots, index) == LUA_TTABLE ? number_of_top(L) : 0;
        lua_rawgeti(L, PARENTS, number);
        if (lua_tointeger(L, -1) >= list) set_parent(L, number, list, key);
    }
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
        if (number_of_top(L) == 0) enqueue(traversal, lua_tointeger(L, DEFERRED + 1), DEFERRED + 2);
        lua_settop(L, DEFERRED);
        visit_queue(traversal);
        visit_long_lists(traversal);
    }
}

/// Growing the large ones would take a third of the time.
static void push_tables(lua_State *L) {
    int nodes = (int)lua_tointeger(L, LIKELY_NODES), bulk = (int)lua_tointeger(L, LIKELY_BULK);
    for (int index = NODES; index <= DEFERRED; index++) {
        bool is_node_list = index == NODES || index == PARENTS || index == KEYS;
        int entries = is_node_list ? nodes : index == BULK_TABLES ? bulk : 0;
        lua_createtable(L, entries, index == NUMBERS ? nodes : index == BULK_SLOTS ? bulk : 0);
    }
}

/// engine.traverse(roots, last_shared, likely_nodes, likely_bulk [, replacements]) returns the fields of a lob.Graph.
/// With `replacements`, it copies no slots, and follows edges as if the replacements had been made. The last root is
/// the jobs, all of whose parts must be nodes.
static int traverse(lua_State *L) {
    lua_settop(L, REPLACEMENTS);
    luaL_checkstack(L, VALUE + LUA_MINSTACK, NULL);
    Traversal traversal = {L, (uint64_t)lua_tointeger(L, LAST_SHARED), lua_isnil(L, REPLACEMENTS)};
    traversal.bulk =
        (BulkSearch){L, traversal.last_shared, NUMBERS, BULK_SLOTS, BULK_TABLES, BULK_REMOVED, BULK_REFERENCES};
    push_tables(L);
    for (lua_Integer i = 1; lua_rawgeti(L, ROOTS, i) != LUA_TNIL; i++) {
        traversal.seeks_bulk = traversal.is_record && i < (lua_Integer)lua_rawlen(L, ROOTS);
        traverse_from_root(&traversal);
    }
    for (lua_Integer i = 1; lua_rawgeti(L, LONG_LISTS, i) != LUA_TNIL; i++, lua_settop(L, DEFERRED))
        reclaim_entries(L, lua_tointeger(L, -1));
    lua_settop(L, BULK_LISTS);
    lua_pushinteger(L, (lua_Integer)traversal.bulk.digest);
    return lua_gettop(L) - REPLACEMENTS;
}

void open_traversal(lua_State *L) {
    static const luaL_Reg functions[] = {{"traverse", traverse}, {NULL}};
    add_engine_functions(L, functions);
}
