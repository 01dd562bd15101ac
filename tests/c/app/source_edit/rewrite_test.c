#include "../../support.h"

#include "app/source_edit/rewrite.h"
#include "scene/source/literal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Rewrite number_change(const char *name, double old_value, double new_value) {
    return (Rewrite){name, PARAM_NUMBER, {.number = old_value}, {.number = new_value}};
}

static Rewrite expect_rewrite(Rewrite rewrite, const char *text, const char *wanted) {
    size_t length;
    char *result = rewrite_defaults(text, strlen(text), &rewrite, 1, &length);
    assert_string_equal(result, wanted);
    assert_int_equal(length, strlen(wanted));
    free(result);
    return rewrite;
}

static void expect_number(double old_value, double new_value, const char *text, const char *wanted) {
    Rewrite rewrite = expect_rewrite(number_change("h", old_value, new_value), text, wanted);
    assert_true(rewrite.found && !rewrite.not_literal);
}

static void changes_only_the_literal(void **state) {
    (void)state;
    expect_number(2, 2.5, "local h = lob.param('h', 2, 2, 4) -- 2", "local h = lob.param('h', 2.5, 2, 4) -- 2");
    expect_number(2, 3, "\xEF\xBB\xBF#!lob '\r\nlob . param (\r\n\t\"h\", --[[ 2, ]] 2.0 -- )\r\n)\r\n",
                  "\xEF\xBB\xBF#!lob '\r\nlob . param (\r\n\t\"h\", --[[ 2, ]] 3 -- )\r\n)\r\n");
    expect_number(1, 2, "a = lob.param('h', 1) b = lob.param('hh', 1) .. lob.param('h', 1.)",
                  "a = lob.param('h', 2) b = lob.param('hh', 1) .. lob.param('h', 2)");
    expect_rewrite((Rewrite){"on", PARAM_BOOLEAN, {.number = 1}}, "lob.param('on', true)", "lob.param('on', false)");
}

static void expect_default(Rewrite rewrite, const char *old, const char *wanted) {
    char text[200], result[200];
    snprintf(text, sizeof text, "x = lob.param('p', %s) -- (1, 2)", old);
    snprintf(result, sizeof result, "x = lob.param('p', %s) -- (1, 2)", wanted);
    assert_int_equal(expect_rewrite(rewrite, text, result).not_literal, strcmp(old, wanted) == 0);
}

static void changes_vectors_colours_and_choices(void **state) {
    (void)state;
    Rewrite goal = {"p", PARAM_VEC3, {.parts = {1, -2, 0}}, {.parts = {-1.5, 2, 0}}};
    expect_default(goal, "vec3(1, -2, 0.0)", "vec3(-1.5, 2, 0.0)");
    expect_default(goal, "lob.vec3( 1 --[[x]],-2,\n0 )", "lob.vec3( -1.5 --[[x]],2,\n0 )");
    expect_default(goal, "vec3(1, -2, z)", "vec3(1, -2, z)");
    expect_default(goal, "vec3(1, -2, 0) * 1", "vec3(1, -2, 0) * 1");
    expect_default(goal, "vec3(1, -2, 0) + vec3(0)", "vec3(1, -2, 0) + vec3(0)");
    expect_default((Rewrite){"p", PARAM_VEC2, .new_value.parts = {1, 2}}, "vec2()", "vec2(1, 2)");
    expect_default((Rewrite){"p", PARAM_VEC2, {.parts = {3, 3}}, {.parts = {1, 2}}}, "vec2(3)", "vec2(1, 2)");

    Rewrite tint = {"p", PARAM_COLOR, {.color = {1, 0, 0, 1}}, {.color = {0, 0.2, 1, 1}}};
    expect_default(tint, "lob.color('red')", "lob.color(\"#0033ff\")");
    expect_default(tint, "lob.color 'red'", "lob.color \"#0033ff\"");
    expect_default(tint, "color(1, 0, 0)", "color(\"#0033ff\")");
    expect_default(tint, "lob.color(0xff0000)", "lob.color(\"#0033ff\")");
    expect_default(tint, "lob.color.hsl(0, 1, 0.5)", "lob.color.hsl(0, 1, 0.5)");

    Rewrite mode = {"p", PARAM_CHOICE, {.choice = "walk"}, {.choice = "a \"b\"\n\xff"}};
    expect_default(mode, "'walk', { 'walk' }", "\"a \\\"b\\\"\\n\\xff\", { 'walk' }");
}

static void reads_every_kind_of_number(void **state) {
    (void)state;
    expect_number(-9.81, 4, "lob.param('h', -9.81)", "lob.param('h', 4)");
    expect_number(-9.81, -4, "lob.param('h', - --[[down]] 9.81)", "lob.param('h', - --[[down]] 4)");
    expect_number(-1, 0, "lob.param('h',-1)", "lob.param('h',0)");
    expect_number(0.5, -0.25, "lob.param('h',.5)", "lob.param('h',-0.25)");
    expect_number(-30, 31, "lob.param('h', -0x1E)", "lob.param('h', 31)");
    expect_number(-1, 1, "lob.param('h', 0xffffffffffffffff)", "lob.param('h', 1)");
    expect_number(0.75, 1, "lob.param('h', 0X1.8p-1)", "lob.param('h', 1)");
    expect_number(0.001, 1, "lob.param('h', 1E-3)", "lob.param('h', 1)");
}

