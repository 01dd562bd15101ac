/// Helpers that only the physics bindings use, and the `world:` methods that are defined outside world.c.
#ifndef BIND_PHYSICS_SHARED_H
#define BIND_PHYSICS_SHARED_H

#include "bind/physics/world_object.h"

/// Reads all of a body's options except `group` and `data`. Pushes its list of shapes or nil, and leaves them out of
/// the definition.
LobBodyDef check_body_options(lua_State *L, int index);
/// Calls and clears the watcher of the particle set at `particles`, if it has one. See `watch_particles`.
void notify_watcher(lua_State *L, int particles);
/// Takes one step in several calls to liblob, so that a host can stop a script between them.
bool step_interruptibly(LobWorld *world, double seconds, LobError *error);

/// Raises if a query that returns everything is given an argument, which would pass for a filter.
static inline void check_no_filter(lua_State *L) {
    if (is_given(L, 2)) bind_arg_error(L, 2, "it takes no argument, and lists them all");
}

/// A finite vec3 within LOB_MAX_MAGNITUDE.
static inline LobVec3 check_world_point(lua_State *L, int index) {
    LobVec3 p = check_finite_vec3(L, index);
    if (fmax(fabs(p.x), fmax(fabs(p.y), fabs(p.z))) > LOB_MAX_MAGNITUDE)
        bind_type_error(L, index, "coordinates within the limit of 1e12");
    return p;
}

/// Sets a field of the table on top of the stack.
static inline void set_number_field(lua_State *L, const char *name, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, name);
}

/// Sets `point` and `normal` in the table on top of the stack.
void set_contact_fields(lua_State *L, LobVec3 point, LobVec3 normal);
/// Pushes a hit as a table, without its `body` and `other` fields.
void push_hit(lua_State *L, const LobHit *hit);

// flat.c. The world, or one of its objects, is at stack index 1.

bool is_in_flat_world(lua_State *L);
/// A rotation, or in a flat world an angle about Z.
LobQuat check_orientation(lua_State *L, int index);
/// `kind_angular` is for a spin or a torque: a vec3, or in a flat world its Z.
extern const FieldKind kind_orientation, kind_angular;

// body_shape.c

extern const FieldKind kind_body_radius, kind_body_size;
/// Pushes the option `shape` as a new list of shapes, or nil.
void push_shape_option(lua_State *L, int options);
/// Gives `def` the shapes of the list, or nil, at `list`. They are valid while the list and the scratch array that this
/// may push are on the stack.
void borrow_shapes(lua_State *L, int list, LobBodyDef *def);
int get_body_shape(lua_State *L);
int set_body_shape(lua_State *L);
int set_body_radius(lua_State *L);
int set_body_size(lua_State *L);

// link_options.c

typedef struct LinkKind {
    const char *name;
    const Field *options;
} LinkKind;

enum { LINK_KIND_COUNT = LOB_LINK_WHEEL + 1 };
extern const LinkKind link_kinds[LINK_KIND_COUNT];

// joined_poses.c

typedef struct JoinedPose {
    LobVec3 position;
    LobQuat rotation;
} JoinedPose;

/// What a link's userdata keeps.
typedef struct LinkRecord {
    LobLinkDef def;
    bool has_poses;      ///< It is a joint, and has been in a world.
    JoinedPose poses[2]; ///< Of `a` and `b`.
} LinkRecord;

/// Notes the present poses of a joint's bodies, unless it has been joined before.
void note_joined_poses(LinkRecord *link);
/// Creates the link as if its bodies lay in those poses.
LobLink create_in_joined_poses(LobWorld *world, const LinkRecord *link, LobError *error);
/// The `contents` of a link's BindType.
int push_joined_poses(lua_State *L);
/// Whether a link in a world is a joint whose bodies no longer lie, relative to each other, as they were joined.
bool have_joined_bodies_shifted(const WorldObject *object);

/// Owns the temporary world of `world:predict`, so that an error cannot leak it.
extern const BindType forecast_type;

int world_body(lua_State *L);
int world_collider(lua_State *L);
int world_spring(lua_State *L);
int world_rod(lua_State *L);
int world_rope(lua_State *L);
int world_hinge(lua_State *L);
int world_slider(lua_State *L);
int world_socket(lua_State *L);
int world_weld(lua_State *L);
int world_wheel(lua_State *L);
int world_particles(lua_State *L);
int world_hits(lua_State *L);
int world_near(lua_State *L);
int world_raycast(lua_State *L);
int world_pick(lua_State *L);
int world_predict(lua_State *L);

#endif
