/// The public functions of attractors.
#include "physics/state/validation.h"
#include "physics/state/world_state.h"

static Attractor *find_attractor(LobAttractor attractor) {
    return attractor.id.world ? handle_pool_find(&attractor.id.world->attractors, attractor.id) : NULL;
}

LobAttractorDef lob_default_attractor(void) {
    return (LobAttractorDef){.strength = 1, .radius = 0.01};
}

static bool valid_attractor(const LobAttractorDef *def, LobError *error) {
    return valid_vector("position", def->position, error) &&
           valid_number("strength", def->strength, -LOB_MAX_MAGNITUDE, error) &&
           valid_number("radius", def->radius, 1 / LOB_MAX_MAGNITUDE, error);
}

LobAttractor lob_attractor_create(LobWorld *world, const LobAttractorDef *def, LobError *error) {
    Attractor *attractor =
        valid_attractor(def, error) ? handle_pool_add(world->context, &world->attractors, "attractors", error) : NULL;
    if (attractor) attractor->def = *def, world->forces_changed = true;
    return (LobAttractor){id_of(world, attractor)};
}

void lob_attractor_remove(LobAttractor attractor) {
    Attractor *record = find_attractor(attractor);
    if (!record) return;
    attractor.id.world->forces_changed = true;
    handle_pool_remove(&attractor.id.world->attractors, &record->slot);
}

bool lob_attractor_exists(LobAttractor attractor) {
    return find_attractor(attractor) != NULL;
}

LobAttractorDef lob_attractor_get(LobAttractor attractor) {
    const Attractor *record = find_attractor(attractor);
    return record ? record->def : lob_default_attractor();
}

bool lob_attractor_set(LobAttractor attractor, const LobAttractorDef *def, LobError *error) {
    Attractor *record = find_attractor(attractor);
    if (!record) return error_set(error, "the attractor has been removed");
    if (!valid_attractor(def, error)) return false;
    attractor.id.world->forces_changed |= !lob_vec3_equal(def->position, record->def.position) ||
                                          def->strength != record->def.strength || def->radius != record->def.radius;
    record->def = *def;
    return true;
}

LobAttractor lob_world_first_attractor(LobWorld *world) {
    return (LobAttractor){id_of(world, handle_pool_at(&world->attractors, world->attractors.first))};
}

LobAttractor lob_attractor_next(LobAttractor attractor) {
    LobWorld *world = attractor.id.world;
    return world ? (LobAttractor){handle_pool_next(&world->attractors, attractor.id)} : attractor;
}
