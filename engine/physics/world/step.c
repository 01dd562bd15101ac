#include "physics/state/slice.h"

#include <stdlib.h>

#define LONGEST_SLICE (1.0 / 60)

bool slice_reserve(Slice *slice, void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity || memory_reserve(&slice->scratch, items, capacity, needed, size)) return true;
    slice->short_of_memory = true;
    return false;
}

// Hits.

void report_hit(Slice *slice, LobHit hit) {
    size_t count = slice->report_count;
    if (slice->world->hit_count + count >= LOB_MAX_HITS) slice->too_many_hits = true;
    else if (slice_reserve(slice, &slice->reports, &slice->report_capacity, count + 1, sizeof *slice->reports))
        slice->reports[slice->report_count++] = (Report){hit, count};
}

LobHit knock_hit(const Traveller *traveller, const Knock *knock) {
    const LobWorld *world = traveller->world;
    return (LobHit){{id_of(world, body_at(world, traveller->body))},
                    other_collider(world, knock->collider),
                    knock->time,
                    knock->point,
                    knock->normal,
                    knock->position,
                    knock->speed};
}

void report_knock(void *slice, const Traveller *traveller, const Knock *knock) {
    report_hit(slice, knock_hit(traveller, knock));
}

LobHit pair_hit(const LobWorld *world, const Body *a, const Body *b, const LobVec3 positions[2], const Gap *gap,
                double time, double speed) {
    bool swap = b->slot.serial < a->slot.serial;
    LobVec3 normal = swap ? lob_vec3_sub(lob_vec3(0, 0, 0), gap->normal) : gap->normal;
    return (LobHit){{id_of(world, swap ? b : a)},
                    other_body(world, swap ? a : b),
                    time,
                    gap->point,
                    normal,
                    positions[swap],
                    speed};
}

static int compare_reports(const void *first, const void *second) {
    const Report *a = first, *b = second;
    if (a->hit.time != b->hit.time) return a->hit.time < b->hit.time ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

static void publish_hits(Slice *slice) {
    LobWorld *world = slice->world;
    if (slice->report_count == 0) return;
    if (!memory_reserve(world->context, &world->hits, &world->hit_capacity, world->hit_count + slice->report_count,
                        sizeof *world->hits)) {
        slice->short_of_memory = true;
        return;
    }
    qsort(slice->reports, slice->report_count, sizeof *slice->reports, compare_reports);
    for (size_t i = 0; i < slice->report_count; i++) {
        LobHit *hit = &world->hits[world->hit_count++];
        *hit = slice->reports[i].hit;
        hit->time = world->time + lesser(hit->time, slice->duration);
    }
}

// What free and crowded bodies have in common.

LobVec3 up_for(const LobWorld *world, const LobMaterial *material, const LobVec3 *acceleration) {
    double scale = material->gravity_scale;
    if (scale != 0 && !lob_vec3_is_zero(world->up)) return scale > 0 ? world->up : lob_vec3_negate(world->up);
    return lob_vec3_normalized(lob_vec3_negate(*acceleration));
}

Piece piece_of_body(const Body *b, LobVec3 position, LobShape *shape) {
    Form form = body_form(b);
    *shape = form_shape(form);
    return (Piece){shape, NULL, slack_of(largest_component(position) + largest_component(form.half))};
}

// The slice.

static bool is_disturbed(const Slice *slice, const Body *body) {
    const LobWorld *world = slice->world;
    if (world->scenery_changed || (world->bodies_changed && body->crowded)) return true;
    Traveller traveller = body_traveller(world, body);
    return is_mover_near(&traveller, body->def.position, slice->duration);
}

static void cast_roles(Slice *slice, Role *roles) {
    LobWorld *world = slice->world;
    size_t solid = 0, samples = 0;
    double sum_of_logs = 0;
    EACH (Body, body, &world->bodies) {
        if (world->forces_changed) body_stir(body);
        if (body->asleep && is_disturbed(slice, body)) body->asleep = false;
        if (body->riding && !body->asleep && carry_rider(world, body, &body->def)) body->steady = 0;
        body->steady += (float)slice->duration;
        body->crowded |= body->link_count > 0;
        Part part = body->asleep ? PART_IDLE : body->crowded ? PART_CROWDED : PART_FREE;
        roles[body->slot.index] = (Role){part, NONE, NONE, 0};
        slice->sleepers += body->asleep;
        slice->spinning |= !lob_vec3_is_zero(body->def.spin);
        if (!is_solid(body)) continue;
        slice->solids[part]++;
        if (solid++ % 16 != 0) continue;
        sum_of_logs += log2(2 * largest_component(body_form(body).half));
        samples++;
    }
    slice->roles = roles;
    slice->unit = solid < 2 ? 0 : greater(1.25 * exp2(sum_of_logs / (double)samples), LEAST_UNIT);
}

static void turn_bodies(const Slice *slice) {
    EACH (Body, body, &slice->world->bodies) {
        LobBodyDef *def = &body->def;
        if (lob_vec3_is_zero(def->spin)) continue;
        LobQuat turn = lob_quat_axis_angle(def->spin, lob_vec3_length(def->spin) * slice->duration);
        def->rotation = lob_quat_normalized(lob_quat_mul(turn, def->rotation));
    }
}

static void move_bodies(Slice *slice) {
    LobWorld *world = slice->world;
    Role *roles = memory_take(&slice->scratch, world->bodies.used, sizeof *roles);
    slice->short_of_memory = !roles;
    if (!roles) return;
    cast_roles(slice, roles);
    move_free_bodies(slice);
    if (!slice->short_of_memory) move_crowd(slice);
    finish_sensors(slice);
    if (slice->spinning) turn_bodies(slice);
    publish_hits(slice);
    catalog_drop_tree(world->context, &world->body_catalog);
    memory_give(&slice->scratch, roles, world->bodies.used, sizeof *roles);
    memory_give(&slice->scratch, slice->reports, slice->report_capacity, sizeof *slice->reports);
    memory_give(&slice->scratch, slice->entries, slice->entry_capacity, sizeof *slice->entries);
}

static bool run_slice(LobWorld *world, double duration, LobError *error) {
    Slice slice = {world, scratch_of(world->context), duration};
    scenery_prepare(world, duration);
    if (world->bodies.count > 0) move_bodies(&slice);
    move_particles(&slice);
    scenery_advance(world, duration);
    world->time += duration;
    if (slice.short_of_memory) return error_no_memory(error);
    world->forces_changed = world->scenery_changed = world->bodies_changed = false;
    return !slice.too_many_hits || error_set(error, "a step has at most %d hits; take shorter steps", LOB_MAX_HITS);
}

static bool valid_step(double dt, LobError *error) {
    if (dt >= 0 && dt <= LOB_MAX_STEP) return true;
    return error_set(error, "a step must be from 0 to %g seconds, not %g", LOB_MAX_STEP, dt);
}

bool lob_world_extend_step(LobWorld *world, double dt, LobError *error) {
    if (!valid_step(dt, error)) return false;
    double start = world->time;
    int slices = dt < 1e-100 ? 0 : (int)greater(ceil(dt / LONGEST_SLICE - 1e-6), 1);
    for (int i = 1; i <= slices; i++) {
        if (!run_slice(world, dt / slices, error)) return false;
        world->time = greater(start + dt * i / slices, world->hit_count ? world->hits[world->hit_count - 1].time : 0);
    }
    return true;
}

bool lob_world_step(LobWorld *world, double dt, LobError *error) {
    if (!valid_step(dt, error)) return false;
    world->hit_count = 0;
    return lob_world_extend_step(world, dt, error);
}
