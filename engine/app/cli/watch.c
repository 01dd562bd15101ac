#include "app/cli/watch.h"

#include "app/cli/messages.h"
#include "base/context.h"

#include <inttypes.h>
#include <stdlib.h>

void watches_begin(Watches *watches, const Options *options) {
    *watches = (Watches){.count = options->watch_count, .until = {options->until}};
    for (int i = 0; i < options->output_count; i++) watches->fills_columns |= options->outputs[i].kind == OUTPUT_CSV;
    for (int i = 0; i < watches->count; i++) watches->probes[i].text = watches->columns[i].name = options->watches[i];
}

static bool set_cell(CsvColumn *column, Tick tick, const Value *value) {
    if (!memory_reserve(NULL, &column->cells, &column->capacity, (size_t)tick + 1, sizeof(CsvCell))) return false;
    while (column->count <= (size_t)tick) column->cells[column->count++] = (CsvCell){0};
    CsvCell *cell = &column->cells[tick];
    free(cell->text); // a scene that loops comes to a tick again
    *cell = (CsvCell){0};
    bool is_text = value->kind == VALUE_BOOLEAN || (value->length > 0 && value->size <= 1);
    if (!is_text) {
        cell->size = value->size;
        memcpy(cell->numbers, value->parts, sizeof cell->numbers);
        return true;
    }
    const char *text = value->kind != VALUE_BOOLEAN ? value->text : value_holds(value) ? "true" : "false";
    return memory_duplicate(&cell->text, text, strlen(text) + 1);
}

/// A string is in quotes only if it needs escapes. An error leaves its place empty.
static void print_value(const Value *value) {
    char text[4 * VALUE_TEXT_SIZE] = "";
    if (value->kind != VALUE_NONE) value_text(value, ALL_DIGITS, text, sizeof text);
    printf("\t%s", value->kind == VALUE_STRING && !strchr(text, '\\') ? value->text : text);
}

static bool read_one(Probe *probe, const char *flag, Scene *scene, Value *value, LobError *error) {
    return probe_read(probe, scene, value) || error_set(error, "%s %.60s: %s", flag, probe->text, probe->error.message);
}

bool watches_read(Watches *watches, Scene *scene, bool is_last, LobError *error) {
    Value value;
    if (watches->until.text) {
        if (!read_one(&watches->until, "--until", scene, &value, error)) return false;
        watches->has_held = value_holds(&value);
    }
    Tick tick = scene->state->tick;
    if (watches->count == 0 || (tick == 0 && !is_last && !watches->has_held)) return true;
    if (!watches->fills_columns) printf("%" PRId64, tick);
    for (int i = 0; i < watches->count; i++) {
        if (!read_one(&watches->probes[i], "--watch", scene, &value, error)) return false;
        if (!watches->fills_columns) print_value(&value);
        else if (!set_cell(&watches->columns[i], tick, &value)) return error_no_memory(error);
    }
    if (!watches->fills_columns) putchar('\n');
    return true;
}

/// False if the expression raised an error at every tick.
static bool report_errors(Probe *probe, const char *flag, Scene *scene) {
    LobError why;
    if (probe_explain(probe, scene, &why)) log_message("%s %s: %s", flag, probe->text, why.message);
    else if (probe->error.message[0]) log_message("%s %s: at some ticks, %s", flag, probe->text, probe->error.message);
    return probe->has_worked;
}

int watches_report(Watches *watches, Scene *scene) {
    bool all_work = !watches->until.text || report_errors(&watches->until, "--until", scene);
    for (int i = 0; i < watches->count; i++) all_work &= report_errors(&watches->probes[i], "--watch", scene);
    if (watches->has_held) printf("tick %" PRId64 "\n", scene->state->tick);
    if (!all_work) return STATUS_WRONG_CALL;
    if (!watches->until.text || watches->has_held) return 0;
    log_message("--until %s: it did not hold by tick %" PRId64 ", where the run ended", watches->until.text,
                scene->state->tick);
    return STATUS_ANSWER_IS_NO;
}

void watches_free(Watches *watches) {
    probe_free(&watches->until);
    for (int i = 0; i < watches->count; i++) {
        probe_free(&watches->probes[i]);
        for (size_t tick = 0; tick < watches->columns[i].count; tick++) free(watches->columns[i].cells[tick].text);
        free(watches->columns[i].cells);
    }
}
