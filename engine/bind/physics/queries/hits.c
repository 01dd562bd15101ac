/// `world:hits`, and hits as Lua tables.
#include "bind/physics/queries/queries.h"

void push_hit(lua_State *L, const LobHit *hit) {
    lua_createtable(L, 0, 6);
    set_contact_fields(L, hit->point, hit->normal);
    set_number_field(L, "time", hit->time);
    set_number_field(L, "speed", hit->speed);
}

void set_other_fields(lua_State *L, const LobHit *hit) {
    bool is_tile = false;
    if (bind_test(L, -1, &collider_type)) {
        LobColliderDef def;
        load_object(L, lua_gettop(L), &def);
        is_tile = def.tiles != NULL;
    }
    lua_setfield(L, -2, "other");
    if (!is_tile) return;
    lua_pushinteger(L, (lua_Integer)hit->column + 1);
    lua_setfield(L, -2, "column");
    lua_pushinteger(L, (lua_Integer)hit->row + 1);
    lua_setfield(L, -2, "row");
}

/// Sets `body`, or `particles` and `particle`, in the table on top of the stack.
static void set_hitter_fields(lua_State *L, const LobHit *hit) {
    if (hit->particles.id.world) {
        push_object_or_removed(L, 1, &particles_class, hit->particles.id);
        lua_setfield(L, -2, "particles");
        lua_pushinteger(L, (lua_Integer)hit->particle + 1);
        lua_setfield(L, -2, "particle");
    } else {
        push_object_or_removed(L, 1, &body_class, hit->body.id);
        lua_setfield(L, -2, "body");
    }
}

/// Any allocation can run a finalizer that steps the world, so the hits are fetched again for each entry.
int world_hits(lua_State *L) {
    size_t count;
    lob_world_hits(check_world(L, 1), &count);
    check_no_filter(L);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0;; i++) {
        const LobHit *hits = lob_world_hits(check_world(L, 1), &count);
        if (i >= count) return 1;
        LobHit hit = hits[i];
        push_hit(L, &hit);
        set_hitter_fields(L, &hit);
        push_other_or_removed(L, 1, hit.other);
        set_other_fields(L, &hit);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}
