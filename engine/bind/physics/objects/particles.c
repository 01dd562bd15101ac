/// `world:particles`, and a particle set's fields and methods.
#include "bind/physics/layers.h"
#include "bind/physics/objects/objects.h"
#include "physics/particles/set/contents.h"

#include <string.h>

DEFINE_CLASS_FUNCTIONS(LobParticles, lob_particles_create, lob_particles_get, lob_particles_set, lob_particles_remove)

LobParticles check_particles(lua_State *L, int index) {
    return (LobParticles){((const WorldObject *)bind_check(L, index, &particles_type))->id};
}

void push_particles(lua_State *L, int world, LobParticles particles) {
    push_object(L, world, &particles_class, particles.id);
}

void watch_particles(lua_State *L, int index, lua_CFunction watcher) {
    object_at(L, index)->watcher = watcher;
}

void notify_watcher(lua_State *L, int particles) {
    WorldObject *object = object_at(L, particles);
    if (!object->watcher) return;
    lua_pushcfunction(L, object->watcher);
    lua_pushvalue(L, particles);
    object->watcher = NULL;
    lua_call(L, 1, 0);
}

/// Notifies the watcher of the set at 1, which has been checked, and returns the set's handle. This can run finalizers,
/// so a method calls it last, just before the change.
static LobParticles begin_change(lua_State *L) {
    const WorldObject *object = object_at(L, 1);
    if (object->watcher) notify_watcher(L, 1);
    if (!object->id.world) bind_error(L, "the particles have been removed");
    return (LobParticles){object->id};
}

int world_particles(lua_State *L) {
    check_world(L, 1);
    lua_settop(L, 2);
    LobParticlesDef def = lob_default_particles();
    read_options(L, 2, particles_type.fields, &def);
    push_new_object(L, &particles_class, &def);
    read_filter_options(L);
    add_to_world(L, 3);
    return 1;
}

static void resolve_references(lua_State *L, int index, void *record) {
    ((LobParticlesDef *)record)->filter = resolve_filter(L, index);
}

static int particles_add(lua_State *L) {
    check_particles(L, 1);
    LobFlight particle = {check_finite_vec3(L, 2)};
    if (is_given(L, 3)) particle.velocity = check_finite_vec3(L, 3);
    LobError error;
    bind_ensure(L, lob_particles_add(begin_change(L), particle, &error), &error);
    return 0;
}

static void read_count(lua_State *L, int index, void *member) {
    *(size_t *)member = (size_t)check_integer(L, index, 0, LOB_MAX_PARTICLES);
}

static void read_spread(lua_State *L, int index, void *member) {
    *(double *)member = check_range(L, index, 0, LOB_PI);
}

static double check_speed_entry(lua_State *L, int list, size_t i) {
    push_entry(L, list, i);
    double speed = check_nonnegative(L, -1);
    lua_pop(L, 2);
    return speed;
}

typedef struct SpeedRange {
    double min, max;
} SpeedRange;

static SpeedRange check_speed_range(lua_State *L, int index) {
    static const Field named[] = {{MEMBER(SpeedRange, min, nonnegative), FIELD_REQUIRED},
                                  {MEMBER(SpeedRange, max, nonnegative), FIELD_REQUIRED},
                                  {NULL}};
    SpeedRange speeds = {0, 0};
    if (lua_type(L, index) == LUA_TNUMBER) {
        speeds.min = speeds.max = check_nonnegative(L, index);
    } else if (!lua_istable(L, index)) {
        bind_type_error(L, index, "a number or { min, max }");
    } else if (lua_rawlen(L, index) == 0) {
        read_options(L, index, named, &speeds);
    } else {
        check_list(L, index, 2, 2);
        speeds.min = check_speed_entry(L, index, 1);
        speeds.max = check_speed_entry(L, index, 2);
    }
    if (speeds.min > speeds.max) bind_arg_error(L, index, "its min is above its max");
    return speeds;
}

/// `member` is a minimum speed in LobEmission, and the maximum must be the struct's next member.
static void read_speed_range(lua_State *L, int index, void *member) {
    SpeedRange speeds = check_speed_range(L, index);
    memcpy(member, &speeds, sizeof speeds);
}

static int particles_emit(lua_State *L) {
    static const FieldKind kind_amount = {read_count}, kind_spread = {read_spread},
                           kind_speed_range = {read_speed_range};
    static const Field options[] = {{MEMBER(LobEmission, count, amount)},
                                    {MEMBER(LobEmission, position, vec3)},
                                    {MEMBER(LobEmission, size, scale)},
                                    {MEMBER(LobEmission, direction, direction)},
                                    {MEMBER(LobEmission, spread, spread)},
                                    {"speed", &kind_speed_range, offsetof(LobEmission, min_speed)},
                                    {"outward", &kind_speed_range, offsetof(LobEmission, min_outward)},
                                    {MEMBER(LobEmission, grid, boolean)},
                                    {NULL}};
    check_particles(L, 1);
    LobEmission emission = lob_default_emission();
    read_options(L, 2, options, &emission);
    LobRandom random = bind_random(L);
    bind_report_memory(L);
    LobError error;
    bind_ensure(L, lob_particles_emit(begin_change(L), &emission, &random, &error), &error);
    return 0;
}

