/// Each body knows its dependents, so that removing it need not search the world for them.
#include "bind/physics/world_object.h"

/// The last user value that can hold a support; below MEMBER_A if none can.
static int last_slot(lua_State *L, int index) {
    const Species *species = member_at(L, index)->species;
    return species == &link_species ? MEMBER_B : species == &collider_species ? MEMBER_A : 0;
}

/// Pushes the body's set of dependents.
static void push_dependents(lua_State *L, int body) {
    if (lua_getiuservalue(L, body, MEMBER_DEPENDENTS) != LUA_TNIL) return;
    lua_pop(L, 1);
    lua_newtable(L);
    if (lua_getiuservalue(L, body, MEMBER_DEPENDENTS) != LUA_TNIL) { // a finalizer has just made one
        lua_remove(L, -2);
        return;
    }
    lua_copy(L, -2, -1);
    lua_setiuservalue(L, body, MEMBER_DEPENDENTS);
}

static void mark_dependent(lua_State *L, int body, int index, bool depends) {
    push_dependents(L, body);
    lua_pushvalue(L, index);
    if (depends) lua_pushboolean(L, true);
    else lua_pushnil(L);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

/// The set is made here, while a finalizer can still do no harm.
LobBody check_support(lua_State *L, int index) {
    const Member *body = bind_check(L, -1, &body_type);
    push_dependents(L, lua_gettop(L));
    lua_getiuservalue(L, index, MEMBER_WORLD);
    lua_insert(L, -4);
    lua_pop(L, 1);
    check_same_world(L, -1, -3);
    lua_remove(L, -3);
    if (!body->id.world) bind_refuse(L, -1, "the body has been removed");
    return (LobBody){body->id};
}

LobBody support_of(lua_State *L, int index, int slot) {
    lua_getiuservalue(L, index, slot);
    const Member *body = member_at(L, -1);
    lua_pop(L, 1);
    if (body && !body->id.world) bind_error(L, "the body has been removed");
    return (LobBody){body ? body->id : (LobId){0}};
}

static void mark_supports(lua_State *L, int index, bool depends) {
    for (int slot = MEMBER_A; slot <= last_slot(L, index); slot++) {
        if (lua_getiuservalue(L, index, slot) != LUA_TNIL) mark_dependent(L, lua_gettop(L), index, depends);
        lua_pop(L, 1);
    }
}

void join_supports(lua_State *L, int index) {
    mark_supports(L, index, true);
}

void leave_supports(lua_State *L, int index) {
    mark_supports(L, index, false);
}

void store_with_support(lua_State *L, int index, int slot, const void *def) {
    store_member(L, index, def);
    leave_supports(L, index);
    lua_setiuservalue(L, index, slot);
    if (member_at(L, index)->id.world) join_supports(L, index);
}

void replace_supports(lua_State *L, int index, int counterparts) {
    leave_supports(L, index);
    for (int slot = MEMBER_A; slot <= last_slot(L, index); slot++) {
        lua_getiuservalue(L, index, slot);
        if (lua_rawget(L, counterparts) != LUA_TNIL) lua_setiuservalue(L, index, slot);
        else lua_pop(L, 1);
    }
}

void for_each_dependent(lua_State *L, int body, void (*visit)(lua_State *L, int index)) {
    if (lua_getiuservalue(L, body, MEMBER_DEPENDENTS) != LUA_TNIL)
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) visit(L, lua_gettop(L) - 1);
    lua_pop(L, 1);
}
