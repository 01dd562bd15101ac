/// Prints `engine/base/elementary/tables.c`, from MPFR. `tables.h` there says what each table holds.
///     ninja -C build/release tests/elementary_tables
///     build/release/tests/elementary_tables >engine/base/elementary/tables.c
#include "base/elementary/tables.h"

#include <math.h>
#include <stdio.h>

#include <mpfr.h>

enum { PRECISION = 32 * TURN_WORDS + 64, HEAD_BITS = 26 };

#define NUMBER(name) MPFR_DECL_INIT(name, PRECISION)
#define NEAREST MPFR_RNDN

/// Takes from `x` the nearest number of `bits` significant bits, and returns that.
static double take(mpfr_t x, int bits) {
    mpfr_t part;
    mpfr_init2(part, bits);
    mpfr_set(part, x, NEAREST);
    double taken = mpfr_get_d(part, NEAREST);
    mpfr_clear(part);
    mpfr_sub_d(x, x, taken, NEAREST);
    return taken;
}

/// The same for the nearest multiple of `unit`.
static double take_multiple(mpfr_t x, double unit) {
    double taken = round(mpfr_get_d(x, NEAREST) / unit) * unit;
    mpfr_sub_d(x, x, taken, NEAREST);
    return taken;
}

static Wide take_wide(mpfr_t x, int high_bits) {
    double high = take(x, high_bits);
    return (Wide){high, take(x, DBL_MANT_DIG)};
}

static void print_constant(const char *name, mpfr_t x, int high_bits) {
    Wide wide = take_wide(x, high_bits);
    printf("const Wide %s = {%a, %a};\n", name, wide.high, wide.low);
}

static void begin_table(const char *declaration) {
    printf("\nconst %s = {", declaration);
}

static void begin_entry(int index, int per_line) {
    printf(index % per_line == 0 ? "\n    " : " ");
}

static void end_table(void) {
    printf("\n};\n");
}

static void print_constants(void) {
    NUMBER(x);
    mpfr_const_pi(x, NEAREST);
    mpfr_div_ui(x, x, 2, NEAREST);
    print_constant("half_pi", x, DBL_MANT_DIG);
    mpfr_const_pi(x, NEAREST);
    mpfr_mul_ui(x, x, 2, NEAREST);
    print_constant("two_pi", x, HEAD_BITS);
    mpfr_const_log2(x, NEAREST);
    print_constant("log_of_two", x, 32);
    mpfr_const_log2(x, NEAREST);
    mpfr_ui_div(x, 1, x, NEAREST);
    print_constant("log2_of_e", x, HEAD_BITS);
    mpfr_log_ui(x, 10, NEAREST);
    mpfr_ui_div(x, 1, x, NEAREST);
    print_constant("log10_of_e", x, HEAD_BITS);
    mpfr_const_pi(x, NEAREST);
    mpfr_div_ui(x, x, TURN_STEPS / 2, NEAREST);
    double first = take_multiple(x, 0x1p-32), second = take_multiple(x, 0x1p-59);
    printf("const double turn_step[3] = {%a, %a, %a};\n", first, second, take(x, DBL_MANT_DIG));
}

static void print_inverse_turn(void) {
    NUMBER(x);
    mpfr_const_pi(x, NEAREST);
    mpfr_d_div(x, 0x1p-65, x, NEAREST);
    begin_table("uint32_t inverse_turn[TURN_WORDS]");
    for (int i = 0; i < TURN_WORDS; i++) {
        mpfr_mul_2ui(x, x, 32, NEAREST);
        begin_entry(i, 8);
        printf("0x%08lx,", mpfr_get_ui(x, MPFR_RNDZ));
        mpfr_frac(x, x, NEAREST);
    }
    end_table();
}

typedef int Function(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding);

/// The first `count` values of function(i / divisor).
static void print_steps(const char *declaration, Function *function, int count, int divisor, int high_bits) {
    NUMBER(x);
    begin_table(declaration);
    for (int i = 0; i < count; i++) {
        mpfr_set_d(x, (double)i / divisor, NEAREST);
        function(x, x, NEAREST);
        Wide wide = take_wide(x, high_bits);
        begin_entry(i, 2);
        printf("{%a, %a},", wide.high, wide.low);
    }
    end_table();
}

