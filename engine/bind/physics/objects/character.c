/// `world:character`, and the fields and methods that a character has beyond a body's.
#include "bind/physics/objects/body.h"
#include "bind/physics/objects/link.h"
#include "bind/physics/objects/objects.h"

/// What a character's fields describe, and what its userdata keeps once it has been removed. To `load_object` and
/// `store_object` it is only a body.
typedef struct CharacterRecord {
    SavedBody body;
    LobCharacterDef def;
} CharacterRecord;

static LobBody create(LobWorld *world, const CharacterRecord *character, LobError *error) {
    return lob_character_create(world, &character->body.def, &character->def, error);
}

DEFINE_CLASS_FUNCTIONS(LobBody, create, lob_body_get, lob_body_set, lob_body_remove)

static LobBody check_character(lua_State *L) {
    return (LobBody){((const WorldObject *)bind_check(L, 1, &character_type))->id};
}

static CharacterRecord *saved_character(lua_State *L, int index) {
    return (CharacterRecord *)object_at(L, index)->def;
}

static void save(LobId id, void *record) {
    save_body(id, record);
    ((CharacterRecord *)record)->def = lob_character_get((LobBody){id});
}

static void load(lua_State *L, int index, void *record) {
    CharacterRecord *character = record;
    LobBody body = {object_id(L, index)};
    load_object(L, index, &character->body.def);
    character->def = body.id.world ? lob_character_get(body) : saved_character(L, index)->def;
}

/// The body goes first, because its velocity includes the old `walk`.
static void store(lua_State *L, int index, const void *record) {
    const CharacterRecord *character = record;
    LobBody body = {object_id(L, index)};
    store_object(L, index, &character->body.def);
    LobError error;
    if (body.id.world) bind_ensure(L, lob_character_set(body, &character->def, &error), &error);
    else saved_character(L, index)->def = character->def;
}

static CharacterRecord load_character(lua_State *L) {
    CharacterRecord character;
    load(L, 1, &character);
    return character;
}

// A capsule's `radius` and `height`, and a box's `size`. These kinds have offset 0, so `member` is the whole record.

static bool is_box(const CharacterRecord *character) {
    return !lob_vec3_is_zero(character->body.def.size);
}

static double box_height(lua_State *L, const CharacterRecord *character) {
    LobVec3 up = against_gravity(L), size = character->body.def.size;
    return lob_vec3_is_zero(up) ? size.y : lob_vec3_dot(lob_vec3_abs(up), size);
}

/// Turns a box into a capsule as wide and as high.
static void make_capsule(lua_State *L, CharacterRecord *character) {
    if (!is_box(character)) return;
    LobBodyDef *body = &character->body.def;
    body->radius = body->size.x / 2;
    character->def.height = box_height(L, character);
    body->size = lob_vec3(0, 0, 0);
}

/// A box reads as a radius of 0, and takes that back.
static void read_radius(lua_State *L, int index, void *member) {
    CharacterRecord *character = member;
    if (is_box(character) && check_number(L, index) == 0) return;
    make_capsule(L, character);
    character->body.def.radius = check_positive(L, index);
}

static void push_radius(lua_State *L, const void *member) {
    kind_body_radius.push(L, member);
}

static void read_height(lua_State *L, int index, void *member) {
    CharacterRecord *character = member;
    make_capsule(L, character);
    character->def.height = check_positive(L, index);
}

static void push_height(lua_State *L, const void *member) {
    const CharacterRecord *character = member;
    lua_pushnumber(L, is_box(character) ? box_height(L, character) : character->def.height);
}

/// A size of zero leaves the capsule.
static void read_size(lua_State *L, int index, void *member) {
    make_capsule(L, member);
    kind_body_size.read(L, index, member);
}

static void push_size(lua_State *L, const void *member) {
    kind_body_size.push(L, member);
}

static bool has_option(lua_State *L, const char *name) {
    bool is_present = push_option(L, 2, name);
    if (is_present) lua_pop(L, 2);
    return is_present;
}

int world_character(lua_State *L) {
    check_world(L, 1);
    lua_settop(L, 2);
    CharacterRecord character = {{lob_default_character_body()}, lob_default_character()};
    read_options(L, 2, character_type.fields, &character);
    if (is_box(&character) && (has_option(L, "radius") || has_option(L, "height")))
        bind_error(L, "a character is a capsule with a 'radius' and a 'height', or a box with a 'size', not both");
    push_new_object(L, &character_class, &character.body.def);
    saved_character(L, 3)->def = character.def;
    read_group_option(L);
    read_filter_options(L);
    add_to_world(L, 3);
    return 1;
}

// For reloads, a box has no height and the velocity leaves out `walk`. So an edit changes one field, not two.

static int get_given_height(lua_State *L) {
    CharacterRecord character = load_character(L);
    if (is_box(&character)) return return_nil(L);
    push_height(L, &character);
    return 1;
}

