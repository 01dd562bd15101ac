#include "app/source_edit/rewrite.h"

#include "app/source_edit/tokens.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// An alias past either limit goes unrecognised, so its calls are reported as not found.
enum { MAX_ALIASES = 64, MAX_ASSIGNMENT_TOKENS = 512 };

typedef struct Aliases {
    Token names[MAX_ALIASES];
    size_t count;
} Aliases;

typedef struct Script {
    Tokens tokens;
    Aliases libraries, functions; ///< Other names for `lob`, and for `lob.param`.
} Script;

/// A call that names one of the rewrites. `minus` has no length unless the default starts with one.
typedef struct Call {
    Rewrite *rewrite;
    Token minus, value;
    bool is_literal;
} Call;

void number_literal(double value, char text[LITERAL_SIZE]) {
    if (value == 0) value = 0; // Not -0.
    int decimals = 0;
    do snprintf(text, LITERAL_SIZE, "%.*e", decimals, value);
    while (strtod(text, NULL) != value && ++decimals < 17);
    char *mark = strchr(text, 'e');
    if (!mark) return;
    int exponent = (int)strtol(mark + 1, NULL, 10);
    if (exponent < -5 || exponent > 15) snprintf(mark, LITERAL_SIZE - (size_t)(mark - text), "e%d", exponent);
    else snprintf(text, LITERAL_SIZE, "%.*f", decimals > exponent ? decimals - exponent : 0, value);
}

static bool is_at(const Script *script, size_t index, const char *text) {
    return token_is(token_at(&script->tokens, index), text);
}

static bool is_symbol_at(const Script *script, size_t index, const char *symbols) {
    Token token = token_at(&script->tokens, index);
    return token.kind == TOKEN_SYMBOL && token.length == 1 && *token.start && strchr(symbols, *token.start);
}

static bool is_alias(const Aliases *aliases, Token name) {
    for (size_t i = 0; i < aliases->count; i++)
        if (aliases->names[i].length == name.length && memcmp(aliases->names[i].start, name.start, name.length) == 0)
            return true;
    return false;
}

/// The index after an expression for `lob` that starts at `index`, or 0.
static size_t after_library(const Script *script, size_t index) {
    const Tokens *tokens = &script->tokens;
    if (is_at(script, index, "lob") || is_alias(&script->libraries, token_at(tokens, index))) return index + 1;
    if (!is_at(script, index, "require")) return 0;
    if (token_is_string(token_at(tokens, index + 1), "lob")) return index + 2;
    return token_is_string(token_at(tokens, index + 2), "lob") && is_at(script, index + 3, ")") ? index + 4 : 0;
}

/// The index after an expression for `lob.param` that starts at `index`, or 0.
static size_t after_function(const Script *script, size_t index) {
    if (is_alias(&script->functions, token_at(&script->tokens, index))) return index + 1;
    size_t next = after_library(script, index);
    if (!next) return 0;
    if (is_at(script, next, ".") && is_at(script, next + 1, "param")) return next + 2;
    bool is_indexed = is_at(script, next, "[") && token_is_string(token_at(&script->tokens, next + 1), "param");
    return is_indexed && is_at(script, next + 2, "]") ? next + 3 : 0;
}

/// The name that takes the value at `index`, as `b` does in `local a, b <const> = f(1, 2), value`.
static Token assigned_name(const Script *script, size_t index) {
    Token none = {TOKEN_NONE};
    if (!is_symbol_at(script, index - 1, "=,")) return none;
    size_t place = 0, at = index - 1;
    for (int depth = 0; depth > 0 || !is_at(script, at, "="); at--) {
        depth += is_symbol_at(script, at, ")]}") - is_symbol_at(script, at, "([{");
        if (depth < 0 || at == 0 || index - at > MAX_ASSIGNMENT_TOKENS) return none;
        place += depth == 0 && is_at(script, at, ",");
    }
    Token names[MAX_ALIASES];
    size_t count = 0;
    do {
        at -= is_at(script, at - 1, ">") ? 4 : 1;
        names[count++] = token_at(&script->tokens, at--);
    } while (count < MAX_ALIASES && is_at(script, at, ","));
    return place < count ? names[count - 1 - place] : none;
}

