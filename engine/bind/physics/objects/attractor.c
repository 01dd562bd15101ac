/// `world:attractor`, and an attractor's fields and methods.
#include "bind/physics/objects/objects.h"

DEFINE_CLASS_FUNCTIONS(LobAttractor, lob_attractor_create, lob_attractor_get, lob_attractor_set, lob_attractor_remove)

int world_attractor(lua_State *L) {
    check_world(L, 1);
    lua_settop(L, 2);
    LobAttractorDef def = lob_default_attractor();
    read_options(L, 2, attractor_type.fields, &def);
    push_new_object(L, &attractor_class, &def);
    add_to_world(L, 3);
    return 1;
}

static int attractor_remove(lua_State *L) {
    return remove_object(L, &attractor_class);
}

static LobMatrix placement(lua_State *L, int index) {
    LobAttractorDef def;
    load_object(L, index, &def);
    return lob_mat4_translate(def.position);
}

static const Field fields[] = {{MEMBER(LobAttractorDef, position, vec3), FIELD_PRINTED},
                               {MEMBER(LobAttractorDef, strength, finite), FIELD_PRINTED},
                               {MEMBER(LobAttractorDef, radius, positive)},
                               COMMON_FIELDS,
                               {NULL}};
static const luaL_Reg methods[] = {{"remove", attractor_remove}, {NULL}};
const BindType attractor_type = {"attractor", false,       methods,      NULL,
                                 fields,      load_object, store_object, .placement = placement};
const ObjectClass attractor_class = {.type = &attractor_type,
                                     .list = WORLD_ATTRACTORS,
                                     .user_values = OBJECT_DATA,
                                     .def_size = sizeof(LobAttractorDef),
                                     .create = class_create,
                                     .get = class_get,
                                     .set = class_set,
                                     .remove = class_remove};
