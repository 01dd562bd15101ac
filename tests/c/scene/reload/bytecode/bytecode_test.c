#include "../../../support.h"

#include "scene/reload/bytecode/bytecode.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

typedef struct Dump {
    uint8_t bytes[8192];
    size_t size;
} Dump;

typedef struct Summary {
    int functions, constants;
    Prototype first, last;
} Summary;

static int append(lua_State *L, const void *bytes, size_t size, void *data) {
    (void)L;
    Dump *dump = data;
    assert_true(dump->size + size <= sizeof dump->bytes);
    memcpy(dump->bytes + dump->size, bytes, size);
    dump->size += size;
    return 0;
}

static Dump compile(const char *code) {
    Dump dump = {0};
    lua_State *L = luaL_newstate();
    assert_int_equal(luaL_loadbuffer(L, code, strlen(code), "=test"), LUA_OK);
    lua_dump(L, append, &dump, false);
    lua_close(L);
    return dump;
}

static void summarise(void *data, const Prototype *prototype) {
    Summary *summary = data;
    if (summary->functions++ == 0) summary->first = *prototype;
    summary->last = *prototype;
    Constant constant;
    for (Bytes rest = prototype->constants; bytecode_next_constant(&rest, &constant);) summary->constants++;
}

/// Reads from a copy of the exact size, so that a sanitizer sees any read past the end.
static bool read_copy(const Dump *dump, size_t size, Summary *summary) {
    uint8_t *copy = memcpy(malloc(size + !size), dump->bytes, size);
    bool is_whole = bytecode_read((Bytes){copy, size}, summarise, summary);
    free(copy);
    return is_whole;
}

static Summary summary_of(const char *code) {
    Dump dump = compile(code);
    Summary summary = {0};
    assert_true(read_copy(&dump, dump.size, &summary));
    return summary;
}

static const char sample[] = "local a, b return function(p) local q = p * 1.5 return a, q .. 'x' end";

static void formatting_is_not_an_edit(void **state) {
    (void)state;
    Summary before = summary_of(sample);
    Summary after = summary_of("\n\nlocal a, b return function(r) -- !\nlocal s = r * 1.5\nreturn a, s .. \"x\" end");
    assert_int_equal(after.functions, 2);
    assert_int_equal(after.constants, 2);
    assert_int_equal(after.first.first_line, 3);
    assert_true(after.first.code_hash == before.first.code_hash && after.last.code_hash == before.last.code_hash);
    assert_true(after.first.line_hash != before.first.line_hash);
}

static void constants_operators_and_upvalue_names_are_edits(void **state) {
    (void)state;
    const char *edits[] = {"local a, b return function(p) local q = p * 2.5 return a, q .. 'x' end",
                           "local a, b return function(p) local q = p / 1.5 return a, q .. 'x' end",
                           "local a, b return function(p) local q = p * 1.5 return a, q .. 'y' end",
                           "local c, b return function(p) local q = p * 1.5 return c, q .. 'x' end"};
    Summary before = summary_of(sample);
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        Summary after = summary_of(edits[i]);
        assert_true(after.first.code_hash != before.first.code_hash && after.last.code_hash != before.last.code_hash);
    }
}

static void upvalue_descriptors_belong_to_the_enclosing_function(void **state) {
    (void)state;
    Summary before = summary_of(sample);
    Summary after = summary_of("local b, a return function(p) local q = p * 1.5 return a, q .. 'x' end");
    assert_true(after.first.code_hash == before.first.code_hash && after.last.code_hash != before.last.code_hash);
}

static void damaged_dumps_are_safe_to_read(void **state) {
    (void)state;
    Dump dump = compile(sample);
    for (size_t size = 0; size < dump.size; size++) assert_false(read_copy(&dump, size, &(Summary){0}));
    assert_false(read_copy(&dump, dump.size + 1, &(Summary){0}));
    int refused = 0;
    for (size_t i = 0; i < dump.size; i++) {
        uint8_t original = dump.bytes[i];
        for (int byte = 0; byte < 256; byte++) {
            dump.bytes[i] = (uint8_t)byte;
            refused += !read_copy(&dump, dump.size, &(Summary){0});
        }
        dump.bytes[i] = original;
    }
    assert_true(refused >= 15 * 255); // any change to the signature, at the least
}

static void nesting_is_bounded(void **state) {
    (void)state;
    // No source, lines, frame, code, constants or upvalues, and one nested function.
    const uint8_t opening[] = {0x80, 0x80, 0x80, 0, 0, 0, 0x80, 0x80, 0x80, 0x81};
    for (int depth = MAX_BYTECODE_DEPTH; depth <= MAX_BYTECODE_DEPTH + 1; depth++) {
        Dump dump = compile("");
        dump.size = BYTECODE_HEADER_SIZE;
        for (int i = 0; i <= depth; i++) append(NULL, opening, sizeof opening, &dump);
        dump.bytes[dump.size - 1] = 0x80;
        for (int i = 0; i <= depth; i++) append(NULL, "\x80\x80\x80\x80", 4, &dump);
        assert_int_equal(read_copy(&dump, dump.size, &(Summary){0}), depth == MAX_BYTECODE_DEPTH);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formatting_is_not_an_edit), cmocka_unit_test(constants_operators_and_upvalue_names_are_edits),
        cmocka_unit_test(upvalue_descriptors_belong_to_the_enclosing_function),
        cmocka_unit_test(damaged_dumps_are_safe_to_read), cmocka_unit_test(nesting_is_bounded)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
