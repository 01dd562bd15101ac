/// The world itself, and the checks that its members' definitions share.
#include "physics/particles/contents.h"
#include "physics/state/world_state.h"
#include "physics/world/portable.h"

#include <string.h>

bool valid_number(const char *name, double value, double min, LobError *error) {
    if (value >= min && value <= LOB_MAX_MAGNITUDE) return true;
    return error_set(error, "%s must be from %g to %g, not %g", name, min, LOB_MAX_MAGNITUDE, value);
}

bool valid_vector(const char *name, LobVec3 value, LobError *error) {
    if (fabs(value.x) <= LOB_MAX_MAGNITUDE && fabs(value.y) <= LOB_MAX_MAGNITUDE && fabs(value.z) <= LOB_MAX_MAGNITUDE)
        return true;
    return error_set(error, "%s must be within %g on each axis, not (%g, %g, %g)", name, LOB_MAX_MAGNITUDE, value.x,
                     value.y, value.z);
}

bool valid_material(const LobMaterial *material, LobError *error) {
    return valid_number("gravity_scale", material->gravity_scale, -LOB_MAX_MAGNITUDE, error) &&
           valid_number("drag", material->drag, 0, error) &&
           valid_number("quadratic_drag", material->quadratic_drag, 0, error) &&
           valid_number("brake", material->brake, 0, error) && valid_number("bounce", material->bounce, 0, error) &&
           valid_number("friction", material->friction, 0, error) &&
           valid_number("rest_speed", material->rest_speed, LOB_MIN_REST_SPEED, error);
}

bool same_material(const LobMaterial *a, const LobMaterial *b) {
    return a->gravity_scale == b->gravity_scale && a->drag == b->drag && a->quadratic_drag == b->quadratic_drag &&
           a->brake == b->brake && a->bounce == b->bounce && a->friction == b->friction &&
           a->rest_speed == b->rest_speed;
}

LobMaterial default_material(void) {
    return (LobMaterial){.gravity_scale = 1, .rest_speed = 0.01};
}

Dynamics world_dynamics(const LobWorld *world, const LobMaterial *material, LobVec3 acceleration) {
    return (Dynamics){.acceleration = lob_vec3_add_scaled(acceleration, world->def.gravity, material->gravity_scale),
                      .wind = world->def.wind,
                      .up = world->up,
                      .drag = material->drag,
                      .quadratic_drag = material->quadratic_drag,
                      .brake = material->brake};
}

LobFlight clamp_flight(LobFlight flight) {
    LobBounds limits = bounds_grown((LobBounds){0}, LOB_MAX_MAGNITUDE);
    return (LobFlight){bounds_clamp(limits, flight.position), bounds_clamp(limits, flight.velocity)};
}

LobWorldDef lob_default_world(void) {
    return (LobWorldDef){.gravity = lob_default_forces().gravity};
}

LobWorld *lob_world_create(const LobContext *context, const LobWorldDef *def, LobError *error) {
    LobWorld made = {context, .bodies = handle_pool_of(sizeof(Body)), .colliders = handle_pool_of(sizeof(Collider)),
                     .links = handle_pool_of(sizeof(Link)), .particle_sets = handle_pool_of(sizeof(ParticleSet))};
    if (!lob_world_set(&made, def, error)) return NULL;
    LobWorld *world = memory_take(context, 1, sizeof *world);
    if (world) *world = made;
    else error_no_memory(error);
    return world;
}

void lob_world_destroy(LobWorld *world) {
    if (!world) return;
    const LobContext *context = world->context;
    EACH (Collider, collider, &world->colliders) lob_shape_release(collider->def.shape);
    EACH (ParticleSet, set, &world->particle_sets) particle_set_free(context, set);
    handle_pool_free(context, &world->bodies);
    handle_pool_free(context, &world->colliders);
    handle_pool_free(context, &world->links);
    handle_pool_free(context, &world->particle_sets);
    lazy_tree_free(context, &world->body_tree);
    for (int i = 0; i < COLLIDER_TREE_COUNT; i++) lazy_tree_free(context, &world->collider_trees[i]);
    memory_give(context, world->hits, world->hit_capacity, sizeof *world->hits);
    memory_give(context, world->cached_impulses, world->cached_impulse_capacity, sizeof *world->cached_impulses);
    memory_give(context, world->sensor_overlaps, world->sensor_overlap_capacity, sizeof *world->sensor_overlaps);
    memory_give(context, world, 1, sizeof *world);
}

LobWorldDef lob_world_get(const LobWorld *world) {
    return world->def;
}

bool lob_world_set(LobWorld *world, const LobWorldDef *def, LobError *error) {
    if (!valid_vector("gravity", def->gravity, error) || !valid_vector("wind", def->wind, error)) return false;
    if (lob_vec3_equal(def->gravity, world->def.gravity) && lob_vec3_equal(def->wind, world->def.wind)) return true;
    world->def = *def;
    world->up = lob_vec3_normalized(lob_vec3_negate(def->gravity));
    world->forces_changed = true;
    return true;
}

double lob_world_time(const LobWorld *world) {
    return world->time;
}

const LobHit *lob_world_hits(const LobWorld *world, size_t *count) {
    *count = world->hit_count;
    return world->hits;
}

uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        hash = (hash ^ bits) * 0x9e3779b97f4a7c15U + 1;
        hash ^= hash >> 32;
    }
    return hash;
}

static uint64_t hash_vector(uint64_t hash, LobVec3 v) {
    return hash_numbers(hash, (double[]){v.x, v.y, v.z}, 3);
}

uint64_t lob_world_hash(const LobWorld *world) {
    uint64_t hash = 0;
    EACH (const Body, body, &world->bodies)
        hash = hash_vector(hash_vector(hash, body->def.position), body->def.velocity);
    EACH (const Collider, collider, &world->colliders)
        hash = hash_vector(hash_vector(hash, collider->def.position), collider->def.velocity);
    EACH (const ParticleSet, set, &world->particle_sets)
        hash = hash * 31 + particles_hash((LobParticles){id_of(world, set)});
    return hash;
}

void world_use_portable_path(LobWorld *world) {
    world->portable = true;
}
