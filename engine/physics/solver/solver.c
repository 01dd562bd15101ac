/// The solver's steps in one slice:
///
/// 1. Find its bodies (candidates.c), and the pairs that may touch (pairs.c).
/// 2. Choose each island's substeps (paces.c). Islands with the same pace make one group. A body that can touch nothing
///    just flies (flyers.c).
/// 3. Take each group through its substeps (substeps.c), with its contacts (contacts/) and links (links/).
/// 4. Write the bodies back (settle.c), and keep their contacts for the next slice (contact_cache.c).
///
/// If memory runs short, a group's bodies stay as they joined.
#include "physics/solver/solver.h"

#include "physics/solver/candidates.h"
#include "physics/solver/contact_cache.h"
#include "physics/solver/flyers.h"
#include "physics/solver/settle.h"
#include "physics/solver/state/batch.h"
#include "physics/solver/state/poses.h"
#include "physics/solver/substeps.h"

/// The flyers are sorted as one more group, after the others.
enum { FLYERS = 2 * LEVEL_LIMIT, GROUP_LIMIT, BINS = 1024 };
/// A moving collider pushes with up to this many times the impulse that would stop or start a whole island.
#define CRUSH_FACTOR 2
/// No contact carries more than this many times its island's weight, and the force that would stop it in a substep.
#define MAX_LOAD_FACTOR 16

/// The candidates by group and then by place, with each one's partners.
typedef struct Order {
    const Candidates *candidates;
    uint32_t *sorted, *ranks;
    uint32_t *partners, *first_partners;
    uint32_t group_ends[GROUP_LIMIT];
} Order;

static int group_of(Pace pace) {
    return pace.flies ? FLYERS : 2 * pace.level + pace.tracked;
}

/// From 0 up to BINS, along the axis on which the bodies spread farthest.
static void find_bins(const Candidate *bodies, size_t count, uint32_t *bins) {
    enum { SAMPLES = 64 };
    LobVec3 mean = {0, 0, 0}, spread = {0, 0, 0};
    for (size_t i = 0; i < SAMPLES; i++)
        mean = lob_vec3_add_scaled(mean, bodies[i * (count - 1) / (SAMPLES - 1)].origin, 1.0 / SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        LobVec3 offset = lob_vec3_sub(bodies[i * (count - 1) / (SAMPLES - 1)].origin, mean);
        spread = lob_vec3_add_scaled(spread, lob_vec3_abs(offset), 1.0 / SAMPLES);
    }
    double widest = largest_component(spread), per_metre = BINS / (6 * greater(widest, 1e-9));
    int axis = spread.x == widest ? 0 : spread.z == widest ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        double offset = lob_vec3_component(bodies[i].origin, axis) - lob_vec3_component(mean, axis);
        bins[i] = (uint32_t)clamped(offset * per_metre + BINS / 2.0, 0, BINS - 1);
    }
}

/// A counting sort. `ranks` holds each body's key until it holds its rank.
static void sort_bodies(Order *order) {
    const Candidates *candidates = order->candidates;
    uint32_t count = (uint32_t)candidates->bodies.count, bins = count < MIN_THREADED_BODIES ? 1 : BINS;
    uint32_t *starts = slice_take_zeroed(candidates->slice, GROUP_LIMIT * bins + 1, sizeof *starts),
             *ranks = order->ranks;
    if (!starts) return;
    if (bins > 1) find_bins(candidates->bodies.items, count, ranks);
    for (uint32_t i = 0; i < count; i++) starts[(ranks[i] += (uint32_t)group_of(candidates->paces[i]) * bins) + 1]++;
    for (uint32_t key = 0; key < GROUP_LIMIT * bins; key++) starts[key + 1] += starts[key];
    for (uint32_t i = 0; i < GROUP_LIMIT; i++) order->group_ends[i] = starts[(i + 1) * bins];
    for (uint32_t i = 0; i < count; i++) order->sorted[ranks[i] = starts[ranks[i]]++] = i;
}

static void list_partners(const Order *order) {
    const Candidates *candidates = order->candidates;
    uint32_t *firsts = order->first_partners;
    EACH_PAIR (pair, candidates) firsts[order->ranks[pair->a]]++;
    for (size_t i = 0; i < candidates->bodies.count; i++) firsts[i + 1] += firsts[i];
    EACH_PAIR (pair, candidates) order->partners[--firsts[order->ranks[pair->a]]] = order->ranks[pair->b];
}

