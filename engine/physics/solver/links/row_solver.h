/// Finds the impulses with which an assembly's rows obey their present laws.
#ifndef PHYSICS_SOLVER_LINKS_ROW_SOLVER_H
#define PHYSICS_SOLVER_LINKS_ROW_SOLVER_H

#include "physics/solver/links/assembly.h"

/// One Gauss-Seidel iteration. A row that is at a limit takes `mass_scale` of the impulse that it needs.
void iterate_rows(const LinkSystem *system, const Assembly *assembly, double mass_scale);
/// An exact solve, by the primal-dual active set method. `regularity`, times its response, is the compliance of a row
/// that is held; if it `gives`, the row strains by that, and else it only steadies the matrix.
void solve_rows(const LinkSystem *system, Assembly *assembly, double regularity, bool gives);

#endif
