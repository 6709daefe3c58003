#include "raster/filters/gaussian.h"

#include <math.h>

/* The least deviation that a reduced grid may have, in its own steps. With less, the grid would begin to show; with
 * more, the convolutions would be longer and on more pixels. */
#define LEAST_SIGMA 1.6
#define TAIL 3.2           /* deviations, at which a convolution ends */
#define NO_VARIANCE 1.5e-5 /* its weight would round to 0 */

static brio_vec2 limited_axis(const brio_transform *transform, brio_vec2 direction, double sigma) {
    const brio_vec2 axis = brio_transform_vector(transform, direction);
    const double x = brio_clamp(axis.x, -1e30, 1e30) * sigma, y = brio_clamp(axis.y, -1e30, 1e30) * sigma;
    const double scale = BRIO_MAX_SIGMA / brio_max(sqrt(x * x + y * y), BRIO_MAX_SIGMA);
    return (brio_vec2){x * scale, y * scale};
}

brio_gaussian brio_gaussian_make(const brio_transform *transform, double x, double y, double angle) {
    const brio_vec2 along = brio_direction(angle);
    const brio_vec2 p = limited_axis(transform, along, x),
                    q = limited_axis(transform, (brio_vec2){-along.y, along.x}, y);
    return (brio_gaussian){p.x * p.x + q.x * q.x, p.x * p.y + q.x * q.y, p.y * p.y + q.y * q.y};
}

static int32_t radius_of(double variance) {
    if (variance < NO_VARIANCE) return 0;
    return variance <= 0.25 ? 1 : (int32_t)brio_min(ceil(TAIL * sqrt(variance)), BRIO_MAX_RADIUS);
}

int32_t brio_gaussian_weights(double variance, double weights[BRIO_MAX_RADIUS]) {
    const int32_t radius = radius_of(variance);
    /* Samples of a narrow Gaussian miss most of its variance, so below 0.5 they give way to three taps that have it. */
    const double sampled = brio_clamp(4 * variance - 1, 0, 1);
    weights[0] = 0;
    if (sampled > 0) {
        const double first = brio_exp(-0.5 / variance), end = TAIL * sqrt(variance);
        double value = 1, ratio = first, sum = 1;
        for (int32_t i = 0; i < radius; i++) {
            value *= ratio;
            ratio *= first * first;
            weights[i] = 2 * value * brio_min(end - i, 1); /* the last tap fades in as the deviation grows */
            sum += weights[i];
        }
        for (int32_t i = 0; i < radius; i++) weights[i] *= sampled / sum;
    }
    weights[0] += (1 - sampled) * variance;
    return radius;
}

/* Five taps with a narrow Gaussian's variance and fourth moment. The outer two may be negative, which leaves no trace
 * on a picture that is already smooth. At a variance of 0.5 they are a Gaussian's samples. */
static int32_t matched_weights(double variance, double weights[BRIO_MAX_RADIUS]) {
    weights[1] = variance * (3 * variance - 1) / 12;
    weights[0] = variance - 4 * weights[1];
    return 2;
}

static void add_tap(brio_stencil *stencil, int32_t x, int32_t y, double weight) {
    const int16_t factor = (int16_t)(weight < 0 ? -brio_to_factor(-weight) : brio_to_factor(weight));
    if (factor == 0) return;
    stencil->taps[stencil->count].x = (int16_t)x;
    stencil->taps[stencil->count].y = (int16_t)y;
    stencil->taps[stencil->count++].weight = factor;
    stencil->reach_x = brio_most(stencil->reach_x, brio_most(x, -x));
    stencil->reach_y = brio_most(stencil->reach_y, brio_most(y, -y));
}

/* A blur along a line, whose variance is given along the axis that it is nearer to. Each stencil's taps lie three times
 * as far apart as the last's, once those before it have blurred enough to hide the gaps. A new one starts from nothing,
 * so there is no step. Returns the variance that interpolating adds along the other axis. */
static double add_line(brio_gaussian_plan *plan, double variance, double slope, bool steep) {
    const double enough = 2.6 * 2.6;
    double added = 0, done = 0;
    for (int32_t step = 1; variance - done > NO_VARIANCE * step * step; step *= 3) {
        const double area = (double)step * step, own = brio_min(variance, enough * area) - done;
        double weights[BRIO_MAX_RADIUS] = {0};
        const int32_t radius =
            (step > 1 && own < area / 2 ? matched_weights : brio_gaussian_weights)(own / area, weights);
        brio_stencil *stencil = &plan->stencils[plan->stencil_count++];
        *stencil = (brio_stencil){.mirrored = true};
        for (int32_t i = 0; i < radius; i++) {
            const int32_t along = (i + 1) * step, aside = (int32_t)floor(along * slope);
            const double share = along * slope - aside;
            add_tap(stencil, steep ? aside : along, steep ? along : aside, weights[i] * (1 - share));
            add_tap(stencil, steep ? aside + 1 : along, steep ? along : aside + 1, weights[i] * share);
            added += weights[i] * share * (1 - share);
        }
        done += own;
    }
    return added;
}

/* Linear interpolation, by a part of a step. */
static void add_shift(brio_gaussian_plan *plan, brio_vec2 shift) {
    const double x = fabs(shift.x), y = fabs(shift.y);
    const int32_t column = shift.x > 0 ? -1 : 1, row = shift.y > 0 ? -1 : 1;
    brio_stencil *stencil = &plan->stencils[plan->stencil_count];
    *stencil = (brio_stencil){0};
    add_tap(stencil, column, 0, x * (1 - y));
    add_tap(stencil, 0, row, y * (1 - x));
    add_tap(stencil, column, row, x * y);
    plan->stencil_count += stencil->count > 0;
    plan->variance_x -= x * (1 - x);
    plan->variance_y -= y * (1 - y);
}

static int32_t level_for(double variance) {
    int32_t level = 0;
    while (variance >= LEAST_SIGMA * LEAST_SIGMA * (2 << level) * (2 << level)) level++;
    return level;
}

/* A slanted Gaussian is an upright one and a line. The line gets the share of each variance that the correlation says,
 * so it vanishes as the slant does, and changes its axis only on the diagonal, where its taps are on whole pixels. */
void brio_gaussian_plan_make(const brio_gaussian *gaussian, brio_gaussian_plan *plan) {
    const double product = sqrt(gaussian->xx * gaussian->yy);
    const double slant = product > 1e-9 ? brio_min(fabs(gaussian->xy) / product, 1) : 0;
    const double upright_x = gaussian->xx * (1 - slant), upright_y = gaussian->yy * (1 - slant);
    plan->levels = (brio_levels){level_for(upright_x), level_for(upright_y)};
    const double width = 1 << plan->levels.x, height = 1 << plan->levels.y;
    plan->variance_x = (upright_x - brio_pyramid_variance(plan->levels.x)) / (width * width);
    plan->variance_y = (upright_y - brio_pyramid_variance(plan->levels.y)) / (height * height);
    plan->stencil_count = 0;

    const double line_x = gaussian->xx * slant / (width * width), line_y = gaussian->yy * slant / (height * height);
    if (line_y > line_x) {
        plan->variance_x -= add_line(plan, line_y, copysign(sqrt(line_x / line_y), gaussian->xy), true);
    } else if (line_x > 0) {
        plan->variance_y -= add_line(plan, line_x, copysign(sqrt(line_y / line_x), gaussian->xy), false);
    }
    add_shift(plan, (brio_vec2){gaussian->shift.x / width, gaussian->shift.y / height});
    plan->radius_x = radius_of(plan->variance_x);
    plan->radius_y = radius_of(plan->variance_y);
}
