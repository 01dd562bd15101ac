#include "scene/core/profile.h"

#include "base/context.h"
#include "base/sort.h"
#include "platform/strings.h"

#include <stdlib.h>
#include <string.h>

static void tally_add(Tally *tally, const char *name, int line, int weight) {
    for (size_t i = 0; i < tally->count; i++) {
        ProfileEntry *entry = &tally->entries[i];
        if (entry->line != line || strcmp(entry->name, name) != 0) continue;
        entry->samples += weight;
        return;
    }
    if (!memory_reserve(NULL, &tally->entries, &tally->capacity, tally->count + 1, sizeof(ProfileEntry))) return;
    char *copy = string_duplicate(name);
    if (copy) tally->entries[tally->count++] = (ProfileEntry){copy, line, weight};
}

void profile_add(Profile *profile, Sample sample, int weight) {
    profile->samples += weight;
    if (sample.path) tally_add(&profile->lines, sample.path, sample.line, weight);
    if (sample.call) tally_add(&profile->calls, sample.call, 0, weight);
}

static int compare_entries(const void *first, const void *second) {
    const ProfileEntry *a = first, *b = second;
    if (a->samples != b->samples) return a->samples > b->samples ? -1 : 1;
    int names = strcmp(a->name, b->name);
    return names != 0 ? names : a->line - b->line;
}

static void tally_sort(Tally *tally) {
    stable_sort(tally->entries, tally->count, sizeof(ProfileEntry), compare_entries);
}

void profile_sort(Profile *profile) {
    tally_sort(&profile->lines);
    tally_sort(&profile->calls);
}

double profile_share(const Profile *profile, const ProfileEntry *entry) {
    return (double)entry->samples / (double)profile->samples;
}

double profile_seconds(const Profile *profile, const ProfileEntry *entry) {
    return profile_share(profile, entry) * profile->seconds / (double)profile->runs;
}

static void tally_free(Tally *tally) {
    for (size_t i = 0; i < tally->count; i++) free(tally->entries[i].name);
    free(tally->entries);
}

void profile_free(Profile *profile) {
    tally_free(&profile->lines);
    tally_free(&profile->calls);
    *profile = (Profile){0};
}
