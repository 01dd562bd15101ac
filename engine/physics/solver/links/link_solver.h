/// Links through a slice, by RATTLE. The first half of a substep aims the bodies so that they end it on their
/// constraints, and the second takes out their speed off them. That does not let a swing's energy drift.
#ifndef PHYSICS_SOLVER_LINKS_LINK_SOLVER_H
#define PHYSICS_SOLVER_LINKS_LINK_SOLVER_H

#include "physics/solver/links/assembly.h"

typedef enum Half { HALF_FIRST, HALF_SECOND } Half;

/// Call when the poses have been set, and when they have been updated. These warm start the rows.
void start_links(LinkSystem *system);
void update_links(LinkSystem *system);

/// Sets the laws for half a substep.
void begin_half(const LinkSystem *system, Half half);
/// A solve that lets the contacts see what the links will do.
void preview_links(const LinkSystem *system, Half half);
/// The solve that ends the half. Links that it overloads break.
void solve_links(const LinkSystem *system, Half half);

/// Writes the forces to the links. Returns whether some link has an error to be removed by moving its bodies.
bool store_links(const LinkSystem *system);

/// Rows whose limits are held give by this share of their response, in a tree and where links form a loop. A loop's
/// rows may contradict each other, or need endless tension to lie straight.
#define TREE_REGULARITY 1e-13
#define LOOP_REGULARITY 1e-5
#define MAX_LOOP_REGULARITY 1e-3
/// Seconds. With shorter substeps, a loop stays as stiff as it is with these, or its tension would ask for ever more.
#define LOOP_SUBSTEP (1.0 / 480)

static inline double regularity_in(const LinkSystem *system, const Assembly *assembly) {
    double ratio = greater(LOOP_SUBSTEP / system->group->h, 1);
    return assembly->looped ? lesser(LOOP_REGULARITY * ratio * ratio, MAX_LOOP_REGULARITY) : TREE_REGULARITY;
}

#endif
