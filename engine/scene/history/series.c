#include "scene/history/series.h"

#include "base/context.h"
#include "base/error.h"
#include "platform/strings.h"

#include <stdlib.h>
#include <string.h>

/// For all series together, since traces and plots live outside the scene's `--memory`.
enum { MAX_MEGABYTES = 2048 };

Series *series_find(const SeriesList *list, SeriesKey key) {
    for (Series *series = list->items; series < list->items + list->count; series++)
        if (series->width == key.width && series->is_pinned == key.is_pinned && strcmp(series->name, key.name) == 0)
            return series;
    return NULL;
}

static Series *find_or_add(SeriesList *list, SeriesKey key) {
    Series *series = series_find(list, key);
    if (series || !memory_reserve(NULL, &list->items, &list->capacity, list->count + 1, sizeof *series)) return series;
    list->items[list->count] = (Series){string_duplicate(key.name), key.width, key.is_pinned};
    return list->items[list->count].name ? &list->items[list->count++] : NULL;
}

size_t series_bytes(const SeriesList *list) {
    size_t bytes = 0;
    for (size_t i = 0; i < list->count; i++)
        bytes += list->items[i].samples.count * list->items[i].width * sizeof(double);
    return bytes;
}

/// How many ticks must be added for the samples to include `tick`.
static size_t ticks_to_add(const Samples *samples, Tick tick) {
    if (samples->count == 0) return 1;
    Tick last = samples->first + (Tick)samples->count - 1;
    return tick < samples->first ? samples->first - tick : tick > last ? tick - last : 0;
}

/// Extends the samples to include `tick`, filling with NaN.
static bool extend_to(Samples *samples, int width, Tick tick) {
    if (samples->count == 0) samples->first = tick;
    size_t old = samples->count, count = old + ticks_to_add(samples, tick);
    size_t before = tick < samples->first ? count - old : 0;
    if (count == old) return true;
    if (!memory_reserve(NULL, &samples->values, &samples->capacity, count, width * sizeof(double))) return false;
    if (before > 0) memmove(samples->values + before * width, samples->values, old * width * sizeof(double));
    double *fresh = samples->values + (before > 0 ? 0 : old * width);
    for (size_t i = 0; i < (count - old) * width; i++) fresh[i] = NAN;
    samples->first -= (Tick)before;
    samples->count = count;
    return true;
}

bool series_record(SeriesList *list, SeriesKey key, Tick tick, const double *values, LobError *error) {
    int width = key.width;
    if (list->count >= MAX_SERIES && !series_find(list, key))
        return error_set(error, "a scene may have at most %d traces and plots", MAX_SERIES);
    Series *series = find_or_add(list, key);
    size_t growth = series ? ticks_to_add(&series->samples, tick) * width * sizeof(double) : 0;
    if (growth > 0 && series_bytes(list) + growth > (size_t)MAX_MEGABYTES << 20)
        return error_set(error, "traces and plots may hold at most %d MB", MAX_MEGABYTES);
    if (!series || !extend_to(&series->samples, width, tick)) return error_no_memory(error);
    if (growth > 0) series->is_removed = false;
    memcpy(series->samples.values + (tick - series->samples.first) * width, values, width * sizeof(double));
    return true;
}

const double *samples_at(const Samples *samples, int width, Tick tick) {
    if (tick < samples->first || (size_t)(tick - samples->first) >= samples->count) return NULL;
    const double *values = samples->values + (tick - samples->first) * width;
    return isnan(values[0]) ? NULL : values;
}

static void free_samples(Samples *samples) {
    free(samples->values);
    *samples = (Samples){0};
}

static void drop_empty(SeriesList *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        Series series = list->items[i];
        if (series.samples.count > 0 || series.ghost.count > 0) {
            list->items[kept++] = series;
            continue;
        }
        free(series.name);
        free_samples(&series.samples);
    }
    list->count = kept;
}

bool series_is_shown(const Series *series, Tick tick) {
    return !series->is_removed || tick < series->samples.first + (Tick)series->samples.count - 1;
}

void series_remove(SeriesList *list, size_t index) {
    list->items[index].is_removed = true;
    free_samples(&list->items[index].ghost);
    drop_empty(list);
}

void series_delete(SeriesList *list, size_t index) {
    list->items[index].samples.count = 0;
    series_remove(list, index);
}

void series_truncate(SeriesList *list, Tick last) {
    list->first_forgotten = tick_min(list->first_forgotten, last + 1);
    marks_truncate(&list->marks, last);
    for (size_t i = 0; i < list->count; i++) {
        Samples *samples = &list->items[i].samples;
        size_t count = last < samples->first ? 0 : (size_t)(last - samples->first) + 1;
        if (count < samples->count) samples->count = count;
    }
    drop_empty(list);
}

void series_keep_ghosts(SeriesList *list, Tick first) {
    for (size_t i = 0; i < list->count; i++) {
        Series *series = &list->items[i];
        Tick end = series->samples.first + (Tick)series->samples.count;
        Tick start = first > series->samples.first ? first : series->samples.first;
        free_samples(&series->ghost);
        if (series->width != 3 || start >= end) continue;
        if (!extend_to(&series->ghost, 3, start) || !extend_to(&series->ghost, 3, end - 1)) continue;
        memcpy(series->ghost.values, series->samples.values + (start - series->samples.first) * 3,
               (end - start) * 3 * sizeof(double));
    }
}

void series_start_over(SeriesList *list, SeriesList *fresh) {
    series_truncate(list, -1);
    Marks old = list->marks;
    list->marks = fresh->marks;
    fresh->marks = old;
    for (size_t i = 0; i < fresh->count; i++) {
        Series *series = find_or_add(list, series_key(&fresh->items[i]));
        if (!series) continue;
        Samples spare = series->samples;
        series->samples = fresh->items[i].samples;
        series->is_removed = false;
        fresh->items[i].samples = spare;
    }
}

void series_drop_ghosts(SeriesList *list) {
    for (size_t i = 0; i < list->count; i++) free_samples(&list->items[i].ghost);
    drop_empty(list);
}

bool series_copy(SeriesList *copy, const SeriesList *list, size_t max_bytes) {
    *copy = (SeriesList){0};
    size_t bytes = series_bytes(list);
    double share = bytes > max_bytes ? (double)max_bytes / (double)bytes : 1;
    for (size_t i = 0; i < list->count; i++) {
        const Series *series = &list->items[i];
        Series *place = find_or_add(copy, series_key(series));
        if (!place) return false;
        size_t count = (size_t)(share * (double)series->samples.count), skipped = series->samples.count - count;
        place->is_removed = series->is_removed;
        place->samples = (Samples){series->samples.first + (Tick)skipped, count, count};
        if (count > 0 && !memory_duplicate(&place->samples.values, series->samples.values + skipped * series->width,
                                           count * series->width * sizeof(double)))
            return false;
    }
    return marks_copy(&copy->marks, &list->marks);
}

void series_free(SeriesList *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].name);
        free(list->items[i].samples.values);
        free(list->items[i].ghost.values);
    }
    free(list->items);
    marks_free(&list->marks);
    *list = (SeriesList){0};
}
