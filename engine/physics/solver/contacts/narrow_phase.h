/// Finds each body's contacts, with the bodies that are its partners and with colliders, for as long as the present
/// poses are to last. A contact that was there before keeps its forces.
#ifndef PHYSICS_SOLVER_CONTACTS_NARROW_PHASE_H
#define PHYSICS_SOLVER_CONTACTS_NARROW_PHASE_H

#include "physics/solver/state/zones.h"

/// Ratio to the smaller body's size. Two things this near get a contact even if they are not approaching.
#define SPECULATIVE_RATIO 0.06

/// In this order.
Stage retire_contacts, find_zone_contacts;

#endif
