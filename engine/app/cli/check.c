#include "app/cli/check.h"

#include "app/cli/launch.h"
#include "app/cli/messages.h"
#include "base/context.h"
#include "platform/interrupts.h"
#include "platform/strings.h"
#include "platform/subprocess.h"
#include "scene/source/literal.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

typedef struct Checks {
    const Options *options;
    char **paths;
    size_t count, capacity;
    const char *folder; ///< That is being listed.
    bool is_short_of_memory;
    size_t differing, failed;
    bool has_wrong_call;
} Checks;

/// Prints each mark of `marks` that `others` lacks altogether, and returns their count.
static int print_missing(const char *path, const Marks *marks, const Marks *others, const char *words) {
    int count = 0;
    for (size_t i = 0; i < marks->name_count; i++) {
        const Mark *mark = marks_next_onset(marks, marks->names[i], -1);
        if (!mark || marks_next_onset(others, mark->name, -1)) continue;
        char name[4 * MAX_MARK_NAME + 16];
        string_literal(mark->name, strlen(mark->name), name, sizeof name);
        printf("%s: %s %s tick %" PRId64 "\n", path, name, words, mark->tick);
        count++;
    }
    return count;
}

static int compare(const char *path, const Recording *recorded, const Marks *reached) {
    if (recorded->version == 1) {
        printf("%s: it plays, but lob-input 1 holds no marks to compare\n", path);
        return 0;
    }
    int changes = print_missing(path, &recorded->marks, reached, "is no longer reached; it was at") +
                  print_missing(path, reached, &recorded->marks, "is now reached, at");
    if (changes == 0) printf("%s: ok\n", path);
    return changes > 0 ? STATUS_ANSWER_IS_NO : 0;
}

static int play_and_compare(const Options *options, const Recording *recorded) {
    Session *session;
    int status = rehearse(options, (LobWorkers){0}, &session);
    if (status == 0) status = compare(options->input, recorded, &session->scene->series.marks);
    session_destroy(session);
    return status;
}

/// In the child.
static int check_one(void *data, size_t index) {
    const Checks *checks = data;
    Options options = *checks->options;
    options.input = checks->paths[index];
    Recording recorded = {0};
    int status = recording_read(options.input, &recorded) ? play_and_compare(&options, &recorded) : STATUS_FAILED;
    recording_free(&recorded);
    return status;
}

static void note_status(void *data, size_t index, int status) {
    Checks *checks = data;
    bool has_failed = status != 0 && status != STATUS_ANSWER_IS_NO;
    if (has_failed && !interrupt_has_arrived()) printf("%s: failed\n", checks->paths[index]);
    checks->failed += has_failed;
    checks->differing += status == STATUS_ANSWER_IS_NO;
    checks->has_wrong_call |= status == STATUS_WRONG_CALL;
}

static void add_path(Checks *checks, const char *path) {
    bool has_room = memory_reserve(NULL, &checks->paths, &checks->capacity, checks->count + 1, sizeof(char *));
    char *copy = has_room ? string_duplicate(path) : NULL;
    if (copy) checks->paths[checks->count++] = copy;
    checks->is_short_of_memory |= !copy;
}

static void add_if_recording(void *data, const char *name) {
    Checks *checks = data;
    char path[MAX_PATH_LENGTH];
    snprintf(path, sizeof path, "%s%s%s", checks->folder, checks->folder[strlen(checks->folder) - 1] == '/' ? "" : "/",
             name);
    if (name[0] != '.' && file_status(path).kind == FILE_REGULAR && is_recording(path)) add_path(checks, path);
}

static bool add_file_or_folder(Checks *checks, const char *path) {
    size_t before = checks->count;
    checks->folder = path;
    if (file_status(path).kind != FILE_FOLDER) add_path(checks, path);
    else if (!folder_list(path, add_if_recording, checks)) log_message("cannot read %s: %s", path, strerror(errno));
    else if (checks->count == before) log_message("--check %s: the folder has no recordings", path);
    if (checks->is_short_of_memory) log_message("not enough memory");
    return checks->count > before && !checks->is_short_of_memory;
}

int run_checks(const Options *options, int at_once) {
    Checks checks = {options};
    bool has_run = true;
    for (int i = 0; has_run && i < options->check_count; i++) has_run = add_file_or_folder(&checks, options->checks[i]);
    if (has_run && !subprocess_each(checks.count, at_once, check_one, note_status, &checks)) {
        log_message("cannot start a process: %s", strerror(errno));
        has_run = false;
    }
    if (has_run && checks.count > 1 && !interrupt_has_arrived())
        printf("%zu recordings: %zu differ, %zu failed\n", checks.count, checks.differing, checks.failed);
    for (size_t i = 0; i < checks.count; i++) free(checks.paths[i]);
    free(checks.paths);
    if (checks.has_wrong_call) return STATUS_WRONG_CALL;
    return !has_run || checks.failed > 0 ? STATUS_FAILED : checks.differing > 0 ? STATUS_ANSWER_IS_NO : 0;
}
