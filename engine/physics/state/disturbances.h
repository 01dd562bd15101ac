/// Where the world has been changed since the last slice. Only the bodies that sleep there need wake, and the solver
/// then wakes whatever touches those.
#ifndef PHYSICS_STATE_DISTURBANCES_H
#define PHYSICS_STATE_DISTURBANCES_H

#include "geometry/bounds.h"

enum { MAX_DISTURBANCES = 32 };

typedef struct Disturbances {
    LobBounds regions[MAX_DISTURBANCES];
    int count;
} Disturbances;

/// The last region takes the new one in if they overlap, or the list is full.
void add_disturbance(Disturbances *all, LobBounds region);
bool is_in_disturbance(const Disturbances *all, LobBounds bounds);

#endif
