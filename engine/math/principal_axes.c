#include "math/principal_axes.h"

/// Entries and differences up to this are rounding, relative to the trace.
static const double ROUNDING = 1e-13;
/// Jacobi's method converges quadratically, and needs about five.
enum { MAX_SWEEPS = 16 };

static const LobVec3 UNIT_AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/// A Jacobi rotation: turns axes `p` and `q` so that the entry between them becomes 0.
static void rotate_pair(double m[3][3], LobVec3 axes[3], int p, int q) {
    double cotangent = (m[q][q] - m[p][p]) / (2 * m[p][q]); // of twice the angle
    double tangent = copysign(1, cotangent) / (fabs(cotangent) + sqrt(cotangent * cotangent + 1));
    double cosine = 1 / sqrt(tangent * tangent + 1), sine = tangent * cosine;
    int r = 3 - p - q;
    double with_p = m[r][p], with_q = m[r][q];
    m[p][p] -= tangent * m[p][q];
    m[q][q] += tangent * m[p][q];
    m[p][q] = m[q][p] = 0;
    m[r][p] = m[p][r] = cosine * with_p - sine * with_q;
    m[r][q] = m[q][r] = sine * with_p + cosine * with_q;
    LobVec3 old = axes[p];
    axes[p] = lob_vec3_add_scaled(lob_vec3_scale(old, cosine), axes[q], -sine);
    axes[q] = lob_vec3_add_scaled(lob_vec3_scale(old, sine), axes[q], cosine);
}

/// False if the matrix is diagonal already.
static bool diagonalize(double m[3][3], LobVec3 axes[3], double rounding) {
    for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
        bool turned = false;
        for (int p = 0; p < 3; p++) {
            if (fabs(m[p][(p + 1) % 3]) <= rounding) continue;
            rotate_pair(m, axes, p, (p + 1) % 3);
            turned = true;
        }
        if (!turned) return sweep > 0;
    }
    return true;
}

/// When only one eigenvalue differs from the others, only its axis matters.
static PrincipalAxes align_one_axis(LobVec3 axis, double value, double others) {
    LobVec3 size = lob_vec3_abs(axis);
    int nearest = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    if (lob_vec3_component(axis, nearest) < 0) axis = lob_vec3_negate(axis);
    return (PrincipalAxes){
        lob_quat_between(UNIT_AXES[nearest], axis),
        {nearest == 0 ? value : others, nearest == 1 ? value : others, nearest == 2 ? value : others}};
}

/// Of the 24 ways to call the axes X, Y and Z, the one with the largest trace turns least.
static PrincipalAxes align_all_axes(const LobVec3 axes[3], const double values[3]) {
    PrincipalAxes best = {lob_quat_identity()};
    double largest = -INFINITY;
    for (int way = 0; way < 24; way++) {
        int i = way % 3, j = (i + 1 + way / 3 % 2) % 3;
        LobVec3 x = lob_vec3_scale(axes[i], way / 6 % 2 ? -1 : 1), y = lob_vec3_scale(axes[j], way >= 12 ? -1 : 1);
        LobVec3 z = lob_vec3_cross(x, y);
        if (x.x + y.y + z.z <= largest) continue;
        largest = x.x + y.y + z.z;
        best = (PrincipalAxes){lob_quat_from_axes(x, y, z), {values[i], values[j], values[3 - i - j]}};
    }
    return best;
}

PrincipalAxes principal_axes(Symmetric3 matrix) {
    double rounding = ROUNDING * (matrix.m[0][0] + matrix.m[1][1] + matrix.m[2][2]), values[3];
    LobVec3 axes[3] = {UNIT_AXES[0], UNIT_AXES[1], UNIT_AXES[2]};
    bool turned = diagonalize(matrix.m, axes, rounding);
    for (int i = 0; i < 3; i++) values[i] = matrix.m[i][i] > (turned ? rounding : 0) ? matrix.m[i][i] : 0;
    for (int i = 0; i < 3; i++) {
        double a = values[(i + 1) % 3], b = values[(i + 2) % 3], mean = (a + b) / 2;
        if (fabs(a - b) > rounding) continue;
        if (fabs(values[i] - mean) <= 2 * rounding) return (PrincipalAxes){lob_quat_identity(), {mean, mean, mean}};
        if (turned) return align_one_axis(axes[i], values[i], mean);
        values[(i + 1) % 3] = values[(i + 2) % 3] = mean;
    }
    if (turned) return align_all_axes(axes, values);
    return (PrincipalAxes){lob_quat_identity(), {values[0], values[1], values[2]}};
}
