/// Stand-ins for shapes in a flat world, where collision ignores Z.
#ifndef SHAPES_FLATTEN_H
#define SHAPES_FLATTEN_H

#include <lob/shape.h>

/// A prism reaches this many times the larger half width of its outline's bounds to either side of Z = 0. That is deep
/// enough that Z is never the shortest way out of it.
#define PRISM_DEPTH_RATIO 1.5

/// Makes a shape whose section at Z = 0 is the outline of `shape` as seen along Z. Release it when done.
///
/// - A sphere or a capsule is moved to Z = 0.
/// - A plane stands upright on its line at Z = 0. One that faces along Z is an error.
/// - A box or a hull becomes a prism: a box, if it is a box with an edge along Z, and else a hull. Such a box's
///   rotation is exactly about Z, and an unturned box stays unturned.
/// - A mesh becomes one upright triangle for each segment of its outline, with corners `a` and `b` at the segment's
///   ends, at Z = 0.
bool shape_flatten(const LobContext *context, const LobShape *shape, LobShape *flat, LobError *error);

#endif