static size_t count_of(LobParticles particles) {
    return particles_as_stored(particles).data.count;
}

/// Returns the particle of the set at 1 whose index is argument 2. `*index` gets that index, counted from 0.
static LobFlight check_particle(lua_State *L, size_t *index) {
    StoredParticles stored = particles_as_stored(check_particles(L, 1));
    *index = (size_t)check_integer(L, 2, 1, (lua_Integer)stored.data.count) - 1;
    return stored_particle(&stored, *index);
}

/// Only a particle that has ended has a third result, so that `other:add(set:get(i))` and the like get just two.
static int particles_get(lua_State *L) {
    size_t index;
    LobFlight particle = check_particle(L, &index);
    bool has_ended = particles_as_stored(check_particles(L, 1)).data.flags[index] & LOB_PARTICLE_ENDED;
    push_vec3(L, particle.position);
    push_vec3(L, particle.velocity);
    if (has_ended) lua_pushboolean(L, true);
    return 2 + has_ended;
}

static int particles_set(lua_State *L) {
    size_t index;
    LobFlight particle = check_particle(L, &index);
    if (is_given(L, 3) || !is_given(L, 4)) particle.position = check_finite_vec3(L, 3);
    if (is_given(L, 4)) particle.velocity = check_finite_vec3(L, 4);
    LobError error;
    bind_ensure(L, lob_particles_put(begin_change(L), index, particle, &error), &error);
    return 0;
}

/// A removed set accepts any number, since the last step's hits may still give one.
static int particles_delete(lua_State *L) {
    bool is_removed = !check_particles(L, 1).id.world;
    size_t count = is_removed ? LOB_MAX_PARTICLES : count_of(check_particles(L, 1));
    size_t index = (size_t)check_integer(L, 2, 1, (lua_Integer)count) - 1;
    LobError error;
    if (!is_removed) bind_ensure(L, lob_particles_delete(begin_change(L), index, &error), &error);
    return 0;
}

static int particles_clear(lua_State *L) {
    check_particles(L, 1);
    if (lua_type(L, 2) == LUA_TNUMBER) bind_arg_error(L, 2, "it takes no index or count, and removes every particle");
    notify_watcher(L, 1);
    lob_particles_clear(check_particles(L, 1));
    return 0;
}

static int particles_remove(lua_State *L) {
    check_particles(L, 1);
    if (!lua_isnone(L, 2))
        bind_arg_error(L, 2, "it takes no argument, and removes the whole set, not one particle as 'delete' does");
    notify_watcher(L, 1);
    return remove_object(L, &particles_class);
}

static int particles_length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)count_of(check_particles(L, 1)));
    return 1;
}

static int particles_tostring(lua_State *L) {
    LobParticles particles = check_particles(L, 1);
    if (particles.id.world) lua_pushfstring(L, "particles(%I)", (LUAI_UACINT)count_of(particles));
    else lua_pushliteral(L, "particles(removed)");
    return 1;
}

static int get_resting(lua_State *L) {
    LobParticles particles = check_particles(L, 1);
    lua_pushboolean(L, !particles.id.world || lob_particles_resting(particles));
    return 1;
}

static void read_life(lua_State *L, int index, void *member) {
    *(double *)member = is_given(L, index) ? check_positive(L, index) : INFINITY;
}

static void push_life(lua_State *L, const void *member) {
    if (isinf(*(const double *)member)) lua_pushnil(L);
    else kind_finite.push(L, member);
}

/// For reloads: the particles' count and hash, as a string to compare.
static int contents(lua_State *L) {
    LobParticles particles = check_particles(L, 1);
    uint64_t summary[] = {count_of(particles), particles_hash(particles)};
    lua_pushlstring(L, (const char *)summary, sizeof summary);
    return 1;
}

static const FieldKind kind_life = {read_life, push_life};
static const Field fields[] = {{MEMBER(LobParticlesDef, radius, nonnegative)},
                               MATERIAL_FIELDS(LobParticlesDef),
                               {MEMBER(LobParticlesDef, life, life)},
                               {MEMBER(LobParticlesDef, hits, boolean)},
                               {MEMBER(LobParticlesDef, vanish, boolean)},
                               FILTER_FIELDS,
                               {"resting", .flags = FIELD_READ_ONLY, .get = get_resting},
                               COMMON_FIELDS,
                               {NULL}};
static const luaL_Reg methods[] = {
    {"add", particles_add},       {"emit", particles_emit},   {"get", particles_get},       {"set", particles_set},
    {"delete", particles_delete}, {"clear", particles_clear}, {"remove", particles_remove}, {NULL}};
static const luaL_Reg metamethods[] = {{"__len", particles_length}, {"__tostring", particles_tostring}, {NULL}};
const BindType particles_type = {"particles", false,       methods,      metamethods,
                                 fields,      load_object, store_object, .contents = contents};
const ObjectClass particles_class = {.type = &particles_type,
                                     .list = WORLD_PARTICLES,
                                     .user_values = OBJECT_MEETS,
                                     .def_size = sizeof(LobParticlesDef),
                                     .filter_offset = offsetof(LobParticlesDef, filter),
                                     .create = class_create,
                                     .get = class_get,
                                     .set = class_set,
                                     .remove = class_remove,
                                     .resolve_references = resolve_references};
