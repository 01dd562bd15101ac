/// The sparse L D Lᵀ factorisation of an assembly's matrix J M⁻¹ Jᵀ, with each row's compliance on the diagonal.
/// Eliminating a tree's links from the leaves inward fills in nothing, so that takes linear time (Baraff, 1996).
#ifndef PHYSICS_SOLVER_LINKS_FACTOR_H
#define PHYSICS_SOLVER_LINKS_FACTOR_H

#include "physics/solver/links/assembly.h"

/// Finds which entries are not zero. False if they are too many to be worth it.
bool plan_factor(LinkSystem *system, const Assembly *assembly);
/// `work` is zero before and after.
void factor(const LinkSystem *system, const Assembly *assembly, double *work);
/// Replaces the right-hand side in `numbers` with the solution.
void substitute(const LinkSystem *system, const Assembly *assembly, double *numbers);

#endif
