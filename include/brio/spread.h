/* Spreads: values that differ from particle to particle, and over each one's life. */
#ifndef BRIO_SPREAD_H
#define BRIO_SPREAD_H

#include <brio/ease.h>
#include <brio/value.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_STOPS 4096 /* in one spread */

/* A particle's own value lies a random fraction of the way from `low` to `high`. A colour is r, g, b, a, with one
 * fraction for all four. A number is the sum of elements 0 and 1, each with a fraction of its own: that is how its
 * start and its end can be drawn apart from each other. */
typedef struct brio_range {
    float low[4], high[4];
} brio_range;

typedef struct brio_stop {
    float at; /* a fraction of the life, from 0 to 1 */
    brio_range range;
    brio_ease ease; /* shapes the segment that ends here; a function may be called on any of the host's threads */
} brio_stop;

/* A particle keeps the same random fractions at every stop. All zero means the default. */
typedef struct brio_spread {
    brio_type type;         /* BRIO_TYPE_NUMBER or BRIO_TYPE_COLOR */
    uint32_t stop_count;    /* if not 0, `range` is unused */
    const brio_stop *stops; /* in order */
    brio_range range;
    /* Unless both are 0, each number is clamped to these as it is drawn, and the ranges are not held to any rule. */
    float least, most;
} brio_spread;

BRIO_API brio_spread brio_between(float low, float high);
BRIO_API brio_spread brio_between_colors(brio_color low, brio_color high);
/* It borrows the stops. */
BRIO_API brio_spread brio_over(brio_type type, const brio_stop *stops, uint32_t count);
/* Checks the type, the order of the stops, their eases, and that each number is in [low, high]. */
BRIO_API brio_result brio_spread_check(const brio_spread *spread, const char *name, double low, double high,
                                       brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
