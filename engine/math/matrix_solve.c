/// Rank, inverses and linear systems, by Gaussian elimination.
#include <lob/matrix.h>

#include "base/elementary/real.h"

/// The augmented matrix [left | right], on its way to row echelon form. `rank` counts the pivots so far.
typedef struct Elimination {
    LobMatrix left, right;
    int rank;
} Elimination;

/// An entry this small, relative to the terms that were summed to make it, is rounding error. Comparing with those
/// terms, and not with the largest entry of the matrix, makes rank independent of the scale of rows and columns.
static const double CANCELLATION_TOLERANCE = 1e-13;

static void swap_rows(double rows[4][4], int a, int b) {
    for (int c = 0; c < 4; c++) {
        double kept = rows[a][c];
        rows[a][c] = rows[b][c];
        rows[b][c] = kept;
    }
}

/// Zeroes `column` below the pivot. `magnitudes` holds the sum of the absolute terms that went into each entry, which
/// bounds the entry's rounding error.
static void eliminate_below(Elimination *e, double magnitudes[4][4], int column) {
    int pivot = e->rank;
    for (int r = pivot + 1; r < e->left.rows; r++) {
        double factor = e->left.m[r][column] / e->left.m[pivot][column];
        double factor_magnitude =
            (magnitudes[r][column] + fabs(factor) * magnitudes[pivot][column]) / fabs(e->left.m[pivot][column]);
        for (int c = 0; c < 4; c++) {
            e->left.m[r][c] -= factor * e->left.m[pivot][c];
            e->right.m[r][c] -= factor * e->right.m[pivot][c];
            magnitudes[r][c] += fabs(factor) * magnitudes[pivot][c] + factor_magnitude * fabs(e->left.m[pivot][c]);
            if (c == column || fabs(e->left.m[r][c]) <= CANCELLATION_TOLERANCE * magnitudes[r][c])
                e->left.m[r][c] = magnitudes[r][c] = 0;
        }
    }
}

/// The assignment problem, by brute force: the largest sum of one weight from each column from `column` on, with each
/// weight from a different row of the bit mask `rows`.
static double max_assignment(double weights[4][4], int size, int column, unsigned rows) {
    if (column == size) return 0;
    double max_weight = -INFINITY;
    for (int r = 0; r < size; r++) {
        if (!(rows & 1U << r)) continue;
        double weight = weights[r][column] + max_assignment(weights, size, column + 1, rows & ~(1U << r));
        if (weight > max_weight) max_weight = weight;
    }
    return max_weight;
}

/// The row whose entry in `column` is a factor of the largest term of the remaining determinant; -1 if all the entries
/// are zero. Unlike partial pivoting, this choice does not depend on the scale of rows and columns.
static int choose_pivot(const Elimination *e, int column) {
    static const double LOG_OF_ZERO = -1e4;
    int size = e->left.rows > e->left.columns ? e->left.rows : e->left.columns, best = -1;
    double weights[4][4] = {{0}}, max_weight = -INFINITY;
    for (int r = e->rank; r < size; r++)
        for (int c = column; c < size; c++)
            weights[r][c] = e->left.m[r][c] != 0 ? real_log(fabs(e->left.m[r][c])) : LOG_OF_ZERO;
    for (int r = e->rank; r < e->left.rows; r++) {
        if (e->left.m[r][column] == 0) continue;
        double weight = weights[r][column] + max_assignment(weights, size, column + 1, ~0U << e->rank & ~(1U << r));
        if (best < 0 || weight > max_weight) best = r, max_weight = weight;
    }
    return best;
}

static Elimination eliminate(const LobMatrix *m, LobMatrix right) {
    Elimination e = {*m, right, 0};
    double magnitudes[4][4];
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++) magnitudes[r][c] = fabs(m->m[r][c]);
    for (int column = 0; column < m->columns && e.rank < m->rows; column++) {
        int best = choose_pivot(&e, column);
        if (best < 0) continue;
        swap_rows(e.left.m, best, e.rank);
        swap_rows(e.right.m, best, e.rank);
        swap_rows(magnitudes, best, e.rank);
        eliminate_below(&e, magnitudes, column);
        e.rank++;
    }
    return e;
}

/// Solves m x = right by back substitution. False if `m` is singular or `x` is not finite.
static bool solve(const LobMatrix *m, LobMatrix right, LobMatrix *x) {
    Elimination e = eliminate(m, right);
    if (e.rank < m->rows) return false;
    for (int r = m->rows - 1; r >= 0; r--)
        for (int c = 0; c < right.columns; c++) {
            for (int k = r + 1; k < m->rows; k++) e.right.m[r][c] -= e.left.m[r][k] * e.right.m[k][c];
            e.right.m[r][c] /= e.left.m[r][r];
        }
    *x = e.right;
    return lob_matrix_is_finite(x);
}

int lob_matrix_rank(const LobMatrix *m) {
    return eliminate(m, (LobMatrix){0}).rank;
}

bool lob_matrix_inverse(const LobMatrix *m, LobMatrix *inverse) {
    return solve(m, lob_matrix_identity(m->rows), inverse);
}

bool lob_matrix_solve(const LobMatrix *m, const double *b, double *x) {
    LobMatrix column = {m->rows, 1};
    for (int r = 0; r < m->rows; r++) column.m[r][0] = b[r];
    if (!solve(m, column, &column)) return false;
    for (int r = 0; r < m->rows; r++) x[r] = column.m[r][0];
    return true;
}

bool lob_matrix_normal_matrix(const LobMatrix *m, LobMatrix *result) {
    LobMatrix linear = lob_matrix_resized(m, 3), transposed = lob_matrix_transpose(&linear);
    return lob_matrix_inverse(&transposed, result);
}
