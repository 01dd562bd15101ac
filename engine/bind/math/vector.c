/// `vec2`, `vec3` and `vec4`: constructors, components, swizzles and operators. A userdata holds just its doubles.
/// These are a script's hottest calls, so each is written once and inlined for each constant size.
#include "bind/math/open.h"
#include "bind/math/shared.h"

#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef enum Operation { ADD, SUBTRACT, MULTIPLY, DIVIDE } Operation;

/// In a metamethod: the components, if the value is a vector of the metamethod's own type. May leave a value pushed.
static inline const double *test_own_type(lua_State *L, int index) {
    const double *v = lua_touserdata(L, index);
    return v && lua_getmetatable(L, index) && lua_rawequal(L, -1, BIND_METATABLE) ? v : NULL;
}

static inline const double *check_own_type(lua_State *L, int index) {
    const double *v = test_own_type(L, index);
    return v ? v : bind_check(L, index, lua_touserdata(L, BIND_TYPE));
}

/// Reads a vector, or a number that stands for every component. Returns true for a vector, and then leaves its
/// metatable pushed.
ALWAYS_INLINE bool check_operand(lua_State *L, int index, int size, double *operand) {
    static const char *const wanted[] = {"a vec2 or a number", "a vec3 or a number", "a vec4 or a number"};
    const double *v = test_own_type(L, index);
    if (v) {
        memcpy(operand, v, size * sizeof(double));
        return true;
    }
    if (lua_type(L, index) != LUA_TNUMBER) bind_type_error(L, index, wanted[size - 2]);
    double number = lua_tonumber(L, index);
    for (int i = 0; i < size; i++) operand[i] = number;
    return false;
}

/// The result is pushed before operand 1 is checked, so that the metatable which the check leaves on top can be set on
/// the result with no second lookup.
ALWAYS_INLINE int arithmetic(lua_State *L, int size, Operation operation) {
    double a[4], b[4];
    check_operand(L, 2, size, b);
    double *result = lua_newuserdatauv(L, size * sizeof(double), 0);
    if (!check_operand(L, 1, size, a)) lua_pushvalue(L, BIND_METATABLE);
    lua_setmetatable(L, -2);
    for (int i = 0; i < size; i++) switch (operation) {
        case ADD: result[i] = a[i] + b[i]; break;
        case SUBTRACT: result[i] = a[i] - b[i]; break;
        case MULTIPLY: result[i] = a[i] * b[i]; break;
        case DIVIDE: result[i] = a[i] / b[i]; break;
        }
    return 1;
}

static int vector_negate(lua_State *L) {
    Vector a = check_vector(L, 1);
    for (int i = 0; i < a.size; i++) a.v[i] = -a.v[i];
    push_vector(L, a);
    return 1;
}

static int vector_equal(lua_State *L) {
    Vector a, b;
    bool equal = test_vector(L, 1, &a) && test_vector(L, 2, &b) && a.size == b.size;
    for (int i = 0; equal && i < a.size; i++) equal = a.v[i] == b.v[i];
    lua_pushboolean(L, equal);
    return 1;
}

static int vector_component_count(lua_State *L) {
    lua_pushinteger(L, check_vector(L, 1).size);
    return 1;
}

static int vector_tostring(lua_State *L) {
    Vector a = check_vector(L, 1);
    push_components_text(L, vector_types[a.size - 2].name, a.v, a.size);
    return 1;
}

/// The index of component x, y, z or w, or 4 for any other letter.
static inline int component_of(char letter) {
    return letter == 'w' ? 3 : letter >= 'x' && letter <= 'z' ? letter - 'x' : 4;
}

/// Pushes `v.zyx`, `v.x0y` and the like. False if a letter is not a component, '0' or '1'.
static bool push_swizzle(lua_State *L, const double *v, int size, const char *letters, size_t count) {
    Vector result = {(int)count};
    for (size_t i = 0; i < count; i++) {
        int component = component_of(letters[i]);
        if (component >= size && letters[i] != '0' && letters[i] != '1') return false;
        result.v[i] = component < size ? v[component] : letters[i] - '0';
    }
    push_vector(L, result);
    return true;
}

/// `v[1]` and swizzles.
ALWAYS_INLINE int index_other(lua_State *L, int size) {
    if (lua_type(L, 2) == LUA_TNUMBER) {
        lua_Integer i = lua_tointeger(L, 2);
        if (i < 1 || i > size) return 0; // nil, so that ipairs ends
        lua_pushnumber(L, check_own_type(L, 1)[i - 1]);
        return 1;
    }
    size_t length = 0;
    const char *key = lua_tolstring(L, 2, &length);
    if (length >= 2 && length <= 4 && push_swizzle(L, check_own_type(L, 1), size, key, length)) return 1;
    bind_unknown_member(L);
}

