/// How particles leave their set: by age, or by having ended.
#include "physics/particles/set/particle_set.h"

#include <string.h>

void end_particle(ParticleSet *set, size_t index) {
    uint8_t *flags = &columns_of(set).flags[index];
    set->ended_count += !(*flags & PARTICLE_ENDED);
    *flags = PARTICLE_ENDED;
}

/// The number of cohorts whose life is over at `time`. `count` gets that of their particles.
static size_t count_expired(const ParticleSet *set, double time, size_t *count) {
    size_t over = 0;
    for (*count = 0; over < set->cohort_count && time - set->cohorts[over].birth >= set->def.life - LIFE_TOLERANCE;
         over++)
        *count += set->cohorts[over].count;
    return over;
}

bool has_expired(const ParticleSet *set, size_t index, double time) {
    size_t count;
    count_expired(set, time, &count);
    return index < count;
}

void expire_particles(ParticleSet *set, double time) {
    size_t count, over = count_expired(set, time, &count);
    if (over == 0) return;
    if (set->def.hits || set->ended_count > 0)
        for (size_t i = 0; i < count; i++) end_particle(set, i);
    if (set->def.hits) return; // the step's hits hold indices
    if (set->ended_count > 0) set->ended_count -= count;
    set->first += count;
    set->count -= count;
    set->cohort_count -= over;
    memmove(set->cohorts, set->cohorts + over, set->cohort_count * sizeof *set->cohorts);
}

/// The number of particles before index `end` that have not ended, counting back to the first that has.
static size_t survivors_before(const uint8_t *flags, size_t end) {
    const uint64_t any_ended = PARTICLE_ENDED * UINT64_C(0x0101010101010101);
    size_t i = end;
    for (uint64_t eight; i >= 8 && (memcpy(&eight, flags + i - 8, 8), !(eight & any_ended));) i -= 8;
    while (i > 0 && !(flags[i - 1] & PARTICLE_ENDED)) i--;
    return end - i;
}

static void drop_empty_cohorts(ParticleSet *set) {
    size_t kept = 0;
    for (size_t i = 0; i < set->cohort_count; i++)
        if (set->cohorts[i].count > 0) set->cohorts[kept++] = set->cohorts[i];
    set->cohort_count = kept;
}

/// The old are the likeliest to end, so the gaps are closed toward the young.
void drop_ended_particles(ParticleSet *set) {
    if (set->ended_count == 0) return;
    Columns columns = columns_of(set);
    Cohort *cohort = set->cohorts + set->cohort_count;
    size_t dropped = 0, cohort_start = set->count;
    for (size_t end = set->count; end > 0; end--, dropped++) {
        size_t run = survivors_before(columns.flags, end);
        end -= run;
        for (size_t i = 0; dropped > 0 && run > 0 && i < COMPONENTS; i++)
            memmove(columns.x + i * set->capacity + end + dropped, columns.x + i * set->capacity + end,
                    run * sizeof(double));
        memmove(columns.flags + end + dropped, columns.flags + end, run);
        if (end == 0) break;
        while (end <= cohort_start) cohort_start -= (--cohort)->count;
        cohort->count--;
    }
    drop_empty_cohorts(set);
    set->first += dropped;
    set->count -= dropped;
    set->ended_count = 0;
}
