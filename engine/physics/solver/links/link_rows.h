/// Every link is a set of rows, one for each degree of freedom that it acts on. A row measures one number, and obeys
/// one law: two limits, a spring and a motor, of which any may be missing.
#ifndef PHYSICS_SOLVER_LINKS_LINK_ROWS_H
#define PHYSICS_SOLVER_LINKS_LINK_ROWS_H

#include "physics/solver/state/group.h"

typedef enum Freedom {
    FREEDOM_DISTANCE,
    FREEDOM_X, ///< Of one end from the other, in world space; as are the next two.
    FREEDOM_Y,
    FREEDOM_Z,
    FREEDOM_ACROSS_1, ///< The same at right angles to a slide, and along it.
    FREEDOM_ACROSS_2,
    FREEDOM_SLIDE,
    FREEDOM_SWING_X, ///< The tilt of the joint's axis, about its other two. From here on, they are angles.
    FREEDOM_SWING_Y,
    FREEDOM_CONE,
    FREEDOM_TWIST
} Freedom;

typedef struct RowLaw {
    Freedom freedom;
    int slot; ///< Its place in the link's `row_forces` and `strains`.
    double min, max;
    double stiffness, damping, target;
    double speed, strength;
} RowLaw;

/// Writes up to MAX_LINK_ROWS laws, and returns their number.
int link_laws(const LobLinkDef *def, RowLaw *laws);

/// A unit impulse along the row is `force` at each body's point, and `couple` about it: on `a`, and reversed on `b`.
typedef struct RowGeometry {
    double value;
    LobVec3 force, couple, points[2];
} RowGeometry;

/// A link, with its bodies in given frames.
typedef struct LinkPose {
    const Link *link;
    const Frame *frames;
    LobVec3 ends[2];
    bool has_angles; ///< The rest is worked out when it is first needed.
    Basis basis;     ///< The joint's axes on `b`.
    LobVec3 axis;    ///< Its axis on `a`, in that basis.
    double twist;
} LinkPose;

/// `twist` is about what the angle of twist is expected to be.
void pose_link(LinkPose *pose, const Link *link, const Frame frames[2], double twist);
RowGeometry measure_row(LinkPose *pose, Freedom freedom);

#endif
