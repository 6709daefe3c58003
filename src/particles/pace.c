#include "particles/pace.h"

#include "base/error.h"
#include "base/number.h"

#include <math.h>

#define EARLIEST (-1e9)

/* Moves to the tick in which the integral reaches `goal`: in doubling strides over a pause, then halving ones. */
static brio_result find_tick(brio_crossing *search, double goal, brio_error *error) {
    double beyond = search->last_tick;
    for (int64_t stride = 1; beyond - search->tick > 1; stride *= 2) {
        double probe = brio_min(search->tick + (double)stride, floor((search->tick + beyond) / 2)), sum;
        BRIO_TRY(brio_integral_at(search->sum, probe / search->tick_rate, &sum, error));
        *(sum < goal ? &search->tick : &beyond) = probe;
        if (stride > INT64_MAX / 4) stride /= 2;
    }
    return BRIO_OK;
}

/* False position; every other step halves the bracket, which a jump in the rate would otherwise stall. */
brio_result brio_crossing_find(brio_crossing *search, double goal, double *out, brio_error *error) {
    BRIO_TRY(find_tick(search, goal, error));
    double times[2] = {search->tick / search->tick_rate, (search->tick + 1) / search->tick_rate}, sums[2];
    for (int side = 0; side < 2; side++) BRIO_TRY(brio_integral_at(search->sum, times[side], &sums[side], error));
    for (int step = 0; step < 60; step++) {
        double fraction = step > 4 && step % 2 ? 0.5 : brio_clamp((goal - sums[0]) / (sums[1] - sums[0]), 0, 1), sum;
        *out = brio_lerp(times[0], times[1], fraction);
        BRIO_TRY(brio_integral_at(search->sum, *out, &sum, error));
        if (fabs(sum - goal) <= fabs(goal) * 1e-15 + 1e-10) break;
        times[sum > goal] = *out;
        sums[sum > goal] = sum;
    }
    return BRIO_OK;
}

brio_result brio_pace_moment(const brio_pace *pace, double own, double near, double latest, double *out,
                             brio_error *error) {
    *out = brio_max(own / pace->scale, EARLIEST);
    if (!pace->sum) return BRIO_OK;
    double last_tick = ceil(latest * pace->tick_rate - 1e-6);
    brio_crossing search = {pace->sum, pace->tick_rate, brio_min(floor(near * pace->tick_rate), last_tick - 1),
                            last_tick};
    for (int64_t stride = 1;; stride *= 2) {
        double sum;
        BRIO_TRY(brio_integral_at(pace->sum, search.tick / pace->tick_rate, &sum, error));
        if (sum < own) return brio_crossing_find(&search, own, out, error);
        *out = EARLIEST;
        if (search.tick / pace->tick_rate < EARLIEST) return BRIO_OK;
        search.tick -= (double)stride;
    }
}