/// (asin(x) - x) / x^3, for x^2 = z.
static void arcsine_ratio(mpfr_t ratio, double z) {
    NUMBER(x);
    mpfr_set_d(x, z, NEAREST);
    mpfr_sqrt(x, x, NEAREST);
    mpfr_asin(ratio, x, NEAREST);
    mpfr_div(ratio, ratio, x, NEAREST);
    mpfr_sub_ui(ratio, ratio, 1, NEAREST);
    mpfr_div_d(ratio, ratio, z, NEAREST);
}

/// Björck and Pereyra's method: Newton's divided differences, then multiplied out in place.
static void print_asin_terms(void) {
    NUMBER(x);
    double nodes[ASIN_TERMS];
    mpfr_t terms[ASIN_TERMS];
    for (int i = 0; i < ASIN_TERMS; i++) {
        mpfr_set_si(x, 2 * i + 1, NEAREST);
        mpfr_cosu(x, x, 4 * ASIN_TERMS, NEAREST);
        nodes[i] = (1 + take(x, HEAD_BITS)) / 8; // short, so that their differences are exact
        mpfr_init2(terms[i], PRECISION);
        arcsine_ratio(terms[i], nodes[i]);
    }
    for (int order = 1; order < ASIN_TERMS; order++)
        for (int i = ASIN_TERMS - 1; i >= order; i--) {
            mpfr_sub(terms[i], terms[i], terms[i - 1], NEAREST);
            mpfr_div_d(terms[i], terms[i], nodes[i] - nodes[i - order], NEAREST);
        }
    for (int node = ASIN_TERMS - 2; node >= 0; node--)
        for (int i = node; i < ASIN_TERMS - 1; i++) {
            mpfr_mul_d(x, terms[i + 1], nodes[node], NEAREST);
            mpfr_sub(terms[i], terms[i], x, NEAREST);
        }
    begin_table("double asin_terms[ASIN_TERMS]");
    for (int i = 0; i < ASIN_TERMS; i++) {
        begin_entry(i, 4);
        printf("%a,", take(terms[i], DBL_MANT_DIG));
        mpfr_clear(terms[i]);
    }
    end_table();
}

static void print_log_steps(void) {
    NUMBER(x);
    uint64_t run = UINT64_C(1) << (FRACTION_BITS - LOG_STEP_BITS);
    begin_table("LogStep log_steps[LOG_STEPS]");
    for (int i = 0; i < LOG_STEPS; i++) {
        double middle = from_bits(bits_of(LOG_START) + i * run + run / 2);
        mpfr_set_d(x, fabs(middle - 1) <= 0.5 / LOG_STEPS ? 1 : 1 / middle, NEAREST);
        double inverse = take(x, LOG_INVERSE_BITS);
        mpfr_set_d(x, inverse, NEAREST);
        mpfr_ui_div(x, 1, x, NEAREST);
        mpfr_log(x, x, NEAREST);
        double high = take_multiple(x, 0x1p-32);
        begin_entry(i, 2);
        printf("{%.0f, {%a, %a}},", ldexp(inverse, LOG_INVERSE_BITS + ilogb(middle)), high, take(x, DBL_MANT_DIG));
    }
    end_table();
}

int main(void) {
    printf(
        "/// Written by `tools/elementary_tables.c`.\n#include \"base/elementary/tables.h\"\n\n// clang-format off\n");
    print_constants();
    print_inverse_turn();
    print_steps("Wide step_sines[TURN_STEPS]", mpfr_sinpi, TURN_STEPS, TURN_STEPS / 2, HEAD_BITS);
    print_steps("Wide step_arctangents[ATAN_STEPS + 1]", mpfr_atan, ATAN_STEPS + 1, ATAN_STEPS, DBL_MANT_DIG);
    print_asin_terms();
    print_steps("Wide step_powers[EXP_STEPS]", mpfr_exp2, EXP_STEPS, EXP_STEPS, DBL_MANT_DIG);
    print_log_steps();
    mpfr_free_cache();
    return 0;
}
