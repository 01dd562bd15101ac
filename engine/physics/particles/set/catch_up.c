/// Applies a set's drift to its arrays.
#include "physics/particles/set/particle_set.h"

enum { JOB_SIZE = 16384 };

static void drift_axis(Drift drift, double *restrict positions, double *restrict velocities, size_t count,
                       double force) {
    for (size_t i = 0; i < count; i++) {
        positions[i] = drifted_position(&drift, positions[i], velocities[i], force);
        velocities[i] = drifted_velocity(&drift, velocities[i], force);
    }
}

static void drift_job(void *data, int index) {
    const ParticleSet *set = data;
    size_t first = (size_t)index * JOB_SIZE, count = set->count - first < JOB_SIZE ? set->count - first : JOB_SIZE;
    Columns columns = columns_from(columns_of(set), first);
    drift_axis(set->drift, columns.x, columns.vx, count, set->drift.force.x);
    drift_axis(set->drift, columns.z, columns.vz, count, set->drift.force.z);
}

void catch_up(const LobContext *context, ParticleSet *set) {
    if (set->drift.seconds > 0) parallel_for(context, drift_job, set, (int)((set->count + JOB_SIZE - 1) / JOB_SIZE));
    set->drift = (Drift){0};
}
