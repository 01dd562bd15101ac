/// Real eigenvalues and eigenvectors of 2 x 2 and 3 x 3 matrices.
/// A triangular matrix has its eigenvalues on the diagonal. For any other 3 x 3, one well-separated root of the
/// characteristic polynomial is found, and deflation leaves a 2 x 2. Solving the cubic for all three roots would lose
/// half the digits of a repeated eigenvalue.
#include <lob/matrix.h>

#include "base/elementary/real.h"

#include <float.h>
#include <stdlib.h>

enum { MAX_ITERATIONS = 100 };

/// The rounding error to expect once the matrix is balanced, and scaled so that its largest entry is near 1.
static const double ROUNDING_TOLERANCE = 4e-15;

static double largest_entry(const LobMatrix *m) {
    double largest = 0;
    for (int r = 0; r < m->rows; r++)
        for (int c = 0; c < m->columns; c++) largest = real_max(largest, fabs(m->m[r][c]));
    return largest;
}

/// Brings the largest entry near 1 by dividing by a power of two, which is exact. Returns the exponent of the divisor.
static int normalize_exponent(LobMatrix *m) {
    int exponent;
    frexp(largest_entry(m), &exponent);
    for (int r = 0; r < m->rows; r++)
        for (int c = 0; c < m->columns; c++) m->m[r][c] = ldexp(m->m[r][c], -exponent);
    return exponent;
}

/// Rescales one axis by a power of two, so that its row and column have similar magnitudes. False if they already do.
static bool balance_axis(LobMatrix *m, int axis, int *scale_exponent) {
    double row = 0, column = 0;
    for (int i = 0; i < m->rows; i++)
        row = real_max(row, fabs(m->m[axis][i])), column = real_max(column, fabs(m->m[i][axis]));
    int exponent = row > 0 && column > 0 ? (ilogb(row) - ilogb(column)) / 2 : 0;
    if (abs(exponent) < 4) return false;
    for (int i = 0; i < m->rows; i++) {
        if (i == axis) continue;
        m->m[axis][i] = ldexp(m->m[axis][i], -exponent);
        m->m[i][axis] = ldexp(m->m[i][axis], exponent);
    }
    *scale_exponent += exponent;
    return true;
}

/// A diagonal similarity transform, which keeps the eigenvalues. Returns the scale of each axis; the largest is 1.
static LobVec3 balance(LobMatrix *m) {
    int exponents[3] = {0};
    bool changed = true;
    for (int pass = 0; changed && pass < MAX_ITERATIONS; pass++) {
        changed = false;
        for (int axis = 0; axis < m->rows; axis++) changed |= balance_axis(m, axis, &exponents[axis]);
    }
    double top = real_max(real_max(exponents[0], exponents[1]), exponents[2]);
    return lob_vec3_max(
        lob_vec3(real_exp2(exponents[0] - top), real_exp2(exponents[1] - top), real_exp2(exponents[2] - top)),
        lob_vec3(DBL_MIN, DBL_MIN, DBL_MIN));
}

static LobMatrix shifted(LobMatrix m, double value) {
    for (int i = 0; i < m.rows; i++) m.m[i][i] -= value;
    return m;
}

static LobVec3 longest(const LobVec3 v[3]) {
    LobVec3 best = v[0];
    for (int i = 1; i < 3; i++)
        if (lob_vec3_length(v[i]) > lob_vec3_length(best)) best = v[i];
    return best;
}

/// An eigenvector of `value`. For a `repeated` eigenvalue, `repeat` says which occurrence this is, from 0.
static LobVec3 eigenvector(const LobMatrix *matrix, double value, int repeat, bool repeated) {
    LobMatrix m = shifted(*matrix, value);
    LobVec3 rows[3];
    for (int i = 0; i < 3; i++) rows[i] = lob_vec3(m.m[i][0], m.m[i][1], m.m[i][2]);
    double tolerance = repeated ? 100 * ROUNDING_TOLERANCE : 0;
    if (lob_vec3_length(longest(rows)) <= tolerance) return lob_vec3(repeat == 0, repeat == 1, repeat == 2);
    LobVec3 row = lob_vec3_normalized(longest(rows)), crosses[3];
    if (m.rows == 2) return lob_vec3(-row.y, row.x, 0);
    for (int i = 0; i < 3; i++) crosses[i] = lob_vec3_cross(row, rows[i]);
    // Rounding tilts the cross product of nearly parallel rows, so make it orthogonal to the longest row again.
    LobVec3 cross = longest(crosses);
    cross = lob_vec3_add_scaled(cross, row, -lob_vec3_dot(cross, row));
    if (lob_vec3_length(cross) > tolerance) return lob_vec3_normalized(cross);
    LobVec3 first = lob_vec3_perpendicular(row);
    return repeat == 0 ? first : lob_vec3_cross(row, first);
}

