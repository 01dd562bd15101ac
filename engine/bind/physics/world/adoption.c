#include "bind/physics/world/adoption.h"

#include "bind/physics/attachments.h"
#include "bind/physics/objects/link.h"
#include "bind/physics/objects/objects.h"
#include "physics/particles/contents.h"

/// The object's old world was made by a reload and is never used again, so liblob's copy is not removed from it.
int adopt_object(lua_State *L) {
    WorldObject *object = object_at(L, 2);
    bool is_particles = object->object_class == &particles_class;
    if (is_particles) notify_watcher(L, 2);
    LobParticles original = {object->id};
    lua_getiuservalue(L, 2, OBJECT_WORLD); // keeps the old world alive until the particles are copied
    unlist_object(L, 2);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, 2, OBJECT_WORLD);
    remap_attached_bodies(L, 2, 3);
    add_to_world(L, 2);
    LobError error;
    if (is_particles) bind_ensure(L, particles_copy((LobParticles){object->id}, original, &error), &error);
    lua_pushboolean(L, object->object_class == &link_class && have_joined_bodies_shifted(object));
    return 1;
}
