/// Removes the errors of links that no load has made, such as a shortened rope's or a steered wheel's, by moving the
/// bodies. See `begin_correction`.
#ifndef PHYSICS_SOLVER_LINKS_LINK_CORRECTION_H
#define PHYSICS_SOLVER_LINKS_LINK_CORRECTION_H

#include "physics/solver/links/assembly.h"

/// Sets the rows' laws to remove their errors.
void aim_link_correction(const LinkSystem *system);
/// One iteration.
void correct_links(const LinkSystem *system);
/// Call once the contacts have had their say. A row that they have held back asks for no more than it has got, since
/// asking again and again would squeeze a body out sideways.
void settle_for_link_correction(const LinkSystem *system);
/// Scales back an assembly that is to turn too far for the rows to be a guide.
void limit_link_correction(const LinkSystem *system);
/// Call once the bodies have been moved. A body that is reeled in swings faster, as its angular momentum is kept.
void finish_link_correction(const LinkSystem *system);

#endif
