#include "scene/source/calls.h"

#include "base/context.h"

#include <stdlib.h>
#include <string.h>

/// An alias past either limit goes unrecognised, so its calls are not found.
enum { MAX_ALIASES = 64, MAX_ASSIGNMENT_TOKENS = 512 };
/// A call's arguments are followed for this many tokens. It keeps unclosed brackets from taking quadratic time.
enum { MAX_CALL_TOKENS = 4096 };

typedef struct Aliases {
    Token names[MAX_ALIASES];
    size_t count;
} Aliases;

/// The search for the calls of one function.
typedef struct Finder {
    const Tokens *tokens;
    const char *function_name;
    Aliases libraries, functions; ///< Other names for `lob`, and for the function.
} Finder;

static bool is_symbol(Token token, const char *symbols) {
    return token.kind == TOKEN_SYMBOL && token.length == 1 && *token.start && strchr(symbols, *token.start);
}

/// 1 for an opening bracket, and -1 for a closing one.
static int depth_change(Token token) {
    return is_symbol(token, "([{") - is_symbol(token, ")]}");
}

static bool is_at(const Finder *finder, size_t index, const char *text) {
    return token_is(token_at(finder->tokens, index), text);
}

static bool is_symbol_at(const Finder *finder, size_t index, const char *symbols) {
    return is_symbol(token_at(finder->tokens, index), symbols);
}

static bool is_alias(const Aliases *aliases, Token name) {
    for (size_t i = 0; i < aliases->count; i++)
        if (aliases->names[i].length == name.length && memcmp(aliases->names[i].start, name.start, name.length) == 0)
            return true;
    return false;
}

/// The index after an expression for `lob` that starts at `index`, or 0.
static size_t after_library(const Finder *finder, size_t index) {
    const Tokens *tokens = finder->tokens;
    if (is_at(finder, index, "lob") || is_alias(&finder->libraries, token_at(tokens, index))) return index + 1;
    if (!is_at(finder, index, "require")) return 0;
    if (token_is_string(token_at(tokens, index + 1), "lob")) return index + 2;
    return token_is_string(token_at(tokens, index + 2), "lob") && is_at(finder, index + 3, ")") ? index + 4 : 0;
}

/// The index after an expression for the function that starts at `index`, or 0.
static size_t after_function(const Finder *finder, size_t index) {
    if (token_at(finder->tokens, index).kind != TOKEN_NAME) return 0;
    if (is_alias(&finder->functions, token_at(finder->tokens, index))) return index + 1;
    size_t next = after_library(finder, index);
    if (!next) return 0;
    if (is_at(finder, next, ".") && is_at(finder, next + 1, finder->function_name)) return next + 2;
    bool is_indexed =
        is_at(finder, next, "[") && token_is_string(token_at(finder->tokens, next + 1), finder->function_name);
    return is_indexed && is_at(finder, next + 2, "]") ? next + 3 : 0;
}

/// The name that takes the value at `index`, as `b` does in `local a, b <const> = f(1, 2), value`.
static Token assigned_name(const Finder *finder, size_t index) {
    Token none = {TOKEN_NONE};
    if (!is_symbol_at(finder, index - 1, "=,")) return none;
    size_t place = 0, at = index - 1;
    for (int depth = 0; depth > 0 || !is_at(finder, at, "="); at--) {
        depth -= depth_change(token_at(finder->tokens, at));
        if (depth < 0 || at == 0 || index - at > MAX_ASSIGNMENT_TOKENS) return none;
        place += depth == 0 && is_at(finder, at, ",");
    }
    Token names[MAX_ALIASES];
    size_t count = 0;
    do {
        at -= is_at(finder, at - 1, ">") ? 4 : 1;
        names[count++] = token_at(finder->tokens, at--);
    } while (count < MAX_ALIASES && is_at(finder, at, ","));
    return place < count ? names[count - 1 - place] : none;
}

/// Notes an alias if the expression from `index` up to `next` is assigned, as it is, to a name.
static void note_alias(Finder *finder, Aliases *aliases, size_t index, size_t next) {
    if (!next || is_symbol_at(finder, next, ".:[({") || aliases->count == MAX_ALIASES) return;
    Token name = assigned_name(finder, index);
    if (name.kind == TOKEN_NAME && !is_alias(aliases, name)) aliases->names[aliases->count++] = name;
}

static void find_aliases(Finder *finder) {
    for (size_t i = 0; i < finder->tokens->count; i++) {
        if (finder->tokens->items[i].kind != TOKEN_NAME || !is_symbol_at(finder, i - 1, "=,")) continue;
        note_alias(finder, &finder->libraries, i, after_library(finder, i));
        note_alias(finder, &finder->functions, i, after_function(finder, i));
    }
}

/// `first` is the index after the opening bracket.
static void read_arguments(const Tokens *tokens, size_t first, Call *call) {
    size_t count = 0, start = first;
    int depth = 0;
    for (size_t at = first; at < tokens->count && at < first + MAX_CALL_TOKENS; at++) {
        depth += depth_change(tokens->items[at]);
        if (depth > 0 || (depth == 0 && !is_symbol(tokens->items[at], ","))) continue;
        call->arguments[count++] = (Argument){&tokens->items[start], at - start};
        if (depth < 0 || count == MAX_ARGUMENTS) return;
        start = at + 1;
    }
}

static bool find_calls(Script *script, CalledFunction function, const char *name) {
    Finder finder = {&script->tokens, name};
    find_aliases(&finder);
    for (size_t i = 0; i < script->tokens.count; i++) {
        size_t next = after_function(&finder, i);
        if (!next || !is_at(&finder, next, "(") || is_symbol_at(&finder, i - 1, ".:")) continue;
        Call call = {function};
        read_arguments(&script->tokens, next + 1, &call);
        if (call.arguments[ARGUMENT_NAME].count == 0) continue;
        if (!memory_reserve(NULL, &script->calls, &script->call_capacity, script->call_count + 1, sizeof call))
            return false;
        script->calls[script->call_count++] = call;
    }
    return true;
}

bool script_read(Script *script, const char *text, size_t length) {
    return tokens_read(&script->tokens, text, length) && find_calls(script, CALLED_PARAM, "param") &&
           find_calls(script, CALLED_TRACE, "trace") && find_calls(script, CALLED_PLOT, "plot");
}

void script_free(Script *script) {
    tokens_free(&script->tokens);
    free(script->calls);
    *script = (Script){0};
}

bool call_name(const Call *call, char name[TOKEN_STRING_SIZE]) {
    Argument argument = call->arguments[ARGUMENT_NAME];
    return argument.count == 1 && token_string(argument.tokens[0], name);
}

bool call_spells(const Call *call, const char *name) {
    char spelled[TOKEN_STRING_SIZE];
    return call_name(call, spelled) && strcmp(spelled, name) == 0;
}

bool call_may_give(const Call *call, const char *name) {
    char part[TOKEN_STRING_SIZE];
    if (call_name(call, part)) return strcmp(part, name) == 0;
    Argument argument = call->arguments[ARGUMENT_NAME];
    bool has_every_part = true;
    int depth = 0;
    for (size_t i = 0; i < argument.count; i++) {
        Token token = argument.tokens[i];
        depth += depth_change(token);
        if (depth > 0) continue;
        if (token_is(token, "and") || token_is(token, "or")) return true;
        bool is_operand = i == 0 || token_is(argument.tokens[i - 1], "..");
        if (is_operand && token_string(token, part) && !strstr(name, part)) has_every_part = false;
    }
    return has_every_part;
}