/// Notes an alias if the expression from `index` up to `next` is assigned, as it is, to a name.
static void note_alias(Script *script, Aliases *aliases, size_t index, size_t next) {
    if (!next || is_symbol_at(script, next, ".:[({") || aliases->count == MAX_ALIASES) return;
    Token name = assigned_name(script, index);
    if (name.kind == TOKEN_NAME && !is_alias(aliases, name)) aliases->names[aliases->count++] = name;
}

static void find_aliases(Script *script) {
    for (size_t i = 0; i < script->tokens.count; i++) {
        note_alias(script, &script->libraries, i, after_library(script, i));
        note_alias(script, &script->functions, i, after_function(script, i));
    }
}

static bool holds_old_value(const Call *call) {
    const Rewrite *rewrite = call->rewrite;
    if (rewrite->is_boolean) return !call->minus.length && token_is(call->value, rewrite->old_value ? "true" : "false");
    double value;
    return token_number(call->value, &value) && (call->minus.length ? -value : value) == rewrite->old_value;
}

static bool read_call(const Script *script, size_t index, Rewrite *rewrites, size_t count, Call *call) {
    size_t at = is_symbol_at(script, index - 1, ".:") ? 0 : after_function(script, index);
    if (!at || !is_at(script, at, "(") || !is_at(script, at + 2, ",")) return false;
    *call = (Call){0};
    for (size_t i = 0; i < count && !call->rewrite; i++)
        if (token_is_string(token_at(&script->tokens, at + 1), rewrites[i].name)) call->rewrite = &rewrites[i];
    if (!call->rewrite) return false;
    at += 3;
    if (is_at(script, at, "-")) call->minus = token_at(&script->tokens, at++);
    call->value = token_at(&script->tokens, at);
    call->is_literal = is_symbol_at(script, at + 1, ",)") && holds_old_value(call);
    return true;
}

/// Moves `*index` past the call's name, so that no call is met twice.
static bool next_call(const Script *script, size_t *index, Rewrite *rewrites, size_t count, Call *call) {
    while (*index < script->tokens.count && !read_call(script, *index, rewrites, count, call)) ++*index;
    if (*index >= script->tokens.count) return false;
    *index = after_function(script, *index) + 2;
    return true;
}

/// Fills in each rewrite's outputs, and returns the number of calls.
static size_t check_calls(const Script *script, Rewrite *rewrites, size_t count) {
    size_t calls = 0;
    Call call;
    for (size_t i = 0; next_call(script, &i, rewrites, count, &call);) {
        call.rewrite->found = true;
        call.rewrite->not_literal |= !call.is_literal;
        calls++;
    }
    return calls;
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

static void replace_default(Copy *copy, const Call *call) {
    double value = call->rewrite->new_value;
    char number[LITERAL_SIZE];
    number_literal(call->minus.length ? fabs(value) : value, number);
    if (call->minus.length && value >= 0) replace(copy, call->minus, "");
    replace(copy, call->value, !call->rewrite->is_boolean ? number : value ? "true" : "false");
}

char *rewrite_defaults(const char *text, size_t length, Rewrite *rewrites, size_t count, size_t *new_length) {
    Script script = {0};
    char *result = NULL;
    if (tokens_read(&script.tokens, text, length)) {
        find_aliases(&script);
        result = malloc(length + check_calls(&script, rewrites, count) * LITERAL_SIZE + 1);
    }
    if (result) {
        Copy copy = {text, result};
        Call call;
        for (size_t i = 0; next_call(&script, &i, rewrites, count, &call);)
            if (!call.rewrite->not_literal) replace_default(&copy, &call);
        replace(&copy, (Token){TOKEN_NONE, text + length, 0}, "");
        *new_length = (size_t)(copy.to - result);
    }
    tokens_free(&script.tokens);
    return result;
}
