#include "geometry/exact.h"

#include "base/elementary/real.h"

#include <float.h>

/// A number as the sum of a rounded part and its error.
typedef struct Pair {
    double high, low;
} Pair;

/// A number as a sum of terms that share no bits, smallest first. A triple product has at most 24.
typedef struct Expansion {
    double terms[24];
    int count;
} Expansion;

double grid_scale(double largest) {
    int exponent;
    frexp(real_max(largest, 0x1p-900), &exponent);
    return ldexp(1, 51 - exponent);
}

static int sign_of(double value) {
    return (value > 0) - (value < 0);
}

static Pair halves(double value) {
    double scaled = value * (0x1p27 + 1), high = scaled - (scaled - value);
    return (Pair){high, value - high};
}

static Pair exact_product(double a, double b) {
    Pair x = halves(a), y = halves(b);
    double product = a * b;
    return (Pair){product, x.high * y.high - product + x.low * y.high + x.high * y.low + x.low * y.low};
}

static void add_term(Expansion *sum, double value) {
    if (value == 0) return;
    int count = 0;
    for (int i = 0; i < sum->count; i++) {
        double term = sum->terms[i], total = value + term, taken = total - value;
        double error = (value - (total - taken)) + (term - taken);
        if (error != 0) sum->terms[count++] = error;
        value = total;
    }
    if (value != 0) sum->terms[count++] = value;
    sum->count = count;
}

static void add_product(Expansion *sum, double a, double b, double c) {
    Pair first = exact_product(a, b), high = exact_product(first.high, c), low = exact_product(first.low, c);
    add_term(sum, low.low);
    add_term(sum, low.high);
    add_term(sum, high.low);
    add_term(sum, high.high);
}

/// Rounding keeps the order of two products, unless it makes them equal.
int cross_sign(LobVec2 u, LobVec2 v) {
    double left = u.x * v.y, right = u.y * v.x;
    return sign_of(left != right ? left - right : exact_product(u.x, v.y).low - exact_product(u.y, v.x).low);
}

double exact_triple(LobVec3 u, LobVec3 v, LobVec3 w) {
    Expansion sum = {0};
    add_product(&sum, u.y, v.z, w.x);
    add_product(&sum, -u.z, v.y, w.x);
    add_product(&sum, u.z, v.x, w.y);
    add_product(&sum, -u.x, v.z, w.y);
    add_product(&sum, u.x, v.y, w.z);
    add_product(&sum, -u.y, v.x, w.z);
    double value = 0;
    for (int i = 0; i < sum.count; i++) value += sum.terms[i];
    return value;
}

int triple_sign(LobVec3 u, LobVec3 v, LobVec3 w) {
    double value = lob_vec3_dot(lob_vec3_cross(u, v), w);
    LobVec3 a = lob_vec3_abs(u), b = lob_vec3_abs(v);
    LobVec3 sizes = {a.y * b.z + a.z * b.y, a.z * b.x + a.x * b.z, a.x * b.y + a.y * b.x};
    bool is_sure = fabs(value) >= 4 * DBL_EPSILON * lob_vec3_dot(sizes, lob_vec3_abs(w));
    return sign_of(is_sure ? value : exact_triple(u, v, w));
}
