/// The fast path for particles that hit nothing, or only a level floor: one closed form, with its coefficients computed
/// once for the slice, applied to several particles at a time with SIMD.
#ifndef PHYSICS_PARTICLES_BATCH_H
#define PHYSICS_PARTICLES_BATCH_H

#include "physics/colliders/contact_material.h"
#include "physics/particles/particle_set.h"

#include <lob/tiles.h>

enum { MAX_BATCH_SIZE = 1024, MAX_EXCLUSIONS = 8, MAX_TILE_ZONES = 4, SIGN_CLASSES = 256 };

/// The cells of an unturned map that may hold a tile which the particles meet; or of the grid of stand-ins.
typedef struct TileZone {
    const LobTilesDef *map;
    LobVec3 corner; ///< The top left one, in world space.
    double margin;
    uint8_t blocks[SIGN_CLASSES]; ///< Indexed by a sign's remainder.
} TileZone;

/// The coefficients for one set in one slice.
typedef struct FlightBatch {
    double duration, drag, brake;
    LobVec3 force; ///< The acceleration of a particle that stands still.
    DragFactors factors;

    /// The height of a resting particle's centre, or -infinity. The floor has no friction, so it changes only y and vy.
    double floor;
    ContactMaterial material;
    int terms, newton_steps; ///< Series terms and Newton steps that solve a bounce to full precision.

    /// Exclusion zones around the other colliders. A particle goes to `solve_particle` if it starts or ends behind one
    /// of these planes, or if the bounds of its move overlap one of these boxes or a tile zone's cell.
    LobPlane planes[MAX_EXCLUSIONS];
    LobBounds boxes[MAX_EXCLUSIONS];
    TileZone tile_zones[MAX_TILE_ZONES];
    LobBounds tiled_bounds; ///< Of all the tile zones.
    int plane_count, box_count, tile_zone_count;
} FlightBatch;

static inline bool is_vertical(LobVec3 v) {
    return v.x == 0 && v.z == 0;
}

static inline bool has_exclusions(const FlightBatch *batch) {
    return batch->plane_count + batch->box_count + batch->tile_zone_count > 0;
}

/// Moves `count` particles from `first` on, at most MAX_BATCH_SIZE. Each that needs `solve_particle` is left unchanged,
/// with its bit set in `skipped`.
typedef void BatchKernel(const FlightBatch *batch, const Columns *columns, size_t first, size_t count,
                         uint64_t *skipped);

/// The kernels agree bit for bit.
BatchKernel batch_portable, batch_avx2;

#endif