static void add_values_of_2x2(LobEigen *eigen, double a, double b, double c, double d) {
    double mean = (a + d) / 2, half = (a - d) / 2, discriminant = half * half + b * c;
    double tolerance = ROUNDING_TOLERANCE * (fabs(half) + fabs(b) + fabs(c) + ROUNDING_TOLERANCE);
    if (discriminant < -tolerance) return;
    double root = discriminant > tolerance ? sqrt(discriminant) : 0;
    eigen->values[eigen->count++] = mean - root;
    eigen->values[eigen->count++] = mean + root;
}

/// The real eigenvalue of a 3 x 3 that lies farthest from the mean of all three.
static double outermost_eigenvalue(const LobMatrix *matrix) {
    double mean = (matrix->m[0][0] + matrix->m[1][1] + matrix->m[2][2]) / 3;
    LobMatrix m = shifted(*matrix, mean);
    int exponent = normalize_exponent(&m);
    LobMatrix square = lob_matrix_mul(&m, &m);
    double p = -(square.m[0][0] + square.m[1][1] + square.m[2][2]) / 2, q = -lob_matrix_det(&m);
    if (fabs(p) < ROUNDING_TOLERANCE && fabs(q) < ROUNDING_TOLERANCE) return mean;
    // Started above the largest root of t^3 + p t - |q|, Newton's method descends monotonically to that root.
    double t = sqrt(fabs(p)) + real_cbrt(fabs(q));
    for (int step = 0; step < MAX_ITERATIONS; step++) {
        double next = t - ((t * t + p) * t - fabs(q)) / (3 * t * t + p);
        if (!(next < t)) break;
        t = next;
    }
    return mean + ldexp(q > 0 ? -t : t, exponent);
}

static void add_values_of_3x3(LobEigen *eigen, const LobMatrix *m) {
    double value = outermost_eigenvalue(m);
    eigen->values[eigen->count++] = value;
    LobVec3 axis = eigenvector(m, value, 0, true), u = lob_vec3_perpendicular(axis), v = lob_vec3_cross(axis, u);
    LobVec3 mu = lob_mat4_direction(m, u), mv = lob_mat4_direction(m, v);
    add_values_of_2x2(eigen, lob_vec3_dot(u, mu), lob_vec3_dot(u, mv), lob_vec3_dot(v, mu), lob_vec3_dot(v, mv));
    for (int i = 1; i < eigen->count; i++)
        if (fabs(eigen->values[i] - value) < 10 * ROUNDING_TOLERANCE) eigen->values[i] = value;
}

static bool is_triangular(const LobMatrix *m) {
    return (m->m[1][0] == 0 && m->m[2][0] == 0 && m->m[2][1] == 0) ||
           (m->m[0][1] == 0 && m->m[0][2] == 0 && m->m[1][2] == 0);
}

static void sort_values(LobEigen *eigen) {
    for (int i = 0; i < eigen->count; i++)
        for (int j = i + 1; j < eigen->count; j++) {
            double low = real_min(eigen->values[i], eigen->values[j]);
            eigen->values[j] = real_max(eigen->values[i], eigen->values[j]);
            eigen->values[i] = low;
        }
}

/// Returns `v` or its negative: whichever makes the component of largest magnitude positive.
static LobVec3 with_canonical_sign(LobVec3 v) {
    double largest = fabs(v.x) >= fabs(v.y) ? v.x : v.y;
    if (fabs(v.z) > fabs(largest)) largest = v.z;
    return lob_vec3_add_scaled(lob_vec3(0, 0, 0), v, largest < 0 ? -1 : 1);
}

LobEigen lob_matrix_eigen(const LobMatrix *m) {
    LobMatrix scaled = *m;
    LobVec3 axis_scales = balance(&scaled);
    int exponent = normalize_exponent(&scaled);
    LobEigen eigen = {0};
    if (is_triangular(&scaled)) {
        for (; eigen.count < m->rows; eigen.count++) eigen.values[eigen.count] = scaled.m[eigen.count][eigen.count];
    } else if (m->rows == 2) {
        add_values_of_2x2(&eigen, scaled.m[0][0], scaled.m[0][1], scaled.m[1][0], scaled.m[1][1]);
    } else {
        add_values_of_3x3(&eigen, &scaled);
    }
    sort_values(&eigen);
    for (int i = 1; i < eigen.count; i++)
        if (eigen.values[i] - eigen.values[i - 1] <= ROUNDING_TOLERANCE * fabs(eigen.values[i]))
            eigen.values[i] = eigen.values[i - 1];
    for (int i = 0, repeat = 0; i < eigen.count; i++) {
        bool again = i + 1 < eigen.count && eigen.values[i + 1] == eigen.values[i];
        LobVec3 vector = eigenvector(&scaled, eigen.values[i], repeat, again || repeat > 0);
        eigen.vectors[i] = with_canonical_sign(lob_vec3_normalized(lob_vec3_mul(vector, axis_scales)));
        eigen.values[i] = ldexp(eigen.values[i], exponent);
        repeat = again ? repeat + 1 : 0;
    }
    return eigen;
}
