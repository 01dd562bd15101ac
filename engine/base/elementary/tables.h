/// The constants and tables in `tables.c`, which `tools/elementary_tables.c` writes.
#ifndef BASE_ELEMENTARY_TABLES_H
#define BASE_ELEMENTARY_TABLES_H

#include "base/elementary/wide.h"

enum { TURN_STEPS = 256, TURN_WORDS = 40, ATAN_STEPS = 128, ASIN_TERMS = 13 };

extern const Wide half_pi;
/// Split.
extern const Wide two_pi;
/// 2 pi / TURN_STEPS as a sum. The first two terms are multiples of 2^-32 and 2^-59, with 27 bits at most.
extern const double turn_step[3];
/// The bits of 1 / (2 pi), from the first of 64 before the point.
extern const uint32_t inverse_turn[TURN_WORDS];
/// The sine of each step of a turn, split.
extern const Wide step_sines[TURN_STEPS];
/// atan(i / ATAN_STEPS).
extern const Wide step_arctangents[ATAN_STEPS + 1];
/// The polynomial in x^2, constant first, that meets (asin(x) - x) / x^3 at Chebyshev's nodes for |x| <= 1/2.
extern const double asin_terms[ASIN_TERMS];

enum { EXP_STEP_BITS = 7, EXP_STEPS = 1 << EXP_STEP_BITS, LOG_STEP_BITS = 8, LOG_STEPS = 1 << LOG_STEP_BITS };

/// log(2). The high part has 32 bits.
extern const Wide log_of_two;
/// 1 / log(2) and 1 / log(10), split.
extern const Wide log2_of_e, log10_of_e;
/// 2^(i / EXP_STEPS).
extern const Wide step_powers[EXP_STEPS];

/// The doubles from LOG_START to twice that are cut into LOG_STEPS runs of equal count. One run starts at 1.
#define LOG_START 0x1.6ap-1
enum { LOG_INVERSE_BITS = LOG_STEP_BITS + 1 };

typedef struct LogStep {
    int64_t inverse; ///< The first LOG_INVERSE_BITS of 1 / the run's middle, rounded; or of 1, for a run beside 1.
    Wide log;        ///< Of 1 / that rounded number. The high part is a multiple of 2^-32.
} LogStep;

extern const LogStep log_steps[LOG_STEPS];

#endif
