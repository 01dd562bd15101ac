/// Rank, inverses and linear systems, by Gaussian elimination.
#include <lob/matrix.h>

/// Gaussian elimination of a matrix beside a right-hand side.
typedef struct Elimination {
    LobMatrix left, right;
    int rank;
} Elimination;

/// A difference this small beside its terms is rounding error. Judging each entry by its own terms, and not by the
/// largest in the matrix, is what makes rank independent of the scale of rows and columns.
static const double CANCELLATION_TOLERANCE = 1e-13;

static void swap_rows(double rows[4][4], int a, int b) {
    for (int c = 0; c < 4; c++) {
        double kept = rows[a][c];
        rows[a][c] = rows[b][c];
        rows[b][c] = kept;
    }
}

/// `magnitudes` holds the sum of the magnitudes that went into each entry, and so bounds its rounding error.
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

/// The largest sum of `weights` that takes one from each column from `column` on, each from another of the `rows`.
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

/// The row whose entry is in the largest term of what is left of the determinant, or -1 if all are zero. Unlike the
/// row with the largest entry, it stays the same however rows and columns are scaled.
static int choose_pivot(const Elimination *e, int column) {
    static const double LOG_OF_ZERO = -1e4;
    int size = e->left.rows > e->left.columns ? e->left.rows : e->left.columns, best = -1;
    double weights[4][4] = {{0}}, max_weight = -INFINITY;
    for (int r = e->rank; r < size; r++)
        for (int c = column; c < size; c++)
            weights[r][c] = e->left.m[r][c] != 0 ? log(fabs(e->left.m[r][c])) : LOG_OF_ZERO;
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

/// The `x` for which m x = right.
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
