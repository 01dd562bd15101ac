/// The matrix type: operators and methods. The constructors are in matrix_builders.c.
#include "bind/math/shared.h"

#include "math/components.h"

const LobMatrix *check_matrix(lua_State *L, int index) {
    return bind_check(L, index, &matrix_type);
}

const LobMatrix *check_mat4(lua_State *L, int index) {
    const LobMatrix *m = bind_test(L, index, &matrix_type);
    if (!m || m->rows != 4 || m->columns != 4) bind_type_error(L, index, "a mat4");
    return m;
}

static const LobMatrix *check_square(lua_State *L, int index) {
    const LobMatrix *m = check_matrix(L, index);
    if (m->rows != m->columns) bind_type_error(L, index, "a square matrix");
    return m;
}

static const LobMatrix *check_same_dimensions(lua_State *L, int index, const LobMatrix *model) {
    const LobMatrix *m = check_matrix(L, index);
    if (m->rows != model->rows || m->columns != model->columns)
        bind_error(L, "the matrices differ in shape: %dx%d and %dx%d", model->rows, model->columns, m->rows,
                   m->columns);
    return m;
}

void push_matrix(lua_State *L, LobMatrix m) {
    if (!lob_matrix_is_finite(&m)) bind_error(L, "the matrix would not be finite");
    *(LobMatrix *)bind_new(L, &matrix_type, sizeof m, 0) = m;
}

static LobMatrix placement(lua_State *L, int index) {
    return *check_mat4(L, index);
}

/// Returns a vector, or a plain number if there is only one component.
static int return_components(lua_State *L, Vector vector) {
    if (vector.size > 1) push_vector(L, vector);
    else lua_pushnumber(L, vector.v[0]);
    return 1;
}

/// a * s + b * t.
static int return_combination(lua_State *L, LobMatrix a, double s, const LobMatrix *b, double t) {
    for (int r = 0; r < a.rows; r++)
        for (int c = 0; c < a.columns; c++) a.m[r][c] = a.m[r][c] * s + b->m[r][c] * t;
    return return_matrix(L, a);
}

static int matrix_add(lua_State *L) {
    const LobMatrix *a = check_matrix(L, 1);
    return return_combination(L, *a, 1, check_same_dimensions(L, 2, a), 1);
}

static int matrix_subtract(lua_State *L) {
    const LobMatrix *a = check_matrix(L, 1);
    return return_combination(L, *a, 1, check_same_dimensions(L, 2, a), -1);
}

static int return_scaled(lua_State *L, int index, double scale) {
    const LobMatrix *m = check_matrix(L, index);
    return return_combination(L, *m, scale, m, 0);
}

static int matrix_negate(lua_State *L) {
    return return_scaled(L, 1, -1);
}

/// Returns `m * vector`. If `m` is square and one size larger, the vector is made homogeneous with a last component
/// `w`: 1 for a point, 0 for a direction.
static int return_product(lua_State *L, const LobMatrix *m, Vector vector, double w) {
    bool homogeneous = m->rows == m->columns && m->columns == vector.size + 1;
    if (!homogeneous && m->columns != vector.size)
        bind_error(L, "a %dx%d matrix cannot be applied to a vec%d", m->rows, m->columns, vector.size);
    if (homogeneous) vector.v[vector.size] = w;
    lob_matrix_apply(m, vector.v, vector.v);
    if (!homogeneous) vector.size = m->rows;
    if (homogeneous && w != 0) {
        double divisor = vector.v[vector.size];
        if (divisor == 0) bind_error(L, "the point maps to infinity (its w is 0)");
        for (int i = 0; i < vector.size; i++) vector.v[i] /= divisor;
    }
    return return_components(L, vector);
}

static int matrix_multiply(lua_State *L) {
    if (lua_type(L, 1) == LUA_TNUMBER) return return_scaled(L, 2, check_finite(L, 1));
    if (lua_type(L, 2) == LUA_TNUMBER) return return_scaled(L, 1, check_finite(L, 2));
    const LobMatrix *a = check_matrix(L, 1), *b = bind_test(L, 2, &matrix_type);
    Vector vector;
    if (!b && test_vector(L, 2, &vector)) return return_product(L, a, vector, 1);
    if (!b) bind_type_error(L, 2, "a matrix, a vector or a number");
    if (a->columns != b->rows)
        bind_error(L, "a %dx%d matrix cannot multiply a %dx%d one", a->rows, a->columns, b->rows, b->columns);
    return return_matrix(L, lob_matrix_mul(a, b));
}

/// Copies the entries in row-major order, and returns their count.
static int entries_by_row(const LobMatrix *m, double entries[16]) {
    for (int i = 0; i < m->rows * m->columns; i++) entries[i] = m->m[i / m->columns][i % m->columns];
    return m->rows * m->columns;
}

static int matrix_equal(lua_State *L) {
    const LobMatrix *a = bind_test(L, 1, &matrix_type), *b = bind_test(L, 2, &matrix_type);
    bool equal = a && b && a->rows == b->rows && a->columns == b->columns;
    for (int i = 0; equal && i < 16; i++) equal = a->m[i / 4][i % 4] == b->m[i / 4][i % 4];
    lua_pushboolean(L, equal);
    return 1;
}

static int matrix_tostring(lua_State *L) {
    const LobMatrix *m = check_matrix(L, 1);
    char name[32];
    snprintf(name, sizeof name, m->rows == m->columns ? "mat%d" : "mat%dx%d", m->rows, m->columns);
    double entries[16];
    push_components_text(L, name, entries, entries_by_row(m, entries));
    return 1;
}

static int matrix_get(lua_State *L) {
    const LobMatrix *m = check_matrix(L, 1);
    lua_Integer row = check_integer(L, 2, 1, m->rows), column = check_integer(L, 3, 1, m->columns);
    lua_pushnumber(L, m->m[row - 1][column - 1]);
    return 1;
}

