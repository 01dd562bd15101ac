/// Random convex shapes of every kind. A box stands in for a mesh until `as_kind` converts it.
#ifndef TESTS_SHAPES_CONVEX_SAMPLES_H
#define TESTS_SHAPES_CONVEX_SAMPLES_H

#include "../geometry/samples.h"

static inline LobShape random_convex(LobRandom *random, LobShapeKind kind) {
    return random_shape(random, kind == LOB_SHAPE_MESH ? LOB_SHAPE_BOX : kind);
}

static inline LobShape as_kind(LobShape convex, LobShapeKind kind) {
    return kind == LOB_SHAPE_MESH ? box_as_mesh(convex.box) : convex;
}

#endif
