/// Reading the fields of lob's userdata, against the least that any C `__index` can cost: one that checks nothing and
/// returns a number, or a new vector. Each round runs all in one Lua state on a scene's heap.
/// Times are in nanoseconds.
///   fields [SIZE_FACTOR]
#include "measure.h"

#include "bind/math/math_types.h"
#include "bind/module.h"
#include "scene/core/heap.h"

#include <lualib.h>
#include <time.h>

enum { ROUNDS = 51, TURNS = 20000, HEAP_BYTES = 256 << 20, PADDING_BLOCKS = 400, PADDING_BYTES = 1000 };

/// Each statement has the locals of PRELUDE.
static const struct {
    const char *name, *statement;
} workloads[] = {{"empty_number", "result = gives_number.x"},
                 {"component", "result = v.x"},
                 {"empty_vector", "result = gives_vector.position"},
                 {"position", "result = body.position"},
                 {"mass", "result = body.mass"},
                 {"method", "result = body.impulse"},
                 {"dot", "result = v:dot(v)"},
                 {"set_velocity", "body.velocity = v"}};
enum { WORKLOADS = sizeof workloads / sizeof *workloads };

static const char PRELUDE[] = "local turns, gives_number, gives_vector, lob = ...\n"
                              "local v, body = lob.vec3(1, 2, 3), lob.world():body{ position = lob.vec3(4, 5, 6) }\n";

static int give_number(lua_State *L) {
    lua_pushnumber(L, 1);
    return 1;
}

/// Upvalue 1 is vec3's metatable.
static int give_vector(lua_State *L) {
    *(LobVec3 *)lua_newuserdatauv(L, sizeof(LobVec3), 0) = lob_vec3(4, 5, 6);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_setmetatable(L, -2);
    return 1;
}

static void push_indexed_by(lua_State *L, lua_CFunction index) {
    lua_newuserdatauv(L, 0, 0);
    lua_newtable(L);
    push_vec3(L, lob_vec3(0, 0, 0));
    lua_getmetatable(L, -1);
    lua_pushcclosure(L, index, 1);
    lua_setfield(L, -3, "__index");
    lua_pop(L, 1);
    lua_setmetatable(L, -2);
}

/// Pushes a function that runs the statement `turns` times. The stack starts with PRELUDE's arguments.
static void push_loop(lua_State *L, const char *statement) {
    const char *source =
        lua_pushfstring(L,
                        "%s return function() local v, body, gives_number, gives_vector, result = v, body, "
                        "gives_number, gives_vector for _ = 1, turns do %s end end",
                        PRELUDE, statement);
    ensure(luaL_loadstring(L, source) == LUA_OK, "the benchmark's Lua does not compile");
    lua_remove(L, -2);
    for (int i = 1; i <= 4; i++) lua_pushvalue(L, i);
    lua_call(L, 4, 1);
}

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/// Each round has a Lua state of its own, moved along the heap, since where things lie changes the times by a tenth.
static lua_State *new_state(Heap *heap, int round, int turns) {
    LobRandom random = lob_random_seeded((uint64_t)round);
    for (int i = 0; i < PADDING_BLOCKS; i++) heap_resize(heap, NULL, 0, 1 + lob_random_up_to(&random, PADDING_BYTES));
    lua_State *L = lua_newstate(heap_resize, heap);
    ensure(L != NULL, "");
    luaL_openlibs(L);
    bind_open(L, NULL);
    lua_pushinteger(L, turns);
    push_indexed_by(L, give_number);
    push_indexed_by(L, give_vector);
    lua_rotate(L, 1, -1);
    return L;
}

/// The second of two runs, when the heap has its garbage.
static double time_statement(lua_State *L, const char *statement) {
    push_loop(L, statement);
    lua_pushvalue(L, -1);
    lua_call(L, 0, 0);
    double start = processor_seconds();
    lua_call(L, 0, 0);
    return processor_seconds() - start;
}

int main(int count, char **arguments) {
    int turns = (int)ceil(TURNS * number_argument(count, arguments, 1));
    static double times[WORKLOADS][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        LobError error = {0};
        Heap *heap = heap_create(HEAP_BYTES, NULL, &error);
        ensure(heap != NULL, error.message);
        lua_State *L = new_state(heap, round, turns);
        for (int i = 0; i < WORKLOADS; i++) times[i][round] = time_statement(L, workloads[i].statement);
        heap_destroy(heap);
    }
    for (int i = 0; i < WORKLOADS; i++) report(workloads[i].name, median(times[i], ROUNDS) / turns * 1e9);
    return 0;
}
