#include "bind/physics/world/adoption.h"

#include "bind/physics/attachments.h"
#include "bind/physics/objects/link.h"
#include "bind/physics/objects/objects.h"
#include "physics/particles/set/contents.h"

/// The stack indices of `adopt_object`.
enum { WORLD = 1, OBJECT, COUNTERPARTS };

/// A collider joins the running map, if its own has a counterpart.
static void remap_tiles(lua_State *L) {
    lua_getiuservalue(L, OBJECT, OBJECT_TILES);
    if (lua_rawget(L, COUNTERPARTS) != LUA_TNIL) lua_setiuservalue(L, OBJECT, OBJECT_TILES);
    else lua_pop(L, 1);
}

/// A character's saved velocity includes its `walk`, which creating it has added again.
static void restore_velocity(lua_State *L) {
    LobBodyDef def;
    load_object(L, OBJECT, &def);
    def.velocity = ((const LobBodyDef *)object_at(L, OBJECT)->def)->velocity;
    store_object(L, OBJECT, &def);
}

/// The object's old world was made by a reload and is never used again, so liblob's copy is not removed from it.
int adopt_object(lua_State *L) {
    const WorldObject *object = object_at(L, OBJECT);
    const ObjectClass *object_class = object->object_class;
    if (object_class == &particles_class) notify_watcher(L, OBJECT);
    LobId original = object->id;
    lua_getiuservalue(L, OBJECT, OBJECT_WORLD); // keeps the old world alive until the particles are copied
    unlist_object(L, OBJECT);
    lua_pushvalue(L, WORLD);
    lua_setiuservalue(L, OBJECT, OBJECT_WORLD);
    remap_attached_bodies(L, OBJECT, COUNTERPARTS);
    if (object_class == &collider_class) remap_tiles(L);
    add_to_world(L, OBJECT);
    if (object_class == &character_class) restore_velocity(L);
    LobError error;
    if (object_class == &particles_class)
        bind_ensure(L, particles_copy((LobParticles){object->id}, (LobParticles){original}, &error), &error);
    lua_pushboolean(L, object_class == &link_class && have_joined_bodies_shifted(object));
    return 1;
}
