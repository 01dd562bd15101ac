/// Vector maths on 1 to 4 plain components, for code that serves every size.
#ifndef MATH_COMPONENTS_H
#define MATH_COMPONENTS_H

#include <stdbool.h>

/// Exactly `a` at 0, exactly `b` at 1, and exactly both where they are equal.
static inline double component_lerp(double a, double b, double t) {
    return a == b ? a : a * (1 - t) + b * t;
}

double components_dot(const double *a, const double *b, int size);
/// Right even where the square would overflow or vanish.
double components_length(const double *v, int size);
/// Gives `v` length 1. False if it is zero, which it stays.
bool components_normalize(double *v, int size);
/// 0 to pi; 0 if either is zero.
double components_angle(const double *a, const double *b, int size);
bool components_finite(const double *v, int size);

#endif
