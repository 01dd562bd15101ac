#include "app/cli/examples.h"

#include "base/paths.h"
#include "base/text.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Examples {
    char folder[MAX_PATH_LENGTH];
    struct dirent **entries; ///< Their names have lost the `.lua`.
    int count;
} Examples;

/// A build tree has links beside the program. An installed lob has LOB_DATA_FOLDER.
bool find_data(const char *name, char path[MAX_PATH_LENGTH], LobError *error) {
    char *base = SDL_GetBasePath(), place[MAX_PATH_LENGTH];
    if (!base) return error_set(error, "cannot find lob's own folder: %s", SDL_GetError());
    snprintf(place, sizeof place, "%slob-%s", base, name);
    bool found = realpath(place, path);
    snprintf(place, sizeof place, "%s%s/%s", LOB_DATA_FOLDER[0] == '/' ? "" : base, LOB_DATA_FOLDER, name);
    SDL_free(base);
    return found || realpath(place, path) ||
           error_set(error, "cannot find lob's %s at %s: %s", name, place, strerror(errno));
}

static size_t length_without_lua(const char *name) {
    return strlen(name) - (has_extension(name, ".lua") ? strlen(".lua") : 0);
}

static int is_example(const struct dirent *entry) {
    return entry->d_name[0] != '.' && entry->d_name[length_without_lua(entry->d_name)] != '\0';
}

static bool examples_open(Examples *examples, LobError *error) {
    if (!find_data("examples", examples->folder, error)) return false;
    examples->count = scandir(examples->folder, &examples->entries, is_example, alphasort);
    for (int i = 0; i < examples->count; i++) *strrchr(examples->entries[i]->d_name, '.') = '\0';
    return examples->count >= 0 || error_set(error, "cannot read %s: %s", examples->folder, strerror(errno));
}

static void examples_close(Examples *examples) {
    for (int i = 0; i < examples->count; i++) free(examples->entries[i]);
    free((void *)examples->entries);
}

static bool example_path(const Examples *examples, const char *name, char path[MAX_PATH_LENGTH], LobError *error) {
    return snprintf(path, MAX_PATH_LENGTH, "%s/%s.lua", examples->folder, name) < MAX_PATH_LENGTH ||
           error_set(error, "the path of the example '%s' is too long", name);
}

/// `sought` says what was looked for. The first `length` bytes of `name` must be an example's name.
static bool look_up(const char *sought, const char *name, size_t length, char path[MAX_PATH_LENGTH], LobError *error) {
    Examples examples;
    if (!examples_open(&examples, error)) return false;
    char stem[MAX_PATH_LENGTH];
    snprintf(stem, sizeof stem, "%.*s", (int)length_without_lua(name), name);
    Nearest nearest = {stem, "", SIZE_MAX};
    const char *match = NULL;
    for (int i = 0; i < examples.count; i++) {
        const char *known = examples.entries[i]->d_name;
        if (strlen(known) == length && strncasecmp(known, name, length) == 0) match = known;
        nearest_offer(&nearest, known);
    }
    bool found = match && example_path(&examples, match, path, error);
    if (!match && nearest.distance <= strlen(nearest.best) / 3)
        error_set(error, "there is no %s named '%.120s'; did you mean the example '%s'?", sought, name, nearest.best);
    else if (!match) error_set(error, "there is no %s named '%.120s' (see lob examples)", sought, name);
    examples_close(&examples);
    return found;
}

bool find_example(const char *name, char path[MAX_PATH_LENGTH], LobError *error) {
    return look_up("example", name, length_without_lua(name), path, error);
}

/// `cannon.lua` never means the example: whoever types that is about to edit a file of their own.
bool find_scene(const char *name, char path[MAX_PATH_LENGTH], LobError *error) {
    struct stat status;
    int problem = stat(name, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? EISDIR : 0;
    if (problem == 0) return snprintf(path, MAX_PATH_LENGTH, "%s", name) >= 0;
    if (!strchr(name, '/') && look_up("file or example", name, strlen(name), path, error)) return true;
    if (problem == ENOENT && !strchr(name, '/')) return false;
    return error_set(error, "cannot read %.180s: %s", name, strerror(problem));
}

static void print_first_sentence(const char *text) {
    while (strncmp(text, "-- ", 3) == 0) {
        for (text += 3; *text && !strchr("\r\n", *text); text++) {
            putchar(*text);
            if (*text == '.' && strchr(" \r\n", text[1])) return;
        }
        text += strspn(text, "\r\n");
        putchar(' ');
    }
}

bool list_examples(LobError *error) {
    Examples examples;
    if (!examples_open(&examples, error)) return false;
    for (int i = 0; i < examples.count; i++) {
        char path[MAX_PATH_LENGTH];
        const char *name = examples.entries[i]->d_name;
        Text *text = example_path(&examples, name, path, NULL) ? text_read(path) : NULL;
        printf("%-16s ", name);
        if (text) print_first_sentence(text_start(text));
        putchar('\n');
        free(text);
    }
    examples_close(&examples);
    return true;
}
