/// What a character has run into: the limits that this puts on its velocity, and for how long.
#ifndef PHYSICS_CHARACTERS_MOVER_WALLS_H
#define PHYSICS_CHARACTERS_MOVER_WALLS_H

#include "physics/characters/mover/mover.h"

/// A vector's component along `normal` must be at least `least`.
typedef struct Limit {
    LobVec3 normal;
    double least;
} Limit;

/// Changes `v` as little as will meet at most MAX_MEETINGS limits. False, leaving it alone, if they conflict.
bool keep_within(LobVec3 *v, const Limit *limits, int count);
/// Adds the limit `direction` . v >= `least`, where `direction` has any length. False if no v could meet it.
bool add_limit(Limit *limits, int *count, LobVec3 direction, double least);

void add_wall(Mover *mover, const Meeting *meeting);
/// Forgets the walls that the character no longer touches, and follows the curve of the others.
void update_walls(Mover *mover);
/// How long, up to `span`, the character can slide at this velocity before a wall that holds it ends or curves away.
double time_along_walls(const Mover *mover, LobVec3 velocity, double span);

/// Reports a hit, unless the character was already in contact there.
void note_hit(Mover *mover, const Meeting *meeting, LobVec3 velocity);
bool has_touch(const Touch *touches, int count, Touch touch);
/// Adds to a list of at most MAX_TOUCHES. False if that has the touch already.
bool add_touch(Touch *touches, int *count, Touch touch);

#endif
