/// The functions of `lob.mesh`.
#include "bind/geometry/geometry.h"

#include <lob/mesh_builders.h>

#include <limits.h>

enum { DEFAULT_SLICES = 16 };

/// One number for all, or a vector of `size` whole numbers.
static void check_counts(lua_State *L, int index, int *counts, int size) {
    if (lua_type(L, index) == LUA_TNUMBER) {
        for (int i = 0; i < size; i++) kind_count.read(L, index, &counts[i]);
        return;
    }
    Vector vector = check_vector_of(L, index, size);
    for (int i = 0; i < size; i++) {
        double count = vector.v[i];
        if (!(count >= 1 && count <= INT_MAX && count == floor(count)))
            bind_wrong(L, index, "a whole number from 1 up for each axis");
        counts[i] = (int)count;
    }
}

static void read_two_counts(lua_State *L, int index, void *member) {
    check_counts(L, index, member, 2);
}

static void read_three_counts(lua_State *L, int index, void *member) {
    check_counts(L, index, member, 3);
}

static void read_flat_size(lua_State *L, int index, void *member) {
    LobVec2 *size = member;
    if (lua_type(L, index) == LUA_TNUMBER) size->x = size->y = check_finite(L, index);
    else *size = check_finite_vec2(L, index);
}

static const Kind kind_two_counts = {read_two_counts}, kind_three_counts = {read_three_counts};
static const Kind kind_flat_size = {read_flat_size};

static int mesh_plane(lua_State *L) {
    typedef struct Options {
        LobVec2 size;
        int segments[2];
        LobVec3 normal;
    } Options;
    static const Field fields[] = {{MEMBER(Options, size, flat_size)},
                                   {MEMBER(Options, segments, two_counts)},
                                   {MEMBER(Options, normal, direction)},
                                   {NULL}};
    Options options = {{1, 1}, {1, 1}, {0, 1, 0}};
    read_options(L, 1, fields, &options);
    RETURN_MESH(L, lob_mesh_plane, options.size, options.segments, options.normal);
}

static int mesh_box(lua_State *L) {
    typedef struct Options {
        LobVec3 size;
        int segments[3];
    } Options;
    static const Field fields[] = {{MEMBER(Options, size, scale)}, {MEMBER(Options, segments, three_counts)}, {NULL}};
    Options options = {{1, 1, 1}, {1, 1, 1}};
    read_options(L, 1, fields, &options);
    RETURN_MESH(L, lob_mesh_box, options.size, options.segments);
}

static int mesh_sphere(lua_State *L) {
    static const Field fields[] = {
        {MEMBER(LobSphereMeshDef, radius, positive)},       {MEMBER(LobSphereMeshDef, slices, count)},
        {MEMBER(LobSphereMeshDef, stacks, count)},          {MEMBER(LobSphereMeshDef, phi_start, finite)},
        {MEMBER(LobSphereMeshDef, phi_length, positive)},   {MEMBER(LobSphereMeshDef, theta_start, nonnegative)},
        {MEMBER(LobSphereMeshDef, theta_length, positive)}, {NULL}};
    LobSphereMeshDef def = lob_sphere_mesh_default();
    def.theta_length = NAN;
    read_options(L, 1, fields, &def);
    if (isnan(def.theta_length)) def.theta_length = LOB_PI - def.theta_start;
    RETURN_MESH(L, lob_mesh_sphere, def);
}

typedef LobMesh *RoundBuilder(const LobContext *context, double radius, double height, int slices, LobError *error);

static int build_round(lua_State *L, RoundBuilder *builder, double default_height) {
    typedef struct Options {
        double radius, height;
        int slices;
    } Options;
    static const Field fields[] = {{MEMBER(Options, radius, positive)},
                                   {MEMBER(Options, height, positive)},
                                   {MEMBER(Options, slices, count)},
                                   {NULL}};
    Options options = {0.5, default_height, DEFAULT_SLICES};
    read_options(L, 1, fields, &options);
    RETURN_MESH(L, builder, options.radius, options.height, options.slices);
}

static int mesh_cylinder(lua_State *L) {
    return build_round(L, lob_mesh_cylinder, 1);
}

static int mesh_cone(lua_State *L) {
    return build_round(L, lob_mesh_cone, 1);
}

static int mesh_capsule(lua_State *L) {
    return build_round(L, lob_mesh_capsule, 2);
}

static int mesh_torus(lua_State *L) {
    typedef struct Options {
        double radius, tube;
        int slices, stacks;
    } Options;
    static const Field fields[] = {{MEMBER(Options, radius, positive)},
                                   {MEMBER(Options, tube, positive)},
                                   {MEMBER(Options, slices, count)},
                                   {MEMBER(Options, stacks, count)},
                                   {NULL}};
    Options options = {0.5, 0.2, DEFAULT_SLICES, DEFAULT_SLICES / 2};
    read_options(L, 1, fields, &options);
    RETURN_MESH(L, lob_mesh_torus, options.radius, options.tube, options.slices, options.stacks);
}

const luaL_Reg mesh_builders[] = {
    {"plane", mesh_plane}, {"box", mesh_box},         {"sphere", mesh_sphere}, {"cylinder", mesh_cylinder},
    {"cone", mesh_cone},   {"capsule", mesh_capsule}, {"torus", mesh_torus},   {NULL}};