static int return_row(lua_State *L, LobMatrix m) {
    const double *row = m.m[check_integer(L, 2, 1, m.rows) - 1];
    return return_components(L, (Vector){m.columns, {row[0], row[1], row[2], row[3]}});
}

static int matrix_row(lua_State *L) {
    return return_row(L, *check_matrix(L, 1));
}

static int matrix_column(lua_State *L) {
    return return_row(L, lob_matrix_transpose(check_matrix(L, 1)));
}

static int matrix_size(lua_State *L) {
    const LobMatrix *m = check_matrix(L, 1);
    lua_pushinteger(L, m->rows);
    lua_pushinteger(L, m->columns);
    return 2;
}

static int matrix_unpack(lua_State *L) {
    double entries[16];
    int count = entries_by_row(check_matrix(L, 1), entries);
    for (int i = 0; i < count; i++) lua_pushnumber(L, entries[i]);
    return count;
}

static int matrix_transpose(lua_State *L) {
    return return_matrix(L, lob_matrix_transpose(check_matrix(L, 1)));
}

static int matrix_det(lua_State *L) {
    double det = lob_matrix_det(check_square(L, 1));
    if (!isfinite(det)) bind_error(L, "the determinant is too large for a number");
    lua_pushnumber(L, det);
    return 1;
}

static int matrix_rank(lua_State *L) {
    lua_pushinteger(L, lob_matrix_rank(check_matrix(L, 1)));
    return 1;
}

static int matrix_inverse(lua_State *L) {
    LobMatrix inverse;
    return lob_matrix_inverse(check_square(L, 1), &inverse) ? return_matrix(L, inverse) : return_nil(L);
}

static int matrix_solve(lua_State *L) {
    const LobMatrix *m = check_square(L, 1);
    Vector b = m->rows > 1 ? check_vector_of_size(L, 2, m->rows) : (Vector){1, {check_finite(L, 2)}};
    if (!components_finite(b.v, b.size)) bind_type_error(L, 2, "a finite vector");
    return lob_matrix_solve(m, b.v, b.v) ? return_components(L, b) : return_nil(L);
}

static int matrix_direction(lua_State *L) {
    const LobMatrix *m = check_matrix(L, 1);
    Vector direction = check_vector(L, 2);
    if (m->columns == 4 && direction.size == 2) direction.size = 3;
    return return_product(L, m, direction, 0);
}

static int matrix_normal_matrix(lua_State *L) {
    const LobMatrix *m = check_square(L, 1);
    if (m->rows < 3) bind_type_error(L, 1, "a mat3 or a mat4");
    LobMatrix result;
    return lob_matrix_normal_matrix(m, &result) ? return_matrix(L, result) : return_nil(L);
}

static int matrix_near(lua_State *L) {
    const LobMatrix *a = check_matrix(L, 1);
    double a_entries[16], b_entries[16];
    entries_by_row(a, a_entries);
    return return_near(L, a_entries, b_entries, entries_by_row(check_same_dimensions(L, 2, a), b_entries));
}

static int matrix_in_basis(lua_State *L) {
    const LobMatrix *m = check_square(L, 1), *basis = check_same_dimensions(L, 2, m);
    LobMatrix inverse, product = lob_matrix_mul(m, basis);
    return lob_matrix_inverse(basis, &inverse) ? return_matrix(L, lob_matrix_mul(&inverse, &product)) : return_nil(L);
}

static int matrix_eigen(lua_State *L) {
    const LobMatrix *m = check_square(L, 1);
    if (m->rows != 2 && m->rows != 3) bind_type_error(L, 1, "a mat2 or a mat3");
    LobEigen eigen = lob_matrix_eigen(m);
    lua_createtable(L, eigen.count, 0);
    lua_createtable(L, eigen.count, 0);
    for (int i = 0; i < eigen.count; i++) {
        if (!isfinite(eigen.values[i])) bind_error(L, "an eigenvalue is too large for a number");
        lua_pushnumber(L, eigen.values[i]);
        lua_rawseti(L, -3, i + 1);
        push_vector(L, (Vector){m->rows, {eigen.vectors[i].x, eigen.vectors[i].y, eigen.vectors[i].z}});
        lua_rawseti(L, -2, i + 1);
    }
    return 2;
}

static int matrix_decompose(lua_State *L) {
    LobPose pose = lob_mat4_decompose(check_mat4(L, 1));
    push_vec3(L, pose.position);
    push_quat(L, pose.rotation);
    push_vec3(L, pose.scale);
    return 3;
}

static const luaL_Reg methods[] = {{"get", matrix_get},
                                   {"row", matrix_row},
                                   {"column", matrix_column},
                                   {"size", matrix_size},
                                   {"unpack", matrix_unpack},
                                   {"transpose", matrix_transpose},
                                   {"det", matrix_det},
                                   {"rank", matrix_rank},
                                   {"inverse", matrix_inverse},
                                   {"solve", matrix_solve},
                                   {"direction", matrix_direction},
                                   {"normal_matrix", matrix_normal_matrix},
                                   {"near", matrix_near},
                                   {"in_basis", matrix_in_basis},
                                   {"eigen", matrix_eigen},
                                   {"decompose", matrix_decompose},
                                   {NULL}};
static const luaL_Reg metamethods[] = {{"__add", matrix_add},
                                       {"__sub", matrix_subtract},
                                       {"__mul", matrix_multiply},
                                       {"__unm", matrix_negate},
                                       {"__eq", matrix_equal},
                                       {"__tostring", matrix_tostring},
                                       {NULL}};
const BindType matrix_type = {"matrix", true, methods, metamethods, .placement = placement};
