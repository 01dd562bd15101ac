#include "scene/params/param_log.h"

#include "base/context.h"

#include <stdlib.h>
#include <string.h>

/// How many are at or before `tick`.
static size_t count_up_to(const ParamLog *log, Tick tick) {
    return tick_count_up_to(log->items, log->count, sizeof(ParamChange), tick);
}

bool param_log_add(ParamLog *log, ParamChange change) {
    if (!memory_reserve(NULL, &log->items, &log->capacity, log->count + 1, sizeof change)) return false;
    size_t place = count_up_to(log, change.tick);
    memmove(&log->items[place + 1], &log->items[place], (log->count++ - place) * sizeof change);
    log->items[place] = change;
    return true;
}

bool param_log_note(ParamLog *log, Tick tick, const Overrides *overrides) {
    param_log_truncate(log, tick - 1);
    Overrides before = {0};
    bool noted = param_log_apply(log, 0, tick, &before);
    for (size_t i = 0; noted && i < before.count; i++) {
        if (override_named(overrides, before.items[i].name)) continue;
        before.items[i].value = (ParamText){""};
        noted = param_log_add(log, (ParamChange){tick, before.items[i]});
    }
    for (size_t i = 0; noted && i < overrides->count; i++) {
        const Override *now = &overrides->items[i], *old = override_named(&before, now->name);
        if (!old || strcmp(old->value.text, now->value.text) != 0)
            noted = param_log_add(log, (ParamChange){tick, *now});
    }
    overrides_free(&before);
    return noted;
}

bool param_log_apply(const ParamLog *log, Tick first, Tick last, Overrides *overrides) {
    for (size_t i = count_up_to(log, first - 1); i < log->count && log->items[i].tick <= last; i++) {
        const Override *override = &log->items[i].override;
        if (!override->value.text[0]) overrides_remove(overrides, override->name);
        else if (!overrides_set(overrides, *override)) return false;
    }
    return true;
}

bool param_log_impose(const ParamLog *log, Tick tick, Overrides *overrides) {
    for (size_t i = count_up_to(log, tick); i < log->count; i++)
        overrides_remove(overrides, log->items[i].override.name);
    return param_log_apply(log, 0, tick, overrides);
}

bool param_log_has_any(const ParamLog *log, Tick first, Tick last) {
    return count_up_to(log, last) > count_up_to(log, first - 1);
}

void param_log_truncate(ParamLog *log, Tick last) {
    log->count = count_up_to(log, last);
}

void param_log_remove(ParamLog *log, const char *name) {
    size_t kept = 0;
    for (size_t i = 0; i < log->count; i++)
        if (strcmp(log->items[i].override.name, name) != 0) log->items[kept++] = log->items[i];
    log->count = kept;
}

bool param_log_copy(ParamLog *copy, const ParamLog *log) {
    *copy = (ParamLog){NULL, log->count, log->count};
    return memory_duplicate(&copy->items, log->items, log->count * sizeof(ParamChange));
}

void param_log_free(ParamLog *log) {
    free(log->items);
    *log = (ParamLog){0};
}
