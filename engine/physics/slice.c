#include "physics/slice.h"

#include <stdlib.h>

#define LONGEST_SLICE (1.0 / 60)

bool slice_reserve(Slice *slice, void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity || memory_reserve(&slice->scratch, items, capacity, needed, size)) return true;
    slice->short_of_memory = true;
    return false;
}

// Hits.

static void report(Slice *slice, LobHit hit) {
    size_t count = slice->report_count;
    if (slice->world->hit_count + count >= LOB_MAX_HITS) slice->too_many_hits = true;
    else if (slice_reserve(slice, &slice->reports, &slice->report_capacity, count + 1, sizeof *slice->reports))
        slice->reports[slice->report_count++] = (Report){hit, count};
}

void report_knock(void *slice, const Traveller *traveller, const Knock *knock) {
    const LobWorld *world = traveller->world;
    report(slice, (LobHit){{id_of(world, body_at(world, traveller->body))},
                           other_collider(world, knock->collider),
                           knock->time,
                           knock->point,
                           knock->normal,
                           knock->position,
                           knock->speed});
}

void report_pair(Slice *slice, const Body *a, const Body *b, const LobVec3 positions[2], const Gap *gap, double time,
                 double speed) {
    const LobWorld *world = slice->world;
    bool swap = b->slot.serial < a->slot.serial;
    LobVec3 normal = swap ? lob_vec3_sub(lob_vec3(0, 0, 0), gap->normal) : gap->normal;
    report(slice, (LobHit){{id_of(world, swap ? b : a)},
                           other_body(world, swap ? a : b),
                           time,
                           gap->point,
                           normal,
                           positions[swap],
                           speed});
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

double levelness(const LobWorld *world, const Body *body, LobVec3 normal) {
    const double cosine_of_50_degrees = 0.6427876096865;
    LobVec3 down = lob_vec3_scale(world->def.gravity, body->def.material.gravity_scale);
    if (lob_vec3_is_zero(down)) down = body->def.acceleration;
    double along = -lob_vec3_dot(normal, down), length = lob_vec3_length(down);
    return along > cosine_of_50_degrees * length ? along / length : 0;
}

Surface surface_between(const Body *a, const Body *b) {
    const LobMaterial *p = &a->def.material, *q = &b->def.material;
    return (Surface){(p->bounce + q->bounce) / 2, (p->friction + q->friction) / 2, (p->rest_speed + q->rest_speed) / 2};
}

Piece piece_of_body(const Body *b, LobVec3 position, LobShape *shape) {
    Form form = body_form(b);
    *shape = form_shape(form);
    return (Piece){shape, NULL, slack_of(largest_component(position) + largest_component(form.half))};
}

double tolerated_overlap(Form a, Form b) {
    return 0.01 * lesser(form_size(a), form_size(b));
}

// The slice.

static bool is_disturbed(const Slice *slice, const Body *body) {
    const LobWorld *world = slice->world;
    if (world->scenery_changed || (world->bodies_changed && body->crowded)) return true;
    Traveller traveller = body_traveller(world, body);
    return is_mover_near(&traveller, body->def.position, slice->duration);
}

static void cast_roles(Slice *slice) {
    LobWorld *world = slice->world;
    EACH (Body, body, &world->bodies) {
        if (world->forces_changed) body_stir(body);
        if (body->asleep && is_disturbed(slice, body)) body->asleep = false;
        body->crowded |= body->link_count > 0;
        Part part = body->crowded ? PART_CROWDED : PART_FREE;
        slice->roles[body->slot.index] = (Role){body->asleep ? PART_IDLE : part, NONE, NONE, 0};
    }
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
    size_t capacity = 0;
    if (!slice_reserve(slice, &slice->roles, &capacity, world->bodies.used, sizeof *slice->roles)) return;
    cast_roles(slice);
    move_free_bodies(slice);
    if (!slice->short_of_memory) move_crowd(slice);
    finish_sensors(slice);
    turn_bodies(slice);
    publish_hits(slice);
    catalog_drop_tree(world->context, &world->body_catalog);
    grid_free(&slice->grid);
    memory_give(&slice->scratch, slice->roles, capacity, sizeof *slice->roles);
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
