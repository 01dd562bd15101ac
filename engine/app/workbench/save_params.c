// Ctrl+S: writes the sliders' values into the files that declare them.
#include "app/workbench/workbench.h"

#include "app/source_edit/rewrite.h"
#include "base/output.h"
#include "platform/strings.h"

#include <stdlib.h>
#include <string.h>

typedef struct Save {
    const Scene *scene;
    Rewrite rewrites[MAX_PARAMS];
    size_t count;
    LobError error;
} Save;

Param param_as_shown(const Window *window, const Param *param) {
    const Override *override = override_named(&window->session->scene->overrides, param->name);
    Param shown = *param;
    if (override && override->has_met_default) {
        shown.value = override->value;
        shown.default_value = override->default_value;
    }
    return shown;
}

static void list_changes(const Window *window, Save *save) {
    const Params *params = &window_state(window)->params;
    for (size_t i = 0; i < params->count; i++) {
        Param param = param_as_shown(window, &params->items[i]);
        if (param.current && param.value != param.default_value)
            save->rewrites[save->count++] =
                (Rewrite){params->items[i].name, param.kind == PARAM_BOOLEAN, param.default_value, param.value};
    }
}

static bool is_script(const Scene *scene, size_t index) {
    const Source *source = &scene->sources.items[index];
    if (!source->accepted || source->accepted->problem) return false;
    for (size_t i = 0; i < scene->state->params.count; i++)
        if (scene->state->params.items[i].source == (int)index) return true;
    const char *dot = strrchr(source->path, '.');
    return dot && string_equals_ignoring_case(dot, ".lua");
}

static bool text_equals(const Text *text, const char *bytes, size_t length) {
    return text->length == length && memcmp(text->bytes, bytes, length) == 0;
}

/// Whether the file still holds the text that the scene runs.
static bool check_unchanged(const Source *source, LobError *error) {
    Text *text = text_read(source->path);
    bool same = text && !text->problem && text_equals(source->accepted, text->bytes, text->length);
    free(text);
    return same || error_set(error, "%s has newer changes, which are not running", source->path);
}

/// The check comes after the slow part, so that only a rename separates it from the replacement.
static bool replace_file(const Source *source, const char *text, size_t length, LobError *error) {
    OutputFile output;
    if (!output_open(&output, source->path, error)) return false;
    fwrite(text, 1, length, output.file);
    stream_sync(output.file);
    if (check_unchanged(source, error)) return output_commit(&output, error);
    output_abandon(&output);
    return false;
}

/// A name may be declared in several files, and changes in all or in none. So a first pass writes nothing, and finds
/// the defaults that are not literals and the files that cannot be replaced.
static bool rewrite_scripts(Save *save, bool writes) {
    bool good = true;
    for (size_t i = 0; good && i < save->scene->sources.count; i++) {
        if (!is_script(save->scene, i)) continue;
        const Source *source = &save->scene->sources.items[i];
        size_t length;
        char *text =
            rewrite_defaults(source->accepted->bytes, source->accepted->length, save->rewrites, save->count, &length);
        if (!text) return error_no_memory(&save->error);
        if (!text_equals(source->accepted, text, length))
            good = writes ? replace_file(source, text, length, &save->error)
                          : check_unchanged(source, &save->error) && output_check(source->path, &save->error);
        free(text);
    }
    return good;
}

typedef enum Outcome { OUTCOME_WRITTEN, OUTCOME_NOT_LITERAL, OUTCOME_NOT_FOUND } Outcome;

static Outcome outcome_of(const Rewrite *rewrite) {
    return rewrite->not_literal ? OUTCOME_NOT_LITERAL : rewrite->found ? OUTCOME_WRITTEN : OUTCOME_NOT_FOUND;
}

/// One line for each param on stderr, with its value. The status line sums them up, faults first.
static void report(Window *window, const Save *save) {
    static const char *const reasons[] = {"", ": its default is not a literal",
                                          ": no lob.param call spells out its name"};
    Outcome worst = OUTCOME_WRITTEN;
    char first[sizeof window->playback.notice.text] = "";
    for (size_t i = 0; i < save->count; i++) {
        const Rewrite *rewrite = &save->rewrites[i];
        Outcome outcome = outcome_of(rewrite);
        char number[LITERAL_SIZE], line[sizeof first];
        number_literal(rewrite->new_value, number);
        snprintf(line, sizeof line, "%s %s = %s%s", outcome ? "could not write" : "wrote", rewrite->name,
                 !rewrite->is_boolean ? number
                 : rewrite->new_value ? "true"
                                      : "false",
                 reasons[outcome]);
        app_say("%s", line);
        window->playback.expects_reload |= outcome == OUTCOME_WRITTEN;
        if (i == 0 || outcome > worst) memcpy(first, line, sizeof first);
        if (outcome > worst) worst = outcome;
    }
    size_t length = strlen(first), others = 0;
    for (size_t i = 0; i < save->count; i++) others += !outcome_of(&save->rewrites[i]) == !worst;
    if (others > 1) snprintf(first + length, sizeof first - length, " (and %zu more)", others - 1);
    window_show_notice(window, worst ? INK_CHANGED : INK_GOOD, first);
}

void save_params(Window *window) {
    playback_move_param(window);
    Save save = {window->session->scene};
    list_changes(window, &save);
    if (session_has_goal(window->session))
        window_tell(window, INK_CHANGED, "nothing was written: wait for the replay to end");
    else if (!save.count) window_tell(window, INK_DIM, "nothing to write: every param is at its default");
    else if (rewrite_scripts(&save, false) && rewrite_scripts(&save, true)) report(window, &save);
    else window_tell(window, INK_ERROR, "could not write the sliders: %s", save.error.message);
}
