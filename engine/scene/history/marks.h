/// What `lob.mark` has noted, by tick.
#ifndef SCENE_HISTORY_MARKS_H
#define SCENE_HISTORY_MARKS_H

#include "scene/core/tick.h"

#include <lob/base.h>

enum { MAX_MARK_NAME = 255, MAX_MARK_NAMES = 1024, MAX_MARKS = 10000000 };

typedef struct Mark {
    Tick tick;
    const char *name; ///< One of the list's `names`, so equal names are equal pointers.
    bool is_onset;    ///< The tick before lacks it. A mark that is noted in tick after tick has happened once.
} Mark;

/// In order of tick. Starts zeroed.
typedef struct Marks {
    Mark *items;
    size_t count, capacity;
    char **names; ///< In order of first use. One may have lost all its marks.
    size_t name_count, name_capacity;
} Marks;

/// It does nothing if that tick has the mark already.
bool marks_add(Marks *marks, const char *name, Tick tick, LobError *error);
/// How many are at or before `tick`, which is the index of the next.
size_t marks_up_to(const Marks *marks, Tick tick);
bool marks_have(const Marks *marks, const char *name, Tick tick);
/// The first onset after `tick`, of that name or of any if it is NULL. NULL if there is none.
const Mark *marks_next_onset(const Marks *marks, const char *name, Tick tick);
/// Forgets every tick after `last`.
void marks_truncate(Marks *marks, Tick last);
/// Free `copy` even if memory is short, and the result is false.
bool marks_copy(Marks *copy, const Marks *marks);
void marks_free(Marks *marks);

#endif
