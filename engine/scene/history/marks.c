#include "scene/history/marks.h"

#include "base/context.h"
#include "base/error.h"
#include "platform/strings.h"

#include <stdlib.h>
#include <string.h>

static const char *find_or_add_name(Marks *marks, const char *name, LobError *error) {
    for (size_t i = 0; i < marks->name_count; i++)
        if (strcmp(marks->names[i], name) == 0) return marks->names[i];
    if (marks->name_count == MAX_MARK_NAMES) {
        error_set(error, "marks may have at most %d names", MAX_MARK_NAMES);
        return NULL;
    }
    bool has_room = memory_reserve(NULL, &marks->names, &marks->name_capacity, marks->name_count + 1, sizeof(char *));
    char *copy = has_room ? string_duplicate(name) : NULL;
    if (copy) marks->names[marks->name_count++] = copy;
    else error_no_memory(error);
    return copy;
}

size_t marks_up_to(const Marks *marks, Tick tick) {
    return tick_count_up_to(marks->items, marks->count, sizeof(Mark), tick);
}

bool marks_have(const Marks *marks, const char *name, Tick tick) {
    for (size_t i = marks_up_to(marks, tick); i-- > 0 && marks->items[i].tick == tick;)
        if (strcmp(marks->items[i].name, name) == 0) return true;
    return false;
}

bool marks_add(Marks *marks, const char *name, Tick tick, LobError *error) {
    Mark mark = {tick, find_or_add_name(marks, name, error), !marks_have(marks, name, tick - 1)};
    if (!mark.name) return false;
    if (marks_have(marks, name, tick)) return true;
    if (marks->count == MAX_MARKS) return error_set(error, "a run may have at most %d marks", MAX_MARKS);
    if (!memory_reserve(NULL, &marks->items, &marks->capacity, marks->count + 1, sizeof mark))
        return error_no_memory(error);
    size_t place = marks_up_to(marks, tick);
    memmove(&marks->items[place + 1], &marks->items[place], (marks->count++ - place) * sizeof mark);
    marks->items[place] = mark;
    return true;
}

const Mark *marks_next_onset(const Marks *marks, const char *name, Tick tick) {
    for (size_t i = marks_up_to(marks, tick); i < marks->count; i++) {
        const Mark *mark = &marks->items[i];
        if (mark->is_onset && (!name || strcmp(mark->name, name) == 0)) return mark;
    }
    return NULL;
}

void marks_truncate(Marks *marks, Tick last) {
    marks->count = marks_up_to(marks, last);
}

bool marks_copy(Marks *copy, const Marks *marks) {
    *copy = (Marks){0};
    for (size_t i = 0; i < marks->count; i++)
        if (!marks_add(copy, marks->items[i].name, marks->items[i].tick, NULL)) return false;
    return true;
}

void marks_free(Marks *marks) {
    for (size_t i = 0; i < marks->name_count; i++) free(marks->names[i]);
    free(marks->names);
    free(marks->items);
    *marks = (Marks){0};
}
