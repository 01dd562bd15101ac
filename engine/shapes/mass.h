/// The mass properties of solids of uniform density.
#ifndef SHAPES_MASS_H
#define SHAPES_MASS_H

#include <lob/shape.h>

/// For a mass of 1.
typedef struct MassProperties {
    LobVec3 center;
    /// Turns X, Y and Z to the principal axes, by as little as will do. Exactly the identity if they are those axes to
    /// within rounding.
    LobQuat axes;
    LobVec3 moments; ///< About the principal axes through `center`. Those that differ only by rounding are equal.
} MassProperties;

/// `parts` are one or more spheres, boxes, capsules and hulls, which share the mass by volume; overlaps count twice. If
/// none has volume, they share it by area.
///
/// If `flat`, the parts come from `shape_flatten` and share the mass by the areas of their sections. All three moments
/// are then the one about Z, and `axes` is the identity.
MassProperties mass_properties(const LobShape *parts, size_t count, bool flat);

#endif
