#include "physics/state/slice.h"

#include <stdlib.h>
#include <string.h>

bool slice_reserve(Slice *slice, void *items, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity || memory_reserve(&slice->scratch, items, capacity, needed, size)) return true;
    slice->out_of_memory = true;
    return false;
}

/// Small arrays share a block.
enum { MIN_BLOCK_SIZE = 16384 };

typedef struct ScratchBlock {
    struct ScratchBlock *previous;
    size_t size, used;
} ScratchBlock;

void *slice_take(Slice *slice, size_t count, size_t size) {
    size_t bytes = count * size + CACHE_LINE;
    ScratchBlock *block = slice->blocks;
    if (slice->out_of_memory) return NULL;
    if (!block || block->used + bytes > block->size) {
        size_t capacity = 0, needed = sizeof *block + (bytes > MIN_BLOCK_SIZE ? bytes : MIN_BLOCK_SIZE);
        block = NULL;
        if (!slice_reserve(slice, &block, &capacity, needed, 1)) return NULL;
        *block = (ScratchBlock){slice->blocks, capacity, sizeof *block};
        slice->blocks = block;
    }
    void *start = align_to_line((char *)block + block->used);
    block->used += bytes;
    return start;
}

void *slice_take_zeroed(Slice *slice, size_t count, size_t size) {
    void *items = slice_take(slice, count, size);
    return items ? memset(items, 0, count * size) : NULL;
}

void slice_free(const Slice *slice) {
    for (ScratchBlock *block = slice->blocks, *previous; block; block = previous) {
        previous = block->previous;
        memory_free(&slice->scratch, block, block->size, 1);
    }
    memory_free(&slice->scratch, slice->hit_events, slice->hit_event_capacity, sizeof *slice->hit_events);
    memory_free(&slice->scratch, slice->sensor_entries, slice->sensor_entry_capacity, sizeof *slice->sensor_entries);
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
    qsort(slice->hit_events, slice->hit_event_count, sizeof *slice->hit_events, compare_hit_events);
    for (size_t i = 0; i < slice->hit_event_count; i++) {
        LobHit *hit = &world->hits[world->hit_count++];
        *hit = slice->hit_events[i].hit;
        hit->position = shown_position(find_body(hit->body), hit->position);
        hit->time = world->time + lesser(hit->time, slice->duration);
    }
}
