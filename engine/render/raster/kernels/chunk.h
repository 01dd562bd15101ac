/// What the kernels of dots and splats start from: a chunk of instance positions in eye space, and the projection, in
/// floats.
#ifndef RENDER_RASTER_KERNELS_CHUNK_H
#define RENDER_RASTER_KERNELS_CHUNK_H

#include "render/raster/instances.h"
#include "render/raster/kernels/simd.h"

/// Pads the last vector with NaN, and puts particles that have ended infinitely far behind the eye.
static inline void load_chunk(const Instances *instances, size_t first, int count, LobVec3 offset,
                              Chunk *restrict chunk) {
    const LobMatrix view = instances->projection.view;
    const Positions *all = &instances->positions;
    const double *x = all->x + first, *y = all->y + first, *z = all->z + first;
    double drifted_x[CHUNK_SIZE], drifted_z[CHUNK_SIZE];
    if (all->drift.seconds > 0) {
        drift_positions(all->drift, x, all->vx + first, count, all->drift.force.x, drifted_x);
        drift_positions(all->drift, z, all->vz + first, count, all->drift.force.z, drifted_z);
        x = drifted_x, z = drifted_z;
    }
    for (int i = 0; i < count; i++) {
        LobVec3 point = lob_vec3_add(transform_point(&view, lob_vec3(x[i], y[i], z[i])), offset);
        chunk->x[i] = (float)point.x;
        chunk->y[i] = (float)point.y;
        chunk->z[i] = (float)point.z;
    }
    for (int i = 0; all->flags && i < count; i++)
        if (has_ended(all, first + i)) chunk->z[i] = INFINITY;
    for (size_t i = count; i < 2 * (size_t)count && first + i < all->count; i += 8) {
        __builtin_prefetch(all->x + first + i);
        __builtin_prefetch(all->y + first + i);
        __builtin_prefetch(all->z + first + i);
        if (all->drift.seconds > 0) __builtin_prefetch(all->vx + first + i), __builtin_prefetch(all->vz + first + i);
    }
    for (int i = count; i % LANES != 0; i++) chunk->x[i] = chunk->y[i] = chunk->z[i] = NAN;
}

/// A `Projection` in single precision.
typedef struct FloatProjection {
    bool is_ortho;
    float near, far, focal, center_x, center_y;
} FloatProjection;

static inline FloatProjection float_projection(const Projection *projection) {
    return (FloatProjection){projection->is_ortho,     (float)projection->near,     (float)projection->far,
                             (float)projection->focal, (float)projection->center.x, (float)projection->center.y};
}

/// Pixels per metre at eye-space `z`.
static inline Floats zoom_at(const FloatProjection *projection, Floats z) {
    return projection->is_ortho ? floats_broadcast(projection->focal) : -projection->focal / z;
}

static inline float reversed_z_at(const FloatProjection *projection, float z) {
    return projection->is_ortho ? z : -1 / z;
}

#endif
