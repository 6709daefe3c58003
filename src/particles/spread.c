#include "particles/spread.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

brio_spread brio_between(float low, float high) {
    return (brio_spread){.type = BRIO_TYPE_NUMBER, .range = {{low}, {high}}};
}

brio_spread brio_between_colors(brio_color low, brio_color high) {
    return (brio_spread){.type = BRIO_TYPE_COLOR,
                         .range = {{low.r, low.g, low.b, low.a}, {high.r, high.g, high.b, high.a}}};
}

brio_spread brio_over(brio_type type, const brio_stop *stops, uint32_t count) {
    return (brio_spread){.type = type, .stop_count = count, .stops = stops};
}

static brio_result check_ends(const brio_range *range, brio_type type, const char *name, double low, double high,
                              brio_error *error) {
    if (type == BRIO_TYPE_COLOR) {
        for (int i = 0; i < 4; i++) {
            BRIO_TRY(brio_check_range(name, (double)range->low[i], 0, 1, error));
            BRIO_TRY(brio_check_range(name, (double)range->high[i], 0, 1, error));
        }
        return BRIO_OK;
    }
    for (int ends = 0; ends < 4; ends++) {
        float first = (ends & 1 ? range->high : range->low)[0], second = (ends & 2 ? range->high : range->low)[1];
        BRIO_TRY(brio_check_range(name, (double)first + (double)second, low, high, error));
    }
    return BRIO_OK;
}

brio_result brio_spread_check(const brio_spread *spread, const char *name, double low, double high, brio_error *error) {
    if (spread->type != BRIO_TYPE_NUMBER && spread->type != BRIO_TYPE_COLOR) {
        return BRIO_INVALID(error, "%s holds %s; it must hold numbers or colours", name, brio_type_name(spread->type));
    }
    if (brio_spread_clamps(spread)) {
        low = -(double)BRIO_FAR, high = (double)BRIO_FAR;
        BRIO_TRY(brio_within(error, brio_check_range("least", (double)spread->least, low, high, error), name));
        brio_result ordered = brio_check_range("most", (double)spread->most, (double)spread->least, high, error);
        BRIO_TRY(brio_within(error, ordered, name));
    }
    if (spread->stop_count > BRIO_MAX_STOPS) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "%s has %u stops; the limit is %d", name, spread->stop_count,
                         BRIO_MAX_STOPS);
    }
    if (spread->stop_count == 0) return check_ends(&spread->range, spread->type, name, low, high, error);
    if (!spread->stops) return BRIO_INVALID(error, "%s: its stops are NULL", name);
    for (uint32_t i = 0; i < spread->stop_count; i++) {
        const brio_stop *stop = &spread->stops[i];
        brio_result placed = brio_check_range("a stop's fraction of the life", (double)stop->at, 0, 1, error);
        BRIO_TRY(brio_within(error, placed, name));
        if (i > 0 && stop->at < stop[-1].at) {
            return BRIO_INVALID(error, "%s: the stop at %g comes after the one at %g; they must be in order", name,
                                (double)stop->at, (double)stop[-1].at);
        }
        BRIO_TRY(brio_within(error, brio_ease_check(&stop->ease, error), name));
        BRIO_TRY(check_ends(&stop->range, spread->type, name, low, high, error));
    }
    return BRIO_OK;
}

brio_result brio_spread_own(brio_spread *spread, const brio_allocator *allocator, brio_error *error) {
    size_t size = spread->stop_count * sizeof(brio_stop);
    spread->stops = size ? brio_duplicate(allocator, spread->stops, size) : NULL;
    if (spread->stops || size == 0) return BRIO_OK;
    spread->stop_count = 0;
    return BRIO_NO_MEMORY(error);
}

double brio_spread_greatest(const brio_spread *spread) {
    const float *low = spread->range.low, *high = spread->range.high;
    double greatest = brio_max((double)low[0], (double)high[0]) + brio_max((double)low[1], (double)high[1]);
    return brio_spread_clamps(spread) ? brio_clamp(greatest, (double)spread->least, (double)spread->most) : greatest;
}
