/// The contact kernels for any processor.
#include "physics/solver/contacts/kernels.h"

#define KERNELS portable_contact_kernels
#include "physics/solver/contacts/kernels_body.h"

HOT Wide wide_max(Wide a, Wide b) {
    return (Wide){greater(a[0], b[0]), greater(a[1], b[1]), greater(a[2], b[2]), greater(a[3], b[3])};
}

HOT Wide wide_min(Wide a, Wide b) {
    return (Wide){lesser(a[0], b[0]), lesser(a[1], b[1]), lesser(a[2], b[2]), lesser(a[3], b[3])};
}

HOT Wide wide_sqrt(Wide squares) {
    return (Wide){sqrt(squares[0]), sqrt(squares[1]), sqrt(squares[2]), sqrt(squares[3])};
}

HOT unsigned lane_bits(Mask mask) {
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}
