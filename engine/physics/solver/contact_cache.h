/// Keeps the contacts that touch from one slice to the next, in the world's own memory.
#ifndef PHYSICS_SOLVER_CONTACT_CACHE_H
#define PHYSICS_SOLVER_CONTACT_CACHE_H

#include "physics/solver/state/group.h"

/// Appends the group's contacts to `kept`, and points its bodies to them.
void keep_contacts(Group *group, ContactStream *kept);
/// Adds those of the sleepers, and makes `kept` the world's cache. If memory has run short, the cache is emptied.
void replace_contact_cache(Slice *slice, ContactStream *kept);

#endif
