/// Vectors that belong to no engine, for the scenes that lob and its peers share.
#ifndef BENCH_VECTOR_H
#define BENCH_VECTOR_H

#include <math.h>

typedef struct Vector {
    double x, y, z;
} Vector;

static inline Vector vector_of(double x, double y, double z) {
    Vector v = {x, y, z};
    return v;
}

static inline Vector add_scaled(Vector a, double scale, Vector b) {
    return vector_of(a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z);
}

static inline Vector cross(Vector a, Vector b) {
    return vector_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double distance(Vector a, Vector b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

#endif