static void leaves_strings_and_comments_alone(void **state) {
    (void)state;
#define DECOYS                                                                                                         \
    "-- lob.param('h', 1)\n--[==[ ]] lob.param('h', 1) ]==] a = \"\\\" lob.param('h', 1)\"\n"                          \
    "b = [[\nlob.param('h', 1)]] other.param('h', 1) t.lob.param('h', 1) param('h', 1) c = '--'"
    expect_number(1, 2, DECOYS " lob.param('h', 1)", DECOYS " lob.param('h', 2)");
}

static void follows_aliases(void **state) {
    (void)state;
    static const char *const starts[] = {
        "local param = lob.param\nparam", "local g, p <const>, m = f(1, {a = 2}), lob.param, lob.mesh\np",
        "local l = lob local p = l.param p", "local engine = require 'lob' engine['param']", "require('lob').param"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        char text[200], wanted[200];
        snprintf(text, sizeof text, "%s('h', 1) g('h', 1) m('h', 1)", starts[i]);
        snprintf(wanted, sizeof wanted, "%s('h', 2) g('h', 1) m('h', 1)", starts[i]);
        expect_number(1, 2, text, wanted);
    }
}

static void reads_names_as_lua_does(void **state) {
    (void)state;
    Rewrite rewrite = number_change("a'\tö日", 1, 2);
    expect_rewrite(rewrite, "lob.param('\\97\\'\\z \n \\t\\xc3\\xb6\\u{65E5}', 1)",
                   "lob.param('\\97\\'\\z \n \\t\\xc3\\xb6\\u{65E5}', 2)");
    expect_rewrite(rewrite, "lob.param([=[\r\na'\tö日]=], 1)", "lob.param([=[\r\na'\tö日]=], 2)");
}

static void names_what_it_cannot_change(void **state) {
    (void)state;
    static const char *const texts[] = {"lob.param('h', H)",      "lob.param('h', 1 * 1)",
                                        "lob.param('h', -1 ^ 2)", "lob.param('h', '1')",
                                        "lob.param('h', 7)",      "lob.param('h', 1) lob.param('h', one)"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_true(expect_rewrite(number_change("h", 1, 2), texts[i], texts[i]).not_literal);
    assert_false(expect_rewrite(number_change("h", 1, 2), "lob.param('h' .. s, 1)", "lob.param('h' .. s, 1)").found);
}

static void survives_a_text_cut_anywhere(void **state) {
    (void)state;
    static const char text[] = "local a, p <const> = [==[x]==], lob.param --[[c]] p('\\u{68}', -0x1p+0) s = \"\\\"\"";
    size_t call_end = (size_t)(strchr(text, ')') - text) + 1;
    for (size_t cut = 1; cut < sizeof text; cut++) {
        char *start = memcpy(malloc(cut), text, cut);
        size_t length;
        char *result = rewrite_defaults(start, cut, (Rewrite[]){number_change("h", -1, 2)}, 1, &length);
        assert_int_equal(length, cut < call_end ? cut : cut - strlen("-0x1p+0") + strlen("2"));
        free(start);
        free(result);
    }
}

static void writes_the_fewest_digits(void **state) {
    (void)state;
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0.1, "0.1"},       {0.1 + 0.2, "0.30000000000000004"},
                 {100, "100"},       {-0.0, "0"},
                 {1e-7, "1e-7"},     {0.00025, "0.00025"},
                 {1.5e20, "1.5e20"}, {-1234.5, "-1234.5"},
                 {1e6, "1000000"},   {9007199254740992.0, "9007199254740992"}};
    char text[NUMBER_LITERAL_SIZE];
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        number_literal(cases[i].value, text);
        assert_string_equal(text, cases[i].text);
    }
    LobRandom random = lob_random_seeded(1);
    for (int i = 0; i < 2000; i++) {
        double value = ldexp(lob_random_uniform(&random, -1, 1), (int)lob_random_up_to(&random, 160) - 80);
        number_literal(value, text);
        assert_true(strtod(text, NULL) == value);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(changes_only_the_literal),
                                       cmocka_unit_test(changes_vectors_colours_and_choices),
                                       cmocka_unit_test(reads_every_kind_of_number),
                                       cmocka_unit_test(leaves_strings_and_comments_alone),
                                       cmocka_unit_test(follows_aliases),
                                       cmocka_unit_test(reads_names_as_lua_does),
                                       cmocka_unit_test(names_what_it_cannot_change),
                                       cmocka_unit_test(survives_a_text_cut_anywhere),
                                       cmocka_unit_test(writes_the_fewest_digits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
