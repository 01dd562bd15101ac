/// Matrices of any shape up to 4 x 4. Vectors are columns, so a product applies its right side first.
#ifndef LOB_MATRIX_H
#define LOB_MATRIX_H

#include <lob/quat.h>

LOB_BEGIN_API

/// `m[row][column]`. Entries outside the shape are zero.
typedef struct LobMatrix {
    int rows, columns;
    double m[4][4];
} LobMatrix;

LobMatrix lob_matrix_identity(int size);
/// A `size` x `size` matrix: the top left of `m`, padded with the identity.
LobMatrix lob_matrix_resized(const LobMatrix *m, int size);
/// `a` has as many columns as `b` has rows.
LobMatrix lob_matrix_mul(const LobMatrix *a, const LobMatrix *b);
/// Reads `m->columns` components and writes `m->rows`.
void lob_matrix_apply(const LobMatrix *m, const double *vector, double *result);
LobMatrix lob_matrix_transpose(const LobMatrix *m);
bool lob_matrix_is_finite(const LobMatrix *m);

/// Rank and invertibility ignore the scale of each row and column, so a tiny scale or a large translation does not make
/// a matrix singular.
int lob_matrix_rank(const LobMatrix *m);
/// `m` is square.
double lob_matrix_det(const LobMatrix *m);
/// `m` is square. False if it is singular, or its inverse is too large for a double.
bool lob_matrix_inverse(const LobMatrix *m, LobMatrix *inverse);
/// Solves m x = b for a square `m`. False if `m` is singular, or `x` is too large for a double.
bool lob_matrix_solve(const LobMatrix *m, const double *b, double *x);
/// The matrix that transforms normals: the inverse transpose of a 3 x 3, or of a 4 x 4's top left 3 x 3.
/// False if that has no inverse.
bool lob_matrix_normal_matrix(const LobMatrix *m, LobMatrix *result);

/// Real eigenvalues, ascending and repeated by multiplicity, each with a unit eigenvector (z = 0 for a 2 x 2).
/// A repeated eigenvalue gets independent eigenvectors where they exist. Otherwise, as in a shear, a vector repeats.
typedef struct LobEigen {
    int count;
    double values[3];
    LobVec3 vectors[3];
} LobEigen;

/// `m` is 2 x 2 or 3 x 3.
LobEigen lob_matrix_eigen(const LobMatrix *m);

// 2D transforms. The 3 x 3 ones act on points in homogeneous coordinates.

LobMatrix lob_mat2_rotate(double angle);
LobMatrix lob_mat3_translate(LobVec2 offset);
LobMatrix lob_mat3_scale(LobVec2 scale);
LobMatrix lob_mat3_rotate(double angle, LobVec2 pivot);
/// The affine map that takes one triangle's corners to another's; false if `from` has no area.
bool lob_mat3_between(const LobVec2 from[3], const LobVec2 to[3], LobMatrix *result);

// 3D transforms, all 4 x 4.

/// Scale, then rotation, then translation.
typedef struct LobPose {
    LobVec3 position;
    LobQuat rotation;
    LobVec3 scale;
} LobPose;

/// `xy` is how much x gains for each unit of y, and so on.
typedef struct LobShear {
    double xy, xz, yx, yz, zx, zy;
} LobShear;

/// The sides of a view volume. Opposite sides must differ. `near_z` and `far_z` are distances in front of the eye.
typedef struct LobViewVolume {
    double left, right, bottom, top, near_z, far_z;
} LobViewVolume;

LobMatrix lob_mat4_translate(LobVec3 offset);
LobMatrix lob_mat4_scale(LobVec3 scale);
LobMatrix lob_mat4_rotate(LobQuat rotation, LobVec3 pivot);
LobMatrix lob_mat4_shear(LobShear shear);
LobMatrix lob_mat4_compose(LobPose pose);
/// Undoes `lob_mat4_compose`. A mirror shows as a negative x scale; shear and perspective are lost.
LobPose lob_mat4_decompose(const LobMatrix *m);
/// A view matrix. If the view direction is parallel to `up`, another up is chosen.
LobMatrix lob_mat4_look_at(LobVec3 eye, LobVec3 target, LobVec3 up);
/// All three projections map depth to -1 (near) to 1 (far). `fovy` is the full vertical field of view.
LobMatrix lob_mat4_perspective(double fovy, double aspect, double near_z, double far_z);
LobMatrix lob_mat4_frustum(LobViewVolume volume);
LobMatrix lob_mat4_ortho(LobViewVolume volume);

/// Transforms a direction, ignoring translation.
static inline LobVec3 lob_mat4_direction(const LobMatrix *m, LobVec3 v) {
    return lob_vec3(m->m[0][0] * v.x + m->m[0][1] * v.y + m->m[0][2] * v.z,
                    m->m[1][0] * v.x + m->m[1][1] * v.y + m->m[1][2] * v.z,
                    m->m[2][0] * v.x + m->m[2][1] * v.y + m->m[2][2] * v.z);
}

/// Transforms a point to homogeneous coordinates, without the divide by w.
static inline LobVec4 lob_mat4_homogeneous(const LobMatrix *m, LobVec3 p) {
    LobVec3 v = lob_mat4_direction(m, p);
    LobVec4 result = {v.x + m->m[0][3], v.y + m->m[1][3], v.z + m->m[2][3],
                      m->m[3][0] * p.x + m->m[3][1] * p.y + m->m[3][2] * p.z + m->m[3][3]};
    return result;
}

/// Transforms a point, with the divide by w. Not finite where w is 0.
static inline LobVec3 lob_mat4_point(const LobMatrix *m, LobVec3 p) {
    LobVec4 v = lob_mat4_homogeneous(m, p);
    return lob_vec3(v.x / v.w, v.y / v.w, v.z / v.w);
}

LOB_END_API

#endif
