/// A double's bits, and numbers held as the sum of two doubles (Dekker, 1971).
#ifndef BASE_ELEMENTARY_WIDE_H
#define BASE_ELEMENTARY_WIDE_H

#include <float.h>
#include <stdint.h>
#include <string.h>

_Static_assert(FLT_EVAL_METHOD == 0, "each operation must round to a double; on 32-bit x86, use -msse2 -mfpmath=sse");

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

static inline uint64_t bits_of(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double from_bits(uint64_t bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/// The 53 significant bits of a normal number.
static inline int64_t mantissa_of(double x) {
    uint64_t unit = UINT64_C(1) << FRACTION_BITS;
    return (int64_t)(bits_of(x) % unit + unit);
}

/// `exponent` is from -1022 to 1023.
static inline double power_of_two(int exponent) {
    return from_bits((uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS);
}

/// `x`, cut to its first `count` significant bits.
static inline double leading_bits(double x, int count) {
    return from_bits(bits_of(x) & UINT64_MAX << (DBL_MANT_DIG - count));
}

/// The product of two heads is exact.
static inline double head_of(double x) {
    return leading_bits(x, 26);
}

/// One whole number, as both types.
typedef struct Whole {
    double real;
    int32_t integer;
} Whole;

/// |x| is below 2^31. The sum has no room for a fraction, so it rounds, and its last bits are the integer.
static inline Whole nearest_whole(double x) {
    double sum = x + 0x1.8p52;
    return (Whole){sum - 0x1.8p52, (int32_t)bits_of(sum)};
}

/// The number `high + low`, where `low` is much the smaller. It is *split* if `high` is a head.
typedef struct Wide {
    double high, low;
} Wide;

static inline double rounded(Wide a) {
    return a.high + a.low;
}

static inline Wide wide_split(Wide a) {
    double head = head_of(rounded(a));
    return (Wide){head, a.high - head + a.low};
}

/// Sooner ready than `wide_split`, but its low part may be as large as `a`'s.
static inline Wide split_high(Wide a) {
    return (Wide){head_of(a.high), a.high - head_of(a.high) + a.low};
}

static inline Wide split(double x) {
    return (Wide){head_of(x), x - head_of(x)};
}

/// `factor` is a power of two, or the negative of one.
static inline Wide wide_scale(Wide a, double factor) {
    return (Wide){a.high * factor, a.low * factor};
}

/// The exact sum, if `a` is the larger or is a multiple of `b`'s last place: Dekker's Fast2Sum.
static inline Wide ordered_sum(double a, double b) {
    double sum = a + b;
    return (Wide){sum, a - sum + b};
}

/// The exact sum: Knuth's 2Sum.
static inline Wide exact_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (Wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

/// The high parts are ordered as for `ordered_sum`.
static inline Wide wide_add(Wide a, Wide b) {
    Wide sum = ordered_sum(a.high, b.high);
    return (Wide){sum.high, sum.low + a.low + b.low};
}

/// `a + b`, split. `a.high` is 0, or is the larger and has few enough bits that taking a head from it is exact.
static inline Wide split_sum(Wide a, Wide b) {
    double head = head_of(a.high + b.high);
    return (Wide){head, a.high - head + b.high + a.low + b.low};
}

/// Both are split.
static inline Wide wide_multiply(Wide a, Wide b) {
    return (Wide){a.high * b.high, a.low * rounded(b) + a.high * b.low};
}

/// `b` is split, and so is the result.
static inline Wide wide_divide(Wide a, Wide b) {
    double inverse = 1 / rounded(b), head = head_of(rounded(a) * inverse);
    return (Wide){head, (a.high - head * b.high + (a.low - head * b.low)) * inverse};
}

#endif
