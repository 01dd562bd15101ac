#include "fuzz.h"

#include "scene/recording/recording.h"

static char *written(const Recording *recording, size_t *length) {
    char *text;
    FILE *file = open_memstream(&text, length);
    recording_write(file, recording);
    fclose(file);
    return text;
}

static void require_same_events(const InputLog *log, const InputLog *again) {
    require(again->count == log->count);
    for (size_t i = 0; i < log->count; i++) {
        const InputEvent *a = &log->events[i], *b = &again->events[i];
        require(a->tick == b->tick && a->kind == b->kind && a->code == b->code);
        for (int j = 0; j < 6; j++) require(a->values[j] == b->values[j]);
    }
}

static void require_round_trip(const Recording *recording) {
    size_t length;
    char *text = written(recording, &length);
    Recording again = {0};
    int line;
    require(recording_parse(text, length, &again, &line, NULL));
    require_same_events(&recording->log, &again.log);
    require(again.marks.count == recording->marks.count && again.params.count == recording->params.count);
    for (size_t i = 0; i < again.marks.count; i++)
        require(strcmp(again.marks.items[i].name, recording->marks.items[i].name) == 0);
    for (size_t i = 0; i < again.params.count; i++) {
        const Override *a = &recording->params.items[i].override, *b = &again.params.items[i].override;
        require(strcmp(a->name, b->name) == 0 && strcmp(a->value.text, b->value.text) == 0);
    }
    recording_free(&again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    Recording recording = {0};
    LobError error;
    int line;
    if (recording_parse(text, size, &recording, &line, &error)) {
        Input input = {0};
        for (size_t i = 0; i < recording.log.count; i++)
            input_play(&input, &recording.log, recording.log.events[i].tick);
        require_round_trip(&recording);
    }
    recording_free(&recording);
    free(text);
    return 0;
}
