/* Elementary functions from + - * / and exact operations alone: reduce the argument, then sum a short series. */
#include <brio/math.h>

#include <math.h>

/* ln 2 in two parts. The high one has trailing zeros, so that its product with an exponent is exact. */
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33

/* (cos, sin) of quarters * pi/2 + x, for |x| <= pi/4. */
static brio_vec2 on_circle(double quarters, double x) {
    static const double even[] = {1.0 / 240, 1.0 / 182, 1.0 / 132, 1.0 / 90, 1.0 / 56, 1.0 / 30, 1.0 / 12, 1.0 / 2};
    static const double odd[] = {1.0 / 272, 1.0 / 210, 1.0 / 156, 1.0 / 110, 1.0 / 72, 1.0 / 42, 1.0 / 20, 1.0 / 6};
    double square = x * x, c = 1, s = 1;
    for (int i = 0; i < 8; i++) {
        c = 1 - square * even[i] * c;
        s = 1 - square * odd[i] * s;
    }
    s *= x;
    double quadrant = quarters - 4 * floor(quarters / 4);
    if (quadrant == 1) return (brio_vec2){0 - s, c}; /* 0 - s, since -s would be a negative zero on the axis */
    if (quadrant == 2) return (brio_vec2){-c, 0 - s};
    if (quadrant == 3) return (brio_vec2){s, -c};
    return (brio_vec2){c, s};
}

/* The same angle within two turns of 0. fmod is exact, but each turn that it takes away is a little short of 2 pi. */
static double without_turns(double radians) {
    const double turn = 2 * BRIO_PI, shortfall = 0x1.1a62633145c07p-52;
    double rest = fmod(radians, turn);
    return rest - fmod((radians - rest) / turn * shortfall, turn);
}

static brio_vec2 at_radians(double radians) {
    if (fabs(radians) > 1e6) radians = without_turns(radians); /* past this the products below would round */
    double quarters = floor(radians * (2 / BRIO_PI) + 0.5);
    return on_circle(quarters, (radians - quarters * 0x1.921fb544p+0) - quarters * 0x1.0b4611a626331p-34);
}

double brio_sin(double radians) {
    return at_radians(radians).y;
}

double brio_cos(double radians) {
    return at_radians(radians).x;
}

brio_vec2 brio_direction(double degrees) {
    if (degrees == 0) return (brio_vec2){1, 0};
    if (fabs(degrees) > 1e9) degrees = fmod(degrees, 360);
    double quarters = floor(degrees / 90 + 0.5);
    return on_circle(quarters, (degrees - quarters * 90) * (BRIO_PI / 180));
}

/* x + sign x^3/3 + x^5/5 + sign x^7/7 ...: atan for sign -1 and atanh for +1, for |x| < 0.2. */
static double odd_series(double x, double sign) {
    double square = sign * x * x, sum = 0;
    for (int n = 23; n >= 1; n -= 2) sum = 1.0 / n + square * sum;
    return x * sum;
}

/* For a slope from 0 to 1. */
static double atan_of_slope(double slope) {
    if (slope == 1) return BRIO_PI / 4;
    for (int halving = 0; halving < 2; halving++) slope /= 1 + sqrt(1 + slope * slope);
    return 4 * odd_series(slope, -1);
}

double brio_atan2(double y, double x) {
    double rise = fabs(y), run = fabs(x), angle;
    if (rise == run) {
        angle = rise == 0 ? 0 : BRIO_PI / 4;
    } else {
        angle = rise < run ? atan_of_slope(rise / run) : BRIO_PI / 2 - atan_of_slope(run / rise);
    }
    return copysign(signbit(x) ? BRIO_PI - angle : angle, y);
}

double brio_exp(double x) {
    if (isnan(x)) return x;
    if (x > 710) return HUGE_VAL;
    if (x < -746) return 0;
    double twos = floor(x / (LN2_HIGH + LN2_LOW) + 0.5);
    double rest = (x - twos * LN2_HIGH) - twos * LN2_LOW;
    static const double inverse[] = {1.0 / 13, 1.0 / 12, 1.0 / 11, 1.0 / 10, 1.0 / 9, 1.0 / 8, 1.0 / 7,
                                     1.0 / 6,  1.0 / 5,  1.0 / 4,  1.0 / 3,  1.0 / 2, 1.0};
    double sum = 1;
    for (int i = 0; i < 13; i++) sum = 1 + rest * inverse[i] * sum;
    return ldexp(sum, (int)twos);
}

double brio_log(double x) {
    if (x == 0) return -HUGE_VAL;
    if (!(x > 0)) return (double)NAN;
    if (isinf(x)) return x;
    int twos;
    double mantissa = frexp(x, &twos);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        twos--;
    }
    return twos * LN2_HIGH + (2 * odd_series((mantissa - 1) / (mantissa + 1), 1) + twos * LN2_LOW);
}

double brio_wrap(double x, double period) {
    if (x >= 0 && x < period) return x;
    double rest = fmod(x, period);
    if (rest < 0) rest += period;
    return rest > 0 && rest < period ? rest : 0; /* a tiny negative rest rounds up to the period itself */
}
