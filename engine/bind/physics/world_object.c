#include "bind/physics/world_object.h"

#include "bind/physics/attachments.h"

#include <string.h>

LobId object_id(lua_State *L, int index) {
    return object_at(L, index)->id;
}

void push_new_object(lua_State *L, const ObjectClass *object_class, const void *def) {
    size_t size = sizeof(WorldObject) + object_class->def_size + object_class->extra_size;
    WorldObject *object = bind_new(L, object_class->type, size, object_class->user_values);
    object->object_class = object_class;
    memcpy(object->def, def, object_class->def_size);
    lua_insert(L, 3);
    int top = lua_gettop(L);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, 3, OBJECT_WORLD);
    if (push_option(L, 2, "data")) lua_setiuservalue(L, 3, OBJECT_DATA);
    lua_settop(L, top);
}

/// Makes sure that the list on top of the stack ends in a free slot, so that storing a new object cannot allocate.
static void reserve_list_slot(lua_State *L) {
    lua_Integer length = (lua_Integer)lua_rawlen(L, -1);
    if (lua_rawgeti(L, -1, length) != LUA_TBOOLEAN) {
        lua_pushboolean(L, false);
        lua_rawseti(L, -3, length + 1);
    }
    lua_pop(L, 1);
}

static void save_if_breakable(WorldObject *object) {
    if (object->object_class == &link_class) link_class.save(object->id, object->def);
}

void add_to_world(lua_State *L, int index) {
    int top = lua_gettop(L);
    WorldObject *object = object_at(L, index);
    const ObjectClass *object_class = object->object_class;
    bind_report_memory(L);
    attach_to_bodies(L, index);
    if (object_class->resolve_references) object_class->resolve_references(L, index, object->def);
    lua_getiuservalue(L, index, OBJECT_WORLD);
    LobWorld *world = check_world(L, lua_gettop(L));
    lua_getiuservalue(L, -1, object_class->list);
    reserve_list_slot(L);
    LobError error;
    object->id = object_class->create(world, object->def, &error);
    if (!object->id.world) detach_from_bodies(L, index);
    bind_ensure(L, object->id.world, &error);
    save_if_breakable(object);
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, (lua_Integer)object->id.index + 1);
    lua_settop(L, top);
}

void unlist_object(lua_State *L, int index) {
    WorldObject *object = object_at(L, index);
    const ObjectClass *object_class = object->object_class;
    if (object_class->save) object_class->save(object->id, object->def);
    else object_class->get(object->id, object->def);
    lua_getiuservalue(L, index, OBJECT_WORLD);
    lua_getiuservalue(L, -1, object_class->list);
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, (lua_Integer)object->id.index + 1);
    lua_pop(L, 2);
    object->id = (LobId){0};
}

/// A handle's key in WORLD_REMOVED, unique across classes, indices and generations.
static lua_Integer removed_key(const ObjectClass *object_class, LobId id) {
    return ((lua_Integer)id.generation * LOB_MAX_MEMBERS + id.index) * WORLD_USER_VALUES + object_class->list;
}

void keep_for_hits(lua_State *L, int index) {
    const WorldObject *object = object_at(L, index);
    size_t hit_count = 0;
    if (object->id.world) lob_world_hits(object->id.world, &hit_count);
    if (hit_count == 0) return;
    lua_getiuservalue(L, index, OBJECT_WORLD);
    lua_getiuservalue(L, -1, WORLD_REMOVED);
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, removed_key(object->object_class, object->id));
    lua_pop(L, 2);
}

/// Updates only the Lua side. liblob removes a body's attachments itself, in an order that is the same in every run.
static void unlist_attachment(lua_State *L, int index) {
    if (object_at(L, index)->id.world) unlist_object(L, index);
    detach_from_bodies(L, index);
}

void unlist_if_broken(lua_State *L, int index) {
    if (!lob_link_exists((LobLink){object_at(L, index)->id})) unlist_attachment(L, index);
}

void discard_object(lua_State *L, int index) {
    const WorldObject *object = object_at(L, index);
    LobId id = object->id;
    if (!id.world) return;
    if (object->object_class->list == WORLD_BODIES) for_each_attachment(L, index, unlist_attachment);
    unlist_object(L, index);
    detach_from_bodies(L, index);
    object->object_class->remove(id);
}

int remove_object(lua_State *L, const ObjectClass *object_class) {
    bind_check(L, 1, object_class->type);
    keep_for_hits(L, 1);
    if (object_class->list == WORLD_BODIES) for_each_attachment(L, 1, keep_for_hits);
    discard_object(L, 1);
    return 0;
}

void load_object(lua_State *L, int index, void *def) {
    const WorldObject *object = object_at(L, index);
    if (object->id.world) object->object_class->get(object->id, def);
    else memcpy(def, object->def, object->object_class->def_size);
}

/// A removed object still accepts writes, so that a tween or a task may outlive it.
void store_object(lua_State *L, int index, const void *def) {
    WorldObject *object = object_at(L, index);
    LobError error;
    if (object->id.world) bind_ensure(L, object->object_class->set(object->id, def, &error), &error);
    else memcpy(object->def, def, object->object_class->def_size);
    save_if_breakable(object);
}

int get_data(lua_State *L) {
    lua_getiuservalue(L, 1, OBJECT_DATA);
    return 1;
}

int set_data(lua_State *L) {
    lua_setiuservalue(L, 1, OBJECT_DATA);
    return 0;
}

int get_world(lua_State *L) {
    lua_getiuservalue(L, 1, OBJECT_WORLD);
    return 1;
}

int get_removed(lua_State *L) {
    lua_pushboolean(L, !object_at(L, 1)->id.world);
    return 1;
}

bool push_object(lua_State *L, int world, const ObjectClass *object_class, LobId id) {
    lua_getiuservalue(L, world, object_class->list);
    lua_rawgeti(L, -1, (lua_Integer)id.index + 1);
    const WorldObject *object = object_at(L, -1);
    bool found = object && id.world && object->id.generation == id.generation;
    lua_replace(L, -2);
    if (!found) {
        lua_pop(L, 1);
        lua_pushnil(L);
    }
    return found;
}

bool push_other(lua_State *L, int world, LobOther other) {
    if (other.body.id.world) return push_object(L, world, &body_class, other.body.id);
    return push_object(L, world, &collider_class, other.collider.id);
}

void push_object_or_removed(lua_State *L, int world, const ObjectClass *object_class, LobId id) {
    if (push_object(L, world, object_class, id)) return;
    lua_getiuservalue(L, world, WORLD_REMOVED);
    lua_rawgeti(L, -1, removed_key(object_class, id));
    lua_replace(L, -3);
    lua_pop(L, 1);
}

void push_other_or_removed(lua_State *L, int world, LobOther other) {
    if (other.body.id.world) push_object_or_removed(L, world, &body_class, other.body.id);
    else push_object_or_removed(L, world, &collider_class, other.collider.id);
}

void push_bodies(lua_State *L, int world, const LobBody *bodies, size_t count) {
    lua_createtable(L, (int)count, 0);
    lua_Integer length = 0;
    for (size_t i = 0; i < count; i++) {
        if (push_object(L, world, &body_class, bodies[i].id)) lua_rawseti(L, -2, ++length);
        else lua_pop(L, 1);
    }
}

void check_same_world(lua_State *L, int index, int world) {
    const void *wanted = lua_touserdata(L, world);
    lua_getiuservalue(L, index, OBJECT_WORLD);
    bool is_same = lua_touserdata(L, -1) == wanted;
    lua_pop(L, 1);
    if (!is_same) bind_arg_error(L, index, "it belongs to another world");
}
