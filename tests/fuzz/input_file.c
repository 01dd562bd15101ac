#include "fuzz.h"

#include "scene/input/input_file.h"

static void require_round_trip(const InputLog *log) {
    char *text;
    size_t length;
    FILE *file = open_memstream(&text, &length);
    input_file_write(file, log, "");
    fclose(file);
    InputLog again = {0};
    int line;
    require(input_file_parse(text, length, &again, &line, NULL) && again.count == log->count);
    for (size_t i = 0; i < log->count; i++) {
        const InputEvent *a = &log->events[i], *b = &again.events[i];
        require(a->tick == b->tick && a->kind == b->kind && a->code == b->code);
        for (int j = 0; j < 6; j++) require(a->values[j] == b->values[j]);
    }
    input_log_free(&again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    InputLog log = {0};
    LobError error;
    int line;
    if (input_file_parse(text, size, &log, &line, &error)) {
        Input input = {0};
        for (size_t i = 0; i < log.count; i++) input_play(&input, &log, log.events[i].tick);
        require_round_trip(&log);
    }
    input_log_free(&log);
    free(text);
    return 0;
}
