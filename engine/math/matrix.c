/// Matrix arithmetic and determinants.
#include <lob/matrix.h>

#include "math/components.h"

LobMatrix lob_matrix_identity(int size) {
    LobMatrix result = {size, size};
    for (int i = 0; i < size; i++) result.m[i][i] = 1;
    return result;
}

LobMatrix lob_matrix_resized(const LobMatrix *m, int size) {
    LobMatrix result = lob_matrix_identity(size);
    for (int r = 0; r < size && r < m->rows; r++)
        for (int c = 0; c < size && c < m->columns; c++) result.m[r][c] = m->m[r][c];
    return result;
}

LobMatrix lob_matrix_mul(const LobMatrix *a, const LobMatrix *b) {
    LobMatrix result = {a->rows, b->columns};
    for (int r = 0; r < 4; r++)
        for (int k = 0; k < 4; k++)
            for (int c = 0; c < 4; c++) result.m[r][c] += a->m[r][k] * b->m[k][c];
    return result;
}

void lob_matrix_apply(const LobMatrix *m, const double *vector, double *result) {
    double product[4];
    for (int r = 0; r < m->rows; r++) product[r] = components_dot(m->m[r], vector, m->columns);
    for (int r = 0; r < m->rows; r++) result[r] = product[r];
}

LobMatrix lob_matrix_transpose(const LobMatrix *m) {
    LobMatrix result = {m->columns, m->rows};
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++) result.m[c][r] = m->m[r][c];
    return result;
}

bool lob_matrix_is_finite(const LobMatrix *m) {
    for (int r = 0; r < m->rows; r++)
        if (!components_finite(m->m[r], m->columns)) return false;
    return true;
}

/// Laplace expansion along `row`, over the columns in the bit mask. It never divides, so whole numbers give an exact
/// result.
static double cofactor_expansion(const LobMatrix *m, int row, unsigned columns) {
    if (row == m->rows || row == 4) return 1;
    double sum = 0, sign = 1;
    for (int c = 0; c < m->columns; c++) {
        if (!(columns & 1U << c)) continue;
        if (m->m[row][c] != 0) sum += sign * m->m[row][c] * cofactor_expansion(m, row + 1, columns & ~(1U << c));
        sign = -sign;
    }
    return sum;
}

double lob_matrix_det(const LobMatrix *m) {
    return cofactor_expansion(m, 0, 0xf);
}
