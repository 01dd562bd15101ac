/// Where a script's time went, as counts of samples by line and by call. It lives outside the heap.
#ifndef SCENE_CORE_PROFILE_H
#define SCENE_CORE_PROFILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PROFILE_TEXT_SIZE = 128 };

typedef struct ProfileEntry {
    char *name; ///< A file's path, or a call as a user writes it.
    int line;   ///< 0 for a call.
    int64_t samples;
    char text[PROFILE_TEXT_SIZE]; ///< The start of the line; whoever has the files fills it in.
} ProfileEntry;

typedef struct Tally {
    ProfileEntry *entries;
    size_t count, capacity;
} Tally;

/// Starts zeroed.
typedef struct Profile {
    Tally lines, calls;
    int64_t samples; ///< All of them, even those with no line or no call.
    int64_t runs;    ///< The ticks or set-ups that were sampled...
    double seconds;  ///< ...and the time that they took.
} Profile;

/// Where a script was. `path` and `call` may each be NULL.
typedef struct Sample {
    const char *path;
    int line;
    const char *call;
} Sample;

/// Counts the sample `weight` times. If memory is short, it counts only toward the total.
void profile_add(Profile *profile, Sample sample, int weight);
/// Puts the entries with the most samples first.
void profile_sort(Profile *profile);
/// From 0 to 1.
double profile_share(const Profile *profile, const ProfileEntry *entry);
/// The entry's share of the mean time of a run.
double profile_seconds(const Profile *profile, const ProfileEntry *entry);
/// Leaves it empty.
void profile_free(Profile *profile);

#endif
