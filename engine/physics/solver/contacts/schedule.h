/// Deals contacts out to zones and seams, and there into batches, by greedy graph colouring.
#ifndef PHYSICS_SOLVER_CONTACTS_SCHEDULE_H
#define PHYSICS_SOLVER_CONTACTS_SCHEDULE_H

#include "physics/solver/state/zones.h"

/// For a zone, once its contacts are found; and for a seam, once every zone's are listed.
Stage list_zone_contacts, list_seam_contacts;
/// Makes the plans from the lists, and room for their batches.
Stage plan_batches;

#endif
