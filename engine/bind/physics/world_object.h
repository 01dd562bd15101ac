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
    WORLD_DEPARTED, ///< Members removed since the last step, which its hits may name.
    WORLD_GROUPS,   ///< Groups by name, held weakly.
    WORLD_VALUES = WORLD_GROUPS
};

/// A member's user values.
enum {
    MEMBER_WORLD = 1,
    MEMBER_DATA,
    MEMBER_GROUP,
    MEMBER_DEPENDENTS,            ///< Of a body: the set of links and colliders that go when it does.
    MEMBER_A = MEMBER_DEPENDENTS, ///< Of a link or a collider: the first body that it depends on, or the parent.
    MEMBER_B,                     ///< Of a link.
    MEMBER_SHAPE = MEMBER_B       ///< Of a collider.
};

/// One kind of member, with liblob's functions for it behind common signatures.
typedef struct Species {
    const BindType *type;
    int list; ///< Which of the world's user values holds them.
    int user_values;
    size_t def_size;
    LobId (*create)(LobWorld *world, const void *def, LobError *error);
    void (*get)(LobId id, void *def);
    bool (*set)(LobId id, const void *def, LobError *error);
    void (*remove)(LobId id);
    /// Makes a definition right for the world that the member at `index` now has as its user value.
    void (*resolve)(lua_State *L, int index, void *def);
} Species;

extern const Species body_species, collider_species, link_species, particles_species;

typedef struct Member {
    const Species *species;
    LobId id;              ///< Zeroed unless it is in a world.
    lua_CFunction watcher; ///< See `watch_particles`.
    double def[];          ///< Its definition while it is in no world.
} Member;

/// Defines `kind_create`, `kind_get`, `kind_set` and `kind_remove` for a Species.
#define SPECIES_FUNCTIONS(kind, Handle)                                                                                \
    static LobId kind##_create(LobWorld *world, const void *def, LobError *error) {                                    \
        return lob_##kind##_create(world, def, error).id;                                                              \
    }                                                                                                                  \
    static void kind##_get(LobId id, void *def) {                                                                      \
        *(Handle##Def *)def = lob_##kind##_get((Handle){id});                                                          \
    }                                                                                                                  \
    static bool kind##_set(LobId id, const void *def, LobError *error) {                                               \
        return lob_##kind##_set((Handle){id}, def, error);                                                             \
    }                                                                                                                  \
    static void kind##_remove(LobId id) {                                                                              \
        lob_##kind##_remove((Handle){id});                                                                             \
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

static inline Member *member_at(lua_State *L, int index) {
    return lua_touserdata(L, index);
}

/// For a constructor, with the world at 1 and options at 2: leaves at 3 a member that is not yet in the world, with
/// this definition and the option `data`.
void new_member(lua_State *L, const Species *species, const void *def);
/// Puts the member in the world that is its user value.
void enter_world(lua_State *L, int index);
/// Takes note that liblob is about to lose the member, and saves its definition. It allocates nothing.
void retire_member(lua_State *L, int index);
/// A BindType's `load` and `store`.
void load_member(lua_State *L, int index, void *def);
void store_member(lua_State *L, int index, const void *def);
/// A world's `adopt`.
int adopt_member(lua_State *L);
/// A `remove` method.
int remove_member(lua_State *L, const Species *species);
int get_data(lua_State *L);
int set_data(lua_State *L);
int get_world(lua_State *L);
int get_removed(lua_State *L);

/// Pushes nil and returns false if the handle is stale.
bool push_member(lua_State *L, int world, const Species *species, LobId id);
bool push_other(lua_State *L, int world, LobOther other);
/// The same, for the last step's hits: it finds members that have been removed since.
void push_hit_party(lua_State *L, int world, LobOther other);
/// Pushes a list of those that are not stale.
void push_bodies(lua_State *L, int world, const LobBody *bodies, size_t count);
/// Refuses a member of any world but the one at `world`.
void check_same_world(lua_State *L, int index, int world);

// supports.c. A *support* is a body that a link or a collider, its *dependent*, holds in a user value.

/// Checks the named value on top of the stack as a support for the member at `index`.
LobBody check_support(lua_State *L, int index);
/// Zeroed if there is none. Raises if it has been removed.
LobBody support_of(lua_State *L, int index, int slot);
/// Stores the definition and then, unless liblob refuses it, pops a body or nil into the user value.
void store_with_support(lua_State *L, int index, int slot, const void *def);
/// Each puts the member in, or takes it out of, its supports' sets of dependents. Its user values stay.
void join_supports(lua_State *L, int index);
void leave_supports(lua_State *L, int index);
/// Swaps each support for its value in the table at `counterparts`, if it has one.
void replace_supports(lua_State *L, int index, int counterparts);
/// In no particular order. `visit` may take a dependent out of the set.
void for_each_dependent(lua_State *L, int body, void (*visit)(lua_State *L, int index));

// group.c.

/// Pushes the group that the named value on top of the stack names in the world, or nil for nil. Returns its number.
uint32_t push_group(lua_State *L, int world);
/// The number, in its present world, of the member's group.
uint32_t resolve_group(lua_State *L, int index);
/// Gives the member that `new_member` made the group that its options name.
void read_group_option(lua_State *L);
int get_group(lua_State *L);
/// A field's `set`, for a definition whose group is at `offset`.
int set_group_at(lua_State *L, size_t offset);
void push_group_table(lua_State *L);

// Each type's file.

/// All of a body's options but `group` and `data`.
LobBodyDef check_body_options(lua_State *L, int index);
/// Calls the watcher of the set, if it has one.
void announce_change(lua_State *L, int particles);
/// Steps in slices, between which a host can stop a script.
void step_in_slices(lua_State *L, LobWorld *world, double seconds);
/// Sets `point` and `normal` in the table on top of the stack.
void set_touch_fields(lua_State *L, LobVec3 point, LobVec3 normal);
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
