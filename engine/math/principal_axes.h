/// The eigenvectors of a symmetric 3 x 3 matrix, as a rotation.
#ifndef MATH_PRINCIPAL_AXES_H
#define MATH_PRINCIPAL_AXES_H

#include <lob/quat.h>

typedef struct Symmetric3 {
    double m[3][3];
} Symmetric3;

/// Adds `weight` times v v^T.
static inline void symmetric_add_outer(Symmetric3 *sum, LobVec3 v, double weight) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) sum->m[i][j] += lob_vec3_component(v, i) * lob_vec3_component(v, j) * weight;
}

static inline void symmetric_add_scaled(Symmetric3 *sum, const Symmetric3 *other, double weight) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) sum->m[i][j] += other->m[i][j] * weight;
}

typedef struct PrincipalAxes {
    /// The least that turns X, Y and Z to eigenvectors. Exactly the identity for a matrix that is diagonal to within
    /// rounding.
    LobQuat rotation;
    LobVec3 values; ///< Never negative. Those that differ only by rounding are equal.
} PrincipalAxes;

/// The matrix is positive semidefinite.
PrincipalAxes principal_axes(Symmetric3 matrix);

#endif
