#include "physics/solver/contacts/schedule.h"

#include "physics/solver/state/batch.h"

#include <string.h>

/// So many contacts are coloured at a time, which keeps their bodies in the cache from one colour to the next.
enum { BLOCK = 4096 };
/// A contact that gets the last colour has a batch to itself.
enum { COLORS = 48, LAST_COLOR = COLORS - 1 };
/// Batches are of contacts that cost about the same: those that turn nothing, those that bore no load, and those of
/// one, two or more points.
enum { CLASS_LINEAR, CLASS_IDLE, CLASS_ONE_POINT, CLASSES = 5 };
enum { CROSSING = SIDE_COUNT };

void list_zone_contacts(Group *group, Zone *zone) {
    (void)group;
    const uint32_t *words = zone->contacts.words;
    for (size_t i = 0; zone->done == 0 && i < COUNT_OF(zone->lists); i++) zone->lists[i].count = 0;
    for (; zone->done < zone->contacts.count; zone->done = next_contact(words, (uint32_t)zone->done)) {
        ContactConstraint *contact = contact_at(words, zone->done);
        int list = contact->side == SIDE_BODY && (contact->b < zone->first || contact->b >= zone->end) ? CROSSING
                                                                                                       : contact->side;
        if (!HAS_ROOM(zone, zone->lists[list], 1)) return;
        zone->lists[list].items[zone->lists[list].count++] = contact;
    }
}

static uint32_t middle_of(const Zone *zone) {
    return zone->first + (zone->end - zone->first) / 2;
}

/// Each seam but the last has the bodies from the middle of one zone to the middle of the next.
static bool belongs_to_seam(const Group *group, int seam, const ContactConstraint *contact) {
    if (seam < 0 || seam >= group->zone_count - 1) return false;
    uint32_t first = middle_of(&group->zones[seam]), end = middle_of(&group->zones[seam + 1]);
    return contact->a >= first && contact->a < end && contact->b >= first && contact->b < end;
}

void list_seam_contacts(Group *group, Zone *zone) {
    int seam = (int)(zone - group->zones) - group->zone_count;
    bool last = seam == group->zone_count - 1;
    zone->lists[SIDE_BODY].count = 0;
    for (int i = last ? 0 : seam; i < (last ? group->zone_count : seam + 2); i++) {
        const Zone *from = &group->zones[i];
        if (!HAS_ROOM(zone, zone->lists[SIDE_BODY], from->lists[CROSSING].count)) return;
        for (size_t k = 0; k < from->lists[CROSSING].count; k++) {
            ContactConstraint *contact = from->lists[CROSSING].items[k];
            if (last ? !belongs_to_seam(group, i - 1, contact) && !belongs_to_seam(group, i, contact)
                     : belongs_to_seam(group, seam, contact))
                zone->lists[SIDE_BODY].items[zone->lists[SIDE_BODY].count++] = contact;
        }
    }
}

/// Gives each contact its colour and class as one key, and counts those of each. Returns the number of keys in use.
static int color_block(const Group *group, ContactConstraint *const *contacts, int count, uint8_t *keys, int *counts) {
    int used = 0;
    for (int i = 0; i < count; i++) {
        const ContactConstraint *contact = contacts[i];
        uint32_t a = contact->a, b = contact->side == SIDE_BODY ? contact->b : a;
        int color = __builtin_ctzll(~(group->colors[a] | group->colors[b]));
        uint64_t bit = color < LAST_COLOR ? UINT64_C(1) << color : 0;
        group->colors[a] |= bit;
        group->colors[b] |= bit;
        int by_points = CLASS_ONE_POINT + (contact->point_count > 1) + (contact->point_count > 2);
        keys[i] = (uint8_t)(color * CLASSES + (!contact->turning  ? CLASS_LINEAR
                                               : contact->pressed ? by_points
                                                                  : CLASS_IDLE));
        for (; used <= keys[i]; used++) counts[used] = 0;
        counts[keys[i]]++;
    }
    for (int i = 0; i < count; i++) {
        group->colors[contacts[i]->a] = 0;
        if (contacts[i]->side == SIDE_BODY) group->colors[contacts[i]->b] = 0;
    }
    return used;
}

static void add_lane(BatchPlan *plan, ContactConstraint *contact) {
    BatchLayout *layout = &plan->layout;
    plan->contacts[plan->lane_count++] = contact;
    if (contact->point_count > layout->point_count) layout->point_count = contact->point_count;
    layout->side = contact->side;
    layout->turning = contact->turning;
    layout->rolling |= contact->rolling_arm > 0;
    layout->friction |= contact->friction > 0 || layout->rolling;
    layout->twist = layout->rolling || (layout->friction && layout->point_count > 1);
}

/// False if the zone must wait for room.
static bool plan_block(const Group *group, Zone *zone, ContactConstraint *const *contacts, int count) {
    uint8_t keys[BLOCK];
    int places[COLORS * CLASSES], used = color_block(group, contacts, count, keys, places), plan_count = 0;
    for (int key = 0; key < used; key++) {
        int needed = key / CLASSES == LAST_COLOR ? places[key] : (places[key] + BATCH_LANES - 1) / BATCH_LANES;
        places[key] = plan_count;
        plan_count += needed;
    }
    if (!HAS_ROOM(zone, zone->plans, plan_count)) return false;
    BatchPlan *plans = memset(zone->plans.items + zone->plans.count, 0, (size_t)plan_count * sizeof *plans);
    for (int i = 0; i < count; i++) {
        BatchPlan *plan = &plans[places[keys[i]]];
        add_lane(plan, contacts[i]);
        places[keys[i]] += plan->lane_count == BATCH_LANES || keys[i] / CLASSES == LAST_COLOR;
    }
    zone->plans.count += (size_t)plan_count;
    return true;
}

void plan_batches(Group *group, Zone *zone) {
    if (zone->done == 0) zone->plans.count = 0;
    size_t block = 0;
    for (Side side = 0; side < SIDE_COUNT; side++)
        for (size_t first = 0, count = zone->lists[side].count; first < count; first += BLOCK) {
            if (block++ < zone->done) continue;
            if (!plan_block(group, zone, zone->lists[side].items + first,
                            count - first < BLOCK ? (int)(count - first) : BLOCK))
                return;
            zone->done++;
        }
    size_t size = 0;
    for (size_t i = 0; i < zone->plans.count; i++) {
        BatchPlan *plan = &zone->plans.items[i];
        plan->offset = size;
        size += batch_size(plan->layout);
    }
    HAS_ROOM(zone, zone->batches, size);
}
