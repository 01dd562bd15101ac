#include "scene/source/locals.h"

#include "scene/source/tokens.h"

#include <stdio.h>
#include <string.h>

/// 1 for a word that opens a block, and -1 for one that closes it. `for` and `while` open theirs with `do`.
static int depth_change(Token token) {
    if (token_is(token, "end") || token_is(token, "until")) return -1;
    return token_is(token, "function") || token_is(token, "do") || token_is(token, "if") || token_is(token, "repeat");
}

static void add_name(TopLevel *top, Token name) {
    size_t used = strlen(top->names);
    if (name.kind != TOKEN_NAME || token_is(name, "_ENV") || used + name.length + 3 > sizeof top->names) return;
    snprintf(top->names + used, sizeof top->names - used, "%s%.*s", used ? ", " : "", (int)name.length, name.start);
}

/// `at` is the index after `local`.
static void add_names(TopLevel *top, const Tokens *tokens, size_t at) {
    at += token_is(token_at(tokens, at), "function");
    do {
        add_name(top, token_at(tokens, at++));
        if (token_is(token_at(tokens, at), "<")) at += 3; // an attribute
    } while (token_is(token_at(tokens, at++), ","));
}

bool top_level_read(TopLevel *top, const char *text, size_t length) {
    Tokens tokens = {0};
    bool is_read = tokens_read(&tokens, text, length);
    top->names[0] = '\0';
    top->end = length;
    int depth = 0;
    for (size_t i = 0; i < tokens.count && depth >= 0; i++) {
        Token token = tokens.items[i];
        if (token.kind != TOKEN_NAME) continue;
        if (depth == 0 && token_is(token, "local")) add_names(top, &tokens, i + 1);
        if (depth == 0 && token_is(token, "return")) top->end = (size_t)(token.start - text);
        depth += depth_change(token);
    }
    if (depth != 0) top->names[0] = '\0';
    tokens_free(&tokens);
    return is_read;
}