/// Joins all the arguments, numbers and vectors, as in `vec4(v.xy, 0, 1)`.
static Vector check_concatenated(lua_State *L, int size) {
    Vector result = {size};
    int filled = 0;
    for (int index = 1; index <= lua_gettop(L); index++) {
        Vector part = {1};
        if (!test_vector(L, index, &part)) part.v[0] = check_number(L, index);
        for (int i = 0; i < part.size; i++, filled++)
            if (filled < size) result.v[filled] = part.v[i];
    }
    if (filled != size) bind_error(L, "vec%d wants %d numbers, got %d", size, size, filled);
    return result;
}

/// The slow path: every form of constructor call other than one number for each component.
static Vector check_constructor_arguments(lua_State *L, int size) {
    int given = bind_begin_constructor(L);
    if (given > 1) return check_concatenated(L, size);
    if (given == 1 && lua_type(L, 1) != LUA_TNUMBER) return check_vector_of_size(L, 1, size);
    double all = lua_tonumber(L, 1);
    return (Vector){size, {all, all, all, all}};
}

/// Upvalue 1 is the type's metatable.
ALWAYS_INLINE int construct(lua_State *L, int size) {
    Vector result = {size};
    bool numbers = lua_gettop(L) == size + 1;
    for (int i = 0; numbers && i < size; i++) {
        numbers = lua_type(L, i + 2) == LUA_TNUMBER;
        result.v[i] = lua_tonumber(L, i + 2);
    }
    if (!numbers) result = check_constructor_arguments(L, size);
    memcpy(lua_newuserdatauv(L, size * sizeof(double), 0), result.v, size * sizeof(double));
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_setmetatable(L, -2);
    return 1;
}

// clang-format off
#define DEFINE_VECTOR(n)                                                                                               \
    static int vec##n##_add(lua_State *L) { return arithmetic(L, n, ADD); }                                            \
    static int vec##n##_subtract(lua_State *L) { return arithmetic(L, n, SUBTRACT); }                                  \
    static int vec##n##_multiply(lua_State *L) { return arithmetic(L, n, MULTIPLY); }                                  \
    static int vec##n##_divide(lua_State *L) { return arithmetic(L, n, DIVIDE); }                                      \
    static int vec##n##_index(lua_State *L) { return index_other(L, n); }                                              \
    static int vec##n##_new(lua_State *L) { return construct(L, n); }                                                  \
    static const luaL_Reg vec##n##_metamethods[] = {                                                                   \
        {"__add", vec##n##_add}, {"__sub", vec##n##_subtract}, {"__mul", vec##n##_multiply},                           \
        {"__div", vec##n##_divide}, {"__unm", vector_negate}, {"__eq", vector_equal},                                  \
        {"__len", vector_component_count}, {"__tostring", vector_tostring}, {NULL}};
DEFINE_VECTOR(2)
DEFINE_VECTOR(3)
DEFINE_VECTOR(4)
// clang-format on

static const Field vec2_fields[] = {{MEMBER(LobVec2, x, finite)}, {MEMBER(LobVec2, y, finite)}, {NULL}};
static const Field vec3_fields[] = {
    {MEMBER(LobVec3, x, finite)}, {MEMBER(LobVec3, y, finite)}, {MEMBER(LobVec3, z, finite)}, {NULL}};
static const Field vec4_fields[] = {{MEMBER(LobVec4, x, finite)},
                                    {MEMBER(LobVec4, y, finite)},
                                    {MEMBER(LobVec4, z, finite)},
                                    {MEMBER(LobVec4, w, finite)},
                                    {NULL}};

const BindType vector_types[3] = {
    {"vec2", true, vec2_methods, vec2_metamethods, vec2_fields, .size = sizeof(LobVec2), .index_other = vec2_index},
    {"vec3", true, vec3_methods, vec3_metamethods, vec3_fields, .size = sizeof(LobVec3), .index_other = vec3_index},
    {"vec4", true, vec4_methods, vec4_metamethods, vec4_fields, .size = sizeof(LobVec4), .index_other = vec4_index}};

static int vec2_polar(lua_State *L) {
    double radius = check_finite(L, 1);
    push_vec2(L, lob_vec2_polar(radius, check_finite(L, 2)));
    return 1;
}

static int vec3_spherical(lua_State *L) {
    push_vec3(L, lob_vec3_from_spherical((LobSpherical){check_finite(L, 1), check_finite(L, 2), check_finite(L, 3)}));
    return 1;
}

void open_vector(lua_State *L) {
    static const luaL_Reg functions[3][2] = {{{"polar", vec2_polar}}, {{"spherical", vec3_spherical}}, {{NULL}}};
    static const lua_CFunction constructors[3] = {vec2_new, vec3_new, vec4_new};
    for (int i = 0; i < 3; i++) {
        bind_register(L, &vector_types[i]);
        bind_push_namespace(L, vector_types[i].name, functions[i], NULL);
        lua_getmetatable(L, -1);
        lua_rawgetp(L, LUA_REGISTRYINDEX, &vector_types[i]);
        lua_pushcclosure(L, constructors[i], 1);
        lua_setfield(L, -2, "__call");
        lua_pop(L, 1);
        lua_setfield(L, -2, vector_types[i].name);
    }
}
