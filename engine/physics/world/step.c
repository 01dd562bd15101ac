#include "physics/state/slice.h"

#include <stdlib.h>

#define MAX_SLICE_DURATION (1.0 / 60)

bool slice_reserve(Slice *slice, void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity || memory_reserve(&slice->scratch, items, capacity, needed, size)) return true;
    slice->out_of_memory = true;
    return false;
}

// Hits.

void slice_add_hit(Slice *slice, LobHit hit) {
    size_t count = slice->hit_event_count;
    if (slice->world->hit_count + count >= LOB_MAX_HITS) slice->too_many_hits = true;
    else if (slice_reserve(slice, &slice->hit_events, &slice->hit_event_capacity, count + 1, sizeof *slice->hit_events))
        slice->hit_events[slice->hit_event_count++] = (HitEvent){hit, count};
}

LobHit make_collider_hit(const CollisionProxy *proxy, const ColliderHit *hit) {
    const LobWorld *world = proxy->world;
    return (LobHit){{id_of(world, body_at(world, proxy->body))},
                    other_collider(world, hit->collider),
                    hit->time,
                    hit->point,
                    hit->normal,
                    hit->position,
                    hit->speed};
}

void slice_add_collider_hit(void *slice, const CollisionProxy *proxy, const ColliderHit *hit) {
    slice_add_hit(slice, make_collider_hit(proxy, hit));
}

LobHit make_pair_hit(const LobWorld *world, const Body *a, const Body *b, const LobVec3 positions[2],
                     const Separation *separation, double time, double speed) {
    bool swap = b->slot.serial < a->slot.serial;
    LobVec3 normal = swap ? lob_vec3_sub(lob_vec3(0, 0, 0), separation->normal) : separation->normal;
    return (LobHit){{id_of(world, swap ? b : a)},
                    other_body(world, swap ? a : b),
                    time,
                    separation->point,
                    normal,
                    positions[swap],
                    speed};
}

