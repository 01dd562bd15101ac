/// What the files of this folder share: how a world and its *members* (bodies, colliders, links and particle sets)
/// hold one another.
///
/// Each member has one userdata for its whole life. It keeps its world alive, and the world keeps it until it is
/// removed. A world that is finalized removes all its members first, so a handle that is not zeroed is always live.
#ifndef BIND_PHYSICS_WORLD_OBJECT_H
#define BIND_PHYSICS_WORLD_OBJECT_H

#include "bind/math/values.h"
#include "bind/physics/physics.h"

/// A world's user values.
enum {
    // Members by their handle's index + 1, with false in the gaps.
    WORLD_BODIES = 1,
    WORLD_COLLIDERS,
    WORLD_LINKS,
    WORLD_PARTICLES,
    WORLD_REMOVED, ///< Members removed since the last step, which its hits may name.
    WORLD_GROUPS,  ///< Groups by name, held weakly.
    WORLD_USER_VALUES = WORLD_GROUPS
};

/// A member's user values.
enum {
    OBJECT_WORLD = 1,
    OBJECT_DATA,
    OBJECT_GROUP,
    OBJECT_ATTACHMENTS,                 ///< Of a body: the set of links and colliders that go when it does.
    OBJECT_BODY_A = OBJECT_ATTACHMENTS, ///< Of a link or a collider: the first body that it depends on, or the parent.
    OBJECT_BODY_B,                      ///< Of a link.
    OBJECT_SHAPE = OBJECT_BODY_B        ///< Of a collider.
};

/// One kind of member, with liblob's functions for it behind common signatures.
typedef struct ObjectClass {
    const BindType *type;
    int list; ///< Which of the world's user values holds them.
    int user_values;
    size_t def_size;
    LobId (*create)(LobWorld *world, const void *def, LobError *error);
    void (*get)(LobId id, void *def);
    bool (*set)(LobId id, const void *def, LobError *error);
    void (*remove)(LobId id);
    /// Makes a definition right for the world that the member at `index` now has as its user value.
    void (*resolve_references)(lua_State *L, int index, void *def);
} ObjectClass;

extern const ObjectClass body_class, collider_class, link_class, particles_class;

typedef struct WorldObject {
    const ObjectClass *object_class;
    LobId id;              ///< Zeroed unless it is in a world.
    lua_CFunction watcher; ///< See `watch_particles`.
    double def[];          ///< Its definition while it is in no world.
} WorldObject;

