/// A world's members of one kind: records in slots that are used again, listed in order of creation.
#ifndef PHYSICS_STATE_HANDLE_POOL_H
#define PHYSICS_STATE_HANDLE_POOL_H

#include <lob/world.h>

/// No slot.
#define NONE UINT32_MAX

/// The first member of every record.
typedef struct Slot {
    uint32_t generation; ///< Odd while the slot is in use.
    uint32_t index, previous, next;
    uint64_t serial; ///< Greater for the younger.
} Slot;

typedef struct Roster {
    char *records;
    size_t record_size, capacity;
    uint32_t used; ///< Every index is below this.
    uint32_t count, first, last, vacant;
    uint64_t made;
} Roster;

Roster roster_of(size_t record_size);
void roster_free(const LobContext *context, Roster *roster);
/// A zeroed record; the others may move. `plural` names the kind in an error.
void *roster_add(const LobContext *context, Roster *roster, const char *plural, LobError *error);
void roster_remove(Roster *roster, Slot *slot);

/// NULL for NONE.
static inline void *roster_at(const Roster *roster, uint32_t index) {
    return index == NONE ? NULL : roster->records + index * roster->record_size;
}

/// NULL if the handle is stale.
static inline void *roster_find(const Roster *roster, LobId id) {
    Slot *slot = id.index < roster->used ? roster_at(roster, id.index) : NULL;
    return slot && slot->generation == id.generation && id.generation % 2 == 1 ? slot : NULL;
}

/// A zeroed handle for NULL.
static inline LobId id_of(const LobWorld *world, const void *record) {
    const Slot *slot = record;
    return slot ? (LobId){(LobWorld *)world, slot->index, slot->generation} : (LobId){0};
}

/// The handle after `id`'s, which is zeroed at the end.
static inline LobId roster_next(const Roster *roster, LobId id) {
    const Slot *slot = roster_find(roster, id);
    return id_of(id.world, slot ? roster_at(roster, slot->next) : NULL);
}

/// Oldest first. The loop may not add or remove.
// NOLINTBEGIN(bugprone-macro-parentheses): the first two are a declaration
#define EACH(Type, record, roster)                                                                                     \
    for (Type *record = roster_at(roster, (roster)->first); record; record = roster_at(roster, record->slot.next))
// NOLINTEND(bugprone-macro-parentheses)

#endif
