#include "physics/solver/contact_cache.h"

#include "physics/solver/state/zones.h"

#include <string.h>

void place_contacts(const Group *group, size_t *size) {
    for (int i = 0; i < group->zone_count; i++) {
        group->zones[i].first_cached = (uint32_t)*size;
        *size += group->zones[i].contacts.count;
    }
}

static void copy_words(uint32_t *to, size_t offset, const uint32_t *from, size_t count) {
    if (count > 0) memcpy(to + offset, from, count * sizeof *to);
}

static void copy_contacts(Group *group, Zone *zone) {
    copy_words(group->slice->world->contact_cache, zone->first_cached, zone->contacts.words, zone->contacts.count);
}

/// They are to follow `size` words.
static void collect_sleepers_contacts(Slice *slice, ContactStream *kept, size_t size) {
    EACH (Body, body, &slice->world->bodies) {
        Range old = body->contacts;
        if (old.count == 0 || slice->statuses[body->slot.index].mode == MODE_SUBSTEPPED) continue;
        if (!slice_reserve(slice, &kept->words, &kept->capacity, kept->count + old.count, sizeof *kept->words)) return;
        copy_words(kept->words, kept->count, slice->world->contact_cache + old.first, old.count);
        body->contacts.first = (uint32_t)(size + kept->count);
        kept->count += old.count;
    }
}

void replace_contact_cache(Slice *slice, Group *groups, int group_count, size_t size) {
    LobWorld *world = slice->world;
    ContactStream sleepers = {0};
    if (slice->sleeper_count > 0 && !slice->out_of_memory) collect_sleepers_contacts(slice, &sleepers, size);
    slice->out_of_memory =
        slice->out_of_memory || !memory_reserve(world->context, &world->contact_cache, &world->contact_cache_capacity,
                                                size + sleepers.count, sizeof(uint32_t));
    for (int i = 0; i < group_count; i++) IN_ZONES(&groups[i], copy_contacts);
    if (!slice->out_of_memory) copy_words(world->contact_cache, size, sleepers.words, sleepers.count);
    else
        EACH (Body, body, &world->bodies) body->contacts.count = 0;
}
