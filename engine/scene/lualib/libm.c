/// The C library's names for the inexact functions that Lua calls, for `math` and for `^`. Defined in the program,
/// they take the place of the C library's own, so a scene's numbers are the same on every machine.
#include "base/elementary/real.h"

double sin(double x) {
    return real_sin(x);
}

double cos(double x) {
    return real_cos(x);
}

double tan(double x) {
    return real_tan(x);
}

double asin(double x) {
    return real_asin(x);
}

double acos(double x) {
    return real_acos(x);
}

double atan2(double y, double x) {
    return real_atan2(y, x);
}

double exp(double x) {
    return real_exp(x);
}

double sinh(double x) {
    return real_sinh(x);
}

double cosh(double x) {
    return real_cosh(x);
}

double tanh(double x) {
    return real_tanh(x);
}

double log(double x) {
    return real_log(x);
}

double log2(double x) {
    return real_log2(x);
}

double log10(double x) {
    return real_log10(x);
}

double pow(double x, double y) {
    return real_pow(x, y);
}
