/// Cutting a crowd into zones, and sharing them among threads.
#include "physics/solver/crowd.h"

#include <string.h>

/// More zones would leave more of the pairs to the seam.
enum { LEAST_MEMBERS = 1024, MAX_ZONES = 16, BINS = 1024 };

static int zones_for(size_t members) {
    size_t zones = 1;
    while (zones < MAX_ZONES && members >= 2 * zones * zones * LEAST_MEMBERS) zones *= 2;
    return (int)zones;
}

/// From 0 up to BINS, along the axis on which the bodies spread farthest.
static void find_bins(Body *const *bodies, size_t count, uint32_t *bins) {
    enum { SAMPLES = 64 };
    LobVec3 mean = {0, 0, 0}, spread = {0, 0, 0};
    for (size_t i = 0; i < SAMPLES; i++)
        mean = lob_vec3_add_scaled(mean, bodies[i * (count - 1) / (SAMPLES - 1)]->def.position, 1.0 / SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        LobVec3 offset = lob_vec3_sub(bodies[i * (count - 1) / (SAMPLES - 1)]->def.position, mean);
        spread = lob_vec3_add_scaled(spread, lob_vec3_abs(offset), 1.0 / SAMPLES);
    }
    double widest = largest_component(spread), per_metre = BINS / (6 * greater(widest, 1e-9));
    int axis = spread.x == widest ? 0 : spread.z == widest ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        double offset = lob_vec3_component(bodies[i]->def.position, axis) - lob_vec3_component(mean, axis);
        bins[i] = (uint32_t)greater(lesser(offset * per_metre + BINS / 2.0, BINS - 1), 0);
    }
}

static void sort_by_place(Slice *slice, Body **bodies, size_t count) {
    uint32_t *bins = memory_allocate(&slice->scratch, count, sizeof *bins), starts[BINS + 1] = {0};
    Body **sorted = memory_allocate(&slice->scratch, count, sizeof *sorted);
    if (bins && sorted) {
        find_bins(bodies, count, bins);
        for (size_t i = 0; i < count; i++) starts[bins[i] + 1]++;
        for (int bin = 0; bin < BINS; bin++) starts[bin + 1] += starts[bin];
        for (size_t i = 0; i < count; i++) sorted[starts[bins[i]]++] = bodies[i];
        memcpy(bodies, sorted, count * sizeof *bodies);
    } else slice->out_of_memory = true;
    memory_free(&slice->scratch, bins, count, sizeof *bins);
    memory_free(&slice->scratch, sorted, count, sizeof *sorted);
}

/// Room for what a pile usually needs, so that stages seldom have to stop for more.
static void furnish(Slice *slice, Zone *zone) {
    size_t members = zone->end - zone->first;
    if (members < LEAST_MEMBERS) return;
    slice_reserve(slice, &zone->inner.pairs, &zone->inner.capacity, 6 * members, sizeof(Pair));
    slice_reserve(slice, &zone->outer.pairs, &zone->outer.capacity, members / 2, sizeof(Pair));
    slice_reserve(slice, &zone->rests.rests, &zone->rests.capacity, members / 2, sizeof(Rest));
    slice_reserve(slice, &zone->old_rests.rests, &zone->old_rests.capacity, members / 2, sizeof(Rest));
    slice_reserve(slice, &zone->hits, &zone->hit_capacity, members / 2, sizeof(LobHit));
}

void cut_zones(Crowd *crowd, Body **bodies) {
    Slice *slice = crowd->slice;
    int count = zones_for(crowd->count);
    crowd->zones = memory_allocate(&slice->scratch, (size_t)count, sizeof(Zone));
    if (!crowd->zones) {
        slice->out_of_memory = true;
        return;
    }
    crowd->zone_count = count;
    if (count > 1) sort_by_place(slice, bodies, crowd->count);
    for (int i = 0; i < count; i++) {
        crowd->zones[i].first = (uint32_t)(crowd->count * i / count);
        crowd->zones[i].end = (uint32_t)(crowd->count * (i + 1) / count);
        furnish(slice, &crowd->zones[i]);
    }
}

static void close_zone(Slice *slice, const Zone *zone) {
    for (size_t i = 0; i < zone->hit_count; i++) slice_add_hit(slice, zone->hits[i]);
    memory_free(&slice->scratch, zone->inner.pairs, zone->inner.capacity, sizeof(Pair));
    memory_free(&slice->scratch, zone->outer.pairs, zone->outer.capacity, sizeof(Pair));
    memory_free(&slice->scratch, zone->rests.rests, zone->rests.capacity, sizeof(Rest));
    memory_free(&slice->scratch, zone->old_rests.rests, zone->old_rests.capacity, sizeof(Rest));
    memory_free(&slice->scratch, zone->hits, zone->hit_capacity, sizeof(LobHit));
}

void close_zones(Crowd *crowd) {
    for (int i = 0; i < crowd->zone_count; i++) close_zone(crowd->slice, &crowd->zones[i]);
    close_zone(crowd->slice, &crowd->seam);
    memory_free(&crowd->slice->scratch, crowd->zones, (size_t)crowd->zone_count, sizeof(Zone));
}

typedef struct Shift {
    Crowd *crowd;
    Zone *zones;
    int count;
    Stage *const *stages;
} Shift;

/// The outer zones come first, as walls may make them the longest.
static void work_on(void *data, int index) {
    const Shift *shift = data;
    Zone *zone = &shift->zones[index % 2 ? shift->count - 1 - index / 2 : index / 2];
    for (; shift->stages[zone->stage]; zone->stage++, zone->done = 0) {
        shift->stages[zone->stage](shift->crowd, zone);
        if (zone->need.size > 0) return;
    }
}

/// Returns whether there was one.
static bool meet_need(Slice *slice, Zone *zone) {
    Need need = zone->need;
    zone->need.size = 0;
    if (need.size > 0) slice_reserve(slice, need.items, need.capacity, need.needed, need.size);
    return need.size > 0;
}

static void run_shift(Shift shift) {
    Slice *slice = shift.crowd->slice;
    int count = shift.count;
    for (int i = 0; i < count; i++) shift.zones[i].stage = 0;
    for (bool unfinished = true; unfinished && !slice->out_of_memory;) {
        parallel_for(&slice->scratch, work_on, &shift, count);
        unfinished = false;
        for (int i = 0; i < count; i++) unfinished |= meet_need(slice, &shift.zones[i]);
    }
}

void in_zones(Crowd *crowd, Stage *const *stages) {
    run_shift((Shift){crowd, crowd->zones, crowd->zone_count, stages});
}

void on_seam(Crowd *crowd, Stage *stage) {
    if (crowd->seam.inner.count > 0) run_shift((Shift){crowd, &crowd->seam, 1, (Stage *const[]){stage, NULL}});
}
