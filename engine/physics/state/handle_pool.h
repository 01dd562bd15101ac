/// A pool of records of one kind, such as bodies. Slots are reused, generation counts detect stale handles, and a
/// linked list keeps the records in order of creation.
#ifndef PHYSICS_STATE_HANDLE_POOL_H
#define PHYSICS_STATE_HANDLE_POOL_H

#include "physics/collision/null_index.h"

#include <lob/world.h>

/// The first member of every record.
typedef struct Slot {
    uint32_t generation; ///< Odd while the slot is in use.
    uint32_t index, previous, next;
    uint64_t serial; ///< Increases with each record created.
} Slot;

typedef struct HandlePool {
    char *records;
    size_t record_size, capacity;
    uint32_t used; ///< Every index is below this.
    uint32_t count, first, last, first_free;
    uint64_t next_serial;
} HandlePool;

HandlePool handle_pool_of(size_t record_size);
void handle_pool_free(const LobContext *context, HandlePool *pool);
/// Returns a zeroed record, or NULL with an error that names the kind by `plural`. Other records may move in memory.
void *handle_pool_add(const LobContext *context, HandlePool *pool, const char *plural, LobError *error);
void handle_pool_remove(HandlePool *pool, Slot *slot);

/// NULL for NULL_INDEX.
static inline void *handle_pool_at(const HandlePool *pool, uint32_t index) {
    return index == NULL_INDEX ? NULL : pool->records + index * pool->record_size;
}

/// NULL if the handle is stale.
static inline void *handle_pool_find(const HandlePool *pool, LobId id) {
    Slot *slot = id.index < pool->used ? handle_pool_at(pool, id.index) : NULL;
    return slot && slot->generation == id.generation && id.generation % 2 == 1 ? slot : NULL;
}

/// A zeroed handle for NULL.
static inline LobId id_of(const LobWorld *world, const void *record) {
    const Slot *slot = record;
    return slot ? (LobId){(LobWorld *)world, slot->index, slot->generation} : (LobId){0};
}

static inline bool same_id(LobId a, LobId b) {
    return a.world == b.world && a.index == b.index && a.generation == b.generation;
}

/// The handle of the next record in order of creation; zeroed after the last.
static inline LobId handle_pool_next(const HandlePool *pool, LobId id) {
    const Slot *slot = handle_pool_find(pool, id);
    return id_of(id.world, slot ? handle_pool_at(pool, slot->next) : NULL);
}

/// Loops over a pool, oldest first. The loop may not add or remove records.
// NOLINTBEGIN(bugprone-macro-parentheses): the first two are a declaration
#define EACH(Type, record, pool)                                                                                       \
    for (Type *record = handle_pool_at(pool, (pool)->first); record; record = handle_pool_at(pool, record->slot.next))
// NOLINTEND(bugprone-macro-parentheses)

#endif
