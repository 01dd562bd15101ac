#include "scene/recording/syntax.h"

const EventSyntax event_syntaxes[] = {{"key", EVENT_BUTTON, DEVICE_KEY, .example = "30 key space down"},
                                      {"button", EVENT_BUTTON, DEVICE_MOUSE, .example = "30 button left down"},
                                      {"pad", EVENT_BUTTON, DEVICE_PAD, .example = "30 pad a down"},
                                      {"axis", EVENT_AXIS, DEVICE_AXIS, 1, -1, 1, "30 axis leftx 0.5"},
                                      {"mouse", EVENT_MOUSE, -1, 2, -1e9, 1e9, "30 mouse 400 300"},
                                      {"wheel", EVENT_WHEEL, -1, 1, -1e9, 1e9, "30 wheel -1"},
                                      {"size", EVENT_SIZE, -1, 2, 1e-3, 1e9, "30 size 1280 720"},
                                      {"orbit", EVENT_ORBIT, -1, 6, -1e100, 1e100, "30 orbit 0.5 0.2 0 0 0 0"},
                                      {NULL}};

const EventSyntax *syntax_of(const InputEvent *event) {
    const EventSyntax *syntax = event_syntaxes;
    while (syntax->kind != event->kind ||
           (syntax->kind == EVENT_BUTTON && syntax->device != (int)device_of_button(event->code)))
        syntax++;
    return syntax;
}
