/* The easings that have parameters. The rest are in curves.h. */
#include <brio/ease.h>

#include "base/error.h"
#include "base/number.h"
#include "motion/curves.h"

#include <math.h>

/* One coordinate of the cubic from 0 through two control values to 1. */
static double bezier(double first, double second, double s) {
    return 3 * (1 - s) * s * ((1 - s) * first + s * second) + s * s * s;
}

/* Newton's method inside a shrinking bracket: x rises with s, but its slope may be 0. */
static double bezier_ease(const double points[4], double progress) {
    double x1 = points[0], x2 = points[2], low = 0, high = 1, s = progress;
    for (int i = 0; i < 60; i++) {
        double miss = bezier(x1, x2, s) - progress;
        if (fabs(miss) < 1e-14) break;
        *(miss > 0 ? &high : &low) = s;
        double slope = 3 * ((1 - s) * (1 - s) * x1 + 2 * (1 - s) * s * (x2 - x1) + s * s * (1 - x2));
        double next = slope > 0 ? s - miss / slope : low;
        s = next > low && next < high ? next : (low + high) / 2;
    }
    return bezier(points[1], points[3], s);
}

static double steps_ease(const brio_ease *ease, double progress) {
    double count = ease->as.steps;
    double step = brio_min(floor(progress * count + 1e-9), count - 1); /* 0.3 / 0.9 of 3 steps must be step 1 */
    switch (ease->mode) {
    case BRIO_EASE_IN: return (step + 1) / count;
    case BRIO_EASE_IN_OUT: return (step + 1) / (count + 1);
    case BRIO_EASE_NEITHER: return step / (count - 1);
    default: return step / count;
    }
}

double brio_ease_at(const brio_ease *ease, double progress) {
    if (!(progress > 0)) return 0;
    if (progress >= 1) return 1;
    switch (ease->curve) {
    case BRIO_CURVE_BEZIER: return bezier_ease(ease->as.bezier, progress);
    case BRIO_CURVE_STEPS: return steps_ease(ease, progress);
    case BRIO_CURVE_FUNCTION: {
        double eased = ease->as.function.call(ease->as.function.user, progress);
        return isfinite(eased) ? eased : progress;
    }
    default: return brio_curve_at(ease->curve, ease->mode, progress);
    }
}

brio_result brio_ease_check(const brio_ease *ease, brio_error *error) {
    bool steps = ease->curve == BRIO_CURVE_STEPS;
    BRIO_TRY(brio_check_range("the ease's curve", ease->curve, 0, BRIO_CURVE_FUNCTION, error));
    BRIO_TRY(brio_check_range("the ease's mode", ease->mode, 0, steps ? BRIO_EASE_NEITHER : BRIO_EASE_IN_OUT, error));
    if (steps) {
        return brio_check_range("the number of steps", ease->as.steps, ease->mode == BRIO_EASE_NEITHER ? 2 : 1,
                                BRIO_MAX_EASE_STEPS, error);
    }
    if (ease->curve == BRIO_CURVE_FUNCTION && !ease->as.function.call) {
        return BRIO_INVALID(error, "the ease's function is NULL");
    }
    for (int i = 0; ease->curve == BRIO_CURVE_BEZIER && i < 4; i += 2) {
        BRIO_TRY(brio_check_range("an x of the cubic-bezier", ease->as.bezier[i], 0, 1, error));
        BRIO_TRY(brio_check_range("a y of the cubic-bezier", ease->as.bezier[i + 1], -1000, 1000, error));
    }
    return BRIO_OK;
}
