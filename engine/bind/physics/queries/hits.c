/// `world:hits`, and hits as Lua tables.
#include "bind/physics/queries/queries.h"

void push_hit(lua_State *L, const LobHit *hit) {
    lua_createtable(L, 0, 6);
    set_contact_fields(L, hit->point, hit->normal);
    set_number_field(L, "time", hit->time);
    set_number_field(L, "speed", hit->speed);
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
        push_other_or_removed(L, 1, (LobOther){hit.body});
        lua_setfield(L, -2, "body");
        push_other_or_removed(L, 1, hit.other);
        lua_setfield(L, -2, "other");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}
