#include "app/workbench/save_params.h"

#include "app/cli/messages.h"
#include "app/source_edit/write_back.h"

#include <stdlib.h>
#include <string.h>

/// From best to worst.
typedef enum WriteResult { WRITE_DONE, WRITE_NOT_LITERAL, WRITE_NOT_FOUND } WriteResult;

static size_t list_changes(const ParamList *params, Rewrite *rewrites) {
    size_t count = 0;
    for (size_t i = 0; i < params->count; i++) {
        const Param *param = &params->items[i];
        if (param_is_changed(param))
            rewrites[count++] = (Rewrite){param->name, param->kind, param->default_value, param->value};
    }
    return count;
}

static WriteResult result_of(const Rewrite *rewrite) {
    return rewrite->not_literal ? WRITE_NOT_LITERAL : rewrite->found ? WRITE_DONE : WRITE_NOT_FOUND;
}

static void describe(const Rewrite *rewrite, char line[NOTICE_SIZE]) {
    static const char *const reasons[] = {[WRITE_DONE] = "",
                                          [WRITE_NOT_LITERAL] = ": its default is not a literal",
                                          [WRITE_NOT_FOUND] = ": no lob.param call spells out its name"};
    WriteResult result = result_of(rewrite);
    snprintf(line, NOTICE_SIZE, "%s %s = %s%s", result == WRITE_DONE ? "wrote" : "could not write", rewrite->name,
             param_text(rewrite->kind, &rewrite->new_value).text, reasons[result]);
}

/// Prints a line for each param, and shows the worst of them. Returns the number that were written.
static size_t report(const Rewrite *rewrites, size_t count, Notice *notice) {
    const Rewrite *worst = rewrites;
    size_t written = 0;
    char line[NOTICE_SIZE];
    for (const Rewrite *rewrite = rewrites; rewrite < rewrites + count; rewrite++) {
        describe(rewrite, line);
        log_message("%s", line);
        written += result_of(rewrite) == WRITE_DONE;
        if (result_of(rewrite) > result_of(worst)) worst = rewrite;
    }
    describe(worst, line);
    size_t length = strlen(line), alike = written == count ? count : count - written;
    if (alike > 1) snprintf(line + length, sizeof line - length, " (and %zu more)", alike - 1);
    notice_show(notice, written == count ? COLOR_GOOD : COLOR_CHANGED, line);
    return written;
}

static bool write_changes(const Session *session, Rewrite *rewrites, Notice *notice) {
    size_t count = list_changes(&session->scene->params, rewrites);
    LobError error;
    if (session_has_goal(session))
        notice_print(notice, COLOR_CHANGED, "nothing was written: wait for the replay to end");
    else if (count == 0) notice_print(notice, COLOR_DIM, "nothing to write: every param is at its default");
    else if (write_back_defaults(session->scene, rewrites, count, &error)) return report(rewrites, count, notice) > 0;
    else notice_print(notice, COLOR_ERROR, "could not write the params: %s", error.message);
    return false;
}

bool save_params(const Session *session, Notice *notice) {
    Rewrite *rewrites = calloc(session->scene->params.count + 1, sizeof *rewrites);
    if (!rewrites) notice_print(notice, COLOR_ERROR, "could not write the params: not enough memory");
    bool has_written = rewrites && write_changes(session, rewrites, notice);
    free(rewrites);
    return has_written;
}
