/// Cube roots and hypotenuses. Each cuts an estimate so short that its power is exact, and corrects it by what is left.
#include "base/elementary/real.h"
#include "base/elementary/wide.h"

/// For x from 2^-600 to 2^600.
static inline double cube_root(double x) {
    // A third of the exponent is within 6%, and a step of Halley's method within 2^-12.
    double guess = from_bits(bits_of(x) / 3 + bits_of(1) / 3 * 2), cube = guess * guess * guess;
    double root = leading_bits(guess * (cube + 2 * x) / (2 * cube + x), 17);
    cube = root * root * root;
    // The binomial series of (1 + e)^(1/3).
    double e = (x - cube) / cube, e2 = e * e;
    return root + root * e * (1.0 / 3 - e * (1.0 / 9) + e2 * (5.0 / 81 - e * (10.0 / 243) + e2 * (22.0 / 729)));
}

double real_cbrt(double x) {
    double size = fabs(x);
    if (size > 0x1p-600 && size < 0x1p600) return copysign(cube_root(size), x);
    if (x == 0 || !isfinite(x)) return x;
    return copysign(size > 1 ? cube_root(size * 0x1p-600) * 0x1p200 : cube_root(size * 0x1p600) * 0x1p-200, x);
}

/// For a >= b >= 0, with a from 2^-480 to 2^480.
static inline double hypotenuse(double a, double b) {
    double root = sqrt(a * a + b * b), head = head_of(root), a_head = head_of(a), b_head = head_of(b);
    double of_heads = a_head * a_head - head * head + b_head * b_head;
    double of_tails = (a - a_head) * (a + a_head) + (b - b_head) * (b + b_head);
    return head + (of_heads + of_tails) / (root + head);
}

double real_hypot(double x, double y) {
    x = fabs(x);
    y = fabs(y);
    double a = x > y ? x : y, b = y < x ? y : x;
    if (a > 0x1p-480 && a < 0x1p480 && !isinf(b)) return hypotenuse(a, b);
    if (isinf(x) || isinf(y)) return INFINITY;
    if (a == 0) return b;
    return a > 1 ? hypotenuse(a * 0x1p-600, b * 0x1p-600) * 0x1p600 : hypotenuse(a * 0x1p600, b * 0x1p600) * 0x1p-600;
}
