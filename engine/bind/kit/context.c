/// What the bindings share within one Lua state: the liblob context, its memory accounting and the random seed source.
#include "bind/kit/bind.h"

#include "base/splitmix.h"

#include <limits.h>
#include <string.h>

/// A userdata in the registry. Its user value is the `math.random` that seeds `bind_random`.
typedef struct SharedState {
    LobContext context;
    lua_Alloc allocate;
    void *allocator_state;
    LobRandom *generator;    ///< The one behind `math.random`, if it is known.
    size_t unreported_bytes; ///< Allocated by liblob since `bind_report_memory` last told the collector.
} SharedState;

static const char shared_key;

void bind_push_shared(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &shared_key);
}

static SharedState *shared_state(lua_State *L) {
    bind_push_shared(L);
    SharedState *shared = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return shared;
}

static void *resize(void *state, void *block, size_t old_size, size_t new_size) {
    SharedState *shared = state;
    void *result = shared->allocate(shared->allocator_state, block, old_size, new_size);
    if (result && new_size > old_size) shared->unreported_bytes += new_size - old_size;
    return result;
}

const LobContext *bind_context(lua_State *L) {
    return &shared_state(L)->context;
}

void bind_report_memory(lua_State *L) {
    SharedState *shared = shared_state(L);
    size_t kilobytes = shared->unreported_bytes / 1024;
    if (kilobytes == 0 || lua_gc(L, LUA_GCISRUNNING) != 1) return;
    shared->unreported_bytes = 0;
    lua_gc(L, LUA_GCSTEP, kilobytes < INT_MAX ? (int)kilobytes : INT_MAX);
}

void *bind_push_scratch(lua_State *L, size_t count, size_t size) {
    if (count > PTRDIFF_MAX / size) bind_error(L, "not enough memory");
    return memset(lua_newuserdatauv(L, count * size, 0), 0, count * size);
}

void bind_use_generator(lua_State *L, LobRandom *generator) {
    shared_state(L)->generator = generator;
}

/// The seed is `math.random(0)`, which a scene draws as 1 plus any 64 bits.
LobRandom bind_random_from(lua_State *L, int shared) {
    LobRandom *generator = ((SharedState *)lua_touserdata(L, shared))->generator;
    if (generator) return (LobRandom){splitmix_mix(1 + splitmix_next(generator))};
    lua_getiuservalue(L, shared, 1);
    lua_pushinteger(L, 0);
    lua_call(L, 1, 1);
    LobRandom random = lob_random_seeded((uint64_t)lua_tointeger(L, -1));
    lua_pop(L, 1);
    return random;
}

LobRandom bind_random(lua_State *L) {
    bind_push_shared(L);
    LobRandom random = bind_random_from(L, -1);
    lua_pop(L, 1);
    return random;
}

void bind_create_context(lua_State *L, const LobContext *host) {
    if (shared_state(L)) return; // objects point into the shared state, so a second `require` must not replace it
    SharedState *shared = lua_newuserdatauv(L, sizeof *shared, 1);
    memset(shared, 0, sizeof *shared);
    if (host) shared->context = *host;
    shared->allocate = lua_getallocf(L, &shared->allocator_state);
    shared->context.memory = (LobAllocator){resize, shared};
    if (lua_getglobal(L, "math") != LUA_TTABLE) bind_error(L, "lob needs Lua's math library");
    lua_getfield(L, -1, "random");
    lua_setiuservalue(L, -3, 1);
    lua_pop(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &shared_key);
}
