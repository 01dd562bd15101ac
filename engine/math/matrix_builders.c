/// Transform, view and projection matrices.
#include <lob/matrix.h>

#include "base/elementary/real.h"

/// Two axes are parallel if the sine of their angle is below this.
static const double PARALLEL_AXES_TOLERANCE = 1e-9;

LobMatrix lob_mat2_rotate(double angle) {
    SinCos turn = real_sincos(angle);
    return (LobMatrix){2, 2, {{turn.cos, -turn.sin}, {turn.sin, turn.cos}}};
}

LobMatrix lob_mat3_translate(LobVec2 offset) {
    return (LobMatrix){3, 3, {{1, 0, offset.x}, {0, 1, offset.y}, {0, 0, 1}}};
}

LobMatrix lob_mat3_scale(LobVec2 scale) {
    return (LobMatrix){3, 3, {{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, 1}}};
}

LobMatrix lob_mat3_rotate(double angle, LobVec2 pivot) {
    LobVec2 rotation = lob_vec2_polar(1, angle), offset = lob_vec2_sub(pivot, lob_vec2_cmul(rotation, pivot));
    return (LobMatrix){3, 3, {{rotation.x, -rotation.y, offset.x}, {rotation.y, rotation.x, offset.y}, {0, 0, 1}}};
}

/// The affine map that takes (0, 0), (1, 0) and (0, 1) to the corners.
static LobMatrix map_from_unit_triangle(const LobVec2 corners[3]) {
    LobVec2 u = lob_vec2_sub(corners[1], corners[0]), v = lob_vec2_sub(corners[2], corners[0]);
    return (LobMatrix){3, 3, {{u.x, v.x, corners[0].x}, {u.y, v.y, corners[0].y}, {0, 0, 1}}};
}

bool lob_mat3_between(const LobVec2 from[3], const LobVec2 to[3], LobMatrix *result) {
    LobMatrix source = map_from_unit_triangle(from), target = map_from_unit_triangle(to), source_inverse;
    if (!lob_matrix_inverse(&source, &source_inverse)) return false;
    *result = lob_matrix_mul(&target, &source_inverse);
    return true;
}

static LobMatrix from_columns(LobVec3 x, LobVec3 y, LobVec3 z, LobVec3 origin) {
    return (LobMatrix){
        4, 4, {{x.x, y.x, z.x, origin.x}, {x.y, y.y, z.y, origin.y}, {x.z, y.z, z.z, origin.z}, {0, 0, 0, 1}}};
}

static LobVec3 column_of(const LobMatrix *m, int column) {
    return lob_vec3(m->m[0][column], m->m[1][column], m->m[2][column]);
}

LobMatrix lob_mat4_translate(LobVec3 offset) {
    return from_columns(lob_vec3(1, 0, 0), lob_vec3(0, 1, 0), lob_vec3(0, 0, 1), offset);
}

LobMatrix lob_mat4_scale(LobVec3 scale) {
    return (LobMatrix){4, 4, {{scale.x}, {0, scale.y}, {0, 0, scale.z}, {0, 0, 0, 1}}};
}

LobMatrix lob_mat4_rotate(LobQuat rotation, LobVec3 pivot) {
    return lob_mat4_compose((LobPose){lob_vec3_sub(pivot, lob_quat_rotate(rotation, pivot)), rotation, {1, 1, 1}});
}

LobMatrix lob_mat4_shear(LobShear shear) {
    return (LobMatrix){4, 4, {{1, shear.xy, shear.xz}, {shear.yx, 1, shear.yz}, {shear.zx, shear.zy, 1}, {0, 0, 0, 1}}};
}

LobMatrix lob_mat4_compose(LobPose pose) {
    return from_columns(lob_quat_rotate(pose.rotation, lob_vec3(pose.scale.x, 0, 0)),
                        lob_quat_rotate(pose.rotation, lob_vec3(0, pose.scale.y, 0)),
                        lob_quat_rotate(pose.rotation, lob_vec3(0, 0, pose.scale.z)), pose.position);
}

/// Makes a right-handed orthonormal basis from axes of length 1 or 0. The first nonzero axis keeps its direction.
static void orthonormalize(LobVec3 axes[3]) {
    int first = 0;
    while (first < 2 && lob_vec3_is_zero(axes[first])) first++;
    LobVec3 *a = &axes[first], *b = &axes[(first + 1) % 3], *c = &axes[(first + 2) % 3];
    if (lob_vec3_is_zero(*a)) *a = lob_vec3(0, 0, 1), *b = lob_vec3(1, 0, 0);
    LobVec3 third = lob_vec3_cross(*a, *b);
    if (lob_vec3_length(third) < PARALLEL_AXES_TOLERANCE) third = lob_vec3_cross(*a, lob_vec3_cross(*c, *a));
    *c = lob_vec3_length(third) < PARALLEL_AXES_TOLERANCE ? lob_vec3_perpendicular(*a) : lob_vec3_normalized(third);
    *b = lob_vec3_cross(*c, *a);
}

LobPose lob_mat4_decompose(const LobMatrix *m) {
    LobVec3 axes[3];
    double scale[3];
    for (int i = 0; i < 3; i++) {
        scale[i] = lob_vec3_length(column_of(m, i));
        axes[i] = lob_vec3_normalized(column_of(m, i));
    }
    if (lob_vec3_dot(axes[0], lob_vec3_cross(axes[1], axes[2])) < 0) {
        scale[0] = -scale[0];
        axes[0] = lob_vec3_negate(axes[0]);
    }
    orthonormalize(axes);
    return (LobPose){column_of(m, 3), lob_quat_from_axes(axes[0], axes[1], axes[2]), {scale[0], scale[1], scale[2]}};
}

LobMatrix lob_mat4_look_at(LobVec3 eye, LobVec3 target, LobVec3 up) {
    LobQuat inverse = lob_quat_conjugate(lob_quat_look(lob_vec3_sub(target, eye), up));
    return lob_mat4_compose((LobPose){lob_quat_rotate(inverse, lob_vec3_negate(eye)), inverse, {1, 1, 1}});
}

LobMatrix lob_mat4_perspective(double fovy, double aspect, double near_z, double far_z) {
    double top = near_z * real_tan(fovy / 2), right = top * aspect;
    return lob_mat4_frustum((LobViewVolume){-right, right, -top, top, near_z, far_z});
}

LobMatrix lob_mat4_frustum(LobViewVolume volume) {
    double width = volume.right - volume.left, height = volume.top - volume.bottom, n = volume.near_z, f = volume.far_z;
    LobMatrix result = {4, 4};
    result.m[0][0] = 2 * n / width;
    result.m[0][2] = (volume.right + volume.left) / width;
    result.m[1][1] = 2 * n / height;
    result.m[1][2] = (volume.top + volume.bottom) / height;
    result.m[2][2] = (f + n) / (n - f);
    result.m[2][3] = 2 * f * n / (n - f);
    result.m[3][2] = -1;
    return result;
}

LobMatrix lob_mat4_ortho(LobViewVolume volume) {
    double width = volume.right - volume.left, height = volume.top - volume.bottom, n = volume.near_z, f = volume.far_z;
    LobMatrix result = lob_mat4_scale(lob_vec3(2 / width, 2 / height, 2 / (n - f)));
    result.m[0][3] = -(volume.right + volume.left) / width;
    result.m[1][3] = -(volume.top + volume.bottom) / height;
    result.m[2][3] = (f + n) / (n - f);
    return result;
}
