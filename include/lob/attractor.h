/// Points that pull a world's bodies toward them. Particles ignore them. Handles and definitions work as in world.h.
#ifndef LOB_ATTRACTOR_H
#define LOB_ATTRACTOR_H

#include <lob/world.h>

LOB_BEGIN_API

typedef struct LobAttractor {
    LobId id;
} LobAttractor;

/// A body whose centre of mass is at distance r accelerates by `strength` / r², whatever its mass and `gravity_scale`.
typedef struct LobAttractorDef {
    LobVec3 position;
    double strength; ///< m³/s². A negative one repels.
    double radius;   ///< Inside this, the pull falls in proportion to r, as it does in a uniform ball. Positive.
} LobAttractorDef;

/// At the origin, with a strength of 1 and a radius of 0.01.
LobAttractorDef lob_default_attractor(void);
LobAttractor lob_attractor_create(LobWorld *world, const LobAttractorDef *def, LobError *error);
void lob_attractor_remove(LobAttractor attractor);
bool lob_attractor_exists(LobAttractor attractor);
LobAttractorDef lob_attractor_get(LobAttractor attractor);
bool lob_attractor_set(LobAttractor attractor, const LobAttractorDef *def, LobError *error);
LobAttractor lob_world_first_attractor(LobWorld *world);
LobAttractor lob_attractor_next(LobAttractor attractor);

LOB_END_API

#endif
