#include "physics/state/handle_pool.h"

#include "base/context.h"
#include "base/error.h"

#include <string.h>

Roster roster_of(size_t record_size) {
    return (Roster){.record_size = record_size, .first = NONE, .last = NONE, .vacant = NONE};
}

void roster_free(const LobContext *context, Roster *roster) {
    memory_give(context, roster->records, roster->capacity, roster->record_size);
}

static Slot *take_slot(const LobContext *context, Roster *roster) {
    Slot *slot = roster_at(roster, roster->vacant);
    if (slot) {
        roster->vacant = slot->next;
        return slot;
    }
    if (!memory_reserve(context, &roster->records, &roster->capacity, roster->used + 1, roster->record_size))
        return NULL;
    slot = (Slot *)(roster->records + roster->used * roster->record_size);
    *slot = (Slot){.index = roster->used++};
    return slot;
}

void *roster_add(const LobContext *context, Roster *roster, const char *plural, LobError *error) {
    if (roster->count == LOB_MAX_MEMBERS) {
        error_set(error, "a world holds at most %d %s", LOB_MAX_MEMBERS, plural);
        return NULL;
    }
    Slot *slot = take_slot(context, roster);
    if (!slot) {
        error_no_memory(error);
        return NULL;
    }
    Slot fresh = {slot->generation + 1, slot->index, roster->last, NONE, roster->made++};
    memset(slot, 0, roster->record_size);
    *slot = fresh;
    Slot *last = roster_at(roster, roster->last);
    *(last ? &last->next : &roster->first) = slot->index;
    roster->last = slot->index;
    roster->count++;
    return slot;
}

void roster_remove(Roster *roster, Slot *slot) {
    Slot *previous = roster_at(roster, slot->previous), *next = roster_at(roster, slot->next);
    *(previous ? &previous->next : &roster->first) = slot->next;
    *(next ? &next->previous : &roster->last) = slot->previous;
    slot->generation++;
    slot->next = roster->vacant;
    roster->vacant = slot->index;
    roster->count--;
}
