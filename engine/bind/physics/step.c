/// A step that a host can stop, and that gives up early if it is bound to have too many hits.
#include "base/error.h"
#include "bind/physics/shared.h"

/// The most simulated time in one call to liblob, whose worker threads cannot be stopped during a call.
static const double MAX_CALL_SECONDS = 1;
/// An estimate needs this many hits, at a rate that is constant to within this ratio. It must then pass the limit by
/// this factor, which is more than so small a change of rate could undo.
static const double MIN_TREND_HITS = LOB_MAX_HITS / 20.0, STEADY_RATIO = 0.01, ESTIMATE_MARGIN = 1.1;

bool foresees_too_many_hits(HitTrend *trend, size_t count, double time, double seconds) {
    double hits = (double)count;
    if (hits <= 2 * trend->count) return false;
    double rate = (hits - trend->count) / (time - trend->time);
    bool is_steady = fabs(rate - trend->rate) <= STEADY_RATIO * rate;
    *trend = (HitTrend){time, hits, rate};
    return is_steady && hits >= MIN_TREND_HITS && hits + rate * (seconds - time) > ESTIMATE_MARGIN * LOB_MAX_HITS;
}

/// Their hits may come steadily and then stop.
static bool has_expiring_hitters(LobWorld *world, double seconds) {
    for (LobParticles set = lob_world_first_particles(world); lob_particles_exists(set); set = lob_particles_next(set))
        if (lob_particles_get(set).hits && lob_particles_get(set).life < seconds) return true;
    return false;
}

bool step_interruptibly(LobWorld *world, double seconds, LobError *error) {
    if (!lob_world_begin_step(world, seconds, error)) return false;
    HitTrend trend = {0};
    for (int calls = 0; calls * MAX_CALL_SECONDS < seconds; calls++) {
        double done = calls * MAX_CALL_SECONDS;
        size_t count;
        lob_world_hits(world, &count);
        if (foresees_too_many_hits(&trend, count, done, seconds) && !has_expiring_hitters(world, seconds))
            return error_set(error, "a step has at most %d hits; take shorter steps", LOB_MAX_HITS);
        if (!lob_world_extend_step(world, fmin(seconds - done, MAX_CALL_SECONDS), error)) return false;
    }
    return true;
}
