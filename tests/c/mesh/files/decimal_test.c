/// The fast decimal conversions, against the C library's.
#include "support.h"

#include "base/context.h"
#include "mesh/files/io/decimal.h"

#include <stdio.h>
#include <string.h>

enum { TRIALS = 50000 };

static void assert_parses_as_strtod(const char *text) {
    char *wanted_end;
    double number = NAN, wanted = strtod(text, &wanted_end);
    const char *end = decimal_parse(text, text + strlen(text), &number);
    if (end != wanted_end || number != wanted || signbit(number) != signbit(wanted))
        fail_msg("%s gave %a, and not %a", text, number, wanted);
}

static const char *printed(double number, char text[MAX_DECIMAL_LENGTH]) {
    *decimal_print(text, number) = '\0';
    return text;
}

static void assert_reads_back(double number) {
    char text[MAX_DECIMAL_LENGTH];
    if (strtod(printed(number, text), NULL) != number) fail_msg("%a was printed as %s", number, text);
    assert_parses_as_strtod(text);
}

static double random_number(LobRandom *random) {
    return lob_random_uniform(random, -1, 1) * pow(10, lob_random_uniform(random, -25, 25));
}

static void odd_forms_and_extremes_parse(void **state) {
    (void)state;
    const char *texts[] = {"0",
                           "-0.0",
                           "+.5",
                           "5.",
                           "1e",
                           "1e+",
                           "1.5e-3x",
                           "007.50",
                           "1E22",
                           "1e23",
                           "1e-400",
                           "1e400",
                           "5e-324",
                           "1e99999999999",
                           "9007199254740993",
                           "18446744073709551616",
                           "0.00000000000000000000000000001e29",
                           "1.00000000000000011102230246251565404236316680908203126"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) assert_parses_as_strtod(texts[i]);
    const char *others[] = {"", ".", "-", "-.e1", "e5", " 1", "nan"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_null(decimal_parse(others[i], others[i] + strlen(others[i]), &(double){0}));
}

/// Halfway between two doubles is where a wrong rounding shows.
static void text_of_any_length_parses_as_the_nearest_double(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(1);
    for (int i = 0; i < TRIALS; i++) {
        char text[64];
        double number = random_number(&random);
        snprintf(text, sizeof text, "%.*g", 1 + i % 21, number);
        assert_parses_as_strtod(text);
        snprintf(text, sizeof text, "%.*Lg", 17 + i % 3, ((long double)number + nextafter(number, 0)) / 2);
        assert_parses_as_strtod(text);
    }
}

static void printed_numbers_read_back(void **state) {
    (void)state;
    LobRandom random = lob_random_seeded(2);
    for (int i = 0; i < TRIALS; i++) assert_reads_back(random_number(&random));
    for (int power = -100; power <= 100; power++) {
        const double edges[] = {pow(2, power), pow(10, power)};
        for (size_t i = 0; i < COUNT_OF(edges); i++) {
            assert_reads_back(edges[i]);
            assert_reads_back(nextafter(edges[i], 0));
            assert_reads_back(nextafter(edges[i], INFINITY));
        }
    }
}

static void short_numbers_stay_short(void **state) {
    (void)state;
    char text[MAX_DECIMAL_LENGTH];
    const char *texts[] = {"0", "-1", "0.1", "100", "-1234.005", "0.0000001", "0.999999999999999", "99999999999999"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) assert_string_equal(printed(strtod(texts[i], NULL), text), texts[i]);
    *decimal_print_whole(text, UINT32_MAX) = '\0';
    assert_string_equal(text, "4294967295");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(odd_forms_and_extremes_parse),
                                       cmocka_unit_test(text_of_any_length_parses_as_the_nearest_double),
                                       cmocka_unit_test(printed_numbers_read_back),
                                       cmocka_unit_test(short_numbers_stay_short)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
