/* Geometry, hashing, and elementary functions that give the same bits on every platform. */
#ifndef BRIO_MATH_H
#define BRIO_MATH_H

#include <brio/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_PI 3.14159265358979323846

/* These stand in for libm's, whose last bits differ between C libraries. Angles here are radians. The error is below
 * 1e-12, relative for exp, log and pow; for sin and cos that holds up to 1e18 radians, and grows from there. */
BRIO_API double brio_sin(double radians);
BRIO_API double brio_cos(double radians);
BRIO_API double brio_atan2(double y, double x);
BRIO_API double brio_exp(double x);
BRIO_API double brio_log(double x);
/* A result that a double can hold, such as 25 to the power 0.5, is exact. */
BRIO_API double brio_pow(double base, double exponent);

/* x modulo a positive period, in [0, period), for negative x too. */
BRIO_API double brio_wrap(double x, double period);

typedef struct brio_vec2 {
    double x, y;
} brio_vec2;

typedef struct brio_rect {
    double x, y, width, height;
} brio_rect;

/* The unit vector at an angle: (cos, sin), exact at every multiple of 90 degrees. */
BRIO_API brio_vec2 brio_direction(double degrees);

/* Maps (x, y) to (a x + c y + tx, b x + d y + ty). */
typedef struct brio_transform {
    double a, b, c, d, tx, ty;
} brio_transform;

BRIO_API brio_transform brio_transform_identity(void);
/* Scales, then rotates, then moves. */
BRIO_API brio_transform brio_transform_make(brio_vec2 position, double degrees, brio_vec2 scale);
/* `inner` first, then `outer`. */
BRIO_API brio_transform brio_transform_multiply(const brio_transform *outer, const brio_transform *inner);
/* False, with *out untouched, if the transform flattens the plane. */
BRIO_API bool brio_transform_invert(const brio_transform *transform, brio_transform *out);
BRIO_API brio_vec2 brio_transform_point(const brio_transform *transform, brio_vec2 point);
/* Without the translation. */
BRIO_API brio_vec2 brio_transform_vector(const brio_transform *transform, brio_vec2 vector);
/* The upright rectangle around the transformed one. */
BRIO_API brio_rect brio_transform_bounds(const brio_transform *transform, brio_rect rect);

/* Randomness without a state: a hash of where a value is needed is the same whenever and wherever it is asked for. */
BRIO_API uint64_t brio_hash(uint64_t seed, uint64_t value);
BRIO_API uint64_t brio_hash_string(uint64_t seed, const char *string);
/* A hash as a number in [0, 1). */
BRIO_API double brio_hash_unit(uint64_t hash);

#ifdef __cplusplus
}
#endif

#endif
