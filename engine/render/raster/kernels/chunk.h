/// What the kernels of dots and splats start from: a chunk of instance positions in eye space, and the projection, in
/// floats.
#ifndef RENDER_RASTER_KERNELS_CHUNK_H
#define RENDER_RASTER_KERNELS_CHUNK_H

#include "render/raster/instances.h"
#include "render/raster/kernels/simd.h"

static inline void put_in_chunk(Chunk *restrict chunk, int i, const LobMatrix *view, LobVec3 position, LobVec3 offset) {
    LobVec3 point = lob_vec3_add(transform_point(view, position), offset);
    chunk->x[i] = (float)point.x;
    chunk->y[i] = (float)point.y;
    chunk->z[i] = (float)point.z;
}

/// Pads the last vector with NaN, and puts particles that have ended infinitely far behind the eye.
static inline void load_chunk(const Instances *instances, size_t first, int count, LobVec3 offset,
                              Chunk *restrict chunk) {
    const LobMatrix view = instances->projection.view;
    const Positions *all = &instances->positions;
    const double *x = all->x + first, *y = all->y + first, *z = all->z + first;
    const Drift drift = all->drift;
    if (drift.seconds == 0) {
        for (int i = 0; i < count; i++) put_in_chunk(chunk, i, &view, lob_vec3(x[i], y[i], z[i]), offset);
    } else {
        const double *vx = all->vx + first, *vz = all->vz + first;
        for (int i = 0; i < count; i++)
            put_in_chunk(chunk, i, &view,
                         lob_vec3(drifted_position(&drift, x[i], vx[i], drift.force.x), y[i],
                                  drifted_position(&drift, z[i], vz[i], drift.force.z)),
                         offset);
    }
    for (int i = 0; all->flags && i < count; i++)
        if (has_ended(all, first + i)) chunk->z[i] = INFINITY;
    for (size_t i = count; i < 2 * (size_t)count && first + i < all->count; i += 8) {
        __builtin_prefetch(x + i);
        __builtin_prefetch(y + i);
        __builtin_prefetch(z + i);
        if (drift.seconds > 0) __builtin_prefetch(all->vx + first + i), __builtin_prefetch(all->vz + first + i);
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
