/// `world:body`, and a body's fields and methods.
#include "bind/physics/objects/body.h"
#include "bind/physics/objects/objects.h"
#include "physics/state/world_state.h"

DEFINE_CLASS_FUNCTIONS(LobBody, lob_body_create, lob_body_get, lob_body_set, lob_body_remove)

static LobBody check_body(lua_State *L) {
    return (LobBody){check_body_object(L, 1)->id};
}

void push_body(lua_State *L, int world, LobBody body) {
    push_object(L, world, &body_class, body.id);
}

void save_body(LobId id, void *record) {
    LobBody body = {id};
    *(SavedBody *)record = (SavedBody){lob_body_get(body), lob_body_inertia(body), lob_body_center_of_mass(body)};
}

static const SavedBody *saved_body(lua_State *L) {
    return (const SavedBody *)object_at(L, 1)->def;
}

static LobBodyDef load_body(lua_State *L) {
    LobBodyDef def;
    load_object(L, 1, &def);
    return def;
}

LobBodyDef check_body_options(lua_State *L, int index) {
    LobBodyDef def = lob_default_body();
    read_options(L, index, body_type.fields, &def);
    bool is_box = !lob_vec3_is_zero(def.size);
    if (is_box && push_option(L, index, "radius")) {
        if (lua_tonumber(L, -1) > 0) bind_error(L, "a body has a 'radius' or a 'size', not both");
        lua_pop(L, 2);
    }
    push_shape_option(L, index);
    if (!lua_isnil(L, -1) && (is_box || def.radius > 0))
        bind_error(L, "a body has a '%s' or a 'shape', not both", is_box ? "size" : "radius");
    return def;
}

int world_body(lua_State *L) {
    check_world(L, 1);
    lua_settop(L, 2);
    LobBodyDef def = check_body_options(L, 2);
    push_new_object(L, &body_class, &def);
    lua_setiuservalue(L, 3, OBJECT_SHAPE);
    read_group_option(L);
    read_filter_options(L);
    add_to_world(L, 3);
    return 1;
}

void resolve_body_references(lua_State *L, int index, void *record) {
    LobBodyDef *def = record;
    def->group = resolve_group(L, index);
    def->filter = resolve_filter(L, index);
    lua_getiuservalue(L, index, OBJECT_SHAPE);
    borrow_shapes(L, lua_gettop(L), def);
}

/// liblob takes zero for a uniform solid's, which a script says with nil.
static void read_inertia(lua_State *L, int index, void *member) {
    LobVec3 *inertia = member;
    *inertia = is_given(L, index) ? check_scale(L, index) : lob_vec3(0, 0, 0);
    if (is_given(L, index) && (inertia->x < 0 || inertia->y < 0 || inertia->z <= 0))
        bind_type_error(L, index, "positive moments, or nil for a uniform solid's");
}

static int get_given_inertia(lua_State *L) {
    LobVec3 inertia = load_body(L).inertia;
    if (lob_vec3_is_zero(inertia)) return return_nil(L);
    push_vec3(L, inertia);
    return 1;
}

int get_body_inertia(lua_State *L) {
    LobBody body = check_body(L);
    const SavedBody *saved = saved_body(L);
    if (body.id.world) push_vec3(L, lob_body_inertia(body));
    else push_vec3(L, lob_vec3_is_zero(saved->def.inertia) ? saved->inertia : saved->def.inertia);
    return 1;
}

/// The field has offset 0, which makes `member` the whole definition.
static void read_center_of_mass(lua_State *L, int index, void *member) {
    LobBodyDef *def = member;
    def->has_center_of_mass = is_given(L, index);
    def->center_of_mass = def->has_center_of_mass ? check_finite_vec3(L, index) : lob_vec3(0, 0, 0);
}

static int get_given_center_of_mass(lua_State *L) {
    LobBodyDef def = load_body(L);
    if (!def.has_center_of_mass) return return_nil(L);
    push_vec3(L, def.center_of_mass);
    return 1;
}

static LobVec3 center_of_mass(lua_State *L) {
    LobBody body = check_body(L);
    const SavedBody *saved = saved_body(L);
    if (body.id.world) return lob_body_center_of_mass(body);
    return saved->def.has_center_of_mass ? saved->def.center_of_mass : saved->center_of_mass;
}

int get_body_center_of_mass(lua_State *L) {
    push_vec3(L, center_of_mass(L));
    return 1;
}

int set_body_group(lua_State *L) {
    return set_group_at(L, offsetof(LobBodyDef, group));
}

int get_body_ground(lua_State *L) {
    LobOther ground;
    if (!lob_body_ground((LobBody){object_at(L, 1)->id}, &ground)) return return_nil(L);
    lua_getiuservalue(L, 1, OBJECT_WORLD);
    push_other(L, lua_gettop(L), ground);
    return 1;
}

int get_body_grounded(lua_State *L) {
    get_body_ground(L);
    lua_pushboolean(L, !lua_isnil(L, -1));
    return 1;
}

int get_body_resting(lua_State *L) {
    lua_pushboolean(L, lob_body_resting((LobBody){object_at(L, 1)->id}));
    return 1;
}

