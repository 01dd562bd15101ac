#include "physics/state/handle_pool.h"

#include "base/context.h"
#include "base/error.h"

#include <string.h>

HandlePool handle_pool_of(size_t record_size) {
    return (HandlePool){.record_size = record_size, .first = NULL_INDEX, .last = NULL_INDEX, .first_free = NULL_INDEX};
}

void handle_pool_free(const LobContext *context, HandlePool *pool) {
    memory_free(context, pool->records, pool->capacity, pool->record_size);
}

static Slot *take_slot(const LobContext *context, HandlePool *pool) {
    Slot *slot = handle_pool_at(pool, pool->first_free);
    if (slot) {
        pool->first_free = slot->next;
        return slot;
    }
    if (!memory_reserve(context, &pool->records, &pool->capacity, pool->used + 1, pool->record_size)) return NULL;
    slot = (Slot *)(pool->records + pool->used * pool->record_size);
    *slot = (Slot){.index = pool->used++};
    return slot;
}

void *handle_pool_add(const LobContext *context, HandlePool *pool, const char *plural, LobError *error) {
    if (pool->count == LOB_MAX_MEMBERS) {
        error_set(error, "a world holds at most %d %s", LOB_MAX_MEMBERS, plural);
        return NULL;
    }
    Slot *slot = take_slot(context, pool);
    if (!slot) {
        error_no_memory(error);
        return NULL;
    }
    Slot fresh = {slot->generation + 1, slot->index, pool->last, NULL_INDEX, pool->next_serial++};
    memset(slot, 0, pool->record_size);
    *slot = fresh;
    Slot *last = handle_pool_at(pool, pool->last);
    *(last ? &last->next : &pool->first) = slot->index;
    pool->last = slot->index;
    pool->count++;
    return slot;
}

void handle_pool_remove(HandlePool *pool, Slot *slot) {
    Slot *previous = handle_pool_at(pool, slot->previous), *next = handle_pool_at(pool, slot->next);
    *(previous ? &previous->next : &pool->first) = slot->next;
    *(next ? &next->previous : &pool->last) = slot->previous;
    slot->generation++;
    slot->next = pool->first_free;
    pool->first_free = slot->index;
    pool->count--;
}
