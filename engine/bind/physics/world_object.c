/// A member's life: entering a world, its fields, leaving, and being found again by its handle.
#include "bind/physics/world_object.h"
#include "physics/particles/contents.h"

#include <string.h>

void new_member(lua_State *L, const Species *species, const void *def) {
    lua_settop(L, 2);
    Member *member = bind_new(L, species->type, sizeof *member + species->def_size, species->user_values);
    member->species = species;
    memcpy(member->def, def, species->def_size);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, 3, MEMBER_WORLD);
    if (push_option(L, 2, "data")) lua_setiuservalue(L, 3, MEMBER_DATA);
    lua_settop(L, 3);
}

/// Leaves a gap at the end of the list on top of the stack, so that storing any new member takes no memory.
static void make_room(lua_State *L) {
    lua_Integer length = (lua_Integer)lua_rawlen(L, -1);
    if (lua_rawgeti(L, -1, length) != LUA_TBOOLEAN) {
        lua_pushboolean(L, false);
        lua_rawseti(L, -3, length + 1);
    }
    lua_pop(L, 1);
}

void enter_world(lua_State *L, int index) {
    Member *member = member_at(L, index);
    const Species *species = member->species;
    bind_report_memory(L);
    join_supports(L, index);
    if (species->resolve) species->resolve(L, index, member->def);
    lua_getiuservalue(L, index, MEMBER_WORLD);
    LobWorld *world = check_world(L, lua_gettop(L));
    lua_getiuservalue(L, -1, species->list);
    make_room(L);
    LobError error;
    member->id = species->create(world, member->def, &error);
    if (!member->id.world) leave_supports(L, index);
    bind_ensure(L, member->id.world, &error);
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, (lua_Integer)member->id.index + 1);
    lua_pop(L, 2);
}

void retire_member(lua_State *L, int index) {
    Member *member = member_at(L, index);
    member->species->get(member->id, member->def);
    lua_getiuservalue(L, index, MEMBER_WORLD);
    lua_getiuservalue(L, -1, member->species->list);
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, (lua_Integer)member->id.index + 1);
    lua_pop(L, 2);
    member->id = (LobId){0};
}

static lua_Integer departure_key(const Species *species, LobId id) {
    return ((lua_Integer)id.generation * LOB_MAX_MEMBERS + id.index) * WORLD_VALUES + species->list;
}

static void note_departure(lua_State *L, int index) {
    const Member *member = member_at(L, index);
    size_t hit_count = 0;
    if (member->id.world) lob_world_hits(member->id.world, &hit_count);
    if (hit_count == 0) return;
    lua_getiuservalue(L, index, MEMBER_WORLD);
    lua_getiuservalue(L, -1, WORLD_DEPARTED);
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, departure_key(member->species, member->id));
    lua_pop(L, 2);
}

/// liblob removes a body's dependents itself, in an order that is the same in every run.
static void retire_with_body(lua_State *L, int index) {
    if (member_at(L, index)->id.world) retire_member(L, index);
    leave_supports(L, index);
}

int remove_member(lua_State *L, const Species *species) {
    const Member *member = bind_check(L, 1, species->type);
    LobId id = member->id;
    if (!id.world) return 0;
    note_departure(L, 1);
    if (species == &body_species) {
        for_each_dependent(L, 1, note_departure);
        for_each_dependent(L, 1, retire_with_body);
    }
    retire_member(L, 1);
    leave_supports(L, 1);
    species->remove(id);
    return 0;
}

void load_member(lua_State *L, int index, void *def) {
    const Member *member = member_at(L, index);
    if (member->id.world) member->species->get(member->id, def);
    else memcpy(def, member->def, member->species->def_size);
}

/// A removed member takes writes too, so that a tween or a task may outlive it.
void store_member(lua_State *L, int index, const void *def) {
    Member *member = member_at(L, index);
    LobError error;
    if (member->id.world) bind_ensure(L, member->species->set(member->id, def, &error), &error);
    else memcpy(member->def, def, member->species->def_size);
}

/// The world that it leaves is a reload's, and is never used again.
int adopt_member(lua_State *L) {
    Member *member = member_at(L, 2);
    bool is_particles = member->species == &particles_species;
    if (is_particles) announce_change(L, 2);
    LobParticles original = {member->id};
    lua_getiuservalue(L, 2, MEMBER_WORLD); // alive until its particles are copied
    retire_member(L, 2);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, 2, MEMBER_WORLD);
    replace_supports(L, 2, 3);
    enter_world(L, 2);
    LobError error;
    if (is_particles) bind_ensure(L, particles_copy((LobParticles){member->id}, original, &error), &error);
    return 0;
}

int get_data(lua_State *L) {
    lua_getiuservalue(L, 1, MEMBER_DATA);
    return 1;
}

int set_data(lua_State *L) {
    lua_setiuservalue(L, 1, MEMBER_DATA);
    return 0;
}

int get_world(lua_State *L) {
    lua_getiuservalue(L, 1, MEMBER_WORLD);
    return 1;
}

int get_removed(lua_State *L) {
    lua_pushboolean(L, !member_at(L, 1)->id.world);
    return 1;
}

bool push_member(lua_State *L, int world, const Species *species, LobId id) {
    lua_getiuservalue(L, world, species->list);
    lua_rawgeti(L, -1, (lua_Integer)id.index + 1);
    const Member *member = member_at(L, -1);
    bool found = member && id.world && member->id.generation == id.generation;
    lua_replace(L, -2);
    if (!found) {
        lua_pop(L, 1);
        lua_pushnil(L);
    }
    return found;
}

bool push_other(lua_State *L, int world, LobOther other) {
    if (other.body.id.world) return push_member(L, world, &body_species, other.body.id);
    return push_member(L, world, &collider_species, other.collider.id);
}

void push_hit_party(lua_State *L, int world, LobOther other) {
    if (push_other(L, world, other)) return;
    lua_getiuservalue(L, world, WORLD_DEPARTED);
    lua_rawgeti(L, -1,
                other.body.id.world ? departure_key(&body_species, other.body.id)
                                    : departure_key(&collider_species, other.collider.id));
    lua_replace(L, -3);
    lua_pop(L, 1);
}

void push_bodies(lua_State *L, int world, const LobBody *bodies, size_t count) {
    lua_createtable(L, (int)count, 0);
    lua_Integer length = 0;
    for (size_t i = 0; i < count; i++) {
        if (push_member(L, world, &body_species, bodies[i].id)) lua_rawseti(L, -2, ++length);
        else lua_pop(L, 1);
    }
}

void check_same_world(lua_State *L, int index, int world) {
    const void *wanted = lua_touserdata(L, world);
    lua_getiuservalue(L, index, MEMBER_WORLD);
    bool is_same = lua_touserdata(L, -1) == wanted;
    lua_pop(L, 1);
    if (!is_same) bind_refuse(L, index, "it belongs to another world");
}