static int set_given_height(lua_State *L) {
    if (is_given(L, -1)) lua_settable(L, 1);
    return 0;
}

static LobVec3 level_walk(lua_State *L) {
    LobVec3 walk = load_character(L).def.walk, up = against_gravity(L);
    return lob_vec3_add_scaled(walk, up, -lob_vec3_dot(walk, up));
}

static int get_given_velocity(lua_State *L) {
    push_vec3(L, lob_vec3_sub(load_character(L).body.def.velocity, level_walk(L)));
    return 1;
}

static int set_given_velocity(lua_State *L) {
    push_vec3(L, lob_vec3_add(check_finite_vec3(L, -1), level_walk(L)));
    lua_setfield(L, 1, "velocity");
    return 0;
}

static LobCharacterState load_state(lua_State *L) {
    return lob_character_state((LobBody){object_id(L, 1)});
}

static int get_can_jump(lua_State *L) {
    lua_pushboolean(L, load_state(L).can_jump);
    return 1;
}

static int get_crushed(lua_State *L) {
    lua_pushboolean(L, load_state(L).crushed);
    return 1;
}

static int get_ground_normal(lua_State *L) {
    push_direction_or_nil(L, load_state(L).ground_normal);
    return 1;
}

static int get_wall(lua_State *L) {
    push_direction_or_nil(L, load_state(L).wall);
    return 1;
}

static int get_ceiling(lua_State *L) {
    push_direction_or_nil(L, load_state(L).ceiling);
    return 1;
}

static int get_air_time(lua_State *L) {
    lua_pushnumber(L, load_state(L).air_time);
    return 1;
}

static int character_jump(lua_State *L) {
    LobBody character = check_character(L);
    double speed = check_nonnegative(L, 2);
    LobError error;
    if (character.id.world) bind_ensure(L, lob_character_jump(character, speed, &error), &error);
    return 0;
}

static int character_drop(lua_State *L) {
    LobBody character = check_character(L);
    LobError error;
    if (character.id.world) bind_ensure(L, lob_character_drop(character, &error), &error);
    return 0;
}

// clang-format off
#define CHARACTER_FIELD(name, kind) {#name, &kind_##kind, offsetof(CharacterRecord, def.name)}
// clang-format on

static const FieldKind kind_radius = {read_radius, push_radius}, kind_height = {read_height, push_height};
static const FieldKind kind_size = {read_size, push_size};
/// What only a turning body needs can still be read, so that code for any body works on a character.
static const Field fields[] = {{MEMBER(LobBodyDef, position, vec3), FIELD_PRINTED},
                               {MEMBER(LobBodyDef, velocity, vec3), FIELD_PRINTED, .get_given = get_given_velocity,
                                .set_given = set_given_velocity},
                               {"radius", &kind_radius},
                               {"height", &kind_height, .get_given = get_given_height, .set_given = set_given_height},
                               {"size", &kind_size},
                               CHARACTER_FIELD(walk, vec3),
                               CHARACTER_FIELD(coyote, nonnegative),
                               CHARACTER_FIELD(step, nonnegative),
                               CHARACTER_FIELD(snap, nonnegative),
                               CHARACTER_FIELD(max_slope, nonnegative),
                               CHARACTER_FIELD(corner, nonnegative),
                               CHARACTER_FIELD(strength, strength),
                               DERIVED_FIELD(can_jump, get_can_jump),
                               DERIVED_FIELD(crushed, get_crushed),
                               DERIVED_FIELD(ground_normal, get_ground_normal),
                               DERIVED_FIELD(wall, get_wall),
                               DERIVED_FIELD(ceiling, get_ceiling),
                               DERIVED_FIELD(air_time, get_air_time),
                               DERIVED_FIELD(shape, return_nil),
                               DERIVED_FIELD(inertia, get_body_inertia),
                               DERIVED_FIELD(center_of_mass, get_body_center_of_mass),
                               TURNING_FIELDS(FIELD_READ_ONLY),
                               BODY_FIELDS,
                               {NULL}};
static const luaL_Reg methods[] = {{"jump", character_jump}, {"drop", character_drop}, BODY_METHODS, {NULL}};
const BindType character_type = {
    "character", false, methods, NULL, fields, load, store, view_body, .placement = body_placement};
const ObjectClass character_class = {.type = &character_type,
                                     .list = WORLD_BODIES,
                                     .user_values = OBJECT_SHAPE,
                                     .def_size = sizeof(LobBodyDef),
                                     .extra_size = sizeof(CharacterRecord) - sizeof(LobBodyDef),
                                     .filter_offset = offsetof(LobBodyDef, filter),
                                     .create = class_create,
                                     .get = class_get,
                                     .set = class_set,
                                     .remove = class_remove,
                                     .resolve_references = resolve_body_references,
                                     .save = save};
