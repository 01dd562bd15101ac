#include "physics/state/collider_tree.h"

LobColliderDef lob_default_collider(void) {
    return (LobColliderDef){
        .shape = {LOB_SHAPE_PLANE, .plane = {.normal = {0, 1, 0}}}, .bounce_scale = 1, .friction_scale = 1};
}

static bool valid_shape(const LobShape *shape, LobError *error) {
    if (shape->kind == LOB_SHAPE_PLANE)
        return valid_vector("a plane's point", shape->plane.point, error) &&
               (fabs(lob_vec3_length2(shape->plane.normal) - 1) < 1e-9 ||
                error_set(error, "a plane's normal must have length 1"));
    LobBounds bounds = lob_shape_bounds(shape);
    return valid_vector("a collider's shape", bounds.min, error) &&
           valid_vector("a collider's shape", bounds.max, error);
}

static bool valid_collider(const LobWorld *world, const LobColliderDef *def, LobError *error) {
    const LobWorld *home = def->parent.id.world;
    if (home && home != world) return error_set(error, "the parent belongs to another world");
    if (home && !find_body(def->parent)) return error_set(error, "the parent has been removed");
    return valid_shape(&def->shape, error) && valid_vector("position", def->position, error) &&
           valid_vector("velocity", def->velocity, error) &&
           valid_number("bounce_scale", def->bounce_scale, 0, error) &&
           valid_number("friction_scale", def->friction_scale, 0, error);
}

/// Any collider can then be filed anywhere without a call that may fail.
static bool make_room_in_catalogs(LobWorld *world, LobError *error) {
    for (Catalog *catalog = world->collider_catalogs; catalog < world->collider_catalogs + COLLIDER_CATALOGS; catalog++)
        if (!memory_reserve(world->context, &catalog->slots, &catalog->capacity, world->colliders.count + 1,
                            sizeof *catalog->slots))
            return error_no_memory(error);
    return true;
}

/// `count` is 1 as the definition comes into force, and -1 as it ends.
static void note_change(LobWorld *world, const Collider *collider, int count) {
    Body *parent = find_body(collider->def.parent);
    if (parent) parent->follower_count += (uint32_t)count;
    world->scenery_changed |= !collider->def.sensor;
    world->movers_placed = false;
}

static void refile(LobWorld *world, int filing) {
    world->collider_catalogs[filing].listed = false;
}

static void define(LobWorld *world, Collider *collider, const LobColliderDef *def) {
    collider->def = *def;
    collider->bounds = lob_shape_bounds(&def->shape);
    note_change(world, collider, 1);
}

LobCollider lob_collider_create(LobWorld *world, const LobColliderDef *def, LobError *error) {
    if (!valid_collider(world, def, error) || !make_room_in_catalogs(world, error)) return (LobCollider){0};
    Collider *collider = roster_add(world->context, &world->colliders, "colliders", error);
    if (!collider) return (LobCollider){0};
    lob_shape_retain(def->shape);
    define(world, collider, def);
    refile(world, filing_of(collider));
    return (LobCollider){id_of(world, collider)};
}

void lob_collider_remove(LobCollider collider) {
    Collider *record = find_collider(collider);
    if (!record) return;
    note_change(collider.id.world, record, -1);
    refile(collider.id.world, filing_of(record));
    lob_shape_release(record->def.shape);
    roster_remove(&collider.id.world->colliders, &record->slot);
}

bool lob_collider_exists(LobCollider collider) {
    return find_collider(collider) != NULL;
}

LobColliderDef lob_collider_get(LobCollider collider) {
    const Collider *record = find_collider(collider);
    return record ? record->def : lob_default_collider();
}

bool lob_collider_set(LobCollider collider, const LobColliderDef *def, LobError *error) {
    Collider *record = find_collider(collider);
    LobWorld *world = collider.id.world;
    if (!record) return error_set(error, "the collider has been removed");
    if (!valid_collider(world, def, error)) return false;
    LobShape old_shape = record->def.shape;
    int old_filing = filing_of(record);
    bool same_shape = def->shape.kind == LOB_SHAPE_MESH
                          ? old_shape.kind == LOB_SHAPE_MESH && old_shape.mesh == def->shape.mesh
                          : lob_shape_equal(&old_shape, &def->shape);
    record->restless |= !same_shape || !lob_vec3_equal(def->position, record->def.position);
    note_change(world, record, -1);
    lob_shape_retain(def->shape);
    define(world, record, def);
    lob_shape_release(old_shape);
    if (filing_of(record) != old_filing) {
        refile(world, old_filing);
        refile(world, filing_of(record));
    }
    return true;
}

LobVec3 lob_collider_offset(LobCollider collider) {
    const Collider *record = find_collider(collider);
    if (!record) return lob_vec3(0, 0, 0);
    const Body *parent = find_body(record->def.parent);
    return parent ? lob_vec3_add(record->def.position, parent->def.position) : record->def.position;
}

LobCollider lob_world_first_collider(LobWorld *world) {
    return (LobCollider){id_of(world, collider_at(world, world->colliders.first))};
}

LobCollider lob_collider_next(LobCollider collider) {
    return collider.id.world ? (LobCollider){roster_next(&collider.id.world->colliders, collider.id)} : collider;
}
