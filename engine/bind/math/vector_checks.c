/// Vectors as arguments, results and fields.
#include "bind/math/math_types.h"

#include "math/components.h"

#include <string.h>

static bool test_list(lua_State *L, int index, Vector *vector) {
    size_t length = lua_istable(L, index) ? lua_rawlen(L, index) : 0;
    if (length < 2 || length > 4) return false;
    *vector = (Vector){(int)length};
    bool numbers = true;
    for (int i = 0; i < vector->size; i++) {
        numbers &= lua_rawgeti(L, index, i + 1) == LUA_TNUMBER;
        vector->v[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    return numbers;
}

Vector check_vector(lua_State *L, int index) {
    Vector vector;
    if (!test_vector(L, index, &vector) && !test_list(L, index, &vector)) bind_type_error(L, index, "a vector");
    return vector;
}

Vector check_vector_of_size(lua_State *L, int index, int size) {
    static const char *const wanted[] = {"a vec2", "a vec3", "a vec4"};
    Vector vector;
    bool found = test_vector(L, index, &vector) || test_list(L, index, &vector);
    if (!found || (vector.size != size && !(vector.size == 2 && size == 3)))
        bind_type_error(L, index, wanted[size - 2]);
    vector.size = size;
    return vector;
}

static Vector check_finite_vector(lua_State *L, int index, int size) {
    Vector vector = check_vector_of_size(L, index, size);
    if (!components_finite(vector.v, size)) bind_type_error(L, index, "a finite vector");
    return vector;
}

LobVec2 check_finite_vec2(lua_State *L, int index) {
    Vector vector = check_finite_vector(L, index, 2);
    return lob_vec2(vector.v[0], vector.v[1]);
}

LobVec3 convert_to_finite_vec3(lua_State *L, int index) {
    Vector vector = check_finite_vector(L, index, 3);
    return lob_vec3(vector.v[0], vector.v[1], vector.v[2]);
}

LobVec3 check_direction(lua_State *L, int index) {
    LobVec3 v = check_finite_vec3(L, index);
    if (lob_vec3_is_zero(v)) bind_type_error(L, index, "a direction");
    return lob_vec3_normalized(v);
}

LobVec3 check_scale(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TNUMBER) return check_finite_vec3(L, index);
    double scale = check_finite(L, index);
    return lob_vec3(scale, scale, scale);
}

static void *check_list_of(lua_State *L, int index, size_t count, const FieldKind *kind, size_t size) {
    bool is_named = index < 0;
    index = lua_absindex(L, index);
    char *items = bind_push_scratch(L, count, size);
    int top = lua_gettop(L);
    // An error names an entry's list if the list and its name are right below it.
    for (int i = index - 1; is_named && i <= index; i++) lua_pushvalue(L, i);
    for (size_t i = 0; i < count; i++) {
        push_entry(L, index, i + 1);
        kind->read(L, -1, items + i * size);
        lua_pop(L, 2);
    }
    lua_settop(L, top);
    return items;
}

LobVec2 *check_vec2_list(lua_State *L, int index, size_t min, size_t max, size_t *count) {
    *count = check_list(L, index, min, max);
    return check_list_of(L, index, *count, &kind_vec2, sizeof(LobVec2));
}

LobVec3 *check_vec3_list(lua_State *L, int index, size_t min, size_t max, size_t *count) {
    *count = check_list(L, index, min, max);
    return check_list_of(L, index, *count, &kind_vec3, sizeof(LobVec3));
}

void push_vector(lua_State *L, Vector vector) {
    size_t bytes = vector.size * sizeof(double);
    memcpy(bind_new(L, &vector_types[vector.size - 2], bytes, 0), vector.v, bytes);
}

void push_vec2(lua_State *L, LobVec2 v) {
    *(LobVec2 *)bind_new(L, &vector_types[0], sizeof v, 0) = v;
}

void push_vec3(lua_State *L, LobVec3 v) {
    *(LobVec3 *)bind_new(L, &vector_types[1], sizeof v, 0) = v;
}

static void read_vec2(lua_State *L, int index, void *member) {
    *(LobVec2 *)member = check_finite_vec2(L, index);
}

static void read_vec3(lua_State *L, int index, void *member) {
    *(LobVec3 *)member = check_finite_vec3(L, index);
}

static void read_direction(lua_State *L, int index, void *member) {
    *(LobVec3 *)member = check_direction(L, index);
}

static void read_scale(lua_State *L, int index, void *member) {
    *(LobVec3 *)member = check_scale(L, index);
}

static void push_vec2_member(lua_State *L, const void *member) {
    push_vec2(L, *(const LobVec2 *)member);
}

static void push_vec3_member(lua_State *L, const void *member) {
    push_vec3(L, *(const LobVec3 *)member);
}

const FieldKind kind_vec2 = {read_vec2, push_vec2_member};
const FieldKind kind_vec3 = {read_vec3, push_vec3_member, &vector_types[1]};
const FieldKind kind_direction = {read_direction, push_vec3_member, &vector_types[1]};
const FieldKind kind_scale = {read_scale, push_vec3_member, &vector_types[1]};