static void start_bodies(Group *group, Zone *zone) {
    const Order *order = group->shared;
    for (uint32_t i = zone->first; i < zone->end; i++) {
        uint32_t rank = group->first + i, index = order->sorted[rank];
        if (i + LOOK_AHEAD < zone->end)
            fetch_early(order->candidates->bodies.items[order->sorted[rank + LOOK_AHEAD]].body);
        const Pace *pace = &order->candidates->paces[index];
        start_solver_body(group, i, order->candidates->bodies.items[index].body, pace->heft);
        SolverBody *body = &group->bodies[i];
        body->partners =
            (Range){order->first_partners[rank], order->first_partners[rank + 1] - order->first_partners[rank]};
        body->crush_mass = CRUSH_FACTOR * pace->mass;
        body->island_speed = pace->speed;
        body->max_force = pace->driven ? INFINITY : MAX_LOAD_FACTOR * pace->mass * pace->speed * BASE_RATE;
        group->slice->statuses[body->slot].solver_index = rank;
        group->colors[i] = 0;
        zone->acceleration = greater(zone->acceleration, largest_component(group->drives[i].acceleration));
    }
}

/// Room for what a pile usually needs, so that stages seldom have to stop for more.
static void furnish_zones(const Group *group, const Order *order) {
    Slice *slice = group->slice;
    for (Zone *zone = group->zones; zone < group->zones + group->zone_count; zone++) {
        size_t bodies = zone->end - zone->first;
        size_t pairs =
            order->first_partners[group->first + zone->end] - order->first_partners[group->first + zone->first];
        slice_reserve(slice, &zone->contacts.words, &zone->contacts.capacity, (pairs + bodies) * contact_words(2),
                      sizeof(uint32_t));
        SLICE_RESERVE(slice, zone->lists[SIDE_BODY], pairs);
        SLICE_RESERVE(slice, zone->lists[SIDE_STILL], bodies);
        SLICE_RESERVE(slice, zone->plans, (pairs + bodies) / 3 + 8);
        SLICE_RESERVE(slice, zone->hits, bodies / 4 + 16);
        if (group->zone_count > 1) SLICE_RESERVE(slice, zone->lists[SIDE_COUNT], pairs / 8);
    }
}

static void open_group(Group *group, Order *order) {
    Slice *slice = group->slice;
    open_zones(group);
    size_t count = group->count, nobodies = 2 * (size_t)group->zone_count;
    group->bodies = slice_take(slice, count, sizeof *group->bodies);
    group->motions = slice_take(slice, count + nobodies, sizeof *group->motions);
    group->drives = slice_take(slice, count + nobodies, sizeof *group->drives);
    group->colors = slice_take(slice, count, sizeof *group->colors);
    if (slice->out_of_memory) return;
    furnish_zones(group, order);
    for (size_t i = count; i < count + nobodies; i++) group->motions[i] = (Motion){0}, group->drives[i] = (Drive){0};
    group->shared = order;
    IN_ZONES(group, start_bodies);
    for (int i = 0; i < group->zone_count; i++)
        group->gain = greater(group->gain, group->zones[i].acceleration * group->h);
}

static void run_group(Group *group, Order *order, int key, size_t *cache_size) {
    Slice *slice = order->candidates->slice;
    uint32_t first = key > 0 ? order->group_ends[key - 1] : 0;
    *group = (Group){slice, first, order->group_ends[key] - first, .partners = order->partners, .tracked = key % 2};
    group->substeps = (int)greater(ceil(slice->duration * (BASE_RATE << key / 2) - SUBSTEP_COUNT_TOLERANCE), 1);
    group->h = slice->duration / group->substeps;
    open_group(group, order);
    if (slice->out_of_memory) return;
    run_substeps(group);
    report_zone_hits(group);
    place_contacts(group, cache_size);
    settle_group(group);
}

static void run_groups(const Candidates *candidates) {
    Slice *slice = candidates->slice;
    size_t count = candidates->bodies.count;
    Order order = {candidates, slice_take(slice, count, sizeof(uint32_t)),
                   slice_take_zeroed(slice, count, sizeof(uint32_t)),
                   slice_take(slice, candidates->pair_count, sizeof(uint32_t)),
                   slice_take_zeroed(slice, count + 1, sizeof(uint32_t))};
    if (!slice->out_of_memory) sort_bodies(&order);
    if (slice->out_of_memory) return;
    list_partners(&order);
    Group groups[GROUP_LIMIT];
    int group_count = 0;
    size_t cache_size = 0;
    for (int key = 0; key < FLYERS && !slice->out_of_memory; key++)
        if (order.group_ends[key] > (key > 0 ? order.group_ends[key - 1] : 0))
            run_group(&groups[group_count++], &order, key, &cache_size);
    move_flyers(candidates, order.sorted + order.group_ends[FLYERS - 1],
                (uint32_t)count - order.group_ends[FLYERS - 1]);
    replace_contact_cache(slice, groups, group_count, cache_size);
}

void move_substepped_bodies(Slice *slice) {
    Candidates candidates = {slice};
    gather_candidates(&candidates);
    if (candidates.bodies.count > 0) {
        find_pairs(&candidates);
        choose_paces(&candidates);
        run_groups(&candidates);
    }
}