static int compare_hit_events(const void *first, const void *second) {
    const HitEvent *a = first, *b = second;
    if (a->hit.time != b->hit.time) return a->hit.time < b->hit.time ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

static void slice_publish_hits(Slice *slice) {
    LobWorld *world = slice->world;
    if (slice->hit_event_count == 0) return;
    if (!memory_reserve(world->context, &world->hits, &world->hit_capacity, world->hit_count + slice->hit_event_count,
                        sizeof *world->hits)) {
        slice->out_of_memory = true;
        return;
    }
    qsort(slice->hit_events, slice->hit_event_count, sizeof *slice->hit_events, compare_hit_events);
    for (size_t i = 0; i < slice->hit_event_count; i++) {
        LobHit *hit = &world->hits[world->hit_count++];
        *hit = slice->hit_events[i].hit;
        hit->time = world->time + lesser(hit->time, slice->duration);
    }
}

// What free and crowded bodies have in common.

LobVec3 up_direction(const LobWorld *world, const LobMaterial *material, const LobVec3 *acceleration) {
    double scale = material->gravity_scale;
    if (scale != 0 && !lob_vec3_is_zero(world->up)) return scale > 0 ? world->up : lob_vec3_negate(world->up);
    return lob_vec3_normalized(lob_vec3_negate(*acceleration));
}

ConvexPiece piece_of_body(const Body *b, LobVec3 position, LobShape *storage) {
    BodyShape shape = body_shape(b);
    *storage = body_shape_to_shape(shape);
    return (ConvexPiece){storage, NULL, tolerance_for(largest_component(position) + largest_component(shape.half))};
}

// The slice.

static bool is_disturbed(const Slice *slice, const Body *body) {
    const LobWorld *world = slice->world;
    if (world->colliders_changed || (world->bodies_changed && body->crowded)) return true;
    CollisionProxy proxy = body_proxy(world, body);
    return is_moving_collider_near(&proxy, body->def.position, slice->duration);
}

static void classify_bodies(Slice *slice, BodyStatus *statuses) {
    LobWorld *world = slice->world;
    size_t solid = 0, samples = 0;
    double sum_of_logs = 0;
    EACH (Body, body, &world->bodies) {
        if (world->forces_changed) body_wake(body);
        if (body->asleep && is_disturbed(slice, body)) body->asleep = false;
        if (body->riding && !body->asleep && carry_rider(world, body, &body->def)) body->time_since_carried = 0;
        body->time_since_carried += (float)slice->duration;
        body->crowded |= body->link_count > 0;
        MotionMode mode = body->asleep ? MODE_ASLEEP : body->crowded ? MODE_CROWDED : MODE_FREE;
        statuses[body->slot.index] = (BodyStatus){mode, NULL_INDEX, NULL_INDEX, 0};
        slice->sleeper_count += body->asleep;
        slice->spinning |= !lob_vec3_is_zero(body->def.spin);
        if (!is_solid(body)) continue;
        slice->solid_counts[mode]++;
        if (solid++ % 16 != 0) continue;
        sum_of_logs += log2(2 * largest_component(body_shape(body).half));
        samples++;
    }
    slice->statuses = statuses;
    slice->cell_size = solid < 2 ? 0 : greater(1.25 * exp2(sum_of_logs / (double)samples), MIN_CELL_SIZE);
}

static void rotate_bodies(const Slice *slice) {
    EACH (Body, body, &slice->world->bodies) {
        LobBodyDef *def = &body->def;
        if (lob_vec3_is_zero(def->spin)) continue;
        LobQuat turn = lob_quat_axis_angle(def->spin, lob_vec3_length(def->spin) * slice->duration);
        def->rotation = lob_quat_normalized(lob_quat_mul(turn, def->rotation));
    }
}

static void move_bodies(Slice *slice) {
    LobWorld *world = slice->world;
    BodyStatus *statuses = memory_take(&slice->scratch, world->bodies.used, sizeof *statuses);
    slice->out_of_memory = !statuses;
    if (!statuses) return;
    classify_bodies(slice, statuses);
    move_free_bodies(slice);
    if (!slice->out_of_memory) move_crowd(slice);
    update_sensors(slice);
    if (slice->spinning) rotate_bodies(slice);
    slice_publish_hits(slice);
    lazy_tree_drop_bvh(world->context, &world->body_tree);
    memory_give(&slice->scratch, statuses, world->bodies.used, sizeof *statuses);
    memory_give(&slice->scratch, slice->hit_events, slice->hit_event_capacity, sizeof *slice->hit_events);
    memory_give(&slice->scratch, slice->sensor_entries, slice->sensor_entry_capacity, sizeof *slice->sensor_entries);
}

static bool run_slice(LobWorld *world, double duration, LobError *error) {
    Slice slice = {world, scratch_of(world->context), duration};
    collider_tree_prepare_slice(world, duration);
    if (world->bodies.count > 0) move_bodies(&slice);
    move_particles(&slice);
    collider_tree_advance(world, duration);
    world->time += duration;
    if (slice.out_of_memory) return error_no_memory(error);
    world->forces_changed = world->colliders_changed = world->bodies_changed = false;
    return !slice.too_many_hits || error_set(error, "a step has at most %d hits; take shorter steps", LOB_MAX_HITS);
}

static bool valid_step(double dt, LobError *error) {
    if (dt >= 0 && dt <= LOB_MAX_STEP) return true;
    return error_set(error, "a step must be from 0 to %g seconds, not %g", LOB_MAX_STEP, dt);
}

bool lob_world_extend_step(LobWorld *world, double dt, LobError *error) {
    if (!valid_step(dt, error)) return false;
    double start = world->time;
    int slices = dt < 1e-100 ? 0 : (int)greater(ceil(dt / MAX_SLICE_DURATION - 1e-6), 1);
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
