#include "physics/solver/contact_cache.h"

#include "physics/solver/state/zones.h"

#include <string.h>

static bool is_kept(const ContactConstraint *contact) {
    return contact->touching || contact->allowance > 0;
}

/// Leaves in `first_kept` how many words the zone has to keep.
static void count_kept(Group *group, Zone *zone) {
    (void)group;
    const uint32_t *words = zone->contacts.words;
    zone->first_kept = 0;
    for (uint32_t i = 0; i < zone->contacts.count; i = next_contact(words, i))
        zone->first_kept += is_kept(contact_at(words, i)) * contact_words(contact_at(words, i)->point_count);
}

static void copy_kept(Group *group, Zone *zone) {
    const ContactStream *kept = group->shared;
    const uint32_t *words = zone->contacts.words;
    uint32_t end = (uint32_t)zone->first_kept;
    for (const SolverBody *body = group->bodies + zone->first; body < group->bodies + zone->end; body++) {
        uint32_t first = end;
        for (uint32_t i = body->contacts.first, next; i < body->contacts.first + body->contacts.count; i = next) {
            next = next_contact(words, i);
            if (!is_kept(contact_at(words, i))) continue;
            memcpy(kept->words + end, words + i, (next - i) * sizeof *words);
            end += next - i;
        }
        body->body->contacts = (Range){first, end - first};
    }
}

void keep_contacts(Group *group, ContactStream *kept) {
    IN_ZONES(group, count_kept);
    for (Zone *zone = group->zones; zone < group->zones + group->zone_count; zone++) {
        size_t count = zone->first_kept;
        zone->first_kept = kept->count;
        kept->count += count;
    }
    slice_reserve(group->slice, &kept->words, &kept->capacity, kept->count, sizeof *kept->words);
    group->shared = kept;
    IN_ZONES(group, copy_kept);
}

static void keep_sleepers_contacts(Slice *slice, ContactStream *kept) {
    EACH (Body, body, &slice->world->bodies) {
        Range old = body->contacts;
        if (old.count == 0 || slice->statuses[body->slot.index].mode == MODE_SUBSTEPPED) continue;
        if (!slice_reserve(slice, &kept->words, &kept->capacity, kept->count + old.count, sizeof *kept->words)) return;
        memcpy(kept->words + kept->count, slice->world->contact_cache + old.first, old.count * sizeof *kept->words);
        body->contacts.first = (uint32_t)kept->count;
        kept->count += old.count;
    }
}

void replace_contact_cache(Slice *slice, ContactStream *kept) {
    LobWorld *world = slice->world;
    if (slice->sleeper_count > 0 && !slice->out_of_memory) keep_sleepers_contacts(slice, kept);
    slice->out_of_memory =
        slice->out_of_memory || !memory_reserve(world->context, &world->contact_cache, &world->contact_cache_capacity,
                                                kept->count, sizeof *kept->words);
    if (slice->out_of_memory)
        EACH (Body, body, &world->bodies) body->contacts.count = 0;
    else if (kept->count > 0) memcpy(world->contact_cache, kept->words, kept->count * sizeof *kept->words);
    memory_free(&slice->scratch, kept->words, kept->capacity, sizeof *kept->words);
}
