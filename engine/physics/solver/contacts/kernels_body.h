/// The ContactKernels named KERNELS. Every operation is correctly rounded, so the instruction set cannot change a
/// result.
#include "physics/solver/contacts/wide.h"

#include "physics/solver/contacts/batch_solve.h"

#include "physics/solver/contacts/batch_prepare.h"

#include "physics/solver/contacts/batch_impacts.h"

const ContactKernels KERNELS = {prepare_batches, find_impacts,  solve_batches,  relax_batches,
                                follow_batches,  store_batches, aim_correction, correct_batches};
