#include "physics/solver/solver.h"

void move_substepped_bodies(Slice *slice) {
    (void)slice;
}
