#include "fuzz.h"

#include "app/source_edit/rewrite.h"

#include <lauxlib.h>

static bool compiles(const char *text, size_t length) {
    lua_State *L = luaL_newstate();
    bool compiled = luaL_loadbufferx(L, text, length, "", "t") == LUA_OK;
    lua_close(L);
    return compiled;
}

/// Lua that compiled still compiles, and a source with no such call stays as it is.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    Rewrite rewrites[] = {{"a", PARAM_NUMBER, {.number = 1}, {.number = -2.5}},
                          {"b", PARAM_VEC2, {.parts = {1, -2}}, {.parts = {-1, 1e20}}},
                          {"c", PARAM_CHOICE, {.choice = "x"}, {.choice = "\"\n"}}};
    size_t length;
    char *rewritten = rewrite_defaults(text, size, rewrites, 3, &length);
    if (!rewrites[0].found && !rewrites[1].found && !rewrites[2].found)
        require(length == size && memcmp(text, rewritten, size) == 0);
    else if (compiles(text, size)) require(compiles(rewritten, length));
    free(rewritten);
    free(text);
    return 0;
}
