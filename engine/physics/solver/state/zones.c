#include "physics/solver/state/zones.h"

/// More zones would leave more of the contacts to the seams.
enum { BODIES_PER_ZONE = 1024 };

static int zones_for(size_t bodies) {
    size_t zones = bodies < MIN_THREADED_BODIES ? 1 : 2;
    while (zones < MAX_ZONES && bodies >= 2 * zones * zones * BODIES_PER_ZONE) zones *= 2;
    return (int)zones;
}

void open_zones(Group *group) {
    int count = zones_for(group->count);
    group->zones = slice_take_zeroed(group->slice, 2 * (size_t)count, sizeof(Zone));
    if (!group->zones) return;
    group->zone_count = count;
    for (int i = 0; i < 2 * count; i++) {
        Zone *zone = &group->zones[i];
        zone->nobody = group->count + (uint32_t)i;
        if (i >= count) continue;
        zone->first = (uint32_t)((size_t)group->count * i / count);
        zone->end = (uint32_t)((size_t)group->count * (i + 1) / count);
    }
}

void report_zone_hits(const Group *group) {
    for (int i = 0; i < 2 * group->zone_count; i++)
        for (size_t k = 0; k < group->zones[i].hits.count; k++)
            slice_add_hit(group->slice, group->zones[i].hits.items[k]);
}

typedef struct Round {
    Group *group;
    Zone *zones;
    int count;
    Stage *const *stages;
} Round;

/// The outer zones come first, as walls may make them the longest.
static void work_on(void *data, int index) {
    const Round *round = data;
    Zone *zone = &round->zones[index % 2 ? round->count - 1 - index / 2 : index / 2];
    for (; round->stages[zone->stage]; zone->stage++, zone->done = 0) {
        round->stages[zone->stage](round->group, zone);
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

static void run_round(Round round) {
    Slice *slice = round.group->slice;
    for (int i = 0; i < round.count; i++) round.zones[i].stage = 0;
    for (bool unfinished = true; unfinished && !slice->out_of_memory;) {
        parallel_for(&slice->scratch, work_on, &round, round.count);
        unfinished = false;
        for (int i = 0; i < round.count; i++) unfinished |= meet_need(slice, &round.zones[i]);
    }
}

void in_zones(Group *group, Stage *const *stages) {
    run_round((Round){group, group->zones, group->zone_count, stages});
}

void in_seams(Group *group, Stage *const *stages) {
    if (group->zone_count == 1) return;
    run_round((Round){group, group->zones + group->zone_count, group->zone_count - 1, stages});
    run_round((Round){group, zones_end(group) - 1, 1, stages});
}
