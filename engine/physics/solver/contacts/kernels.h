/// The stages that work on batches of contacts. They are compiled once for each instruction set, from the headers that
/// kernels_body.h includes, and agree bit for bit.
#ifndef PHYSICS_SOLVER_CONTACTS_KERNELS_H
#define PHYSICS_SOLVER_CONTACTS_KERNELS_H

#include "physics/collision/manifold.h"
#include "physics/solver/state/batch.h"
#include "physics/solver/state/poses.h"
#include "physics/solver/state/softness.h"

typedef struct ContactKernels {
    Stage *prepare; ///< Fills the batches from their plans, and warm starts them.
    Stage *impacts; ///< Bounces and stops what is about to collide, and reports the hits.
    Stage *solve;   ///< One iteration before the bodies move, in which compression pushes back.
    Stage *relax;   ///< One iteration after they move, which takes that speed away again.
    Stage *follow; ///< Only updates the separations after the bodies move, as `relax` does unless the group is tracked.
    Stage *store;  ///< Writes the forces to the contacts.
    /// Sets the batches to remove allowances, and then one iteration of that. See `begin_correction`.
    Stage *aim_correction, *correct;
} ContactKernels;

extern const ContactKernels portable_contact_kernels, avx2_contact_kernels;

#endif
