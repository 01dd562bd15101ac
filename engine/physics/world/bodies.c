/// The public functions of bodies.
#include "physics/state/validation.h"
#include "physics/state/world_state.h"

LobBodyDef lob_default_body(void) {
    return (LobBodyDef){.mass = 1, .material = default_material(), .solid = true, .rotation = lob_quat_identity()};
}

static bool valid_size(const LobBodyDef *def, LobError *error) {
    if (lob_vec3_is_zero(def->size)) return true;
    if (!valid_vector("size", def->size, error)) return false;
    if (def->size.x > 0 && def->size.y > 0 && def->size.z > 0) return true;
    return error_set(error, "size must be positive on each axis, not (%g, %g, %g)", def->size.x, def->size.y,
                     def->size.z);
}

static bool valid_body(const LobBodyDef *def, LobError *error) {
    double turn = lob_quat_dot(def->rotation, def->rotation);
    return valid_vector("position", def->position, error) && valid_vector("velocity", def->velocity, error) &&
           valid_vector("acceleration", def->acceleration, error) && valid_vector("spin", def->spin, error) &&
           valid_number("radius", def->radius, 0, error) && valid_size(def, error) &&
           valid_number("mass", def->mass, 1 / LOB_MAX_MAGNITUDE, error) && valid_material(&def->material, error) &&
           (isfinite(turn) || error_set(error, "rotation must be finite"));
}

static void mark_moved(LobWorld *world, const Body *body) {
    lazy_tree_drop_bvh(world->context, &world->body_tree);
    if (body->attached_collider_count > 0) {
        world->offsets_valid = false;
        world->colliders_changed = true;
    }
    world->bodies_changed |= body->crowded;
}

LobBody lob_body_create(LobWorld *world, const LobBodyDef *def, LobError *error) {
    LazyTree *tree = &world->body_tree;
    if (!valid_body(def, error)) return (LobBody){0};
    if (!memory_reserve(world->context, &tree->slots, &tree->capacity, world->bodies.count + 1, sizeof *tree->slots)) {
        error_no_memory(error);
        return (LobBody){0};
    }
    Body *body = handle_pool_add(world->context, &world->bodies, "bodies", error);
    if (!body) return (LobBody){0};
    body->def = *def;
    body->support = NO_SUPPORT;
    body->first_link = NULL_INDEX;
    if (tree->slots_valid) tree->slots[tree->count++] = body->slot.index;
    lazy_tree_drop_bvh(world->context, tree);
    return (LobBody){id_of(world, body)};
}

static void remove_followers(LobWorld *world, const Body *body) {
    LobCollider collider = lob_world_first_collider(world);
    while (body->attached_collider_count > 0) {
        LobCollider next = lob_collider_next(collider);
        if (find_body(find_collider(collider)->def.parent) == body) lob_collider_remove(collider);
        collider = next;
    }
}

void lob_body_remove(LobBody body) {
    Body *record = find_body(body);
    if (!record) return;
    LobWorld *world = body.id.world;
    while (record->first_link != NULL_INDEX)
        lob_link_remove((LobLink){id_of(world, next_link_of(world, record, NULL))});
    remove_followers(world, record);
    mark_moved(world, record);
    world->body_tree.slots_valid = false;
    handle_pool_remove(&world->bodies, &record->slot);
}

bool lob_body_exists(LobBody body) {
    return find_body(body) != NULL;
}

LobBodyDef lob_body_get(LobBody body) {
    const Body *record = find_body(body);
    return record ? record->def : lob_default_body();
}

bool lob_body_set(LobBody body, const LobBodyDef *def, LobError *error) {
    Body *record = find_body(body);
    if (!record) return error_set(error, "the body has been removed");
    if (!valid_body(def, error)) return false;
    const LobBodyDef *old = &record->def;
    bool moved = !lob_vec3_equal(def->position, old->position) || def->radius != old->radius ||
                 !lob_vec3_equal(def->size, old->size) || def->solid != old->solid || def->group != old->group;
    bool launched = !lob_vec3_equal(def->velocity, old->velocity);
    bool forced = !lob_vec3_equal(def->acceleration, old->acceleration) || def->mass != old->mass ||
                  !same_material(&def->material, &old->material);
    if (moved || (launched && (record->asleep || record->attached_collider_count > 0)))
        mark_moved(body.id.world, record);
    if (moved || launched || forced) body_wake(record);
    if (moved || launched) record->crowded = false;
    double lifted = lob_vec3_dot(lob_vec3_sub(def->velocity, old->velocity), record->support.normal);
    if (moved || fabs(lifted) > SPEED_EPSILON) record->riding = false;
    record->def = *def;
    return true;
}

bool lob_body_impulse(LobBody body, LobVec3 impulse, LobError *error) {
    LobBodyDef def = lob_body_get(body);
    def.velocity = lob_vec3_add_scaled(def.velocity, impulse, 1 / def.mass);
    return lob_body_set(body, &def, error);
}

bool lob_body_ground(LobBody body, LobOther *ground) {
    const Body *record = find_body(body);
    bool held = record && (find_body(record->ground.body) || find_collider(record->ground.collider));
    if (ground) *ground = held ? record->ground : (LobOther){0};
    return held;
}

bool lob_body_resting(LobBody body) {
    const Body *record = find_body(body);
    if (!record || !record->resting) return false;
    bool had_ground = record->ground.body.id.world || record->ground.collider.id.world;
    return !had_ground || lob_body_ground(body, NULL);
}

LobBody lob_world_first_body(LobWorld *world) {
    return (LobBody){id_of(world, body_at(world, world->bodies.first))};
}

LobBody lob_body_next(LobBody body) {
    return body.id.world ? (LobBody){handle_pool_next(&body.id.world->bodies, body.id)} : body;
}
