/// A step that a host can stop, and that gives up early if it is bound to have too many hits.
#include "base/elementary/real.h"
#include "base/error.h"
#include "bind/physics/shared.h"
#include "physics/particles/set/contents.h"

/// The most simulated time in one call to liblob, whose worker threads cannot be stopped during a call.
static const double MAX_CALL_SECONDS = 1;
/// An estimate needs this many hits in all, and this many for each body and particle.
enum { MIN_TREND_HITS = LOB_MAX_HITS / 20, MIN_HITS_EACH = 1000 };
/// Their rate must be constant to within this ratio.
static const double STEADY_RATIO = 0.01;
/// The estimate must pass the limit by this factor, which is more than so small a change of rate could undo.
static const double ESTIMATE_MARGIN = 1.1;

bool foresees_too_many_hits(HitTrend *trend, size_t count, double time, double seconds) {
    double hits = (double)count;
    if (hits <= 2 * trend->count) return false;
    double rate = (hits - trend->count) / (time - trend->time);
    bool is_steady = fabs(rate - trend->rate) <= STEADY_RATIO * rate;
    *trend = (HitTrend){time, hits, rate};
    return is_steady && hits >= MIN_TREND_HITS && hits + rate * (seconds - time) > ESTIMATE_MARGIN * LOB_MAX_HITS;
}

/// Whether the same few things are hitting again and again. Rain hits steadily too, but only until it has all fallen.
static bool are_repeated(LobWorld *world, size_t hit_count) {
    size_t hitters = 0;
    for (LobBody body = lob_world_first_body(world); lob_body_exists(body); body = lob_body_next(body)) hitters++;
    for (LobParticles set = lob_world_first_particles(world); lob_particles_exists(set);
         set = lob_particles_next(set)) {
        LobParticlesDef def = lob_particles_get(set);
        if (!def.hits) continue;
        if (isfinite(def.life)) return false;
        hitters += particles_as_stored(set).data.count;
    }
    return hit_count >= MIN_HITS_EACH * hitters;
}

bool step_interruptibly(LobWorld *world, double seconds, LobError *error) {
    if (!lob_world_begin_step(world, seconds, error)) return false;
    HitTrend trend = {0};
    for (int calls = 0; calls * MAX_CALL_SECONDS < seconds; calls++) {
        double done = calls * MAX_CALL_SECONDS;
        size_t count;
        lob_world_hits(world, &count);
        if (foresees_too_many_hits(&trend, count, done, seconds) && are_repeated(world, count))
            return error_set(error, "a step has at most %d hits; take shorter steps", LOB_MAX_HITS);
        if (!lob_world_extend_step(world, real_min(seconds - done, MAX_CALL_SECONDS), error)) return false;
    }
    return true;
}