/// Wraps liblob's four functions for one handle type as `class_create`, `class_get`, `class_set` and `class_remove`.
#define DEFINE_CLASS_FUNCTIONS(Handle, create, get, set, remove)                                                       \
    static LobId class_create(LobWorld *world, const void *def, LobError *error) {                                     \
        return create(world, def, error).id;                                                                           \
    }                                                                                                                  \
    static void class_get(LobId id, void *def) {                                                                       \
        *(Handle##Def *)def = get((Handle){id});                                                                       \
    }                                                                                                                  \
    static bool class_set(LobId id, const void *def, LobError *error) {                                                \
        return set((Handle){id}, def, error);                                                                          \
    }                                                                                                                  \
    static void class_remove(LobId id) {                                                                               \
        remove((Handle){id});                                                                                          \
    }

// clang-format off
#define MATERIAL_FIELD(Def, name, kind) {#name, &kind_##kind, offsetof(Def, material.name)}
#define MATERIAL_FIELDS(Def) MATERIAL_FIELD(Def, gravity_scale, finite), MATERIAL_FIELD(Def, drag, nonnegative), \
    MATERIAL_FIELD(Def, quadratic_drag, nonnegative), MATERIAL_FIELD(Def, brake, nonnegative), \
    MATERIAL_FIELD(Def, bounce, nonnegative), MATERIAL_FIELD(Def, friction, nonnegative), \
    MATERIAL_FIELD(Def, rest_speed, nonnegative)
#define COMMON_FIELDS {"data", .get = get_data, .set = set_data}, \
    {"world", .flags = FIELD_READ_ONLY, .get = get_world}, {"removed", .flags = FIELD_READ_ONLY, .get = get_removed}
// clang-format on

// member.c. Indices are absolute, except that a check takes a named value too.

static inline WorldObject *object_at(lua_State *L, int index) {
    return lua_touserdata(L, index);
}

/// For a constructor, with the world at 1 and options at 2: leaves at 3 a member that is not yet in the world, with
/// this definition and the option `data`.
void push_new_object(lua_State *L, const ObjectClass *object_class, const void *def);
/// Puts the member in the world that is its user value.
void add_to_world(lua_State *L, int index);
/// Takes note that liblob is about to lose the member, and saves its definition. It allocates nothing.
void unlist_object(lua_State *L, int index);
/// A BindType's `load` and `store`.
void load_object(lua_State *L, int index, void *def);
void store_object(lua_State *L, int index, const void *def);
/// A world's `adopt`.
int adopt_object(lua_State *L);
/// A `remove` method.
int remove_object(lua_State *L, const ObjectClass *object_class);
int get_data(lua_State *L);
int set_data(lua_State *L);
int get_world(lua_State *L);
int get_removed(lua_State *L);

/// Pushes nil and returns false if the handle is stale.
bool push_object(lua_State *L, int world, const ObjectClass *object_class, LobId id);
bool push_other(lua_State *L, int world, LobOther other);
/// The same, for the last step's hits: it finds members that have been removed since.
void push_other_or_removed(lua_State *L, int world, LobOther other);
/// Pushes a list of those that are not stale.
void push_bodies(lua_State *L, int world, const LobBody *bodies, size_t count);
/// Refuses a member of any world but the one at `world`.
void check_same_world(lua_State *L, int index, int world);

// supports.c. A *support* is a body that a link or a collider, its *dependent*, holds in a user value.

/// Checks the named value on top of the stack as a support for the member at `index`.
LobBody check_attachment_body(lua_State *L, int index);
/// Zeroed if there is none. Raises if it has been removed.
LobBody attached_body(lua_State *L, int index, int slot);
/// Stores the definition and then, unless liblob refuses it, pops a body or nil into the user value.
void store_and_reattach(lua_State *L, int index, int slot, const void *def);
/// Each puts the member in, or takes it out of, its supports' sets of dependents. Its user values stay.
void attach_to_bodies(lua_State *L, int index);
void detach_from_bodies(lua_State *L, int index);
/// Swaps each support for its value in the table at `counterparts`, if it has one.
void remap_attached_bodies(lua_State *L, int index, int counterparts);
/// In no particular order. `visit` may take a dependent out of the set.
void for_each_attachment(lua_State *L, int body, void (*visit)(lua_State *L, int index));

// group.c.

/// Pushes the group that the named value on top of the stack names in the world, or nil for nil. Returns its number.
uint32_t push_group(lua_State *L, int world);
/// The number, in its present world, of the member's group.
uint32_t resolve_group(lua_State *L, int index);
/// Gives the member that `push_new_object` made the group that its options name.
void read_group_option(lua_State *L);
int get_group(lua_State *L);
/// A field's `set`, for a definition whose group is at `offset`.
int set_group_at(lua_State *L, size_t offset);
void push_new_group_table(lua_State *L);

// Each type's file.

/// All of a body's options but `group` and `data`.
LobBodyDef check_body_options(lua_State *L, int index);
/// Calls the watcher of the set, if it has one.
void notify_watcher(lua_State *L, int particles);
/// Steps in slices, between which a host can stop a script.
void step_in_slices(lua_State *L, LobWorld *world, double seconds);
/// Sets `point` and `normal` in the table on top of the stack.
void set_contact_fields(lua_State *L, LobVec3 point, LobVec3 normal);
/// Pushes a table of all but the hit's `body` and `other`.
void push_hit(lua_State *L, const LobHit *hit);

int world_body(lua_State *L);
int world_collider(lua_State *L);
int world_spring(lua_State *L);
int world_rod(lua_State *L);
int world_rope(lua_State *L);
int world_particles(lua_State *L);
int world_hits(lua_State *L);
int world_near(lua_State *L);
int world_raycast(lua_State *L);
int world_pick(lua_State *L);
int world_predict(lua_State *L);
int world_new(lua_State *L);
extern const BindType forecast_type;

#endif
