/// Keeps the contacts from one slice to the next, in the world's own memory.
#ifndef PHYSICS_SOLVER_CONTACT_CACHE_H
#define PHYSICS_SOLVER_CONTACT_CACHE_H

#include "physics/solver/state/group.h"

/// Gives each of the group's zones its place in the next cache, from `*size` on, which it advances.
void place_contacts(const Group *group, size_t *size);
/// Copies the groups' contacts to their places, and the sleepers' after them. If memory has run short, the cache is
/// emptied instead.
void replace_contact_cache(Slice *slice, Group *groups, int group_count, size_t size);

#endif
