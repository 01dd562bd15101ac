/// A collider's shape is a user value, so it stays readable after liblob has let go of its own copy.
#include "bind/physics/world_object.h"
#include "bind/shapes/shapes.h"

SPECIES_FUNCTIONS(collider, LobCollider)

void push_collider(lua_State *L, int world, LobCollider collider) {
    push_member(L, world, &collider_species, collider.id);
}

int world_collider(lua_State *L) {
    check_world(L, 1);
    LobColliderDef def = lob_default_collider();
    read_options(L, 2, collider_type.fields, &def);
    new_member(L, &collider_species, &def);
    read_group_option(L);
    if (push_option(L, 2, "shape")) check_shape(L, -1);
    else push_shape(L, def.shape);
    lua_setiuservalue(L, 3, MEMBER_SHAPE);
    if (push_option(L, 2, "parent")) {
        check_support(L, 3);
        lua_setiuservalue(L, 3, MEMBER_A);
    }
    lua_settop(L, 3);
    enter_world(L, 3);
    return 1;
}

static void resolve(lua_State *L, int index, void *record) {
    LobColliderDef *def = record;
    def->group = resolve_group(L, index);
    def->parent = support_of(L, index, MEMBER_A);
    lua_getiuservalue(L, index, MEMBER_SHAPE);
    def->shape = *check_shape(L, lua_gettop(L));
    lua_pop(L, 1);
}

static int get_shape(lua_State *L) {
    lua_getiuservalue(L, 1, MEMBER_SHAPE);
    return 1;
}

static int set_shape(lua_State *L) {
    LobColliderDef def;
    load_member(L, 1, &def);
    def.shape = *check_shape(L, -1);
    store_member(L, 1, &def);
    lua_setiuservalue(L, 1, MEMBER_SHAPE);
    return 0;
}

static int get_parent(lua_State *L) {
    lua_getiuservalue(L, 1, MEMBER_A);
    return 1;
}

static int set_parent(lua_State *L) {
    LobBody parent = lua_isnil(L, -1) ? (LobBody){0} : check_support(L, 1);
    LobColliderDef def;
    load_member(L, 1, &def);
    def.parent = parent;
    store_with_support(L, 1, MEMBER_A, &def);
    return 0;
}

static int set_group(lua_State *L) {
    return set_group_at(L, offsetof(LobColliderDef, group));
}

static int collider_bodies(lua_State *L) {
    const Member *member = bind_check(L, 1, &collider_type);
    LobColliderDef def;
    load_member(L, 1, &def);
    if (!def.sensor) bind_error(L, "only a sensor has bodies in it");
    size_t room = lob_collider_bodies((LobCollider){member->id}, NULL, 0);
    LobBody *bodies = bind_scratch(L, room, sizeof *bodies);
    if (room > 0) lob_collider_bodies((LobCollider){member->id}, bodies, room);
    lua_getiuservalue(L, 1, MEMBER_WORLD);
    push_bodies(L, lua_gettop(L), bodies, room);
    return 1;
}

static int remove_method(lua_State *L) {
    return remove_member(L, &collider_species);
}

static LobMatrix placement(lua_State *L, int index) {
    LobColliderDef def;
    LobBodyDef parent = {0};
    load_member(L, index, &def);
    if (lua_getiuservalue(L, index, MEMBER_A) != LUA_TNIL) load_member(L, lua_gettop(L), &parent);
    lua_pop(L, 1);
    return lob_mat4_translate(lob_vec3_add(parent.position, def.position));
}

static const Field fields[] = {{"shape", .get = get_shape, .set = set_shape},
                               {MEMBER(LobColliderDef, position, vec3)},
                               {MEMBER(LobColliderDef, velocity, vec3)},
                               {"parent", .get = get_parent, .set = set_parent},
                               {MEMBER(LobColliderDef, bounce_scale, nonnegative)},
                               {MEMBER(LobColliderDef, friction_scale, nonnegative)},
                               {MEMBER(LobColliderDef, sensor, boolean)},
                               {"group", .get = get_group, .set = set_group},
                               COMMON_FIELDS,
                               {NULL}};
static const luaL_Reg methods[] = {{"bodies", collider_bodies}, {"remove", remove_method}, {NULL}};
const BindType collider_type = {"collider", false,       methods,      NULL,
                                fields,     load_member, store_member, .placement = placement};
const Species collider_species = {&collider_type,         WORLD_COLLIDERS, MEMBER_SHAPE,
                                  sizeof(LobColliderDef), collider_create, collider_get,
                                  collider_set,           collider_remove, resolve};
