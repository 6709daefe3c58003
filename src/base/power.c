/* x to the power y, as exp(y log x). That multiplies the logarithm's error by up to 700, so both steps are worked out
 * in double-double arithmetic, and the result is rounded once. */
#include <brio/math.h>

#include <math.h>

/* The number high + low, where low is less than the last place of high. */
typedef struct wide {
    double high, low;
} wide;

static const wide ln_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

/* Knuth's error-free sum. */
static wide exact_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

static double upper_26_bits(double x) {
    double scaled = x * (0x1p27 + 1);
    return scaled - (scaled - x);
}

/* Dekker's error-free product, which needs no fused multiply-add. */
static wide exact_product(double a, double b) {
    double a_high = upper_26_bits(a), a_low = a - a_high, b_high = upper_26_bits(b), b_low = b - b_high;
    double product = a * b;
    return (wide){product, (((a_high * b_high - product) + a_high * b_low) + a_low * b_high) + a_low * b_low};
}

static wide add(wide a, wide b) {
    wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static wide multiply(wide a, wide b) {
    wide product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static wide divide(wide a, wide b) {
    double first = a.high / b.high;
    return exact_sum(first, add(a, multiply(b, (wide){-first})).high / b.high);
}

/* For a finite x above 0. With s = (m - 1) / (m + 1), log m is 2 (s + s^3 / 3 + s^5 / 5 + ...). */
static wide wide_log(double x) {
    int twos;
    double mantissa = frexp(x, &twos);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        twos--;
    }
    wide s = divide((wide){mantissa - 1}, exact_sum(mantissa, 1)), square = multiply(s, s), sum = {0};
    for (int n = 29; n >= 7; n -= 2) sum.high = 1.0 / n + square.high * sum.high; /* too small to need the low part */
    for (int n = 5; n >= 1; n -= 2) sum = add(divide((wide){1}, (wide){n}), multiply(square, sum));
    return add(multiply(ln_2, (wide){twos}), multiply(s, add(sum, sum)));
}

static double wide_exp(wide x) {
    double twos = floor(x.high / ln_2.high + 0.5);
    wide rest = add(x, multiply(ln_2, (wide){-twos})), sum = {1};
    for (int n = 17; n >= 5; n--) sum.high = 1 + rest.high * sum.high / n;
    for (int n = 4; n >= 1; n--) sum = add((wide){1}, divide(multiply(rest, sum), (wide){n}));
    return ldexp(sum.high, (int)twos);
}

static double by_squaring(double base, double exponent) {
    double result = 1;
    for (unsigned bits = (unsigned)fabs(exponent); bits; bits >>= 1) {
        if (bits & 1) result *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

static double positive_power(double base, double exponent) {
    if (base == 1) return 1;
    if (isnan(base) || isnan(exponent)) return (double)NAN;
    if (base == 0 || isinf(base)) return (base > 1) == (exponent > 0) ? HUGE_VAL : 0;
    if (exponent == 0.5) return sqrt(base);
    wide logarithm = wide_log(base);
    double estimate = logarithm.high * exponent;
    if (fabs(estimate) > 750) return estimate > 0 ? HUGE_VAL : 0;
    return wide_exp(multiply(logarithm, (wide){exponent}));
}

double brio_pow(double base, double exponent) {
    bool whole = exponent == floor(exponent);
    if (whole && fabs(exponent) <= 64) return by_squaring(base, exponent);
    if (base < 0 && isfinite(base) && !whole) return (double)NAN;
    double magnitude = positive_power(fabs(base), exponent);
    return signbit(base) && fabs(fmod(exponent, 2)) == 1 ? -magnitude : magnitude;
}
