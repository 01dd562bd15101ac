#include "app/source_edit/rewrite.h"

#include "scene/source/literal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Enough for any new default: a choice whose every byte needs an escape.
enum { DEFAULT_SIZE = 4 * MAX_PARAM_TEXT + 16 };

/// The rewrite that a call is for, or NULL.
static Rewrite *rewrite_for(const Call *call, Rewrite *rewrites, size_t count) {
    for (size_t i = 0; call->function == CALLED_PARAM && i < count; i++)
        if (call_spells(call, rewrites[i].name)) return &rewrites[i];
    return NULL;
}

static bool has_old_value(const Call *call, const Rewrite *rewrite, Literal *literal) {
    if (!literal_read(call->arguments[ARGUMENT_DEFAULT], literal)) return false;
    bool is_same_kind =
        param_is_number(rewrite->kind) ? param_is_number(literal->kind) : literal->kind == rewrite->kind;
    return is_same_kind && param_values_equal(&literal->value, &rewrite->old_value);
}

/// Fills in each rewrite's outputs.
static void check_calls(const Script *script, Rewrite *rewrites, size_t count) {
    for (size_t i = 0; i < script->call_count; i++) {
        Rewrite *rewrite = rewrite_for(&script->calls[i], rewrites, count);
        if (!rewrite) continue;
        Literal old;
        rewrite->found = true;
        rewrite->not_literal |= !has_old_value(&script->calls[i], rewrite, &old);
    }
}

/// Cursors: the next byte of the source to copy, and where it goes.
typedef struct Copy {
    const char *from;
    char *to;
} Copy;

static void replace(Copy *copy, Token token, const char *text) {
    size_t kept = (size_t)(token.start - copy->from);
    memcpy(copy->to, copy->from, kept);
    memcpy(copy->to + kept, text, strlen(text) + 1);
    *copy = (Copy){token.start + token.length, copy->to + kept + strlen(text)};
}

/// `old` is one token, or a minus sign and a number.
static void replace_number(Copy *copy, Argument old, double value) {
    bool has_minus = old.count == 2;
    char number[NUMBER_LITERAL_SIZE];
    number_literal(has_minus ? fabs(value) : value, number);
    if (has_minus && value >= 0) replace(copy, old.tokens[0], "");
    replace(copy, old.tokens[has_minus], number);
}

/// Puts `text` in the place of all the literal's parts. With none, that is just before its closing bracket.
static void replace_parts(Copy *copy, Argument whole, const Literal *old, const char *text) {
    const char *start = whole.tokens[whole.count - 1].start, *end = start;
    if (old->part_count > 0) {
        Argument last = old->parts[old->part_count - 1];
        start = old->parts[0].tokens[0].start;
        end = last.tokens[last.count - 1].start + last.tokens[last.count - 1].length;
    }
    replace(copy, (Token){TOKEN_NONE, start, (size_t)(end - start)}, text);
}

static void spell(const Rewrite *rewrite, char text[DEFAULT_SIZE]) {
    ParamText plain = param_text(rewrite->kind, &rewrite->new_value);
    if (rewrite->kind == PARAM_COLOR) lob_color_hex(rewrite->new_value.color, plain.text);
    if (rewrite->kind == PARAM_BOOLEAN) snprintf(text, DEFAULT_SIZE, "%s", plain.text);
    else string_literal(plain.text, strlen(plain.text), text, DEFAULT_SIZE);
    for (int i = 0, used = 0; i < param_vector_size(rewrite->kind); i++) {
        char number[NUMBER_LITERAL_SIZE];
        number_literal(rewrite->new_value.parts[i], number);
        used += snprintf(text + used, DEFAULT_SIZE - used, "%s%s", i > 0 ? ", " : "", number);
    }
}

/// Numbers change one by one where there is a place for each, and only if they must.
static void replace_default(Copy *copy, Argument whole, const Literal *old, const Rewrite *rewrite) {
    int numbers = param_is_number(rewrite->kind) ? 1 : param_vector_size(rewrite->kind);
    if (numbers > 0 && old->part_count == numbers) {
        for (int i = 0; i < numbers; i++)
            if (rewrite->new_value.parts[i] != old->value.parts[i])
                replace_number(copy, old->parts[i], rewrite->new_value.parts[i]);
        return;
    }
    char text[DEFAULT_SIZE];
    spell(rewrite, text);
    replace_parts(copy, whole, old, text);
}

char *rewrite_defaults(const char *text, size_t length, Rewrite *rewrites, size_t count, size_t *new_length) {
    Script script = {0};
    char *result = script_read(&script, text, length) ? malloc(length + script.call_count * DEFAULT_SIZE + 1) : NULL;
    if (result) {
        check_calls(&script, rewrites, count);
        Copy copy = {text, result};
        for (size_t i = 0; i < script.call_count; i++) {
            const Call *call = &script.calls[i];
            const Rewrite *rewrite = rewrite_for(call, rewrites, count);
            Literal old;
            if (rewrite && !rewrite->not_literal && has_old_value(call, rewrite, &old))
                replace_default(&copy, call->arguments[ARGUMENT_DEFAULT], &old, rewrite);
        }
        replace(&copy, (Token){TOKEN_NONE, text + length, 0}, "");
        *new_length = (size_t)(copy.to - result);
    }
    script_free(&script);
    return result;
}
