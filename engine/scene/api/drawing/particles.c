/// Drawing particles. A picture refers to the set itself, and copies it only if the same tick goes on to change it.
#include "bind/mesh/mesh.h"
#include "bind/physics/physics.h"
#include "scene/api/drawing/drawing.h"

#include <string.h>

enum { DOT_WIDTH = 2 };

/// A set as a picture shows it. The picture holds it under the set, until it has a copy as its user value.
typedef struct Sighting {
    LobParticles particles; ///< Zeroed once there is a copy.
    Places copy;
} Sighting;

static Places places_of(const void *source) {
    const Sighting *sighting = source;
    if (!sighting->particles.id.world) return sighting->copy;
    LobParticlesData data = lob_particles_data(sighting->particles);
    return (Places){data.count, data.x, data.y, data.z};
}

/// Pushes the sighting of the set that has no copy yet, or nil.
static Sighting *push_sighting(lua_State *L, int particles) {
    push_held_for_picture(L);
    lua_pushvalue(L, particles);
    lua_rawget(L, -2);
    lua_remove(L, -2);
    return lua_touserdata(L, -1);
}

/// Pops the sighting, or nil.
static void set_sighting(lua_State *L, int particles) {
    push_held_for_picture(L);
    lua_pushvalue(L, particles);
    lua_rotate(L, -3, -1);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

/// The set's watcher. A new tick starts with a new picture, so its step finds nothing to copy.
static int copy_if_shown(lua_State *L) {
    Sighting *sighting = push_sighting(L, 1);
    if (!sighting) return 0;
    size_t room = places_of(sighting).count;
    hold_for_picture(L, 2);
    double *copy = lua_newuserdatauv(L, 3 * room * sizeof *copy, 0);
    Places places = places_of(sighting);
    size_t count = places.count < room ? places.count : room;
    const double *components[] = {places.x, places.y, places.z};
    for (size_t i = 0; i < 3 && count > 0; i++) memcpy(copy + i * count, components[i], count * sizeof *copy);
    *sighting = (Sighting){.copy = {count, copy, copy + count, copy + 2 * count}};
    lua_setiuservalue(L, 2, 1);
    lua_pushnil(L);
    set_sighting(L, 1);
    return 0;
}

static const Sighting *sight(lua_State *L, int particles) {
    Sighting *sighting = push_sighting(L, particles);
    lua_pop(L, 1);
    if (sighting) return sighting;
    sighting = lua_newuserdatauv(L, sizeof *sighting, 1);
    *sighting = (Sighting){check_particles(L, particles)};
    hold_for_picture(L, -1);
    set_sighting(L, particles);
    watch_particles(L, particles, copy_if_shown);
    return sighting;
}

void add_particles(lua_State *L, int particles, const LobMesh *mesh, StyleOptions options) {
    if (!mesh && !options.has_width) options.style.width = DOT_WIDTH;
    Style style = solid_style(&options);
    const Sighting *sighting = sight(L, particles);
    const LobMeshData *data = mesh ? lob_mesh_data(mesh) : NULL;
    double parts = (double)places_of(sighting).count * (data ? mesh_parts(data, &style) : 1);
    SwarmCommand *command = add_command(L, COMMAND_SWARM, &style, sizeof *command, parts);
    command->mesh = data;
    command->source = sighting;
    command->places_of = places_of;
}

int gfx_particles(lua_State *L) {
    check_particles(L, 1);
    const LobMesh *mesh = is_given(L, 2) ? check_mesh(L, 2) : NULL;
    StyleOptions options = style_options_default();
    read_style(L, 3, style_fields, &options);
    if (mesh) hold_for_picture(L, 2);
    add_particles(L, 1, mesh, options);
    return 0;
}
