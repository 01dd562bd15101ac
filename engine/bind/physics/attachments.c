#include "bind/physics/attachments.h"

/// The last user value that can hold a body, or 0 for a class that attaches to none.
static int last_body_slot(lua_State *L, int index) {
    const ObjectClass *object_class = object_at(L, index)->object_class;
    return object_class == &link_class ? OBJECT_BODY_B : object_class == &collider_class ? OBJECT_BODY_A : 0;
}

/// Pushes the body's set of attachments, creating it on first use.
static void push_attachments(lua_State *L, int body) {
    if (lua_getiuservalue(L, body, OBJECT_ATTACHMENTS) != LUA_TNIL) return;
    lua_pop(L, 1);
    lua_newtable(L);
    if (lua_getiuservalue(L, body, OBJECT_ATTACHMENTS) != LUA_TNIL) { // a finalizer made the set meanwhile
        lua_remove(L, -2);
        return;
    }
    lua_copy(L, -2, -1);
    lua_setiuservalue(L, body, OBJECT_ATTACHMENTS);
}

static void set_attached(lua_State *L, int body, int index, bool is_attached) {
    push_attachments(L, body);
    lua_pushvalue(L, index);
    if (is_attached) lua_pushboolean(L, true);
    else lua_pushnil(L);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

/// Creates the body's attachment set before the checks, because allocating can run a finalizer that removes the body.
LobBody check_attachment_body(lua_State *L, int index) {
    const WorldObject *body = check_body_object(L, -1);
    push_attachments(L, lua_gettop(L));
    lua_getiuservalue(L, index, OBJECT_WORLD);
    lua_insert(L, -4);
    lua_pop(L, 1);
    check_same_world(L, -1, -3);
    lua_remove(L, -3);
    if (!body->id.world) bind_arg_error(L, -1, "the body has been removed");
    return (LobBody){body->id};
}

LobBody attached_body(lua_State *L, int index, int slot) {
    lua_getiuservalue(L, index, slot);
    const WorldObject *body = object_at(L, -1);
    lua_pop(L, 1);
    if (body && !body->id.world) bind_error(L, "the body has been removed");
    return (LobBody){body ? body->id : (LobId){0}};
}

static void set_attached_to_all(lua_State *L, int index, bool is_attached) {
    for (int slot = OBJECT_BODY_A; slot <= last_body_slot(L, index); slot++) {
        if (lua_getiuservalue(L, index, slot) != LUA_TNIL) set_attached(L, lua_gettop(L), index, is_attached);
        lua_pop(L, 1);
    }
}

void attach_to_bodies(lua_State *L, int index) {
    set_attached_to_all(L, index, true);
}

void detach_from_bodies(lua_State *L, int index) {
    set_attached_to_all(L, index, false);
}

void store_and_reattach(lua_State *L, int index, int slot, const void *def) {
    store_object(L, index, def);
    detach_from_bodies(L, index);
    lua_setiuservalue(L, index, slot);
    if (object_at(L, index)->id.world) attach_to_bodies(L, index);
}

void remap_attached_bodies(lua_State *L, int index, int counterparts) {
    detach_from_bodies(L, index);
    for (int slot = OBJECT_BODY_A; slot <= last_body_slot(L, index); slot++) {
        lua_getiuservalue(L, index, slot);
        if (lua_rawget(L, counterparts) != LUA_TNIL) lua_setiuservalue(L, index, slot);
        else lua_pop(L, 1);
    }
}

void for_each_attachment(lua_State *L, int body, void (*visit)(lua_State *L, int index)) {
    if (lua_getiuservalue(L, body, OBJECT_ATTACHMENTS) != LUA_TNIL)
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) visit(L, lua_gettop(L) - 1);
    lua_pop(L, 1);
}
