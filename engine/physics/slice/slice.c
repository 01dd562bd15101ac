#include "physics/slice/slice.h"

#include "base/sort.h"
#include "physics/tiles/tile_map.h"

#include <stdlib.h>
#include <string.h>

// Scratch memory is taken from blocks, and freed all at once. A slice asks first for as much as the last one used, so
// it seldom needs a second block, and the allocator can hand the same pages back each time.

/// The C library maps a larger block afresh each time, so none is asked for ahead of need.
enum { MIN_BLOCK_SIZE = 4096, MAX_BLOCK_SIZE = 20 << 20 };

typedef struct ScratchBlock {
    struct ScratchBlock *previous;
    size_t size, used;
} ScratchBlock;

static ScratchBlock *add_block(Slice *slice, size_t bytes) {
    size_t wanted = slice->blocks ? slice->blocks->size : slice->world->scratch_used, size = MIN_BLOCK_SIZE;
    if (wanted > MAX_BLOCK_SIZE) wanted = MAX_BLOCK_SIZE;
    while (size < sizeof(ScratchBlock) + (bytes > wanted ? bytes : wanted)) size += size / 2;
    ScratchBlock *block = NULL;
    slice->out_of_memory = !memory_resize(&slice->scratch, &block, 0, size, 1);
    if (!block) return NULL;
    *block = (ScratchBlock){slice->blocks, size, sizeof *block};
    return slice->blocks = block;
}

void *slice_take(Slice *slice, size_t count, size_t size) {
    size_t bytes = count * size + CACHE_LINE;
    ScratchBlock *block = slice->blocks;
    if (count > PTRDIFF_MAX / size) slice->out_of_memory = true;
    if (slice->out_of_memory) return NULL;
    if (!block || block->used + bytes > block->size) block = add_block(slice, bytes);
    if (!block) return NULL;
    char *start = (char *)block + block->used;
    block->used += bytes;
    return start + (-(uintptr_t)start & (CACHE_LINE - 1));
}

void *slice_take_zeroed(Slice *slice, size_t count, size_t size) {
    void *items = slice_take(slice, count, size);
    return items ? memset(items, 0, count * size) : NULL;
}

bool slice_reserve(Slice *slice, void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity) return true;
    size_t wanted = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *old, *grown = slice_take(slice, wanted, size);
    if (!grown) return false;
    memcpy(&old, items, sizeof old);
    if (*capacity > 0) memcpy(grown, old, *capacity * size);
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}

void slice_free(const Slice *slice) {
    size_t used = 0;
    for (ScratchBlock *block = slice->blocks, *previous; block; block = previous) {
        previous = block->previous;
        used += block->used;
        memory_free(&slice->scratch, block, block->size, 1);
    }
    slice->world->scratch_used = slice->out_of_memory ? 0 : used;
}

void set_motion_mode(Slice *slice, const Body *body, MotionMode mode) {
    MotionMode *old = &slice->statuses[body->slot.index].mode;
    slice->sleeper_count += (size_t)((mode == MODE_ASLEEP) - (*old == MODE_ASLEEP));
    slice->free_count += (size_t)((mode == MODE_FREE) - (*old == MODE_FREE));
    if (is_solid(body)) slice->solid_counts[*old]--, slice->solid_counts[mode]++;
    *old = mode;
}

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

void set_hit_cell(LobHit *hit, const Collider *collider, size_t cell) {
    size_t columns = collider->def.tiles->def.columns;
    hit->column = cell % columns, hit->row = cell / columns;
}

static int compare_hit_events(const void *first, const void *second) {
    const HitEvent *a = first, *b = second;
    if (a->hit.time != b->hit.time) return a->hit.time < b->hit.time ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

void slice_publish_hits(Slice *slice) {
    LobWorld *world = slice->world;
    if (slice->hit_event_count == 0) return;
    if (!memory_reserve(world->context, &world->hits, &world->hit_capacity, world->hit_count + slice->hit_event_count,
                        sizeof *world->hits)) {
        slice->out_of_memory = true;
        return;
    }
    stable_sort(slice->hit_events, slice->hit_event_count, sizeof *slice->hit_events, compare_hit_events);
    for (size_t i = 0; i < slice->hit_event_count; i++) {
        LobHit *hit = &world->hits[world->hit_count++];
        *hit = slice->hit_events[i].hit;
        const Collider *collider = find_collider(hit->other.collider);
        if (collider && collider->def.tiles && !collider->def.sensor)
            set_hit_cell(hit, collider, cell_hit(world, collider, hit->point, hit->time));
        if (hit->body.id.world) hit->position = shown_position(find_body(hit->body), hit->position);
        hit->time = world->time + lesser(hit->time, slice->duration);
    }
}