/// A number is no point, but the flight time that `lob.aim` returns after its velocity.
int body_impulse(lua_State *L) {
    LobBody body = check_body(L);
    LobVec3 impulse = check_finite_vec3(L, 2);
    bool has_point = is_given(L, 3) && lua_type(L, 3) != LUA_TNUMBER;
    LobVec3 point = has_point ? check_world_point(L, 3) : lob_vec3(0, 0, 0);
    if (!body.id.world) return 0;
    LobError error;
    bool ok = has_point ? lob_body_impulse_at(body, impulse, point, &error) : lob_body_impulse(body, impulse, &error);
    bind_ensure(L, ok, &error);
    return 0;
}

// liblob has forgotten a removed body, so these three answer for it from its saved definition.

static LobVec3 saved_to_world(const LobBodyDef *def, LobVec3 point) {
    return lob_vec3_add(def->position, lob_quat_rotate(def->rotation, point));
}

int body_to_world(lua_State *L) {
    LobBody body = check_body(L);
    LobVec3 point = check_world_point(L, 2);
    push_vec3(L, body.id.world ? lob_body_to_world(body, point) : saved_to_world(&saved_body(L)->def, point));
    return 1;
}

int body_to_local(lua_State *L) {
    LobBody body = check_body(L);
    LobVec3 point = check_world_point(L, 2);
    const LobBodyDef *def = &saved_body(L)->def;
    if (body.id.world) push_vec3(L, lob_body_to_local(body, point));
    else push_vec3(L, lob_quat_rotate(lob_quat_conjugate(def->rotation), lob_vec3_sub(point, def->position)));
    return 1;
}

int body_velocity_at(lua_State *L) {
    LobBody body = check_body(L);
    LobVec3 point = check_world_point(L, 2);
    if (body.id.world) {
        push_vec3(L, lob_body_velocity_at(body, point));
        return 1;
    }
    const LobBodyDef *def = &saved_body(L)->def;
    LobVec3 arm = lob_vec3_sub(point, saved_to_world(def, center_of_mass(L)));
    push_vec3(L, def->turns ? lob_vec3_add(def->velocity, lob_vec3_cross(def->spin, arm)) : def->velocity);
    return 1;
}

int body_contacts(lua_State *L) {
    enum { WORLD = 2, SCRATCH, LIST };
    size_t capacity = lob_body_contacts(check_body(L), NULL, 0);
    check_no_filter(L);
    lua_settop(L, 1);
    lua_getiuservalue(L, 1, OBJECT_WORLD);
    LobContact *contacts = bind_push_scratch(L, capacity, sizeof *contacts);
    size_t count = capacity > 0 ? lob_body_contacts(check_body(L), contacts, capacity) : 0;
    lua_createtable(L, (int)capacity, 0);
    for (size_t i = 0; i < count && i < capacity; i++, lua_settop(L, LIST)) {
        lua_createtable(L, 0, 3);
        if (!push_other(L, WORLD, contacts[i].other)) continue;
        lua_setfield(L, -2, "other");
        set_contact_fields(L, contacts[i].point, contacts[i].normal);
        lua_rawseti(L, LIST, (lua_Integer)lua_rawlen(L, LIST) + 1);
    }
    return 1;
}

int body_remove(lua_State *L) {
    return remove_object(L, check_body_object(L, 1)->object_class);
}

LobMatrix body_placement(lua_State *L, int index) {
    LobBodyDef def;
    load_object(L, index, &def);
    return lob_mat4_compose((LobPose){def.position, def.rotation, {1, 1, 1}});
}

/// A flat world keeps a body's depth apart from its definition.
const void *view_body(const void *self, size_t offset) {
    const Body *body = find_body((LobBody){((const WorldObject *)self)->id});
    return body && body->depth == 0 && offset < sizeof body->def ? (const char *)&body->def + offset : NULL;
}

static const FieldKind kind_inertia = {read_inertia}, kind_center_of_mass = {read_center_of_mass};
static const Field fields[] = {
    {MEMBER(LobBodyDef, position, vec3), FIELD_PRINTED},
    {MEMBER(LobBodyDef, velocity, vec3), FIELD_PRINTED},
    {"radius", &kind_body_radius, .set = set_body_radius},
    {"size", &kind_body_size, .set = set_body_size},
    {"shape", .get = get_body_shape, .set = set_body_shape},
    {MEMBER(LobBodyDef, inertia, inertia), .get = get_body_inertia, .get_given = get_given_inertia},
    {"center_of_mass", &kind_center_of_mass, .get = get_body_center_of_mass, .get_given = get_given_center_of_mass},
    TURNING_FIELDS(0),
    BODY_FIELDS,
    {NULL}};
static const luaL_Reg methods[] = {BODY_METHODS, {NULL}};
const BindType body_type = {
    "body", false, methods, NULL, fields, load_object, store_object, view_body, .placement = body_placement};
const ObjectClass body_class = {.type = &body_type,
                                .list = WORLD_BODIES,
                                .user_values = OBJECT_SHAPE,
                                .def_size = sizeof(LobBodyDef),
                                .extra_size = sizeof(SavedBody) - sizeof(LobBodyDef),
                                .filter_offset = offsetof(LobBodyDef, filter),
                                .create = class_create,
                                .get = class_get,
                                .set = class_set,
                                .remove = class_remove,
                                .resolve_references = resolve_body_references,
                                .save = save_body};
