#include "physics/particles/stand_ins.h"

void note_body_starts(Slice *slice) {
    const LobWorld *world = slice->world;
    bool needed = false;
    EACH (const ParticleSet, set, &world->particle_sets) needed |= set->def.filter.has_meets && set->count > 0;
    if (needed) slice->starts = slice_take(slice, world->bodies.used, sizeof *slice->starts);
    if (slice->starts)
        EACH (const Body, body, &world->bodies) slice->starts[body->slot.index] = body->def.position;
}

static bool is_met(const Body *body, Filter filter) {
    return is_solid(body) && filters_meet(filter, body_filter(body));
}

static Collider stand_in_for(const Slice *slice, const Body *body, int part) {
    const LobBodyDef *def = &body->def;
    LobVec3 start = slice->starts[body->slot.index], spin = def->turns ? def->spin : lob_vec3(0, 0, 0);
    Collider collider = {
        {.index = NULL_INDEX},
        {.parent = {id_of(slice->world, body)}, .bounce_scale = 1, .friction_scale = 1, .filter = def->filter},
        body_part(&body->geometry, part),
        start,
        lob_vec3_scale(lob_vec3_sub(def->position, start), 1 / slice->duration),
        spin,
        turned(body_frame(body).rotation, lob_vec3_scale(spin, -slice->duration))};
    collider_measure(slice->world, &collider);
    return collider;
}

void make_stand_ins(Slice *slice, Filter filter, StandIns *stand_ins) {
    size_t count = 0;
    EACH (const Body, body, &slice->world->bodies) count += is_met(body, filter) ? part_count(body) : 0;
    *stand_ins = (StandIns){0};
    if (count == 0) return;
    Collider *colliders = slice_take(slice, count, sizeof *colliders);
    DynamicTree *tree = &stand_ins->tree;
    tree->nodes = slice_take(slice, dynamic_tree_nodes_for(count), sizeof *tree->nodes);
    if (slice->out_of_memory) return;
    dynamic_tree_begin_build(tree);
    EACH (const Body, body, &slice->world->bodies)
        for (int part = 0; is_met(body, filter) && part < part_count(body); part++) {
            Collider *collider = &colliders[tree->count];
            *collider = stand_in_for(slice, body, part);
            collider->slot.serial = tree->count;
            dynamic_tree_insert(tree, collider_swept_bounds(collider, MAX_SLICE_DURATION), tree->count);
        }
    dynamic_tree_end_build(tree);
    stand_ins->colliders = colliders;
}
